#include "cli/options.h"
#include "replay/diagnose/scenario/explain.h"
#include "replay/report/diff_report.h"
#include "replay/report/html.h"
#include "replay/report/outcome.h"

enum { KEY_NO_EXPLAIN = 0x100, KEY_HTML, KEY_JUNIT };

typedef struct arguments {
    run_options shared;
    const char *path, *html, *junit;
    bool no_explain;
} arguments;

static error_t parse_option(int key, char *word, struct argp_state *state) {
    arguments *args = state->input;
    if (key == ARGP_KEY_END)
        protect_inputs(state, &args->shared, args->path, (const char *[]){args->html, args->junit},
                       2);
    if (key == ARGP_KEY_INIT)
        state->child_inputs[0] = &args->shared;
    else if (key == KEY_NO_EXPLAIN)
        args->no_explain = true;
    else if (key == KEY_HTML)
        args->html = word;
    else if (key == KEY_JUNIT)
        args->junit = word;
    else
        return parse_scenario(key, word, state, &args->path);
    return 0;
}

static const struct argp_option option_list[] = {
    {"html", KEY_HTML, "FILE", 0, "Also write a page with plots", 0},
    {"junit", KEY_JUNIT, "FILE", 0, "Also write the results as JUnit XML", 0},
    {"no-explain", KEY_NO_EXPLAIN, NULL, 0, "Don't replay to find the line at fault", 0},
    {0}};

static const struct argp argp = {
    .options = option_list,
    .parser = parse_option,
    .args_doc = "SCENARIO",
    .doc = "Plays a scenario under several pacings and compares each run with the first. Without "
           "pacings it takes the scenario's runs, or a spread of ten. A lone pacing is compared "
           "with 60.\v"
           "Examples:\n"
           "  retick diff game.lua\n"
           "  retick diff game.lua --fps 60,30\n"
           "  retick diff game.lua --trace laptop.csv --tolerance 'camera.*=2%'\n"
           "  retick diff main.py --input '0.5 press Enter'",
    .children = (const struct argp_child[]){{&run_options_argp, 0, NULL, 0}, {0}}};

static bool save_files(const arguments *args, const rtk_diff *diff, const char *flags,
                       rtk_error *err) {
    const rtk_style plain = {.flags = flags};
    rtk_junit junit = {0};
    if (args->junit)
        rtk_diff_write_junit(&junit, diff, &plain);
    bool ok = (!args->junit || rtk_junit_save(&junit, "diff", args->junit, err)) &&
              (!args->html || rtk_html_save_diff(args->html, diff, &plain, NULL, err));
    rtk_junit_free(&junit);
    return ok;
}

/* A JUnit file left by an earlier run must not stand for this one. */
static int give_up(const arguments *args, const rtk_error *problem) {
    int code = complain(problem);
    rtk_junit junit = {0};
    rtk_junit_add(&junit, &(rtk_junit_case){.group = args->path,
                                            .name = "diff",
                                            .status = RTK_CASE_BROKEN,
                                            .message = problem->message,
                                            .file = problem->file[0] ? problem->file : args->path,
                                            .line = problem->line});
    rtk_error err;
    if (args->junit && !rtk_junit_save(&junit, "diff", args->junit, &err))
        complain(&err);
    rtk_junit_free(&junit);
    return code;
}

static bool report(const arguments *args, const rtk_diff *diff, rtk_error *err) {
    for (size_t run = 0; run < diff->count; run++)
        rtk_note_outcome(diff->subject, diff->pacings[run], diff->duration,
                         &diff->tapes[run].outcome);
    rtk_json out = {0};
    rtk_text flags = {0};
    write_shared_flags(&flags, &args->shared);
    rtk_style style = console_style();
    style.flags = rtk_text_string(&flags);
    if (args->shared.json) {
        rtk_json_open(&out, NULL, '{');
        rtk_diff_write_json(&out, diff);
        rtk_json_close(&out, '}');
    } else {
        rtk_diff_write_text(&out.text, diff, &style);
    }
    out.text.failed |= flags.failed;
    bool ok = args->shared.json ? print_json(&out, err) : print(&out.text, err);
    ok = ok && save_files(args, diff, style.flags, err);
    rtk_text_free(&out.text);
    rtk_text_free(&flags);
    return ok;
}

static int compare(const arguments *args, const rtk_subject *subject, rtk_lineup *lineup) {
    const run_options *shared = &args->shared;
    rtk_error err;
    if (!choose_pacings(lineup, subject, shared, &err) ||
        !rtk_lineup_complete(lineup, subject, shared->duration, &err))
        return give_up(args, &err);
    rtk_diff diff = {.subject = subject,
                     .pacings = lineup->pacings.items,
                     .count = lineup->pacings.count,
                     .duration = rtk_choose_duration(subject, shared->duration,
                                                     lineup->pacings.items, lineup->pacings.count),
                     .whole_frames = shared->whole_frames,
                     .jobs = shared->jobs};
    bool ok = rtk_diff_run(&diff, &err) && (args->no_explain || rtk_explain(&diff, &err)) &&
              report(args, &diff, &err);
    int code = !ok ? give_up(args, &err) : diff.verdict == RTK_APART ? EXIT_DIFFERENT : EXIT_SAME;
    rtk_diff_free(&diff);
    return code;
}

int command_diff(int argc, char **argv) {
    arguments args = {0};
    parse_arguments(&argp, argc, argv, &args);
    rtk_subject subject;
    rtk_lineup lineup = {0};
    rtk_error err;
    int code = open_subject(&subject, args.path, &args.shared, &err)
                   ? compare(&args, &subject, &lineup)
                   : give_up(&args, &err);
    rtk_lineup_free(&lineup);
    close_subject(&subject);
    return code;
}
