#include "replay/game/engine.h"

#include "replay/game/game.h"
#include "replay/os/os.h"

#include <stdlib.h>

static const rtk_engine engines[] = {
    {.prefix = "love_",
     .suffixes = {".love"},
     .entry = "main.lua",
     .runner = "love",
     .install = "LÖVE 11, with 'apt install love' or from love2d.org",
     .environment = {"SDL_VIDEODRIVER=offscreen", "ALSOFT_DRIVERS=null"}},
    {.prefix = "pygame_",
     .suffixes = {".py", ".pyw"},
     .entry = "main.py",
     .script = "pygame_main.py",
     .runner = "python3",
     .module = "pygame",
     .install = "Python and pygame, with 'apt install python3-pygame'",
     .environment = {"SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy", "PYTHONHASHSEED=0",
                     "PYTHONDONTWRITEBYTECODE=1"}},
    {.prefix = "browser_",
     .suffixes = {".html", ".htm"},
     .entry = "index.html",
     .script = "browser_main.py",
     .runner = "python3",
     .install = "Python and Chromium, with 'apt install python3 chromium'",
     .environment = {"PYTHONDONTWRITEBYTECODE=1"}},
};

enum { PROBE_SECONDS = 60, MOST_MAIN_BYTES = 16 << 20 };

/* A scenario may be called main.lua too. */
static bool is_love_main(const char *path) {
    rtk_text source = {0};
    rtk_error ignored;
    bool is = strcmp(rtk_path_name(path), "main.lua") == 0 &&
              rtk_read_file(path, MOST_MAIN_BYTES, &source, &ignored) &&
              strstr(rtk_text_string(&source), "love.");
    rtk_text_free(&source);
    return is;
}

static const rtk_engine *engine_of_file(const char *path) {
    for (size_t i = 0; i < RTK_COUNT(engines); i++) {
        for (const char *const *suffix = engines[i].suffixes; *suffix; suffix++) {
            if (rtk_ends_with(path, *suffix))
                return &engines[i];
        }
    }
    return is_love_main(path) ? &engines[0] : NULL;
}

bool rtk_is_game(const char *path) {
    return rtk_is_folder(path) || engine_of_file(path);
}

static bool find_entry(rtk_program *program, const char *path, rtk_error *err) {
    if (!rtk_file_exists(path))
        return rtk_fail_at(err, path, 0, "there is no such game");
    if (!rtk_is_folder(path)) {
        bool main_file = strcmp(rtk_path_name(path), engines[0].entry) == 0;
        if (!(program->engine = main_file ? &engines[0] : engine_of_file(path)))
            return rtk_fail_at(err, path, 0,
                               "not a game that retick knows: those are .py, .love and .html files "
                               "and their folders; any other needs a `command`");
        return (program->entry = rtk_copy(path)) || rtk_fail_memory(err);
    }
    for (size_t i = 0; i < RTK_COUNT(engines); i++) {
        free(program->entry);
        program->engine = &engines[i];
        if (!(program->entry = rtk_path_join(path, engines[i].entry)))
            return rtk_fail_memory(err);
        if (rtk_file_exists(program->entry))
            return true;
    }
    return rtk_fail_at(
        err, path, 0,
        "a folder with no main.lua, main.py or index.html; name a scenario or a game");
}

static void collect(void *user, bool is_error, const char *bytes, size_t length) {
    if (!is_error)
        rtk_text_add(user, bytes, length);
}

/* Asks for the interpreter's own path, which also gets past a version manager's slow wrapper. */
static bool ask_for_module(char *python, const char *module, rtk_text *answer, rtk_error *err) {
    char option[] = "-c", code[200];
    snprintf(code, sizeof code,
             "import importlib.util, sys\nif importlib.util.find_spec('%s'): "
             "sys.stdout.write(sys.executable)",
             module);
    char *words[] = {python, option, code, NULL};
    rtk_command command = {.words = words, .folder = "/", .printed = collect, .user = answer};
    rtk_process *process = rtk_process_create(err);
    bool ok = process && rtk_process_start(process, &command, err);
    const char *line;
    size_t length;
    if (ok)
        rtk_process_read(process, rtk_stopwatch() + PROBE_SECONDS, &line, &length);
    rtk_process_destroy(process);
    return ok && (!answer->failed || rtk_fail_memory(err));
}

/* If none has the module, the first stays, and its adapter says how to install it. */
static bool find_python_with_module(rtk_program *program, rtk_error *err) {
    char system[] = "/usr/bin/python3";
    if (!rtk_file_exists(system) || strcmp(program->runner, system) == 0)
        return true;
    char *candidates[] = {program->runner, system};
    for (size_t i = 0; i < RTK_COUNT(candidates); i++) {
        rtk_text answer = {0};
        bool ok = ask_for_module(candidates[i], program->engine->module, &answer, err);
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

/* Links stay, since a virtual environment's python is one. */
static char *locate(const rtk_subject *subject, const char *word) {
    if (!strchr(word, '/'))
        return rtk_copy(word);
    char *here = rtk_path_resolve("."), *near = rtk_path_beside(subject->path, word);
    char *path = here && near ? rtk_path_join(here, near) : NULL;
    free(here);
    free(near);
    return path;
}

static bool find_runner(rtk_program *program, const rtk_subject *subject, rtk_error *err) {
    const rtk_engine *engine = program->engine;
    const char *chosen = rtk_script_option(&subject->script, engine ? "interpreter" : "command");
    if (chosen || !engine)
        return (program->runner = locate(subject, chosen ? chosen : "")) || rtk_fail_memory(err);
    if (!(program->runner = rtk_find_program(engine->runner)))
        return rtk_fail_at(err, program->entry, 0,
                           "this game needs '%s', which is not on PATH; install %s", engine->runner,
                           engine->install);
    return !engine->module || find_python_with_module(program, err);
}

static bool find_game(rtk_program *program, const rtk_subject *subject, rtk_error *err) {
    const char *named = rtk_script_option(&subject->script, "game");
    char *path = named ? rtk_path_beside(subject->path, named) : rtk_copy(subject->path);
    bool ok = path ? find_entry(program, path, err) : rtk_fail_memory(err);
    free(path);
    if (!ok)
        return false;
    bool by_folder = strcmp(rtk_path_name(program->entry), engines[0].entry) == 0;
    program->folder = rtk_path_folder(program->entry);
    program->game =
        program->folder ? rtk_path_resolve(by_folder ? program->folder : program->entry) : NULL;
    return program->game || rtk_fail_memory(err);
}

bool rtk_program_find(rtk_program *program, const rtk_subject *subject, rtk_error *err) {
    const char *cwd = rtk_script_option(&subject->script, "cwd");
    bool command = rtk_script_option(&subject->script, "command") != NULL;
    if (!command && !find_game(program, subject, err))
        return false;
    if (cwd || command) {
        free(program->folder);
        program->folder =
            cwd ? rtk_path_beside(subject->path, cwd) : rtk_path_folder(subject->path);
    }
    return program->folder ? find_runner(program, subject, err) : rtk_fail_memory(err);
}

void rtk_program_free(rtk_program *program) {
    free(program->runner);
    free(program->game);
    free(program->entry);
    free(program->folder);
}
