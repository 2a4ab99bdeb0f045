/* What `diff` and `fix` share: from their flags to the request for a diff. */
#pragma once

#include "cli/options.h"

enum { KEY_FAIL_ON = 0x900, KEY_PAUSE, KEY_BASELINE, KEY_SARIF };

/* Which findings are looked for, which of them fail, and where they go. */
typedef struct finding_options {
    const char *pause_key, *baseline, *sarif;
    bool fail_on_warning;
} finding_options;

/* False if the key is none of those. It reports a bad word with argp_error. */
bool parse_finding_option(int key, const char *word, struct argp_state *state,
                          finding_options *options);

/* Chooses the pacings, and finds input for a game that has none. `only_recorded` says that the
 * only pacing that was named is a session's. */
bool plan_diff(rtk_subject *subject, rtk_pacing_set *pacing_set, const run_options *shared,
               const char *pause_key, rtk_request *request, bool *only_recorded, rtk_error *err);
