#include "replay/check/run.h"
#include "cli/options.h"
#include "replay/report/run_report.h"

enum { KEY_ROWS = 'r', KEY_WATCH = 'w', KEY_FIELDS = 0x100, PRINT_BYTES = 1 << 15 };

typedef struct arguments {
    run_options shared;
    const char *path;
    repeated watch;
    bool rows, fields;
} arguments;

static error_t parse_option(int key, char *word, struct argp_state *state) {
    arguments *args = state->input;
    if (key == ARGP_KEY_INIT)
        state->child_inputs[0] = &args->shared;
    else if (key == KEY_ROWS)
        args->rows = true;
    else if (key == KEY_ROLLBACK)
        args->shared.rollback = parse_count(state, "--rollback", word, 1, LONGEST_ROLLBACK);
    else if (key == KEY_FIELDS)
        args->fields = true;
    else if (key == KEY_WATCH)
        repeat_option(state, &args->watch, word);
    else
        return parse_scenario(key, word, state, &args->path);
    return 0;
}

static const struct argp_option option_list[] = {
    {"rows", KEY_ROWS, NULL, 0, "List each tick and frame with its hash", 0},
    ROLLBACK_OPTION,
    {"fields", KEY_FIELDS, NULL, 0, "List each field, its range, and why it is ignored", 0},
    {"watch", KEY_WATCH, "PATTERN", 0, "List the rows with the fields that match; * is any text",
     0},
    {0}};

static const struct argp argp = {
    .options = option_list,
    .parser = parse_option,
    .args_doc = "SCENARIO",
    .doc = "Replays a scenario once and prints a summary. Without a pacing it takes the first of "
           "the scenario's runs, or 60.\v"
           "Examples:\n"
           "  retick run game.lua --fps 30 --duration 5\n"
           "  retick run game.lua --trace laptop.csv --watch 'player.*'\n"
           "  retick run game.lua --rows --json",
    .children = (const struct argp_child[]){{&run_options_argp, 0, NULL, 0}, {0}}};

static bool print_rows(const arguments *args, const rtk_tape *tape, rtk_json *out, rtk_error *err) {
    rtk_reader reader;
    rtk_reader_open(&reader, tape);
    bool ok = true, matched = !args->watch.count;
    for (const rtk_row *row; ok && (row = rtk_reader_next(&reader));) {
        matched |= reader.state.count || reader.view.count;
        if (row->kind != RTK_ROW_TICK && row->kind != RTK_ROW_FRAME)
            continue;
        if (args->shared.json)
            rtk_row_write_json(out, row);
        else
            rtk_row_write_text(&out->text, row);
        rtk_text_put(&out->text, "\n");
        ok = out->text.count < PRINT_BYTES || print(&out->text, err);
    }
    if (!matched)
        rtk_note(&console, "warning: --watch matched no field; '*' matches them all");
    return rtk_reader_close(&reader, err) && ok;
}

static bool report(const arguments *args, const rtk_run_result *result, rtk_error *err) {
    const char *name = rtk_pacing_name(result->spec.pacing);
    const rtk_tape *tape = &result->tape;
    rtk_json out = {0};
    rtk_style style = console_style();
    bool ok = !(args->rows || args->watch.count) || print_rows(args, tape, &out, err);
    if (args->shared.json) {
        rtk_summary_write_json(&out, result->spec.subject, name, &tape->outcome);
    } else {
        rtk_stopped_write_text(&out.text, result->spec.subject);
        rtk_summary_write_text(&out.text, name, &tape->outcome, &style);
    }
    ok = ok && print_json(&out, err);
    rtk_text_free(&out.text);
    return ok;
}

static bool print_fields(const arguments *args, const rtk_run_spec *spec, rtk_error *err) {
    rtk_json out = {0};
    rtk_fields_result result;
    bool ok = rtk_check_fields(spec, &result, err);
    if (ok)
        rtk_write_field_list(&out, args->shared.json, &result);
    ok = ok && print(&out.text, err);
    rtk_fields_result_free(&result);
    rtk_text_free(&out.text);
    return ok;
}

static int play(const arguments *args, const rtk_subject *subject, rtk_pacing_set *pacing_set) {
    rtk_error err;
    if (!choose_pacings(pacing_set, subject, &args->shared, &err) ||
        (!pacing_set->pacings.count && !rtk_pacing_set_add_rate(pacing_set, "60", &err)))
        return complain(&err);
    if (pacing_set->pacings.count > 1 && !pacing_set->from_scenario) {
        rtk_error_set(&err, "run takes one pacing; to compare several, use: retick diff");
        return complain(&err);
    }
    rtk_request request = make_request(subject, pacing_set, &args->shared);
    rtk_run_spec spec = rtk_request_spec(&request);
    spec.echo = "";
    spec.tell = true;
    spec.state_every = spec.view = args->watch.count > 0;
    spec.watch = args->watch.words;
    rtk_run_result result = {0};
    const rtk_outcome *outcome = &result.tape.outcome;
    bool ok = (!args->fields || print_fields(args, &spec, &err)) &&
              rtk_check_run(&spec, request.rollback, &result, &err) && report(args, &result, &err);
    if (ok)
        rtk_note_outcome(subject, spec.pacing, spec.duration, outcome);
    int code = !ok ? complain(&err) : outcome->failed ? EXIT_DIFFERENT : EXIT_SAME;
    rtk_tape_free(&result.tape);
    return code;
}

int command_run(int argc, char **argv) {
    arguments args = {0};
    parse_arguments(&argp, argc, argv, &args);
    rtk_subject subject;
    rtk_pacing_set pacing_set = {0};
    rtk_error err;
    int code = open_subject(&subject, args.path, &args.shared, &err)
                   ? play(&args, &subject, &pacing_set)
                   : complain(&err);
    rtk_pacing_set_free(&pacing_set);
    rtk_subject_free(&subject);
    return code;
}
