#include "cli/options.h"

#include "cli/log_options.h"
#include "replay/os/os.h"

#include <stdlib.h>

enum { KEY_JSON = 0x1000, KEY_WHOLE_FRAMES, KEY_TOLERANCE, KEY_TIMEOUT, MOST_JOBS = 1024 };

void repeat_option(struct argp_state *state, repeated *list, const char *word) {
    if (list->count == MOST_REPEATS)
        argp_error(state, "an option may be given at most %d times", MOST_REPEATS);
    list->words[list->count++] = word;
}

static error_t parse_option(int key, char *word, struct argp_state *state) {
    run_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->trace;
        return 0;
    case 'f':
    case 't':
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
    {"duration", 'd', "TIME", 0, "How long to play, such as 3, 90s or 1h", 0},
    {"input", 'i', "EVENT", 0,
     "Add an event, such as \"0.5 press Enter\"; @FILE for a file of them", 0},
    {"tolerance", KEY_TOLERANCE, "PATTERN=AMOUNT", 0,
     "Let matching view fields stray by 6, by 2% of their range, or by inf", 0},
    {"whole-frames", KEY_WHOLE_FRAMES, NULL, 0, "Don't cut frames in two at input events", 0},
    {"jobs", 'j', "N", 0, "Play N runs at a time (default: one for each core)", 0},
    {"timeout", KEY_TIMEOUT, "TIME", 0, "Stop a run that yields no row for this long (10s)", 0},
    {"json", KEY_JSON, NULL, 0, "Print JSON, for programs", 0},
    {0}};

static const struct argp_child children[] = {{&trace_options_argp, 0, "Reading logs:", 3}, {0}};

const struct argp run_options_argp = {
    .options = option_list, .parser = parse_option, .children = children};

static bool add_rates(rtk_lineup *lineup, const char *list, rtk_error *err) {
    for (bool ok = true; ok; list++) {
        list += strspn(list, " ");
        size_t length = strcspn(list, ",");
        char *name = rtk_format("%.*s", (int)length, list);
        ok = name ? rtk_lineup_add_rate(lineup, name, err) : rtk_fail_memory(err);
        free(name);
        list += length;
        if (!*list)
            return ok;
    }
    return false;
}

bool choose_pacings(rtk_lineup *lineup, const rtk_subject *subject, const run_options *options,
                    rtk_error *err) {
    *lineup = (rtk_lineup){.trace = options->trace};
    for (size_t i = 0; i < options->pacings.count; i++) {
        const char *word = options->pacings.words[i];
        if (!(options->is_log[i] ? rtk_lineup_add_log(lineup, word, subject->listener, err)
                                 : add_rates(lineup, word, err)))
            return false;
    }
    return options->pacings.count || rtk_lineup_add_scenario_runs(lineup, subject, err);
}

static void write_repeated(rtk_text *out, const char *flag, const repeated *list) {
    for (size_t i = 0; i < list->count; i++) {
        rtk_text_printf(out, " %s ", flag);
        rtk_write_shell_word(out, list->words[i]);
    }
}

void write_shared_flags(rtk_text *out, const run_options *options) {
    if (options->duration)
        rtk_text_printf(out, " --duration %s",
                        rtk_number_text(rtk_seconds(options->duration)).text);
    write_repeated(out, "--input", &options->inputs);
    write_repeated(out, "--tolerance", &options->tolerances);
    if (options->whole_frames)
        rtk_text_put(out, " --whole-frames");
    write_trace_flags(out, &options->trace);
}

error_t parse_scenario(int key, const char *word, struct argp_state *state, const char **path) {
    if (key == ARGP_KEY_ARG && *path && !rtk_ends_with(word, ".lua"))
        argp_error(state, "it takes one scenario, but got '%s' too; a log goes after --trace",
                   word);
    return parse_operand(key, word, state, "scenario", "game.lua", path);
}

static bool is_input(const run_options *options, const char *scenario, const char *path) {
    for (size_t i = 0; i < options->pacings.count; i++) {
        if (options->is_log[i] && rtk_same_file(path, options->pacings.words[i]))
            return true;
    }
    return rtk_same_file(path, scenario);
}

void protect_inputs(struct argp_state *state, const run_options *options, const char *scenario,
                    const char *const *outputs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (outputs[i] && is_input(options, scenario, outputs[i]))
            argp_error(state, "'%s' is an input, and would be lost; write to another file",
                       outputs[i]);
    }
}
