/* An adapter's step before all the runs of a command, such as an import. */
#include "replay/game/engine.h"
#include "replay/os/os.h"

#include <math.h>
#include <stdlib.h>

enum { LAST_WORDS = 600 };

typedef struct report {
    const rtk_subject *subject;
    rtk_text errors;
} report;

static void hear(void *user, bool is_error, const char *bytes, size_t length) {
    report *said = user;
    if (is_error)
        rtk_text_add(&said->errors, bytes, length);
    else
        rtk_note(said->subject->listener, "%s: %.*s", said->subject->path,
                 (int)length - (bytes[length - 1] == '\n'), bytes);
}

/* With no cache that can be made, the command's own folder serves. */
static char *make_cache(const rtk_process *process) {
    const char *chosen = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    char *path = chosen && *chosen ? rtk_format("%s/retick", chosen)
                 : home            ? rtk_format("%s/.cache/retick", home)
                                   : NULL;
    char *made = path && rtk_make_folder(path, &(rtk_error){0}) ? rtk_path_resolve(path) : NULL;
    free(path);
    return made ? made : rtk_path_join(rtk_process_folder(process), RTK_ADAPTERS_OWN);
}

static bool await_end(rtk_program *program, report *said, rtk_error *err) {
    const char *line;
    size_t length;
    rtk_wait wait = rtk_process_read(program->preparation, INFINITY, &line, &length);
    if (wait == RTK_WAIT_ENDED && rtk_process_status(program->preparation) == 0)
        return true;
    const char *words = rtk_text_string(&said->errors);
    for (const char *end; strlen(words) > LAST_WORDS && (end = strchr(words, '\n')) && end[1];)
        words = end + 1;
    return rtk_fail_at(err, program->entry, 0, "%.*s", (int)strlen(words) - 1,
                       *words ? words : "the game could not be prepared\n");
}

bool rtk_program_prepare(rtk_program *program, const rtk_subject *subject, const char *interpreter,
                         rtk_error *err) {
    if (!(program->preparation = rtk_process_create(err)))
        return false;
    char *cache = make_cache(program->preparation);
    rtk_strings more = {0};
    bool ok =
        (cache && rtk_strings_take(&more, rtk_format("RETICK_CACHE=%s", cache)) &&
         rtk_strings_take(&more, interpreter ? rtk_format("RETICK_INTERPRETER=%s", interpreter)
                                             : rtk_copy("RETICK_INTERPRETER"))) ||
        rtk_fail_memory(err);
    rtk_adapter adapter = *program->adapter;
    adapter.arguments = adapter.prepare;
    rtk_program step = *program;
    step.adapter = &adapter;
    report said = {subject, {0}};
    rtk_wall_plan wall = {.openings = {.folders = (const char *const[]){cache, NULL},
                                       .everything = subject->openings.everything}};
    rtk_command command = {.changes = &more, .wall = &wall, .printed = hear, .user = &said};
    ok = ok && rtk_program_start(&step, &(rtk_config){0}, program->preparation, command, err) &&
         await_end(program, &said, err);
    rtk_text_free(&said.errors);
    rtk_strings_free(&more);
    free(cache);
    return ok;
}
