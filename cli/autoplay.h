/* The flags with which `diff` and `hunt` find a game's input, and keep it. */
#pragma once

#include "cli/options.h"

/* An argp child. Its input is the command's run_options. */
extern const struct argp autoplay_argp;

/* Adds the input that autoplay finds, if the options call for that, and saves all of it if they
 * ask. `pacing_set` has the pacings that were chosen, which may decide the duration. */
bool find_input(rtk_subject *subject, const run_options *options, const rtk_pacing_set *pacing_set,
                const char *pause_key, rtk_error *err);
