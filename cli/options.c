#include "cli/options.h"

#include "cli/log_options.h"
#include "replay/game/secrets.h"
#include "replay/game/stepper.h"
#include "replay/os/os.h"
#include "replay/run/recording.h"

#include <stdlib.h>

enum {
    KEY_JSON = 0x1000,
    KEY_WHOLE_FRAMES,
    KEY_TOLERANCE,
    KEY_TIMEOUT,
    KEY_RECORDING,
    KEY_CWD,
    KEY_ARG,
    KEY_ALLOW_WRITE,
    KEY_ALLOW_NETWORK,
    KEY_NO_WALL,
    MOST_JOBS = 1024
};

void repeat_option(struct argp_state *state, repeated *list, const char *word) {
    if (list->count == MOST_REPEATS)
        argp_error(state, "an option may be given at most %d times", MOST_REPEATS);
    list->words[list->count++] = word;
}

static error_t parse_start(int key, char *word, struct argp_state *state) {
    run_options *options = state->input;
    switch (key) {
    case KEY_CWD:
        options->cwd = word;
        return 0;
    case KEY_ARG:
        repeat_option(state, &options->game_arguments, word);
        return 0;
    case KEY_ALLOW_WRITE:
        if (!rtk_is_folder(word))
            argp_error(state, "--allow-write takes a folder, and there is no folder '%s'", word);
        repeat_option(state, &options->writable, word);
        return 0;
    case KEY_ALLOW_NETWORK:
        options->allow_network = true;
        return 0;
    case KEY_NO_WALL:
        options->no_wall = true;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option start_list[] = {
    {"cwd", KEY_CWD, "DIR", 0, "The folder to run a game in", 0},
    {"arg", KEY_ARG, "WORD", 0, "An argument for a game, as is all that follows --", 0},
    {"allow-write", KEY_ALLOW_WRITE, "DIR", 0, "Let a game really change this folder", 0},
    {"allow-network", KEY_ALLOW_NETWORK, NULL, 0, "Let a game reach servers", 0},
    {"no-wall", KEY_NO_WALL, NULL, 0, "Run a game with all your rights", 0},
    {0}};

const struct argp start_options_argp = {.options = start_list, .parser = parse_start};

/* A recording's input goes before any other, since its file drops the events that precede it. */
static void add_recording(struct argp_state *state, run_options *options, const char *name) {
    char *frames = options->recording[0], *input = options->recording[1];
    if (*frames)
        argp_error(state, "--recording takes one session");
    bool has_suffix =
        rtk_ends_with(name, RTK_RECORDED_FRAMES) || rtk_ends_with(name, RTK_RECORDED_INPUT);
    int length = (int)(has_suffix && rtk_is_plain_file(name) ? (size_t)(strrchr(name, '.') - name)
                                                             : strlen(name));
    snprintf(frames, sizeof *options->recording, "%.*s" RTK_RECORDED_FRAMES, length, name);
    snprintf(input, sizeof *options->recording, "@%.*s" RTK_RECORDED_INPUT, length, name);
    if (!rtk_file_exists(frames) || !rtk_file_exists(input + 1))
        argp_error(state,
                   "--recording takes the name that 'retick play' was given, and there is no '%s'",
                   rtk_file_exists(frames) ? input + 1 : frames);
    repeat_option(state, &options->pacings, frames);
    options->is_log[options->pacings.count - 1] = true;
    repeated *inputs = &options->inputs;
    repeat_option(state, inputs, input);
    memmove(inputs->words + 1, inputs->words, (inputs->count - 1) * sizeof *inputs->words);
    inputs->words[0] = input;
}

static error_t parse_option(int key, char *word, struct argp_state *state) {
    run_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->log_options;
        state->child_inputs[1] = options;
        return 0;
    case 'f':
    case 't':
        check_pacing_flag(state, word, key == 't');
        repeat_option(state, &options->pacings, word);
        options->is_log[options->pacings.count - 1] = key == 't';
        return 0;
    case 'd':
        options->duration = parse_span(state, "--duration", word);
        return 0;
    case 'i':
        repeat_option(state, &options->inputs, word);
        return 0;
    case 'j':
        options->jobs = (int)parse_count(state, "--jobs", word, 1, MOST_JOBS);
        return 0;
    case KEY_TOLERANCE:
        repeat_option(state, &options->tolerances, word);
        return 0;
    case KEY_TIMEOUT:
        options->timeout = parse_span(state, "--timeout", word);
        return 0;
    case KEY_RECORDING:
        add_recording(state, options, word);
        return 0;
    case KEY_WHOLE_FRAMES:
        options->whole_frames = true;
        return 0;
    case KEY_JSON:
        options->json = true;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option option_list[] = {
    {"fps", 'f', "RATES", 0, "Pacings, such as 60,30,59.94,60+jitter=2ms,60+hitch=200ms@1.5s", 0},
    {"trace", 't', "FILE", 0, "A frame-time log to replay; - for standard input", 0},
    {"duration", 'd', "TIME", 0, "How long to play, such as 3, 90s or 1h; autoplay adds long menus",
     0},
    {"input", 'i', "EVENT", 0,
     "Add an event, such as \"0.5 press Enter\"; @FILE for a file of them", 0},
    {"recording", KEY_RECORDING, "NAME", 0,
     "The frame times, input and seed that 'retick play' saved", 0},
    {"tolerance", KEY_TOLERANCE, "PATTERN=AMOUNT", 0,
     "Let matching view fields stray by 6, by 2% of their range, or by inf", 0},
    {"whole-frames", KEY_WHOLE_FRAMES, NULL, 0, "Don't cut frames in two at input events", 0},
    {"jobs", 'j', "N", 0, "Play N runs at a time (default: one for each core)", 0},
    {"timeout", KEY_TIMEOUT, "TIME", 0, "Stop a run that yields no row for this long (10s)", 0},
    {"json", KEY_JSON, NULL, 0, "Print JSON, for programs", 0},
    {0}};

static const struct argp_child children[] = {
    {&log_options_argp, 0, "Reading logs:", 3}, {.argp = &start_options_argp}, {0}};

const struct argp run_options_argp = {
    .options = option_list, .parser = parse_option, .children = children};

static bool add_rates(rtk_pacing_set *pacing_set, const char *list, rtk_error *err) {
    for (bool ok = true; ok; list++) {
        list += strspn(list, " ");
        size_t length = strcspn(list, ",");
        char *name = rtk_format("%.*s", (int)length, list);
        ok = name ? rtk_pacing_set_add_rate(pacing_set, name, err) : rtk_fail_memory(err);
        free(name);
        list += length;
        if (!*list)
            return ok;
    }
    return false;
}

bool choose_pacings(rtk_pacing_set *pacing_set, const rtk_subject *subject,
                    const run_options *options, rtk_error *err) {
    *pacing_set = (rtk_pacing_set){.log_options = options->log_options};
    if (subject->from) /* --from does not cut a session's frames. */
        pacing_set->log_options.from = NULL;
    for (size_t i = 0; i < options->pacings.count; i++) {
        const char *word = options->pacings.words[i];
        if (!(options->is_log[i] ? rtk_pacing_set_add_log(pacing_set, word, subject->listener, err)
                                 : add_rates(pacing_set, word, err)))
            return false;
    }
    return options->pacings.count || rtk_pacing_set_add_scenario_runs(pacing_set, subject, err);
}

static void write_repeated(rtk_text *out, const char *flag, const repeated *list) {
    for (size_t i = 0; i < list->count; i++) {
        rtk_text_printf(out, " %s ", flag);
        rtk_write_shell_word(out, list->words[i]);
    }
}

void write_shared_flags(rtk_text *out, const run_options *options) {
    if (options->rollback)
        rtk_text_printf(out, " --rollback %d", (int)options->rollback);
    if (options->duration)
        rtk_text_printf(out, " --duration %s",
                        rtk_number_text(rtk_seconds(options->duration)).text);
    write_repeated(out, "--input", &options->inputs);
    write_repeated(out, "--tolerance", &options->tolerances);
    if (options->whole_frames)
        rtk_text_put(out, " --whole-frames");
    if (options->autoplay || options->no_autoplay)
        rtk_text_put(out, options->autoplay ? " --autoplay" : " --no-autoplay");
    write_log_flags(out, &options->log_options);
    if (options->cwd)
        write_repeated(out, "--cwd", &(repeated){{options->cwd}, 1});
    for (size_t i = 0; i < options->game_arguments.count; i++) {
        char *shown = rtk_hide_in_argument(options->game_arguments.words[i]);
        out->failed |= !shown;
        write_repeated(out, "--arg", &(repeated){{shown}, shown != NULL});
        free(shown);
    }
    write_repeated(out, "--allow-write", &options->writable);
    rtk_text_put(out, options->allow_network ? " --allow-network" : "");
    rtk_text_put(out, options->no_wall ? " --no-wall" : "");
}

bool take_game_arguments(struct argp_state *state, run_options *options) {
    if (!state->quoted || state->next <= state->quoted)
        return false;
    for (state->next--; state->next < state->argc; state->next++)
        repeat_option(state, &options->game_arguments, state->argv[state->next]);
    return true;
}

const char *where_it_goes(const char *word) {
    return rtk_pacing_is_rate(word)
               ? "a rate goes after --fps, and several are joined by commas: 60,30"
               : "a log goes after --trace";
}

error_t parse_scenario(int key, const char *word, struct argp_state *state, const char **path) {
    if (key == ARGP_KEY_ARG && *path && take_game_arguments(state, state->child_inputs[0]))
        return 0;
    if (key == ARGP_KEY_ARG && *path && !rtk_ends_with(word, ".lua"))
        argp_error(state, "it takes one scenario, but got '%s' too; %s", word, where_it_goes(word));
    return parse_operand(key, word, state, "scenario or a game", "game.lua", path);
}

void protect_inputs(struct argp_state *state, const run_options *options, const char *scenario,
                    const output_file *outputs, size_t count) {
    rtk_error err;
    bool ok = spare_input(outputs, count, scenario, &err);
    for (size_t i = 0; ok && i < options->pacings.count; i++)
        ok = !options->is_log[i] || spare_input(outputs, count, options->pacings.words[i], &err);
    for (size_t i = 0; ok && i < options->inputs.count; i++) {
        const char *word = options->inputs.words[i];
        ok = word[0] != '@' || spare_input(outputs, count, word + 1, &err);
    }
    if (!ok || !spare_other_files(outputs, count, &err))
        argp_failure(state, complain(&err), 0, "nothing was written");
}

bool pacings_are_endless(const rtk_pacing_set *pacing_set) {
    for (size_t i = 0; i < pacing_set->pacings.count; i++) {
        if (!rtk_pacing_is_endless(pacing_set->pacings.items[i]))
            return false;
    }
    return true;
}

rtk_time ask_duration(const rtk_subject *subject, const rtk_pacing_set *pacing_set,
                      const run_options *options) {
    const rtk_game *game = subject->game;
    bool is_set = options->duration || subject->config.settings.duration;
    bool explores = subject->from && options->autoplay;
    if (!game || (!is_set && !explores && !pacings_are_endless(pacing_set)))
        return options->duration;
    const rtk_input_events *input = &subject->config.timed;
    size_t given = input->count - game->autoplayed;
    rtk_time last = given && !is_set ? input->items[given - 1].at : 0;
    rtk_time usual = subject->from + rtk_choose_duration(subject, options->duration, NULL, 0);
    if (last > usual)
        return last + RTK_SECOND + game->overtime;
    return subject->from || game->overtime ? usual + game->overtime : options->duration;
}

rtk_request make_request(const rtk_subject *subject, const rtk_pacing_set *pacing_set,
                         const run_options *options) {
    return (rtk_request){.subject = subject,
                         .pacings = pacing_set->pacings.items,
                         .count = pacing_set->pacings.count,
                         .duration = ask_duration(subject, pacing_set, options),
                         .whole_frames = options->whole_frames,
                         .jobs = options->jobs,
                         .rollback = options->rollback,
                         .default_pacings = pacing_set->is_default,
                         .cap = pacing_set->cap};
}

bool wants_plot(const run_options *options) {
    return !options->json && console_style().terminal;
}
