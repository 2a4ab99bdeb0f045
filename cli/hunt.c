#include "replay/hunt/hunt.h"

#include "cli/autoplay.h"
#include "replay/game/stepper.h"
#include "replay/os/os.h"
#include "replay/report/diff_report.h"
#include "replay/report/findings.h"
#include "replay/report/junit.h"
#include "replay/report/run_report.h"

enum { KEY_RUNS = 0x600, KEY_TIME, KEY_SEED, KEY_HTML, KEY_JUNIT };
enum { MOST_RUNS = 1000000000 };

typedef struct hunt_options {
    run_options run;
    const char *scenario, *output, *html, *junit;
    int64_t runs, seed;
    rtk_time time;
} hunt_options;

static error_t parse_option(int key, char *word, struct argp_state *state) {
    hunt_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = state->child_inputs[1] = &options->run;
        options->run.may_start_later = true;
        return 0;
    case KEY_RUNS:
        options->runs = parse_count(state, "--runs", word, 1, MOST_RUNS);
        return 0;
    case KEY_TIME:
        options->time = parse_span(state, "--time", word);
        return 0;
    case KEY_SEED:
        options->seed = parse_count(state, "--seed", word, 0, INT64_MAX);
        return 0;
    case 'o':
        options->output = word;
        return 0;
    case KEY_HTML:
        options->html = word;
        return 0;
    case KEY_JUNIT:
        options->junit = word;
        return 0;
    case ARGP_KEY_END:
        protect_inputs(state, &options->run, options->scenario,
                       (output_file[]){{options->output, RTK_OUTPUT_FOUND_TRACE},
                                       {options->html, RTK_OUTPUT_PAGE},
                                       {options->junit, RTK_OUTPUT_JUNIT},
                                       {options->run.save_input, RTK_OUTPUT_INPUT}},
                       4);
        return 0;
    default:
        return parse_scenario(key, word, state, &options->scenario);
    }
}

typedef struct hunt_command {
    hunt_options options;
    rtk_subject subject;
    rtk_pacing_set pacing_set;
    rtk_hunt hunt;
    rtk_hunt_result find;
    rtk_text flags;  /* Of the command that shows the find again, */
    rtk_text repeat; /* and all of it, if there is one. */
    double started;
} hunt_command;

static bool only_shrinks_logs(const hunt_options *options) {
    for (size_t i = 0; !options->runs && !options->time && i < options->run.pacings.count; i++) {
        if (options->run.is_log[i])
            return true;
    }
    return false;
}

static size_t choose_run_count(const hunt_options *options, size_t given,
                               const rtk_subject *subject) {
    if (options->runs || options->time)
        return options->runs ? (size_t)options->runs : MOST_RUNS;
    return RTK_MAX(given, rtk_usual_hunt_size(subject));
}

static bool prepare(hunt_command *c, rtk_error *err) {
    const hunt_options *options = &c->options;
    if (!open_subject(&c->subject, options->scenario, &options->run, err) ||
        !choose_pacings(&c->pacing_set, &c->subject, &options->run, err) ||
        !find_input(&c->subject, &options->run, &c->pacing_set, NULL, err))
        return false;
    const output_file output = {options->output, RTK_OUTPUT_FOUND_TRACE};
    for (size_t i = 0; i < c->pacing_set.pacings.count; i++) { /* The scenario's `runs` too. */
        const rtk_pacing *pacing = c->pacing_set.pacings.items[i];
        if (rtk_pacing_frames(pacing) && !spare_input(&output, 1, rtk_pacing_name(pacing), err))
            return false;
    }
    double cap = 0;
    bool has_reference =
        c->pacing_set.pacings.count && rtk_pacing_is_steady(c->pacing_set.pacings.items[0]);
    if (!has_reference && !rtk_pacing_set_add_reference(&c->pacing_set, &c->subject,
                                                        options->run.duration, &cap, err))
        return false;
    rtk_pacing **pacings = c->pacing_set.pacings.items;
    size_t count = c->pacing_set.pacings.count;
    if (c->subject.from && !c->subject.lead)
        c->subject.lead = pacings[0];
    c->hunt = (rtk_hunt){
        .subject = &c->subject,
        .reference = pacings[0],
        .given = pacings + 1,
        .given_count = count - 1,
        .runs = choose_run_count(options, count - 1, &c->subject),
        .only_given = only_shrinks_logs(options),
        .seconds = rtk_seconds(options->time),
        .seed = options->seed,
        .duration = rtk_choose_duration(
            &c->subject, ask_duration(&c->subject, &c->pacing_set, &options->run), pacings, count),
        .whole_frames = options->run.whole_frames,
        .cap = cap || has_reference ? cap : INFINITY,
        .jobs = options->run.jobs,
        .list_name = options->output ? options->output : "hunted",
        .list_is_saved = options->output && !c->subject.from};
    return true;
}

static bool found(const hunt_command *c) {
    return c->find.problem != RTK_PROBLEM_NONE;
}

/* Whether a diff can show the find again. With --from it cannot if the find is a list, which that
 * flag would cut, or if a session's frames lead up to it. */
static bool diff_can_repeat(const hunt_command *c) {
    if (c->subject.from)
        return c->find.pair[1] != c->find.list && c->subject.lead == c->hunt.reference;
    return c->find.pair[1] != c->find.list || c->options.output;
}

static bool write_repeat(hunt_command *c, rtk_error *err) {
    const rtk_subject *subject = &c->subject;
    run_options again = c->options.run;
    again.whole_frames = c->find.whole_frames;
    again.log_options = (rtk_log_options){.from = subject->from ? again.log_options.from : NULL};
    bool saved = c->find.pair[1] == c->find.list;
    /* Taken off --duration, as the diff adds it again. It adds no time for menus to a trace. */
    rtk_time added = subject->from + (subject->game && !saved ? subject->game->overtime : 0);
    if (rtk_choose_duration(subject, 0, c->find.pair, 2) != c->hunt.duration)
        again.duration = c->hunt.duration - added;
    write_shared_flags(&c->flags, &again);

    if (found(c) && diff_can_repeat(c)) {
        rtk_text_put(&c->repeat, "retick diff ");
        rtk_write_shell_path(&c->repeat, c->options.scenario);
        rtk_text_printf(&c->repeat, " --fps %s%s", rtk_pacing_name(c->find.pair[0]),
                        saved ? " --trace " : ",");
        rtk_write_shell_word(&c->repeat, rtk_pacing_name(c->find.pair[1]));
        rtk_text_put(&c->repeat, rtk_text_string(&c->flags));
    }
    return !(c->flags.failed || c->repeat.failed) || rtk_fail_memory(err);
}

/* With no find, the page shows the last pacing that was tried. */
static bool run_diff(hunt_command *c, rtk_error *err) {
    if (c->find.problem == RTK_PROBLEM_ERROR || (!found(c) && !c->options.html))
        return true;
    return rtk_hunt_replay(&c->hunt, &c->find, wants_plot(&c->options.run), err);
}

static void write_repeat_line(rtk_text *out, const hunt_command *c) {
    if (c->repeat.count)
        rtk_text_printf(out, "\nTo repeat it:  %s", rtk_text_string(&c->repeat));
    else if (found(c) && c->subject.from)
        rtk_text_put(out, "\nTo repeat it:  run this command again");
    else if (found(c))
        rtk_text_put(out, "\nTo repeat it:  add -o FILE to this command, which saves the pacing");
}

static void write_text(rtk_text *out, const hunt_command *c, rtk_style style) {
    style.flags = rtk_text_string(&c->flags);
    style.no_commands = !c->repeat.count;
    rtk_hunt_write_text(out, &c->hunt, &c->find, &style);
    if (found(c) && c->find.replay.diff.count) {
        rtk_text_put(out, "\n\n");
        rtk_diff_write_text(out, &c->find.replay, &style);
    } else if (!found(c) && c->subject.game) {
        rtk_text_put(out, "\n");
        rtk_write_scope(out, &c->find.first_diff.result);
    } else if (c->subject.game) {
        rtk_text_put(out, "\n");
        rtk_stopped_write_text(out, &c->subject);
    }
    if (rtk_ends_with(rtk_text_string(out), "\n"))
        rtk_text_truncate(out, out->count - 1);
    write_repeat_line(out, c);
    rtk_text_put(out, "\n");
}

static bool print_result(const hunt_command *c, rtk_error *err) {
    rtk_json json = {0};
    if (c->options.run.json) {
        rtk_json_open(&json, NULL, '{');
        rtk_hunt_write_json(&json, &c->hunt, &c->find);
        rtk_stopped_write_json(&json, &c->subject);
        rtk_json_string(&json, "command", c->repeat.items);
        if (found(c) && c->find.replay.diff.count) {
            rtk_json_open(&json, "diff", '{');
            rtk_diff_write_json(&json, &c->find.replay);
            rtk_json_close(&json, '}');
        }
        rtk_json_close(&json, '}');
    } else {
        write_text(&json.text, c, console_style());
    }
    bool ok = c->options.run.json ? print_json(&json, err) : print(&json.text, err);
    rtk_text_free(&json.text);
    return ok;
}

static bool save_page(const hunt_command *c, rtk_error *err) {
    rtk_style style = {.flags = rtk_text_string(&c->flags), .no_commands = !c->repeat.count};
    rtk_text preface = {0};
    rtk_hunt_write_text(&preface, &c->hunt, &c->find, &style);
    write_repeat_line(&preface, c);
    rtk_text_put(&preface, found(c) ? "" : "\nThe page shows the last pacing that was tried.");
    bool ok = (!preface.failed || rtk_fail_memory(err)) &&
              rtk_html_save_diff(c->options.html, &c->find.replay, &style,
                                 rtk_text_string(&preface), err);
    rtk_text_free(&preface);
    return ok;
}

/* `problem` is why there is no verdict, or NULL. */
static bool save_junit(const hunt_command *c, const rtk_error *problem, rtk_error *err) {
    rtk_text details = {0};
    if (c->find.pair[1] && (!problem || c->find.problem == RTK_PROBLEM_ERROR))
        write_text(&details, c, (rtk_style){0});
    rtk_junit junit = {0};
    rtk_junit_add(&junit,
                  &(rtk_junit_case){.group = "hunt",
                                    .name = c->options.scenario,
                                    .status = problem    ? RTK_CASE_BROKEN
                                              : found(c) ? RTK_CASE_FAILED
                                                         : RTK_CASE_PASSED,
                                    .message = problem ? problem->message
                                                       : rtk_text_string(&c->find.description),
                                    .details = rtk_text_string(&details),
                                    .file = c->options.scenario,
                                    .seconds = rtk_stopwatch() - c->started});
    bool ok = (!details.failed || rtk_fail_memory(err)) &&
              rtk_junit_save(&junit, "hunt", c->options.junit, err);
    rtk_junit_free(&junit);
    rtk_text_free(&details);
    return ok;
}

static bool save_find(const hunt_command *c, rtk_error *err) {
    rtk_text trace = {0};
    rtk_frame_log_write(&trace, c->find.list);
    bool ok = rtk_output_save(c->options.output, RTK_OUTPUT_FOUND_TRACE, &trace, err);
    rtk_text_free(&trace);
    return ok;
}

static bool hunt(hunt_command *c, rtk_error *err) {
    if (!prepare(c, err) || !rtk_hunt_run(&c->hunt, &c->find, err))
        return false;
    const char *output = found(c) ? c->options.output : NULL;
    if ((output && !save_find(c, err)) || !write_repeat(c, err) || !run_diff(c, err) ||
        !print_result(c, err))
        return false;
    if (c->find.problem == RTK_PROBLEM_ERROR) {
        *err = c->find.error;
        return false;
    }
    rtk_diff_result *replay = &c->find.replay;
    return !c->options.html ||
           (rtk_diff_illustrate(replay, rtk_page_plots_size, err) && save_page(c, err));
}

static const struct argp_option flags[] = {
    {"runs", KEY_RUNS, "N", 0,
     "Try at most N pacings (default: 1000, 100 for a game, or no limit with --time)", 0},
    {"time", KEY_TIME, "TIME", 0, "Stop searching after this long, such as 30s or 5m", 0},
    {"seed", KEY_SEED, "N", 0, "Choose another series of pacings (default: 1)", 0},
    {"output", 'o', "FILE", 0, "Save the pacing that is found, as a trace", 0},
    {"html", KEY_HTML, "FILE", 0, "Also write a page with plots", 0},
    {"junit", KEY_JUNIT, "FILE", 0, "Also write the result as JUnit XML", 0},
    {0}};

static const char about[] =
    "Searches for a pacing under which the scenario differs from a steady 60 FPS or fails, and "
    "shrinks it to the simplest that still does. The first --fps is the reference; other pacings "
    "are tried first. With --trace, it only tries that log, also slid against any input."
    "\vExamples:\n"
    "  retick hunt game.lua                      Try 1,000 pacings\n"
    "  retick hunt game.lua --time 5m -o bad.csv\n"
    "  retick hunt game.lua -t player.csv        Find the frames that matter\n\n"
    "Exit status: 0 if nothing was found, 1 if something was, 2 if the hunt could not be made or "
    "a pacing gave a script error.";

int command_hunt(int argc, char **argv) {
    const struct argp_child children[] = {
        {.argp = &run_options_argp}, {.argp = &autoplay_argp}, {0}};
    const struct argp argp = {.options = flags,
                              .parser = parse_option,
                              .args_doc = "SCENARIO",
                              .doc = about,
                              .children = children};
    hunt_command c = {.options.seed = 1, .started = rtk_stopwatch()};
    parse_arguments(&argp, argc, argv, &c.options);

    rtk_error problem, err;
    bool ok = hunt(&c, &problem);
    int code = !ok ? complain(&problem) : found(&c) ? EXIT_DIFFERENT : EXIT_SAME;
    if (c.options.junit && !save_junit(&c, ok ? NULL : &problem, &err))
        code = complain(&err);
    rtk_text_free(&c.flags);
    rtk_text_free(&c.repeat);
    rtk_hunt_result_free(&c.find);
    rtk_pacing_set_free(&c.pacing_set);
    rtk_subject_free(&c.subject);
    return code;
}
