#include "replay/game/engine.h"

#include "replay/game/game.h"
#include "replay/os/os.h"
#include "replay/text/style.h"

#include <stdlib.h>

enum { PROBE_SECONDS = 60 };

static void collect(void *user, bool is_error, const char *bytes, size_t length) {
    if (!is_error)
        rtk_text_add(user, bytes, length);
}

static bool probe(const rtk_adapter *adapter, const char *runner, rtk_openings openings,
                  rtk_text *answer, rtk_error *err) {
    rtk_strings words = {0};
    bool ok = rtk_strings_take(&words, rtk_copy(runner));
    for (const char *const *word = adapter->probe; ok && *word; word++)
        ok = rtk_strings_take(&words, rtk_copy(*word));
    ok = (ok && RTK_PUSH(&words, NULL)) || rtk_fail_memory(err);
    rtk_command command = {.words = words.items,
                           .folder = "/",
                           .wall = &(rtk_wall_plan){.openings = openings},
                           .printed = collect,
                           .user = answer};
    rtk_process *process = ok ? rtk_process_create(err) : NULL;
    ok = process && rtk_process_start(process, &command, err);
    const char *line;
    size_t length;
    if (ok)
        rtk_process_read(process, rtk_stopwatch() + PROBE_SECONDS, &line, &length);
    rtk_process_destroy(process);
    rtk_strings_free(&words);
    return ok && (!answer->failed || rtk_fail_memory(err));
}

/* A program that will do answers with its own path, which also gets past a version manager's slow
 * wrapper. If neither will, the first stays, and its adapter says what to install. */
static bool weigh_fallback(rtk_program *program, rtk_openings openings, rtk_error *err) {
    const char *fallback = program->adapter->fallback;
    if (!fallback || !rtk_file_exists(fallback) || strcmp(program->runner, fallback) == 0)
        return true;
    const char *candidates[] = {program->runner, fallback};
    for (size_t i = 0; i < RTK_COUNT(candidates); i++) {
        rtk_text answer = {0};
        bool ok = probe(program->adapter, candidates[i], openings, &answer, err);
        if (ok && rtk_file_exists(rtk_text_string(&answer))) {
            free(program->runner);
            program->runner = answer.items;
            return true;
        }
        rtk_text_free(&answer);
        if (!ok)
            return false;
    }
    return true;
}

/* Links are not resolved, since a virtual environment's python is a link, and is known by its path.
 */
static char *locate(const rtk_subject *subject, const char *word) {
    if (!strchr(word, '/'))
        return rtk_copy(word);
    char *here = rtk_path_resolve("."), *near = rtk_path_beside(subject->path, word);
    char *path = here && near ? rtk_path_join(here, near) : NULL;
    free(here);
    free(near);
    return path;
}

/* An adapter that is compiled may have been left out of the build. */
static bool take_own_runner(rtk_program *program, rtk_error *err) {
    if (!program->adapter->files->path)
        return rtk_fail_at(err, program->entry, 0,
                           "this retick was built without the adapter for such games; install %s",
                           program->adapter->install);
    return (program->runner = rtk_copy(program->adapter->program)) || rtk_fail_memory(err);
}

static bool prepare(rtk_program *program, const rtk_subject *subject, rtk_error *err) {
    const char *chosen = rtk_config_option(&subject->config, "interpreter");
    char *interpreter = chosen ? locate(subject, chosen) : NULL;
    bool ok = chosen && !interpreter ? rtk_fail_memory(err)
                                     : rtk_program_prepare(program, subject, interpreter, err);
    free(interpreter);
    return ok;
}

static bool find_runner(rtk_program *program, const rtk_subject *subject, rtk_error *err) {
    const rtk_adapter *adapter = program->adapter;
    if (adapter && rtk_starts_with(adapter->program, "{adapter}"))
        return take_own_runner(program, err) &&
               (!*adapter->prepare || prepare(program, subject, err));
    const char *chosen = rtk_config_option(&subject->config, adapter ? "interpreter" : "command");
    if (chosen || !adapter)
        return (program->runner = locate(subject, chosen ? chosen : "")) || rtk_fail_memory(err);
    if (!(program->runner = rtk_find_program(adapter->program)))
        return rtk_fail_at(err, program->entry, 0,
                           "this game needs '%s', which is not on PATH; install %s",
                           adapter->program, adapter->install);
    return weigh_fallback(program, subject->openings, err);
}

static bool split_query(rtk_program *program, char *path) {
    const char *query = rtk_query_in(path);
    if (!query)
        return true;
    program->query = rtk_copy(query);
    path[query - path] = '\0';
    return program->query;
}

static bool find_game(rtk_program *program, const rtk_subject *subject, rtk_error *err) {
    const char *named = rtk_config_option(&subject->config, "game");
    char *path = named ? rtk_path_beside(subject->path, named) : rtk_copy(subject->path);
    bool ok = path && split_query(program, path) ? rtk_find_entry(program, path, err)
                                                 : rtk_fail_memory(err);
    char *entry_folder = ok ? rtk_path_folder(program->entry) : NULL;
    if (entry_folder) {
        program->folder = rtk_copy(rtk_is_folder(path) ? path : entry_folder);
        program->game =
            rtk_path_resolve(rtk_stands_for_folder(program->entry) ? entry_folder : program->entry);
    }
    free(entry_folder);
    free(path);
    return ok && (program->game || rtk_fail_memory(err));
}

bool rtk_program_find(rtk_program *program, const rtk_subject *subject, rtk_error *err) {
    const char *cwd = rtk_config_option(&subject->config, "cwd");
    bool command = rtk_config_option(&subject->config, "command") != NULL;
    if (!command && !find_game(program, subject, err))
        return false;
    if (cwd || command) {
        free(program->folder);
        program->folder =
            cwd ? rtk_path_beside(subject->path, cwd) : rtk_path_folder(subject->path);
    }
    return program->folder ? find_runner(program, subject, err) : rtk_fail_memory(err);
}

/* `folder` is from the one that the game ran in. */
static bool suggest_if_in(const rtk_program *program, const char *folder, const char *name,
                          rtk_error *err) {
    char *near = rtk_path_join(program->folder, folder);
    char *other = near ? rtk_path_resolve(near) : NULL;
    char *there = other ? rtk_path_join(other, name) : NULL;
    char *here = rtk_path_join(program->folder, name);
    bool found = *name && here && there && !rtk_file_exists(here) && rtk_file_exists(there);
    char *route = found && !rtk_same_file(other, ".") ? rtk_path_relative(other, ".") : NULL;
    rtk_text word = {0};
    rtk_write_shell_word(&word, route ? route : ".");
    if (found)
        rtk_error_append(err, "; '%s' is in another folder than it ran in, so try: --cwd %s", name,
                         rtk_text_string(&word));
    rtk_text_free(&word);
    free(near), free(other), free(there), free(here), free(route);
    return found;
}

void rtk_program_suggest_folder(const rtk_program *program, const char *printed, size_t length,
                                rtk_error *err) {
    char *text = rtk_format("%.*s", (int)length, printed);
    char *own = program->game ? rtk_path_folder(program->game) : NULL;
    for (char *name = text; name && (name = strpbrk(name, "'\""));) {
        char quote = *name++, *end = strchr(name, quote);
        if (!end)
            continue;
        *end = '\0';
        if (suggest_if_in(program, "..", name, err) ||
            (own && suggest_if_in(program, own, name, err)))
            break;
        *end = quote;
    }
    free(text);
    free(own);
}

void rtk_program_free(rtk_program *program) {
    rtk_process_destroy(program->preparation);
    free(program->runner);
    free(program->game);
    free(program->entry);
    free(program->query);
    free(program->folder);
}
