#include "cli/suite.h"
#include "replay/game/game.h"
#include "replay/golden/golden.h"
#include "replay/os/os.h"
#include "replay/report/golden_report.h"

enum { KEY_HTML = 0x600 };

/* Fills in the flags that were recorded and not typed. Returns whether the input is another. */
static bool adopt_flags(run_options *options, const rtk_golden *golden) {
    repeated *inputs = &options->inputs;
    options->whole_frames |= golden->whole_frames;
    if (!options->duration && golden->duration_origin == RTK_BY_FLAG)
        options->duration = golden->duration;
    if (!inputs->count) {
        inputs->count = RTK_MIN(golden->inputs.count, MOST_REPEATS);
        for (size_t i = 0; i < inputs->count; i++)
            inputs->words[i] = golden->inputs.items[i];
    }
    if (!options->cwd)
        options->cwd = golden->cwd;
    repeated *arguments = &options->game_arguments;
    if (!arguments->count) {
        arguments->count = RTK_MIN(golden->arguments.count, MOST_REPEATS);
        for (size_t i = 0; i < arguments->count; i++)
            arguments->words[i] = golden->arguments.items[i];
    }
    return !rtk_golden_has_inputs(golden, inputs->words, inputs->count);
}

static void describe(const rtk_verify_result *verification, const run_options *options,
                     suite_result *result) {
    rtk_text flags = {0}, headline = {0};
    write_shared_flags(&flags, options);
    rtk_style style = console_style(), plain = {.flags = rtk_text_string(&flags)};
    style.flags = plain.flags;
    rtk_verification_write_text(&result->text, verification, &style);
    rtk_verification_write_text(&result->plain, verification, &plain);
    rtk_verification_write_json(&result->json, verification);
    add_stopped(result, verification->subject);

    const rtk_error *failure = rtk_verification_failure(verification);
    result->status = verification->same ? RTK_CASE_PASSED : RTK_CASE_FAILED;
    if (failure) {
        result->problem = *failure;
    } else if (!verification->same) {
        rtk_verification_write_headline(&headline, verification);
        rtk_error_set_at(&result->problem, verification->subject->path, 1, "%s",
                         rtk_text_string(&headline));
    }
    result->text.failed |= flags.failed || headline.failed;
    rtk_text_free(&flags);
    rtk_text_free(&headline);
}

static bool add_to_page(const suite_task *task, const rtk_verify_result *verification,
                        suite_result *result) {
    rtk_plots plots;
    bool ok = rtk_plot_verification(&plots, verification, task->page_sharers, rtk_page_plots_size,
                                    &result->problem);
    if (ok)
        rtk_html_write_verification(&result->page, verification, &plots);
    rtk_plots_free(&plots);
    return ok && (!result->page.text.failed || rtk_fail_memory(&result->problem));
}

static bool verify_against(const suite_task *task, const rtk_golden *golden, suite_result *result) {
    run_options options = task->options;
    bool other_input = adopt_flags(&options, golden);
    options.is_from_golden = !other_input;
    rtk_subject subject;
    rtk_verify_result verification = {.subject = &subject,
                                      .golden = golden,
                                      .golden_path = task->golden_path,
                                      .pacings = task->pacing_set->pacings.items,
                                      .pacing_count = task->pacing_set->pacings.count,
                                      .asked_duration = options.duration,
                                      .whole_frames = options.whole_frames,
                                      .other_input = other_input,
                                      .jobs = options.jobs};
    bool ok = open_subject(&subject, task->scenario, &options, &result->problem) &&
              rtk_check_verify(&verification, &result->problem) &&
              (!task->page_sharers || add_to_page(task, &verification, result));
    if (ok)
        describe(&verification, &options, result);
    rtk_verify_result_free(&verification);
    rtk_subject_free(&subject);
    return ok;
}

static bool verify_scenario(const suite_task *task, suite_result *result) {
    if (!rtk_file_exists(task->scenario) && !rtk_query_in(task->scenario))
        return rtk_fail_at(&result->problem, task->scenario, 0, "there is no such file or folder");
    if (!rtk_file_exists(task->golden_path) &&
        !refuse_non_scenario(task->scenario, &result->problem))
        return false;
    rtk_golden golden = {0};
    bool ok = rtk_golden_load(&golden, task->golden_path, &result->problem) &&
              verify_against(task, &golden, result);
    rtk_golden_free(&golden);
    return ok;
}

static error_t parse_option(int key, char *word, struct argp_state *state) {
    suite_options *options = state->input;
    if (key == ARGP_KEY_INIT)
        state->child_inputs[0] = options;
    else if (key == KEY_HTML)
        options->html = word;
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static const struct argp_option option_list[] = {
    {"html", KEY_HTML, "FILE", 0, "Also write a page with plots", 0}, {0}};

static const char about[] =
    "Replays each scenario as it was recorded, and compares it with golden/NAME.golden. A folder "
    "stands for the .lua files in it, or else for its game. It never writes a golden."
    "\vExamples:\n"
    "  retick verify scenarios                   Check a whole folder\n"
    "  retick verify jump.lua -f 144             Check the ticks at a new rate\n"
    "  retick verify scenarios --shard 1/4 --junit results.xml\n\n"
    "Exit status: 0 if all are identical, 1 if one differs or fails, 2 if one could not be "
    "checked.";

int command_verify(int argc, char **argv) {
    const struct argp_child children[] = {{.argp = &suite_options_argp}, {0}};
    const struct argp argp = {.options = option_list,
                              .parser = parse_option,
                              .args_doc = "SCENARIO...",
                              .doc = about,
                              .children = children};
    suite_options options = {0};
    parse_arguments(&argp, argc, argv, &options);
    const suite_command command = {
        .name = "verify", .passed = "identical", .failed = "different", .handle = verify_scenario};
    return run_suite(&command, &options);
}
