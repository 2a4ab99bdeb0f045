/* The flags of every command that runs a scenario, and the subject and pacings that they describe.
 */
#pragma once

#include "cli/cli.h"
#include "replay/run/lineup.h"

enum { MOST_REPEATS = 256 };

typedef struct repeated {
    const char *words[MOST_REPEATS + 1]; /* Ended by NULL. */
    size_t count;
} repeated;

void repeat_option(struct argp_state *state, repeated *list, const char *word);

typedef struct run_options {
    repeated pacings;            /* --fps and --trace, in order, */
    bool is_log[MOST_REPEATS];   /* and which is which. */
    repeated inputs, tolerances; /* --input, --tolerance */
    rtk_trace_options trace;
    rtk_time duration, timeout; /* Or 0. */
    int jobs;                   /* Or 0. */
    bool whole_frames, json;
} run_options;

/* An argp child. Its input is a zeroed run_options. Short keys taken: -f -t -d -j -i. */
extern const struct argp run_options_argp;

/* Picks the kind of subject by `path`, describes it, and adds the options' input and tolerances.
 * Close it either way. */
bool open_subject(rtk_subject *subject, const char *path, const run_options *options,
                  rtk_error *err);
void close_subject(rtk_subject *subject);

/* The command line's pacings, else the scenario's `runs`, else none. Free it either way. */
bool choose_pacings(rtk_lineup *lineup, const rtk_subject *subject, const run_options *options,
                    rtk_error *err);

/* Appends the options, other than the pacings, that another command needs to repeat these runs. */
void write_shared_flags(rtk_text *out, const run_options *options);

/* parse_operand, for a scenario. */
error_t parse_scenario(int key, const char *word, struct argp_state *state, const char **path);
/* Refuses, as bad usage, an output that is the scenario or a log. Any output may be NULL. */
void protect_inputs(struct argp_state *state, const run_options *options, const char *scenario,
                    const char *const *outputs, size_t count);
