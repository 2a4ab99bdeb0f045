/* What `diff` and `fix` share: from their flags to the request for a diff. */
#pragma once

#include "cli/options.h"

/* Both report a bad word with argp_error. */
bool parse_fail_on(struct argp_state *state, const char *word); /* True for "warning". */
const char *parse_pause_key(struct argp_state *state, const char *word);

/* Chooses the pacings, and finds input for a game that has none. `only_recorded` says that the
 * only pacing that was named is a session's. */
bool plan_diff(rtk_subject *subject, rtk_pacing_set *pacing_set, const run_options *shared,
               const char *pause_key, rtk_request *request, bool *only_recorded, rtk_error *err);
