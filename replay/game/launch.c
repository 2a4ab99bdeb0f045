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
static bool unpack_file(const char *folder, const rtk_adapter_file *packed, rtk_error *err) {
    char *path = rtk_format("%s/adapter/%s", folder, packed->path);
    char *parent = path ? rtk_path_folder(path) : NULL;
    bool ok = parent ? rtk_make_folder(parent, err) : rtk_fail_memory(err);
    if (ok) {
        FILE *file = fopen(path, "wb");
        ok = file && fwrite(packed->bytes, 1, packed->length, file) == packed->length;
        if ((file && fclose(file) != 0) || !ok)
            ok = rtk_fail(err, "cannot write to %s: %s", folder, strerror(errno));
    }
    free(parent);
    free(path);
    return ok;
}

static bool unpack(const rtk_adapter *adapter, const char *folder, rtk_error *err) {
    const rtk_adapter_file *file = adapter->files;
    while (file->path && unpack_file(folder, file, err))
        file++;
    return !file->path;
}

static char *fill_in(const char *argument, const rtk_program *program, const char *folder) {
    static const char adapter[] = "{adapter}";
    if (rtk_starts_with(argument, adapter))
        return rtk_format("%s/adapter%s", folder, argument + strlen(adapter));
    return rtk_copy(strcmp(argument, "{game}") == 0 ? program->game : argument);
}

static bool add_options(rtk_strings *words, const rtk_config *config, const char *key,
                        size_t skip) {
    for (size_t i = 0, seen = 0; i < config->options.count; i++) {
        const rtk_option *option = &config->options.items[i];
        if (strcmp(option->key, key) == 0 && seen++ >= skip &&
            !rtk_strings_take(words, rtk_copy(option->value)))
            return false;
    }
    return true;
}

static bool list_words(rtk_strings *words, const rtk_program *program, const rtk_config *config,
                       const char *folder) {
    const rtk_adapter *adapter = program->adapter;
    bool ok = rtk_strings_take(words, adapter ? fill_in(program->runner, program, folder)
                                              : rtk_copy(program->runner));
    if (!adapter)
        ok = ok && add_options(words, config, "command", 1);
    for (size_t i = 0; ok && adapter && adapter->arguments[i]; i++)
        ok = rtk_strings_take(words, fill_in(adapter->arguments[i], program, folder));
    if (program->query)
        ok = ok && rtk_strings_take(words, rtk_copy(program->query));
    return ok && add_options(words, config, "args", 0) && RTK_PUSH(words, NULL);
}

static bool add_all(rtk_strings *list, const char *const *texts) {
    while (*texts && rtk_strings_take(list, rtk_copy(*texts)))
        texts++;
    return !*texts;
}

static bool list_environment(rtk_strings *settings, const rtk_program *program,
                             const char *folder) {
    static const char *const places[][2] = {{"RETICK_IN", "in"},
                                            {"RETICK_OUT", "out"},
                                            {"RETICK_OWN", RTK_ADAPTERS_OWN},
                                            {"RETICK_BRANCH", RTK_BRANCH_MARK},
                                            {"TMPDIR", "tmp"},
                                            {"HOME", "home"},
                                            {"XDG_DATA_HOME", "home/.local/share"},
                                            {"XDG_STATE_HOME", "home/.local/state"},
                                            {"XDG_CONFIG_HOME", "home/.config"},
                                            {"XDG_CACHE_HOME", "home/.cache"}};
    bool ok = true;
    for (size_t i = 0; ok && i < RTK_COUNT(places); i++)
        ok = rtk_strings_take(settings, rtk_format("%s=%s/%s", places[i][0], folder, places[i][1]));

    /* What lies in the real home: packages from `pip install --user`, and what a window needs. */
    static const char *const at_home[][2] = {{"PYTHONUSERBASE", ".local"},
                                             {"XAUTHORITY", ".Xauthority"},
                                             {"PULSE_COOKIE", ".config/pulse/cookie"}};
    const char *home = getenv("HOME");
    for (size_t i = 0; ok && home && i < (program->in_window ? RTK_COUNT(at_home) : 1); i++)
        ok = getenv(at_home[i][0]) ||
             rtk_strings_take(settings, rtk_format("%s=%s/%s", at_home[i][0], home, at_home[i][1]));
    if (program->preparation)
        ok = ok && rtk_strings_take(settings, rtk_format("RETICK_PREPARED=%s/" RTK_ADAPTERS_OWN,
                                                         rtk_process_folder(program->preparation)));
    if (program->adapter)
        ok = ok && rtk_strings_take(settings, rtk_format("RETICK_GAME=%s", program->game)) &&
             add_all(settings, program->adapter->environment) &&
             (program->in_window || add_all(settings, program->adapter->headless));
    return ok && RTK_PUSH(settings, NULL);
}

bool rtk_program_start(const rtk_program *program, const rtk_config *config, rtk_process *process,
                       rtk_command command, rtk_error *err) {
    const char *folder = rtk_process_folder(process);
    if (!make_folder(folder, "home", err) || !make_folder(folder, "tmp", err) ||
        !make_folder(folder, RTK_ADAPTERS_OWN, err) ||
        (program->adapter && !unpack(program->adapter, folder, err)))
        return false;
    rtk_strings words = {0}, settings = {0};
    bool ok = (list_words(&words, program, config, folder) &&
               list_environment(&settings, program, folder)) ||
              rtk_fail_memory(err);
    if (ok && strcmp(words.items[0], program->runner) != 0) /* It has just been unpacked. */
        ok = rtk_allow_running(words.items[0], err);
    command.words = words.items;
    command.environment = settings.items;
    command.folder = program->folder;
    ok = ok && rtk_process_start(process, &command, err);
    rtk_strings_free(&words);
    rtk_strings_free(&settings);
    return ok;
}
