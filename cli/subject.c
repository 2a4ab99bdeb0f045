/* From a path on the command line to something that can be run. */
#include "cli/options.h"
#include "replay/game/game.h"
#include "replay/os/os.h"
#include "replay/run/cue.h"
#include "sim/base/names.h"
#include "sim/lua/load.h"

#include <stdlib.h>

static const double DEFAULT_TIMEOUT = 10;

static void load_lua(rtk_sim *sim, const rtk_subject *subject, const rtk_text *source) {
    rtk_lua_load(sim, subject->path, rtk_text_string(source), source->count);
}

static bool fail_missing(const char *path, rtk_error *err) {
    char *folder = rtk_path_folder(path), *with_suffix = rtk_format("%s.lua", rtk_path_name(path));
    rtk_strings names = {0};
    rtk_guess guess = {.typed = rtk_path_name(path)};
    if (folder && with_suffix && rtk_list_folder(folder, &names, err)) {
        for (size_t i = 0; i < names.count; i++)
            rtk_guess_offer(&guess, names.items[i]);
        if (!guess.best && !strchr(guess.typed, '.')) {
            guess.typed = with_suffix;
            for (size_t i = 0; i < names.count; i++)
                rtk_guess_offer(&guess, names.items[i]);
        }
    }
    rtk_error_set_at(err, path, 0, "there is no such file%s",
                     guess.best ? rtk_guess_hint(guess).text
                                : "; check the path, or start a scenario with: retick init");
    rtk_strings_free(&names);
    free(folder);
    free(with_suffix);
    return false;
}

static bool add_tolerance(rtk_script *script, const char *word, rtk_error *err) {
    const char *equals = strrchr(word, '=');
    double amount;
    bool percent;
    if (!equals || equals == word || !rtk_tolerance_parse(equals + 1, &amount, &percent))
        return rtk_fail(
            err, "cannot read --tolerance '%s'; write it like 'camera.view.*=6' or '*=2%%'", word);
    char *pattern = rtk_format("%.*s", (int)(equals - word), word);
    bool ok = pattern && rtk_script_add_tolerance(script, pattern, amount, percent, 0);
    free(pattern);
    return ok || rtk_fail_memory(err);
}

static bool add_options(rtk_script *script, const run_options *options, rtk_error *err) {
    for (size_t i = 0; i < options->inputs.count; i++) {
        if (!rtk_script_add_input(script, options->inputs.words[i], err))
            return false;
    }
    for (size_t i = 0; i < options->tolerances.count; i++) {
        if (!add_tolerance(script, options->tolerances.words[i], err))
            return false;
    }
    return true;
}

static bool take_timeout(rtk_subject *subject, rtk_error *err) {
    const char *text = rtk_script_option(&subject->script, "timeout");
    char *end = NULL;
    if (text)
        subject->timeout = strtod(text, &end);
    return !text || (!*end && subject->timeout > 0) ||
           rtk_fail_at(err, subject->path, 0, "`timeout` takes seconds above 0, not '%s'", text);
}

bool open_subject(rtk_subject *subject, const char *path, const run_options *options,
                  rtk_error *err) {
    *subject =
        (rtk_subject){.path = path,
                      .open = rtk_open_sim,
                      .load = rtk_ends_with(path, ".so") ? rtk_load_plugin : load_lua,
                      .timeout = options->timeout ? rtk_seconds(options->timeout) : DEFAULT_TIMEOUT,
                      .listener = &console,
                      .script = rtk_script_default()};
    if (!rtk_file_exists(path))
        return fail_missing(path, err);
    return (rtk_is_game(path) || rtk_subject_describe(subject, err)) &&
           add_options(&subject->script, options, err) &&
           (options->timeout || take_timeout(subject, err)) && rtk_game_adopt(subject, err);
}

void close_subject(rtk_subject *subject) {
    rtk_game_release(subject);
    rtk_script_free(&subject->script);
}
