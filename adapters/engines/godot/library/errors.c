/* Reads what Godot prints of errors in scripts, which it has no other way to tell before 4.5:
 *     SCRIPT ERROR: MESSAGE
 *        at: FUNCTION (res://FILE:LINE)
 * Godot leaves the function and plays on, and so does the run, unless an assertion has failed. It
 * also plays on without a file that it cannot load. */
#include "adapters/engines/godot/library/library.h"
#include "adapters/runtimes/native/process/process.h"

#include <stdio.h>
#include <unistd.h>

enum { CRASHED = 1, NOT_STARTED = 127, MOST_NOTES = 3 };

static rtk_text line, message;
static rtk_map sites_met;
static int ending; /* The status with which this frame is the last. */

static void end_run(const char *site, const char *text) {
    if (ending)
        return;
    ending = clock_now() ? CRASHED : NOT_STARTED;
    if (settings.study)
        rtk_text_printf(&outbox, "crash %s\t%s\n", site, text);
}

static void hear_error(const char *site, const char *text) {
    bool is_new = !recall(&sites_met, hash_text(site));
    remember(&sites_met, hash_text(site), &sites_met);
    bool is_ours = rtk_starts_with(site, ".retick/");
    /* In an experiment, an error that the run itself has not met shows what the frames did. */
    if (rtk_starts_with(text, "Parse Error") || rtk_starts_with(text, "Compile Error") ||
        rtk_starts_with(text, "Assertion failed") ||
        (is_ours ? !clock_now() : is_new && is_copy() && !settings.targets))
        end_run(site, text);
    else if (is_new && is_ours)
        rtk_text_printf(&outbox, "note retick may miss a part of this game, as %s fails: %s\n",
                        site, text);
    else if (is_new && !is_copy() && sites_met.count <= MOST_NOTES)
        rtk_text_printf(&outbox,
                        "note %s fails, and Godot plays on without the rest of that function: %s\n",
                        site, text);
}

/* What follows `opening` in a text, or NULL. */
static char *after(char *text, const char *opening) {
    char *start = strstr(text, opening);
    return start ? start + strlen(opening) : NULL;
}

static void hear_engines_error(char *text) {
    char *place = after(text, "/project.godot' at line "), *script = after(text, "Script 'res://");
    char *file = after(text, "Failed loading resource: res://");
    if (place && !on_frame_end) /* Godot would open its project manager. */
        give_up("Godot cannot read project.godot, at line %s", place);
    if (script && strstr(script, "' contains invalid unicode"))
        end_run(strsep(&script, "'"), "it is not saved as UTF-8");
    else if (file && !ending && (strstr(file, ".gd.") || strstr(file, ".tscn.")))
        note("Godot plays on without a script or a scene that it cannot load: %s", file);
}

static void hear_line(char *text) {
    char *start = after(text, "SCRIPT ERROR: "), *site = after(text, "(res://");
    char *end = strrchr(text, ')');
    if (start) {
        rtk_text_truncate(&message, 0);
        rtk_text_put(&message, start);
    } else if (message.count && strstr(text, " at: ")) {
        if (site && end > site)
            *end = '\0';
        hear_error(site ? site : "", message.items);
        rtk_text_truncate(&message, 0);
    } else if (strstr(text, "ERROR: ")) {
        hear_engines_error(text);
    }
}

static ssize_t hear(void *unused, const char *bytes, size_t length) {
    (void)unused;
    for (size_t i = 0; gettid() == getpid() && i < length; i++) {
        rtk_text_add(&line, bytes[i] == '\n' ? "" : bytes + i, 1);
        if (bytes[i] == '\n' && line.items) {
            hear_line(line.items);
            rtk_text_truncate(&line, 0);
        }
    }
    return write(STDERR_FILENO, bytes, length);
}

void errors_listen(void) {
    stderr = MUST(fopencookie(NULL, "w", (cookie_io_functions_t){.write = hear}));
    setvbuf(stderr, NULL, _IONBF, 0);
}

void errors_end_frame(void) {
    if (ending)
        conversation_end(ending);
}
