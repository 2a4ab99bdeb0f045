/* What `record` and `verify` share: many scenarios, several at a time, reported in order. */
#pragma once

#include "cli/options.h"
#include "replay/report/junit.h"

typedef struct suite_options {
    run_options run;
    const char *golden_folder, *junit;
    const char *html;      /* Only `verify` has a flag for it. */
    int64_t shard, shards; /* Or 0. */
    char **paths;          /* As typed. */
    size_t path_count;
    bool without_goldens; /* As in `diff`, where scenarios of one name don't clash. */
} suite_options;

/* An argp child. Its input is a zeroed suite_options. Short keys taken: run_options' and -g. */
extern const struct argp suite_options_argp;
/* Its parser, for a command that has only some of its flags, and run_options' as its first child.
 */
error_t parse_suite_option(int key, char *word, struct argp_state *state, suite_options *options);
enum { KEY_JUNIT = 0x500, KEY_SHARD };

typedef struct suite_task {
    const char *scenario, *golden_path;
    run_options options;              /* With this scenario's share of the jobs. */
    const rtk_pacing_set *pacing_set; /* The command line's pacings, which may be none. */
    const void *user;
    size_t page_sharers; /* How many scenarios go on the HTML page; 0 if there is none. */
} suite_task;

typedef struct suite_result {
    rtk_case_status status;
    rtk_text text, plain; /* The report, in the console's style and in none. */
    rtk_json json;        /* The scenario's object, which is open. */
    rtk_json page;        /* Its runs and plots, for the HTML page. */
    rtk_error problem;    /* Unless it passed: the place, and one line. */
    double seconds;
} suite_result;

void add_stopped(suite_result *result, const rtk_subject *subject); /* By the wall, if anything. */

typedef struct suite_command {
    const char *name;
    const char *passed, *failed; /* The two verdicts. */
    /* May run in a process of its own. False, with the result's `problem`, if it broke. */
    bool (*handle)(const suite_task *task, suite_result *result);
    const void *user;
} suite_command;

/* The last line of a report on several, from the counts by rtk_case_status. */
bool print_counts(const size_t *counts, const char *passed, const char *failed, rtk_error *err);

int run_suite(const suite_command *command, const suite_options *options); /* The exit code. */
