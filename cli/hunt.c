#include "replay/hunt/hunt.h"

#include "cli/options.h"
#include "replay/diagnose/scenario/explain.h"
#include "replay/os/os.h"
#include "replay/report/diff_report.h"
#include "replay/report/html.h"
#include "replay/report/hunt_report.h"
#include "replay/report/junit.h"

enum { KEY_RUNS = 0x600, KEY_TIME, KEY_SEED, KEY_HTML, KEY_JUNIT };
enum { DEFAULT_RUNS = 1000, DEFAULT_GAME_RUNS = 100, MOST_RUNS = 1000000000 };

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
        state->child_inputs[0] = &options->run;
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
                       (const char *[]){options->output, options->html, options->junit}, 3);
        return 0;
    default:
        return parse_scenario(key, word, state, &options->scenario);
    }
}

typedef struct hunt_command {
    hunt_options options;
    rtk_subject subject;
    rtk_lineup lineup;
    rtk_hunt hunt;
    rtk_find find;
    rtk_pacing *pair[2]; /* The reference and the find. */
    rtk_diff diff;
    rtk_text flags,
        repeat; /* Of the command that shows the find again; all of it, if there is one. */
    double started;
} hunt_command;

static size_t choose_run_count(const hunt_options *options, size_t given, bool is_game) {
    if (options->runs || options->time)
        return options->runs ? (size_t)options->runs : MOST_RUNS;
    for (size_t i = 0; i < options->run.pacings.count; i++) {
        if (options->run.is_log[i])
            return given;
    }
    return is_game ? DEFAULT_GAME_RUNS : DEFAULT_RUNS;
}

static bool prepare(hunt_command *c, rtk_error *err) {
    const hunt_options *options = &c->options;
    if (!open_subject(&c->subject, options->scenario, &options->run, err) ||
        !choose_pacings(&c->lineup, &c->subject, &options->run, err))
        return false;
    double cap = 0;
    if (!c->lineup.pacings.count || !rtk_pacing_is_steady(c->lineup.pacings.items[0])) {
        if (!rtk_lineup_add_reference(&c->lineup, &c->subject, options->run.duration, &cap, err))
            return false;
        rtk_pacing **pacings = c->lineup.pacings.items,
                   *added = pacings[c->lineup.pacings.count - 1];
        memmove(pacings + 1, pacings, (c->lineup.pacings.count - 1) * sizeof *pacings);
        pacings[0] = added;
    }
    rtk_pacing **pacings = c->lineup.pacings.items;
    size_t count = c->lineup.pacings.count;
    c->hunt = (rtk_hunt){
        .subject = &c->subject,
        .reference = pacings[0],
        .given = pacings + 1,
        .given_count = count - 1,
        .runs = choose_run_count(options, count - 1, c->subject.judge != NULL),
        .seconds = rtk_seconds(options->time),
        .seed = options->seed,
        .duration = rtk_choose_duration(&c->subject, options->run.duration, pacings, count),
        .whole_frames = options->run.whole_frames,
        .capped = cap > 0,
        .jobs = options->run.jobs,
        .list_name = options->output ? options->output : "hunted"};
    return true;
}

static bool found(const hunt_command *c) {
    return c->find.fault != RTK_FAULT_NONE;
}

static bool write_repeat(hunt_command *c, rtk_error *err) {
    run_options again = c->options.run;
    again.whole_frames = c->find.whole_frames;
    again.trace = (rtk_trace_options){0};
    if (rtk_choose_duration(&c->subject, 0, c->pair, 2) != c->hunt.duration)
        again.duration = c->hunt.duration;
    write_shared_flags(&c->flags, &again);

    bool saved = c->pair[1] == c->find.list;
    if (found(c) && (!saved || c->options.output)) {
        rtk_text_put(&c->repeat, "retick diff ");
        rtk_write_shell_word(&c->repeat, c->options.scenario);
        rtk_text_printf(&c->repeat, " --fps %s%s", rtk_pacing_name(c->pair[0]),
                        saved ? " --trace " : ",");
        rtk_write_shell_word(&c->repeat, rtk_pacing_name(c->pair[1]));
        rtk_text_put(&c->repeat, rtk_text_string(&c->flags));
    }
    return !(c->flags.failed || c->repeat.failed) || rtk_fail_memory(err);
}

/* With no find, the page shows the last pacing that was tried. */
static bool run_diff(hunt_command *c, rtk_error *err) {
    if (c->find.fault == RTK_FAULT_ERROR || (!found(c) && !c->options.html))
        return true;
    c->diff = (rtk_diff){.subject = &c->subject,
                         .pacings = c->pair,
                         .count = 2,
                         .duration = c->hunt.duration,
                         .whole_frames = c->find.whole_frames,
                         .jobs = c->hunt.jobs};
    if (!rtk_diff_run(&c->diff, err))
        return false;
    if (found(c) != (c->diff.verdict == RTK_APART))
        return rtk_fail_at(err, c->subject.path, 0,
                           "%s gave another result when it was played again; the scenario does not "
                           "repeat, so look for a use of the real clock or of unseeded chance",
                           rtk_text_string(&c->find.description));
    return rtk_explain(&c->diff, err);
}

static void write_repeat_line(rtk_text *out, const hunt_command *c) {
    if (c->repeat.count)
        rtk_text_printf(out, "\nTo repeat it:  %s", rtk_text_string(&c->repeat));
    else if (found(c))
        rtk_text_put(out, "\nTo repeat it:  add -o FILE to this command, which saves the pacing");
}

static void write_text(rtk_text *out, const hunt_command *c, rtk_style style) {
    style.flags = rtk_text_string(&c->flags);
    style.no_commands = !c->repeat.count;
    rtk_hunt_write_text(out, &c->hunt, &c->find, &style);
    if (found(c) && c->diff.count) {
        rtk_text_put(out, "\n\n");
        rtk_diff_write_text(out, &c->diff, &style);
        rtk_text_truncate(out, out->count - (out->count > 0)); /* Its last line break. */
    }
    write_repeat_line(out, c);
    rtk_text_put(out, "\n");
}

static bool print_result(const hunt_command *c, rtk_error *err) {
    rtk_json json = {0};
    if (c->options.run.json) {
        rtk_json_open(&json, NULL, '{');
        rtk_hunt_write_json(&json, &c->hunt, &c->find);
        rtk_json_string(&json, "command", c->repeat.items);
        if (found(c) && c->diff.count) {
            rtk_json_open(&json, "diff", '{');
            rtk_diff_write_json(&json, &c->diff);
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
    rtk_text_put(&preface, found(c) ? "" : " This is the last of them.");
    bool ok = (!preface.failed || rtk_fail_memory(err)) &&
              rtk_html_save_diff(c->options.html, &c->diff, &style, rtk_text_string(&preface), err);
    rtk_text_free(&preface);
    return ok;
}

/* `problem` is why there is no verdict, or NULL. */
static bool save_junit(const hunt_command *c, const rtk_error *problem, rtk_error *err) {
    rtk_text details = {0};
    if (c->pair[1] && (!problem || c->find.fault == RTK_FAULT_ERROR))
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

static bool hunt(hunt_command *c, rtk_error *err) {
    if (!prepare(c, err) || !rtk_hunt_run(&c->hunt, &c->find, err))
        return false;
    const char *output = found(c) ? c->options.output : NULL;
    c->pair[0] = c->lineup.pacings.items[0];
    c->pair[1] = c->find.named && !output ? c->find.named : c->find.list;
    if ((output && !rtk_trace_save(c->find.list, output, err)) || !write_repeat(c, err) ||
        !run_diff(c, err) || !print_result(c, err))
        return false;
    if (c->find.fault == RTK_FAULT_ERROR) {
        *err = c->find.error;
        return false;
    }
    return !c->options.html || save_page(c, err);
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
    "are tried first. With --trace, it only shrinks that log."
    "\vExamples:\n"
    "  retick hunt game.lua                      Try 1,000 pacings\n"
    "  retick hunt game.lua --time 5m -o bad.csv\n"
    "  retick hunt game.lua -t player.csv        Find the frames that matter\n\n"
    "Exit status: 0 if nothing was found, 1 if something was, 2 if the hunt could not be made or "
    "a pacing gave a script error.";

int command_hunt(int argc, char **argv) {
    const struct argp_child children[] = {{.argp = &run_options_argp}, {0}};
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
    rtk_diff_free(&c.diff);
    rtk_find_free(&c.find);
    rtk_lineup_free(&c.lineup);
    close_subject(&c.subject);
    return code;
}
