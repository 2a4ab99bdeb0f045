/* From a path on the command line to something that can be run. */
#include "cli/options.h"
#include "replay/game/game.h"
#include "replay/game/stepper.h"
#include "replay/input/input_event.h"
#include "replay/os/os.h"
#include "replay/scenario/scenario.h"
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

static bool add_tolerance(rtk_config *config, const char *word, rtk_error *err) {
    const char *equals = strrchr(word, '=');
    double amount;
    bool percent;
    if (!equals || equals == word || !rtk_tolerance_parse(equals + 1, &amount, &percent))
        return rtk_fail(
            err, "cannot read --tolerance '%s'; write it like 'camera.view.*=6' or '*=2%%'", word);
    char *pattern = rtk_format("%.*s", (int)(equals - word), word);
    bool ok = pattern && rtk_config_add_tolerance(config, pattern, amount, percent, 0);
    free(pattern);
    return ok || rtk_fail_memory(err);
}

static void drop_option(rtk_config *config, const char *key) {
    for (size_t i = config->options.count; i-- > 0;) {
        rtk_option *option = &config->options.items[i];
        if (strcmp(option->key, key) != 0)
            continue;
        free(option->key);
        free(option->value);
        memmove(option, option + 1, (--config->options.count - i) * sizeof *option);
    }
}

/* The flags replace what a side-car says. */
static bool add_start(rtk_config *config, const run_options *options, rtk_error *err) {
    if (options->cwd && !rtk_is_folder(options->cwd))
        return rtk_fail_at(err, options->cwd, 0, "there is no such folder; give --cwd another");
    bool ok = true;
    if (options->cwd) {
        char *folder = rtk_path_resolve(options->cwd);
        drop_option(config, "cwd");
        ok = folder && rtk_config_add_option(config, "cwd", folder, 0);
        free(folder);
    }
    if (options->game_arguments.count)
        drop_option(config, "args");
    for (const char *const *word = options->game_arguments.words; ok && *word; word++)
        ok = rtk_config_add_option(config, "args", *word, 0);
    return ok || rtk_fail_memory(err);
}

/* The file of a recorded session's input; or NULL. */
static const char *find_session(const run_options *options) {
    for (const char *const *word = options->inputs.words; *word; word++) {
        if (strcmp(*word, options->recording[1]) == 0 ||
            (**word == '@' && rtk_input_follows_log(*word + 1)))
            return *word + 1;
    }
    return NULL;
}

/* --from cuts a log. A session is played whole and judged from that time on, since its input is
 * timed from its start. */
static bool take_from(rtk_subject *subject, const run_options *options, rtk_error *err) {
    rtk_time from = rtk_log_options_from(&options->log_options);
    const char *session = from ? find_session(options) : NULL;
    bool has_log = false;
    for (size_t i = 0; i < options->pacings.count; i++)
        has_log |= options->is_log[i];
    if (subject->game && options->may_start_later && (session || !has_log))
        subject->from = from;
    return !session || subject->from ||
           rtk_fail_at(err, session, 0,
                       "a session plays from its start, and only a diff or a hunt of a game can "
                       "judge a part of it; leave out --from, and end it sooner with --to");
}

static bool add_options(rtk_config *config, const run_options *options, rtk_error *err) {
    for (size_t i = 0; i < options->inputs.count; i++) {
        if (!rtk_config_add_input(config, options->inputs.words[i], err))
            return false;
    }
    for (size_t i = 0; i < options->tolerances.count; i++) {
        if (!add_tolerance(config, options->tolerances.words[i], err))
            return false;
    }
    return add_start(config, options, err);
}

/* An engine would let a key that does not exist go by, and the game be checked without it. */
static bool check_typed_keys(const rtk_subject *subject, const run_options *options,
                             rtk_error *err) {
    if (!subject->game || !subject->game->program.adapter || options->is_from_golden)
        return true;
    for (size_t i = 0; i < options->inputs.count; i++) {
        const char *word = options->inputs.words[i];
        rtk_input_event event;
        rtk_error cause;
        if (rtk_input_event_parse(word, &event, &cause) && event.input.type <= RTK_PRESS &&
            !rtk_check_key_code(event.input.code, &cause))
            return rtk_fail(err, "--input '%s': %s", word, cause.message);
    }
    return true;
}

static bool take_timeout(rtk_subject *subject, rtk_error *err) {
    const char *text = rtk_config_option(&subject->config, "timeout");
    char *end = NULL;
    if (text)
        subject->timeout = strtod(text, &end);
    return !text || (!*end && subject->timeout > 0) ||
           rtk_fail_at(err, subject->path, 0, "`timeout` takes seconds above 0, not '%s'", text);
}

static bool refuse_log(const char *path, rtk_error *err) {
    static const char *const suffixes[] = {".csv", ".tsv", ".trace", ".gz"};
    if (rtk_ends_with(path, ".lua") || rtk_ends_with(path, ".so") || !rtk_is_plain_file(path))
        return true;
    rtk_error ignored;
    rtk_pacing *log = rtk_frame_log_load(path, &(rtk_log_options){0}, NULL, &ignored);
    bool is_log = log != NULL;
    rtk_pacing_destroy(log);
    for (size_t i = 0; i < RTK_COUNT(suffixes); i++)
        is_log |= rtk_ends_with(path, suffixes[i]);
    return !is_log || rtk_fail_at(err, path, 0,
                                  "this is a frame-time log, not a scenario; name a scenario, and "
                                  "put the log after --trace, or look at it with: retick trace");
}

bool refuse_non_scenario(const char *path, rtk_error *err) {
    return rtk_is_game(path) || (rtk_refuse_unplayable(path, err) && refuse_log(path, err));
}

static bool describe(rtk_subject *subject, rtk_error *err) {
    if (rtk_subject_describe(subject, err))
        return true;
    refuse_non_scenario(subject->path, err);
    return false;
}

bool open_subject(rtk_subject *subject, const char *path, const run_options *options,
                  rtk_error *err) {
    *subject = (rtk_subject){
        .path = path,
        .open = rtk_open_sim,
        .load = rtk_ends_with(path, ".so") ? rtk_load_plugin : load_lua,
        .timeout = options->timeout ? rtk_seconds(options->timeout) : DEFAULT_TIMEOUT,
        .openings = {options->writable.words, options->allow_network, options->no_wall},
        .listener = &console,
        .config = rtk_config_default()};
    if (!rtk_file_exists(path) && !rtk_query_in(path))
        return fail_missing(path, err);
    return (rtk_is_game(path) || describe(subject, err)) &&
           add_options(&subject->config, options, err) &&
           (options->timeout || take_timeout(subject, err)) && rtk_subject_complete(subject, err) &&
           check_typed_keys(subject, options, err) && take_from(subject, options, err);
}
