/* Furnishes a run's temporary folder, and builds the command that starts the game. */
#include "replay/game/engine.h"
#include "replay/os/os.h"

#include <errno.h>
#include <stdlib.h>

static bool make_folder(const char *parent, const char *name, rtk_error *err) {
    char *path = rtk_path_join(parent, name);
    bool ok = path ? rtk_make_folder(path, err) : rtk_fail_memory(err);
    free(path);
    return ok;
}

/* Not rtk_write_file: nothing here is worth waiting for the disk. */
static bool unpack_file(const char *folder, const char *name, const char *text, rtk_error *err) {
    char *path = rtk_format("%s/adapter/%s", folder, name);
    FILE *file = path ? fopen(path, "wb") : NULL;
    bool ok = file && fputs(text, file) >= 0;
    if ((file && fclose(file) != 0) || !ok)
        ok = rtk_fail(err, "cannot write to %s: %s", folder, strerror(errno));
    free(path);
    return ok;
}

static bool unpack(const rtk_engine *engine, const char *folder, rtk_error *err) {
    bool ok = make_folder(folder, "adapter", err);
    for (const rtk_asset *file = rtk_adapter_files; ok && file->name; file++) {
        if (!rtk_starts_with(file->name, engine->prefix))
            continue;
        const char *bare = file->name + strlen(engine->prefix);
        bool looked_for = strcmp(bare, "conf.lua") == 0 || strcmp(bare, "main.lua") == 0;
        ok = unpack_file(folder, file->name, file->text, err) &&
             (!looked_for || unpack_file(folder, bare, file->text, err));
    }
    return ok;
}

static bool add_options(rtk_strings *words, const rtk_script *script, const char *key,
                        size_t skip) {
    for (size_t i = 0, seen = 0; i < script->options.count; i++) {
        const rtk_option *option = &script->options.items[i];
        if (strcmp(option->key, key) == 0 && seen++ >= skip &&
            !rtk_strings_take(words, rtk_copy(option->value)))
            return false;
    }
    return true;
}

static bool list_words(rtk_strings *words, const rtk_program *program, const rtk_script *script,
                       const char *folder) {
    const rtk_engine *engine = program->engine;
    bool ok = rtk_strings_take(words, rtk_copy(program->runner));
    if (!engine)
        ok = ok && add_options(words, script, "command", 1);
    else if (!engine->script)
        ok = ok && rtk_strings_take(words, rtk_format("%s/adapter", folder));
    else
        ok = ok && rtk_strings_take(words, rtk_format("%s/adapter/%s", folder, engine->script)) &&
             rtk_strings_take(words, rtk_copy(program->game));
    return ok && add_options(words, script, "args", 0) && RTK_PUSH(words, NULL);
}

static bool list_environment(rtk_strings *settings, const rtk_program *program,
                             const char *folder) {
    static const char *const places[][2] = {{"RETICK_IN", "in"},
                                            {"RETICK_OUT", "out"},
                                            {"TMPDIR", "tmp"},
                                            {"HOME", "home"},
                                            {"XDG_DATA_HOME", "home/.local/share"},
                                            {"XDG_STATE_HOME", "home/.local/state"},
                                            {"XDG_CONFIG_HOME", "home/.config"},
                                            {"XDG_CACHE_HOME", "home/.cache"}};
    bool ok = true;
    for (size_t i = 0; ok && i < RTK_COUNT(places); i++)
        ok = rtk_strings_take(settings, rtk_format("%s=%s/%s", places[i][0], folder, places[i][1]));

    /* Packages from `pip install --user` lie in the real home. */
    const char *home = getenv("HOME");
    if (home && !getenv("PYTHONUSERBASE"))
        ok = ok && rtk_strings_take(settings, rtk_format("PYTHONUSERBASE=%s/.local", home));
    if (program->engine) {
        ok = ok && rtk_strings_take(settings, rtk_format("RETICK_GAME=%s", program->game));
        for (const char *const *setting = program->engine->environment; *setting; setting++)
            ok = ok && rtk_strings_take(settings, rtk_copy(*setting));
    }
    return ok && RTK_PUSH(settings, NULL);
}

bool rtk_program_start(const rtk_program *program, const rtk_script *script, rtk_process *process,
                       rtk_command command, rtk_error *err) {
    const char *folder = rtk_process_folder(process);
    if (!make_folder(folder, "home", err) || !make_folder(folder, "tmp", err) ||
        (program->engine && !unpack(program->engine, folder, err)))
        return false;
    rtk_strings words = {0}, settings = {0};
    bool ok = (list_words(&words, program, script, folder) &&
               list_environment(&settings, program, folder)) ||
              rtk_fail_memory(err);
    command.words = words.items;
    command.environment = settings.items;
    command.folder = program->folder;
    ok = ok && rtk_process_start(process, &command, err);
    rtk_strings_free(&words);
    rtk_strings_free(&settings);
    return ok;
}
