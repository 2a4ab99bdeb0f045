/* The flags of every command that runs a scenario, and the subject and pacings that they describe.
 */
#pragma once

#include "cli/outputs.h"
#include "replay/check/pacings.h"
#include "replay/check/request.h"
#include "replay/check/rules.h"

enum { MOST_REPEATS = 256 };

typedef struct repeated {
    const char *words[MOST_REPEATS + 1]; /* Ended by NULL. */
    size_t count;
} repeated;

void repeat_option(struct argp_state *state, repeated *list, const char *word);

typedef struct run_options {
    repeated pacings;                /* --fps and --trace, in order, */
    bool is_log[MOST_REPEATS];       /* and which is which. */
    repeated inputs, tolerances;     /* --input, --tolerance */
    char recording[2][FILENAME_MAX]; /* The words that --recording stands for. */
    const char *cwd;
    repeated game_arguments;
    repeated writable; /* --allow-write */
    bool allow_network, no_wall;
    rtk_log_options log_options;
    rtk_time duration, timeout; /* Or 0. */
    int jobs;                   /* Or 0. */
    int64_t rollback;           /* Or 0. */
    bool whole_frames, json;
    bool autoplay, no_autoplay; /* These come from autoplay_argp. */
    bool may_start_later;       /* The command can judge a game from --from on. */
    bool is_from_golden;        /* Its input is played as it was recorded, right or wrong. */
    const char *save_input;
} run_options;

/* An argp child. Its input is a zeroed run_options. Short keys taken: -f -t -d -j -i. */
extern const struct argp run_options_argp;
extern const struct argp start_options_argp; /* The part of it that says how a game starts. */

/* For the commands that take it to put among their own. */
enum { KEY_ROLLBACK = 0x1100, LONGEST_ROLLBACK = 1000 };
#define ROLLBACK_OPTION                                                                            \
    {                                                                                              \
        "rollback", KEY_ROLLBACK, "N", 0,                                                          \
            "For C: also restore the state after each N ticks ahead, and compare", 0               \
    }

/* Picks the kind of subject by `path`, describes it, and adds the options' input and tolerances.
 * Free it either way. */
bool open_subject(rtk_subject *subject, const char *path, const run_options *options,
                  rtk_error *err);

/* For a path that failed as a scenario. False, with `err` set, only if it is something else that
 * retick knows: a frame-time log, or a part of a project that it cannot play. */
bool refuse_non_scenario(const char *path, rtk_error *err);

/* The command line's pacings, else the scenario's `runs`, else none. Free it either way. */
bool choose_pacings(rtk_pacing_set *pacing_set, const rtk_subject *subject,
                    const run_options *options, rtk_error *err);

bool pacings_are_endless(const rtk_pacing_set *pacing_set);
/* --duration; or, where a game's input would outlast the usual 10 s, enough to play it; or 0. The
 * time before a later start, and that of long menus, comes on top. */
rtk_time ask_duration(const rtk_subject *subject, const rtk_pacing_set *pacing_set,
                      const run_options *options);
rtk_request make_request(const rtk_subject *subject, const rtk_pacing_set *pacing_set,
                         const run_options *options);
bool wants_plot(const run_options *options); /* The report goes to a terminal, as text. */

/* Appends the options, other than the pacings, that another command needs to repeat these runs. */
void write_shared_flags(rtk_text *out, const run_options *options);

/* For an operand: if it follows `--`, takes it and the rest as the game's arguments. */
bool take_game_arguments(struct argp_state *state, run_options *options);
const char *where_it_goes(const char *word); /* Advice for an operand that is no scenario. */
/* parse_operand, for a scenario and its arguments. The first child's input is a run_options. */
error_t parse_scenario(int key, const char *word, struct argp_state *state, const char **path);
/* Exits, as for bad usage, if an output would replace the scenario, a log, a file of input, or
 * anything that spare_other_files spares. */
void protect_inputs(struct argp_state *state, const run_options *options, const char *scenario,
                    const output_file *outputs, size_t count);
