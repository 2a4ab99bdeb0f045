#include "cli/suite.h"
#include "replay/report/golden_report.h"

static bool record_scenario(const suite_task *task, suite_result *result) {
    const run_options *options = &task->options;
    rtk_error *err = &result->problem;
    rtk_subject subject;
    rtk_pacing_set declared = {0};
    rtk_record_result recording = {.subject = &subject,
                                   .pacing_set =
                                       options->pacings.count ? task->pacing_set : &declared,
                                   .golden_path = task->golden_path,
                                   .whole_frames = options->whole_frames,
                                   .inputs = options->inputs.words,
                                   .cwd = options->cwd,
                                   .arguments = options->game_arguments.words,
                                   .jobs = options->jobs};
    bool ok = open_subject(&subject, task->scenario, options, err) &&
              (options->pacings.count || choose_pacings(&declared, &subject, options, err));
    if (ok)
        recording.asked_duration = ask_duration(&subject, recording.pacing_set, options);
    ok = ok && rtk_check_record(&recording, err);
    if (ok) {
        result->status = recording.failed ? RTK_CASE_FAILED : RTK_CASE_PASSED;
        result->problem = recording.failure;
        rtk_recording_write_text(&result->text, &recording);
        rtk_recording_write_text(&result->plain, &recording);
        rtk_recording_write_json(&result->json, &recording);
        add_stopped(result, &subject);
    }
    rtk_golden_free(&recording.golden);
    rtk_pacing_set_free(&declared);
    rtk_subject_free(&subject);
    return ok;
}

static const char about[] =
    "Plays each scenario and writes its hashes to golden/NAME.golden, for 'retick verify'. A "
    "folder "
    "stands for the .lua files in it, or else for its game. The pacings are the flags', else the "
    "scenario's runs, else "
    "60 and 30."
    "\vExamples:\n"
    "  retick record scenarios                    Record a whole folder\n"
    "  retick record jump.lua -f 60 -t play.csv   Record a rate and a log\n\n"
    "Exit status: 0 if all were recorded, 1 if a run failed, 2 if the command could not do its "
    "job. A golden is replaced whole or not at all.";

int command_record(int argc, char **argv) {
    const struct argp_child children[] = {{.argp = &suite_options_argp}, {0}};
    const struct argp argp = {.args_doc = "SCENARIO...", .doc = about, .children = children};
    suite_options options = {0};
    parse_arguments(&argp, argc, argv, &options);
    const suite_command command = {
        .name = "record", .passed = "recorded", .failed = "failed", .handle = record_scenario};
    return run_suite(&command, &options);
}
