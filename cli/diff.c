#include "cli/against.h"
#include "cli/autoplay.h"
#include "cli/diff_plan.h"
#include "cli/diff_reports.h"
#include "cli/on_save.h"
#include "cli/suite_files.h"
#include "replay/game/game.h"
#include "replay/os/os.h"
#include "sim/base/names.h"

enum { KEY_NO_EXPLAIN = 0x100, KEY_HTML, KEY_ACCEPT, KEY_AGAINST, KEY_ALIKE, KEY_ON_SAVE };

typedef struct arguments {
    suite_options suite;
    finding_options findings;
    const char *against;
    bool no_explain, accept, alike, on_save;
    save_round *round; /* With --on-save. */
} arguments;

static void check_operands(struct argp_state *state, const suite_options *suite) {
    for (size_t i = 1; i < suite->path_count; i++) {
        const char *path = suite->paths[i];
        if (!rtk_ends_with(path, ".lua") && !rtk_ends_with(path, ".so") && !rtk_is_game(path))
            argp_error(state, "'%s' is no scenario or game; %s", path, where_it_goes(path));
    }
}

static void check_flags(struct argp_state *state, const arguments *args) {
    const suite_options *suite = &args->suite;
    if (args->against &&
        (args->findings.pause_key || args->findings.baseline || args->findings.sarif))
        argp_error(state, "--against goes with none of --pause, --baseline and --sarif");
    if (args->against && suite->html && !args->alike)
        argp_error(state, "--against writes a page only with --alike");
    if (args->on_save && (args->against || args->accept || suite->path_count > 1 || suite->shards ||
                          rtk_name_index("-", suite->run.pacings.words) >= 0))
        argp_error(state, "--on-save takes one game or scenario, and goes with none of --against, "
                          "--accept and a log on standard input");
    if (args->alike && !args->against)
        argp_error(state, "--alike needs --against OLD, the version to compare with");
    if (args->against && suite->run.rollback)
        argp_error(state, "--against does not go with --rollback");
    if (args->against && (suite->path_count > 1 || suite->shards))
        argp_error(state, "--against takes one scenario");
    if (args->accept && !args->findings.baseline)
        argp_error(state, "--accept needs --baseline FILE, which it writes");
    if (args->findings.baseline && args->no_explain)
        argp_error(state, "a baseline knows findings by their lines, so leave out --no-explain");
    const output_file outputs[] = {{suite->html, RTK_OUTPUT_PAGE},
                                   {suite->junit, RTK_OUTPUT_JUNIT},
                                   {args->findings.sarif, RTK_OUTPUT_SARIF},
                                   {suite->run.save_input, RTK_OUTPUT_INPUT}};
    for (size_t i = 0; i < suite->path_count; i++)
        protect_inputs(state, &suite->run, suite->paths[i], outputs, RTK_COUNT(outputs));
    if (args->against)
        protect_inputs(state, &suite->run, args->against, outputs, RTK_COUNT(outputs));
    if (args->findings.baseline)
        protect_inputs(state, &suite->run, args->findings.baseline, outputs, RTK_COUNT(outputs));
}

static error_t parse_option(int key, char *word, struct argp_state *state) {
    arguments *args = state->input;
    if (parse_finding_option(key, word, state, &args->findings))
        return 0;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[1] = &args->suite.run;
        return parse_suite_option(key, word, state, &args->suite);
    case KEY_NO_EXPLAIN:
        args->no_explain = true;
        return 0;
    case KEY_ROLLBACK:
        args->suite.run.rollback = parse_count(state, "--rollback", word, 1, LONGEST_ROLLBACK);
        return 0;
    case KEY_AGAINST:
        args->against = word;
        return 0;
    case KEY_ALIKE:
        args->alike = true;
        return 0;
    case KEY_ON_SAVE:
        args->on_save = true;
        return 0;
    case KEY_HTML:
        args->suite.html = word;
        return 0;
    case KEY_ACCEPT:
        args->accept = true;
        return 0;
    case ARGP_KEY_NO_ARGS:
        return parse_scenario(key, word, state, NULL);
    case ARGP_KEY_END:
        check_operands(state, &args->suite);
        check_flags(state, args);
        return 0;
    default:
        return parse_suite_option(key, word, state, &args->suite);
    }
}

static const struct argp_option option_list[] = {
    {"against", KEY_AGAINST, "OLD", 0, "Compare with another version: a path or a git revision", 0},
    {"alike", KEY_ALIKE, NULL, 0, "With --against: pass unless a player could tell them apart", 0},
    {"on-save", KEY_ON_SAVE, NULL, 0, "Check again whenever a source file is saved", 0},
    {"html", KEY_HTML, "FILE", 0, "Also write a page with plots", 0},
    {"junit", KEY_JUNIT, "FILE", 0, "Also write the results as JUnit XML", 0},
    {"sarif", KEY_SARIF, "FILE", 0, "Also write the findings as SARIF", 0},
    ROLLBACK_OPTION,
    {"no-explain", KEY_NO_EXPLAIN, NULL, 0, "Don't replay to find the line at fault", 0},
    {"fail-on", KEY_FAIL_ON, "LEVEL", 0, "Exit 1 on an error (the default), or on a warning too",
     0},
    {"pause", KEY_PAUSE, "KEY", 0, "Check that nothing goes on while this key has paused a game",
     0},
    {"baseline", KEY_BASELINE, "FILE", 0, "Let the findings that this file lists pass", 0},
    {"accept", KEY_ACCEPT, NULL, 0, "Write the findings that would fail to the baseline", 0},
    {"shard", KEY_SHARD, "K/N", 0, "Take every Nth scenario, starting with the Kth", 0},
    {0}};

static const struct argp argp = {
    .options = option_list,
    .parser = parse_option,
    .args_doc = "SCENARIO...",
    .doc = "Plays a scenario or a game under several pacings, compares each run with the first, "
           "and names each line at fault. Without pacings it takes the scenario's runs, or a "
           "spread. A lone pacing is compared with 60, or with a game's cap. A folder that is no "
           "game stands for its "
           ".lua files.\v"
           "Examples:\n"
           "  retick diff game.lua\n"
           "  retick diff game.lua --fps 60,30\n"
           "  retick diff game.lua --trace laptop.csv --tolerance 'camera.*=2%'\n"
           "  retick diff game.lua --against HEAD~1\n"
           "  retick diff main.py --against HEAD --alike\n"
           "  retick diff main.py --input '0.5 press Enter'\n"
           "  retick diff scenarios --baseline known.txt --junit results.xml",
    .children = (const struct argp_child[]){
        {&run_options_argp, 0, NULL, 0}, {&autoplay_argp, 0, NULL, 0}, {0}}};

/* A session's input is sure to reach what the player saw only under the session's own frames. So
 * before `result` passes, the diff is made again with those as the reference. */
static bool report_session(rtk_request request, rtk_diff_result *result, diff_reports *reports,
                           rtk_error *err) {
    if (!apply_baseline(reports, result, err))
        return false;
    if (rtk_diff_fails(result))
        return report_result(reports, result, err);
    rtk_pacing *const *usual = request.pacings;
    request.pacings = (rtk_pacing *[]){usual[1], usual[0], usual[2], usual[3]};
    rtk_diff_result own;
    bool ok = rtk_check_diff(&request, &own, err) && apply_baseline(reports, &own, err);
    bool went_further = own.diagnosis.coverage.ran > result->diagnosis.coverage.ran;
    ok = ok && report_result(reports, rtk_diff_fails(&own) || went_further ? &own : result, err);
    rtk_diff_result_free(&own);
    return ok;
}

/* If it sets `*again`, it has reported nothing. */
static bool compare(const arguments *args, rtk_subject *subject, rtk_pacing_set *pacing_set,
                    diff_reports *reports, bool *again, rtk_error *err) {
    const run_options *shared = &args->suite.run;
    if (subject->game && !args->round) /* Ctrl-C then reports the findings so far. */
        rtk_catch_interrupt();
    rtk_request request;
    bool only_recorded;
    if (!(args->round ? plan_round(args->round, subject, pacing_set, &request, &only_recorded, err)
                      : plan_diff(subject, pacing_set, shared, args->findings.pause_key, &request,
                                  &only_recorded, err)))
        return false;
    request.explain = !args->no_explain;
    request.fail_on_warning = args->findings.fail_on_warning;
    request.plot_worst = wants_plot(shared) && !reports->several;
    rtk_diff_result result;
    bool ok = rtk_check_diff(&request, &result, err);
    *again = ok && args->round && drop_worn_input(args->round, &result);
    if (ok && !*again)
        ok = only_recorded && !result.diagnosis.stopped_at
                 ? report_session(request, &result, reports, err)
                 : report_result(reports, &result, err);
    if (args->round && !*again)
        end_round(args->round, ok ? &result : NULL);
    rtk_diff_result_free(&result);
    return ok;
}

/* A diff keeps every core busy by itself, so subjects take turns. */
static void compare_one(const arguments *args, const char *path, diff_reports *reports) {
    rtk_subject subject;
    rtk_pacing_set pacing_set = {0};
    rtk_error err;
    if (rtk_was_interrupted()) {
        rtk_error_set_at(&err, path, 0, "interrupted before it was checked");
        report_trouble(reports, path, &err);
        return;
    }
    bool again = false;
    if (!open_subject(&subject, path, &args->suite.run, &err) ||
        !compare(args, &subject, &pacing_set, reports, &again, &err))
        report_trouble(reports, path, &err);
    rtk_pacing_set_free(&pacing_set);
    rtk_subject_free(&subject);
    if (again)
        compare_one(args, path, reports);
}

static bool prepare(const arguments *args, suite_files *files, diff_reports *reports,
                    rtk_error *err) {
    const suite_options *suite = &args->suite;
    if (!find_suite_files(files, suite, err))
        return false;
    reports->several = suite->path_count > 1 || suite->shards ||
                       strcmp(files->items[0].scenario, suite->paths[0]) != 0;
    if (reports->several && suite->html)
        return rtk_fail(err, "--html takes one scenario; for several, use --junit or --sarif");
    if (reports->several && args->round)
        return rtk_fail(err, "--on-save takes one game or scenario; name it alone");
    if (files->count > 1 && suite->run.save_input)
        return rtk_fail(err, "--save-input takes one game; name it alone");
    if (files->count > 1 && rtk_name_index("-", suite->run.pacings.words) >= 0)
        return rtk_fail(err, "standard input can serve only one scenario; name the log's file");
    return !args->findings.baseline || rtk_baseline_load(&reports->baseline, args->accept, err);
}

static int compare_all(const arguments *args) {
    diff_reports reports = {&args->suite,
                            args->findings.sarif,
                            {.path = args->findings.baseline},
                            .accept = args->accept};
    suite_files files = {0};
    rtk_error err;
    bool ready = prepare(args, &files, &reports, &err);
    if (!ready) {
        reports.several = false;
        report_trouble(&reports, args->suite.paths[0], &err);
    }
    for (size_t i = 0; ready && i < files.count; i++)
        compare_one(args, files.items[i].scenario, &reports);
    free_suite_files(&files);
    return finish_reports(&reports);
}

static void compare_in_round(void *user, save_round *round) {
    arguments *args = user;
    args->round = round;
    compare_all(args);
}

int command_diff(int argc, char **argv) {
    arguments args = {.suite.without_goldens = true};
    parse_arguments(&argp, argc, argv, &args);
    args.suite.run.may_start_later = true;
    if (args.against)
        return diff_against(&(against_options){args.suite.paths[0], args.against, &args.suite.run,
                                               args.suite.junit, args.suite.html, !args.no_explain,
                                               args.alike});
    if (args.on_save)
        return check_on_save(&(on_save_options){args.suite.paths[0], args.suite.html,
                                                args.findings.pause_key, &args.suite.run,
                                                compare_in_round, &args});
    return compare_all(&args);
}
