/* What the commands share: parsing their arguments, and talking to the user. */
#pragma once

#include "replay/text/json.h"
#include "replay/text/listener.h"
#include "replay/text/style.h"

#include <argp.h>

enum { EXIT_SAME = 0, EXIT_DIFFERENT = 1, EXIT_TROUBLE = 2 };

/* Each takes its own name as argv[0], and returns the exit code. */
int command_run(int argc, char **argv);
int command_diff(int argc, char **argv);
int command_fix(int argc, char **argv);
int command_record(int argc, char **argv);
int command_verify(int argc, char **argv);
int command_hunt(int argc, char **argv);
int command_play(int argc, char **argv);
int command_trace(int argc, char **argv);
int command_clip(int argc, char **argv);
int command_init(int argc, char **argv);

/* Parses in command-line order, and suggests a flag for a near miss. Exits on bad usage and after
 * --help, so parsers report with argp_error and allocate nothing. */
void parse_arguments(const struct argp *argp, int argc, char **argv, void *input);

/* For the keys that a command with one operand does not handle itself. */
error_t parse_operand(int key, const char *word, struct argp_state *state, const char *noun,
                      const char *example, const char **path);

/* Option values. Each reports a bad one with argp_error, naming `flag`. */
int64_t parse_count(struct argp_state *state, const char *flag, const char *text, int64_t least,
                    int64_t most);
rtk_time parse_span(struct argp_state *state, const char *flag, const char *text); /* 3, 90s, 2m */

/* Refuses a log that was given to --fps, and a rate that was given to --trace. */
void check_pacing_flag(struct argp_state *state, const char *word, bool is_log);

extern const rtk_listener console; /* Notes on standard error; progress only on a terminal. */
rtk_style console_style(void);     /* For standard output. */

int complain(const rtk_error *err); /* Prints it, and returns EXIT_TROUBLE. */
/* Writes `text` to standard output and empties it. False if it or the output failed. */
bool print(rtk_text *text, rtk_error *err);
bool print_json(rtk_json *json, rtk_error *err); /* The same, as one line. */
