#include "cli/cli.h"
#include "replay/os/os.h"

#include <errno.h>
#include <stdlib.h>

static const double QUIET_SECONDS = 0.5, REDRAW_SECONDS = 0.1;

static double next_draw;
static bool progress_shown;

static void clear_progress(void) {
    if (progress_shown)
        fputs("\r\033[K", stderr);
    progress_shown = false;
}

/* Needs no memory, since it may be reporting that there is none. */
static void print_line(const char *prefix, const char *text) {
    char line[4 * sizeof(rtk_error)];
    size_t used = 0;
    for (; *text && used < sizeof line - 5; text++) {
        unsigned char letter = (unsigned char)*text;
        bool control = (letter < ' ' && letter != '\n' && letter != '\t') || letter == 0x7F;
        used += (size_t)snprintf(line + used, 5, control ? "\\x%02X" : "%c", letter);
    }
    clear_progress();
    fprintf(stderr, "%s%.*s\n", prefix, (int)used, line);
}

static void show_note(void *user, const char *line) {
    (void)user;
    print_line("", line);
}

static void show_progress(void *user, const char *task, double share) {
    (void)user;
    double now = rtk_stopwatch();
    if (!task) {
        clear_progress();
        next_draw = 0;
    } else if (next_draw == 0) {
        next_draw = now + QUIET_SECONDS;
    } else if (now >= next_draw) {
        next_draw = now + REDRAW_SECONDS;
        if (!rtk_is_terminal(stderr))
            return;
        rtk_text line = {0};
        rtk_write_plain(&line, task);
        if (share >= 0)
            rtk_text_printf(&line, " %.0f%%", 100 * RTK_MIN(share, 1));
        fprintf(stderr, "\r%.78s\033[K", rtk_text_string(&line));
        rtk_text_free(&line);
        progress_shown = true;
    }
}

const rtk_listener console = {.note = show_note, .progress = show_progress};

rtk_style console_style(void) {
    const char *no_colour = getenv("NO_COLOR"), *type = getenv("TERM");
    bool terminal = rtk_is_terminal(stdout), dumb = type && strcmp(type, "dumb") == 0;
    return (rtk_style){.terminal = terminal,
                       .colour = terminal && !dumb && !(no_colour && *no_colour)};
}

int complain(const rtk_error *err) {
    print_line(err->file[0] ? "" : "retick: ", err->message);
    return EXIT_TROUBLE;
}

bool print(rtk_text *text, rtk_error *err) {
    if (text->failed)
        return rtk_fail_memory(err);
    clear_progress();
    fwrite(rtk_text_string(text), 1, text->count, stdout);
    rtk_text_truncate(text, 0);
    bool written = fflush(stdout) == 0 && !ferror(stdout);
    clearerr(stdout);
    return written || rtk_fail(err, "cannot write the output: %s", strerror(errno));
}

bool print_json(rtk_json *json, rtk_error *err) {
    rtk_text_put(&json->text, "\n");
    return print(&json->text, err);
}
