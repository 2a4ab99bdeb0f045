#include "cli/autoplay.h"
#include "cli/cli.h"
#include "cli/diff_plan.h"
#include "replay/check/baseline.h"
#include "replay/report/code_host.h"
#include "replay/report/diff_report.h"

#include <stdlib.h>

enum { KEY_WRITE = 0x100, KEY_BUILD, KEY_HTML };

typedef struct arguments {
    run_options run;
    finding_options findings;
    const char *path, *build, *html;
    bool write;
} arguments;

static void check_outputs(struct argp_state *state, const arguments *args) {
    const output_file outputs[] = {{args->html, RTK_OUTPUT_PAGE},
                                   {args->findings.sarif, RTK_OUTPUT_SARIF},
                                   {args->run.save_input, RTK_OUTPUT_INPUT}};
    protect_inputs(state, &args->run, args->path, outputs, RTK_COUNT(outputs));
    if (args->findings.baseline)
        protect_inputs(state, &args->run, args->findings.baseline, outputs, RTK_COUNT(outputs));
}

static error_t parse_option(int key, char *word, struct argp_state *state) {
    arguments *args = state->input;
    if (parse_finding_option(key, word, state, &args->findings))
        return 0;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = state->child_inputs[1] = &args->run;
        return 0;
    case KEY_WRITE:
        args->write = true;
        return 0;
    case KEY_BUILD:
        args->build = word;
        return 0;
    case KEY_HTML:
        args->html = word;
        return 0;
    case ARGP_KEY_END:
        check_outputs(state, args);
        return 0;
    default:
        return parse_scenario(key, word, state, &args->path);
    }
}

static const struct argp_option option_list[] = {
    {"write", KEY_WRITE, NULL, 0, "Apply the patch", 0},
    {"build", KEY_BUILD, "COMMAND", 0, "Build a C, C++ or bundled game, from the current folder",
     0},
    {"html", KEY_HTML, "FILE", 0, "Also write a page with the patch, and a film of what it does",
     0},
    {"sarif", KEY_SARIF, "FILE", 0, "Also write the findings and the patch as SARIF", 0},
    {"fail-on", KEY_FAIL_ON, "LEVEL", 0, "Insist on mending errors (the default), or warnings too",
     0},
    {"pause", KEY_PAUSE, "KEY", 0, "Check that nothing goes on while this key has paused a game",
     0},
    {"baseline", KEY_BASELINE, "FILE", 0, "Leave the findings that this file lists", 0},
    {0}};

static const struct argp argp = {
    .options = option_list,
    .parser = parse_option,
    .args_doc = "GAME",
    .doc =
        "Checks a game or a Lua scenario as diff does, and prints a patch for what it finds. The "
        "patch has been played on a copy: the faults are gone, none is new, and the game plays "
        "as it did at its reference rate. No file changes without --write.\v"
        "Examples:\n"
        "  retick fix main.py\n"
        "  retick fix main.py --write\n"
        "  retick fix game --build make\n"
        "  retick fix dist --build 'npm run build' --html fix.html\n\n"
        "Exit status: 1 if there is a patch or an error; with --write, 1 if an error is left.",
    .children = (const struct argp_child[]){
        {&run_options_argp, 0, NULL, 0}, {&autoplay_argp, 0, NULL, 0}, {0}}};

typedef struct job {
    const arguments *args;
    rtk_subject subject;
    rtk_pacing_set pacing_set;
    rtk_request request;
    rtk_baseline baseline;
    char *copy_path, *copy_folder; /* Of the game, and of --cwd. */
    rtk_mend_result result;
    rtk_sarif sarif;
} job;

static bool open_copy(void *user, const rtk_work_copy *copy, rtk_subject *subject, rtk_error *err) {
    job *j = user;
    run_options options = j->args->run;
    if (!j->copy_path)
        j->copy_path = rtk_work_copy_inside(copy, j->args->path);
    if (options.cwd && !j->copy_folder)
        j->copy_folder = rtk_work_copy_inside(copy, options.cwd);
    *subject = (rtk_subject){0};
    if (!j->copy_path || (options.cwd && !j->copy_folder))
        return rtk_fail_memory(err);
    options.cwd = j->copy_folder;
    return open_subject(subject, j->copy_path, &options, err);
}

static bool apply_baseline(void *user, rtk_diff_result *check, rtk_error *err) {
    job *j = user;
    return !j->baseline.path || rtk_baseline_apply(&j->baseline, check, false, err);
}

static bool report(const job *j, rtk_error *err) {
    rtk_text flags = {0};
    write_shared_flags(&flags, &j->args->run);
    rtk_style style = console_style();
    style.flags = rtk_text_string(&flags);
    rtk_json out = {.text.failed = flags.failed};
    if (j->args->run.json) {
        rtk_json_open(&out, NULL, '{');
        rtk_mend_write_json(&out, &j->result);
        rtk_json_close(&out, '}');
    } else {
        rtk_mend_write_text(&out.text, &j->result, &style);
    }
    bool ok = (j->args->run.json ? print_json(&out, err) : print(&out.text, err)) &&
              (!j->args->html || rtk_html_save_mend(j->args->html, &j->result,
                                                    &(rtk_style){.flags = style.flags}, err));
    rtk_text_free(&out.text);
    rtk_text_free(&flags);
    return ok;
}

static bool mend(job *j, rtk_error *err) {
    const arguments *args = j->args;
    bool only_recorded;
    if ((args->findings.baseline && !rtk_baseline_load(&j->baseline, false, err)) ||
        !open_subject(&j->subject, args->path, &args->run, err) ||
        !plan_diff(&j->subject, &j->pacing_set, &args->run, args->findings.pause_key, &j->request,
                   &only_recorded, err))
        return false;
    j->request.fail_on_warning = args->findings.fail_on_warning;
    rtk_mend_order order = {&j->request, args->build, args->html, j, open_copy, apply_baseline};
    return rtk_mend(&order, &j->result, err) && (!args->write || rtk_mend_write(&j->result, err)) &&
           report(j, err);
}

static int exit_code_of(const job *j) {
    const rtk_mend_result *result = &j->result;
    if (*result->unwritten.message)
        complain(&result->unwritten);
    return rtk_mend_leaves_failure(result) || (result->method && !result->written) ? EXIT_DIFFERENT
                                                                                   : EXIT_SAME;
}

int command_fix(int argc, char **argv) {
    arguments args = {0};
    parse_arguments(&argp, argc, argv, &args);
    args.run.may_start_later = true;
    job j = {&args, .baseline.path = args.findings.baseline,
             .sarif.workspace = getenv("GITHUB_WORKSPACE")};
    rtk_error err;
    bool ok = mend(&j, &err);
    int code = ok ? exit_code_of(&j) : complain(&err);
    if (ok)
        rtk_sarif_add_mending(&j.sarif, &j.result);
    else
        rtk_sarif_add_trouble(&j.sarif, &err);
    if (args.findings.sarif && !rtk_sarif_save(&j.sarif, args.findings.sarif, &err))
        code = complain(&err);
    rtk_sarif_free(&j.sarif);
    rtk_mend_result_free(&j.result);
    rtk_baseline_free(&j.baseline);
    rtk_pacing_set_free(&j.pacing_set);
    rtk_subject_free(&j.subject);
    free(j.copy_path);
    free(j.copy_folder);
    return code;
}
