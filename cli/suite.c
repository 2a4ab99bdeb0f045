#include "cli/suite_files.h"
#include "replay/os/os.h"
#include "replay/report/golden_report.h"
#include "replay/report/run_report.h"

#include <stdlib.h>

static void parse_shard(struct argp_state *state, suite_options *options, const char *word) {
    char *slash, *end = NULL;
    options->shard = strtoll(word, &slash, 10);
    options->shards = *slash == '/' ? strtoll(slash + 1, &end, 10) : 0;
    if (!end || *end || options->shard < 1 || options->shard > options->shards)
        argp_error(state, "--shard takes K/N, with K from 1 to N, such as 2/4, not '%s'", word);
}

/* `--` also stands before scenarios whose names start with a dash. */
static bool starts_arguments(const struct argp_state *state, const suite_options *options,
                             const char *word) {
    return options->path_count && state->next - 1 == state->quoted &&
           !((rtk_ends_with(word, ".lua") || rtk_ends_with(word, ".so")) && rtk_file_exists(word));
}

error_t parse_suite_option(int key, char *word, struct argp_state *state, suite_options *options) {
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->run;
        options->paths = state->argv + 1;
        return 0;
    case 'g':
        if (!*word)
            argp_error(state, "--golden takes a folder");
        options->golden_folder = word;
        return 0;
    case KEY_JUNIT:
        options->junit = word;
        return 0;
    case KEY_SHARD:
        parse_shard(state, options, word);
        return 0;
    case ARGP_KEY_ARG: /* They gather in the part of argv that has been read. */
        if (!starts_arguments(state, options, word) || !take_game_arguments(state, &options->run))
            options->paths[options->path_count++] = word;
        return 0;
    case ARGP_KEY_END:
        if (!options->path_count)
            argp_error(state, "no scenarios: name a file, or a folder of them");
        for (size_t i = 0; i < options->path_count; i++)
            protect_inputs(state, &options->run, options->paths[i],
                           (output_file[]){{options->html, RTK_OUTPUT_PAGE},
                                           {options->junit, RTK_OUTPUT_JUNIT}},
                           2);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static error_t parse_option(int key, char *word, struct argp_state *state) {
    return parse_suite_option(key, word, state, state->input);
}

const struct argp suite_options_argp = {
    .options =
        (const struct argp_option[]){
            {"golden", 'g', "DIR", 0, "The goldens' folder (default: golden)", 0},
            {"junit", KEY_JUNIT, "FILE", 0, "Also write the results as JUnit XML", 0},
            {"shard", KEY_SHARD, "K/N", 0, "Take every Nth scenario, starting with the Kth", 0},
            {0}},
    .parser = parse_option,
    .children = (const struct argp_child[]){{.argp = &run_options_argp}, {0}}};

typedef struct suite {
    const suite_command *command;
    const suite_options *options;
    suite_files files;
    rtk_pacing_set pacing_set;
    suite_result *results;
    bool *ready;
    size_t reported;
    rtk_junit junit;
    rtk_html_suite page;
    rtk_json json;
    bool output_failed;
    rtk_error output_error;
} suite;

/* With every core in use anyway, letting each scenario play two runs at once fills the gaps that
 * scenarios of unequal length would leave. */
static int jobs_within(const suite *s) {
    int cores = rtk_core_count(), jobs = s->options->run.jobs ? s->options->run.jobs : cores;
    int share = (int)((size_t)jobs / s->files.count);
    return RTK_MAX(share, jobs >= cores && jobs > 1 ? 2 : 1);
}

void add_stopped(suite_result *result, const rtk_subject *subject) {
    rtk_stopped_write_text(&result->text, subject);
    rtk_stopped_write_text(&result->plain, subject);
    rtk_stopped_write_json(&result->json, subject);
}

static void free_result(suite_result *result) {
    rtk_text_free(&result->text);
    rtk_text_free(&result->plain);
    rtk_text_free(&result->json.text);
    rtk_text_free(&result->page.text);
}

static void wire_result(rtk_wire *wire, suite_result *result) {
    RTK_WIRE(wire, result->status);
    RTK_WIRE(wire, result->problem);
    RTK_WIRE(wire, result->seconds);
    rtk_wire_text(wire, &result->text);
    rtk_wire_text(wire, &result->plain);
    rtk_wire_text(wire, &result->json.text);
    rtk_wire_text(wire, &result->page.text);
}

static void open_object(rtk_json *json, const suite_file *file) {
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "scenario", file->scenario);
    rtk_json_string(json, "golden", file->golden_path);
}

static bool work(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat,
                 rtk_error *err) {
    (void)heartbeat;
    const suite *s = user;
    const suite_file *file = &s->files.items[index];
    suite_task task = {file->scenario, file->golden_path, s->options->run,
                       &s->pacing_set, s->command->user,  s->options->html ? s->files.count : 0};
    task.options.jobs = jobs_within(s);

    suite_result result = {0};
    double start = rtk_stopwatch();
    open_object(&result.json, file);
    bool ok = s->command->handle(&task, &result);
    result.seconds = rtk_stopwatch() - start;
    if (!ok)
        *err = result.problem;
    else if (result.text.failed || result.plain.failed || result.json.text.failed)
        ok = rtk_fail_memory(err);
    else
        wire_result(out, &result);
    free_result(&result);
    return ok;
}

static void add_json(suite *s, const suite_file *file, const suite_result *result) {
    if (result->status == RTK_CASE_BROKEN) {
        open_object(&s->json, file);
        rtk_json_string(&s->json, "verdict", "error");
        rtk_json_string(&s->json, "error", result->problem.message);
    } else {
        rtk_text_put(&s->json.text, s->reported ? "," : "");
        rtk_text_put(&s->json.text, rtk_text_string(&result->json.text));
    }
    rtk_json_close(&s->json, '}');
}

static void report(suite *s, const suite_file *file, suite_result *result) {
    rtk_error *problem = &result->problem;
    bool broken = result->status == RTK_CASE_BROKEN;
    if (broken && !problem->file[0]) {
        rtk_error bare = *problem;
        rtk_error_set_at(problem, file->scenario, 0, "%s", bare.message);
    }
    rtk_junit_case test = {.group = s->command->name,
                           .name = file->scenario,
                           .status = result->status,
                           .message = problem->message,
                           .details = broken ? problem->message : rtk_text_string(&result->plain),
                           .file = problem->file[0] ? problem->file : file->scenario,
                           .line = problem->line,
                           .seconds = result->seconds};
    rtk_junit_add(&s->junit, &test);
    const char *verdicts[] = {s->command->passed, s->command->failed, "error"};
    if (s->options->html)
        rtk_html_suite_add(&s->page, file->scenario, verdicts[result->status], test.details,
                           &result->page);
    if (broken)
        complain(problem);
    if (s->options->run.json)
        add_json(s, file, result);
    else if (!broken && !s->output_failed)
        s->output_failed = !print(&result->text, &s->output_error);
    free_result(result);
}

static bool done(void *user, size_t index, rtk_spool *spool, const rtk_error *failure) {
    suite *s = user;
    suite_result *result = &s->results[index];
    if (spool) {
        rtk_wire wire;
        rtk_wire_read_from(&wire, spool, 0);
        wire_result(&wire, result);
        if (!rtk_wire_finish(&wire, &result->problem))
            result->status = RTK_CASE_BROKEN;
        rtk_spool_destroy(spool);
    } else {
        *result = (suite_result){.status = RTK_CASE_BROKEN, .problem = *failure};
    }
    s->ready[index] = true;
    for (; s->reported < s->files.count && s->ready[s->reported]; s->reported++)
        report(s, &s->files.items[s->reported], &s->results[s->reported]);
    return !s->output_failed;
}

bool print_counts(const size_t *counts, const char *passed, const char *failed, rtk_error *err) {
    rtk_text line = {0};
    size_t all = counts[RTK_CASE_PASSED] + counts[RTK_CASE_FAILED] + counts[RTK_CASE_BROKEN];
    rtk_text_printf(&line, "%s: %zu %s", rtk_count_text((int64_t)all, "scenario").text,
                    counts[RTK_CASE_PASSED], passed);
    if (counts[RTK_CASE_FAILED])
        rtk_text_printf(&line, ", %zu %s", counts[RTK_CASE_FAILED], failed);
    if (counts[RTK_CASE_BROKEN])
        rtk_text_printf(&line, ", %zu could not be run", counts[RTK_CASE_BROKEN]);
    rtk_text_put(&line, "\n");
    bool ok = print(&line, err);
    rtk_text_free(&line);
    return ok;
}

static bool summarise(suite *s, int code, rtk_error *err) {
    const suite_command *command = s->command;
    const size_t *counts = s->junit.counts;
    if (s->options->run.json) {
        const char *verdicts[] = {command->passed, command->failed, "error"};
        rtk_json_close(&s->json, ']');
        rtk_json_string(&s->json, "verdict", verdicts[code]);
        rtk_json_close(&s->json, '}');
        return print_json(&s->json, err);
    }
    return s->files.count == 1 || print_counts(counts, command->passed, command->failed, err);
}

static bool run_all(suite *s, int *code, rtk_error *err) {
    const suite_options *options = s->options;
    /* Read once, here: standard input cannot be read again. */
    rtk_subject nobody = {.listener = &console};
    if (!find_suite_files(&s->files, options, err) ||
        (options->run.pacings.count &&
         !choose_pacings(&s->pacing_set, &nobody, &options->run, err)))
        return false;
    s->results = calloc(s->files.count, sizeof *s->results);
    s->ready = calloc(s->files.count, sizeof *s->ready);
    if (!s->results || !s->ready)
        return rtk_fail_memory(err);

    rtk_json_open(&s->json, NULL, '{');
    rtk_json_open(&s->json, "scenarios", '[');
    rtk_batch batch = {.count = s->files.count,
                       .width = options->run.jobs,
                       .in_process = s->files.count == 1 || options->run.jobs == 1,
                       .user = s,
                       .work = work,
                       .done = done};
    if (!rtk_batch_run(&batch, err))
        return false;
    if (s->output_failed) {
        *err = s->output_error;
        return false;
    }
    *code = s->junit.counts[RTK_CASE_BROKEN]   ? EXIT_TROUBLE
            : s->junit.counts[RTK_CASE_FAILED] ? EXIT_DIFFERENT
                                               : EXIT_SAME;
    return summarise(s, *code, err) &&
           (!options->junit || rtk_junit_save(&s->junit, s->command->name, options->junit, err)) &&
           (!options->html || rtk_html_suite_save(&s->page, options->html, err));
}

int run_suite(const suite_command *command, const suite_options *options) {
    suite s = {.command = command, .options = options};
    rtk_error err;
    int code = EXIT_TROUBLE;
    if (!run_all(&s, &code, &err))
        code = complain(&err);
    for (size_t i = 0; s.results && i < s.files.count; i++)
        free_result(&s.results[i]);
    free(s.results);
    free(s.ready);
    rtk_text_free(&s.json.text);
    rtk_junit_free(&s.junit);
    rtk_html_suite_free(&s.page);
    rtk_pacing_set_free(&s.pacing_set);
    free_suite_files(&s.files);
    return code;
}
