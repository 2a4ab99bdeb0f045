/* Whether a game differs from its golden only in new fields and in new names for old ones. */
#pragma once

#include "replay/golden/match.h"

typedef struct rtk_rename {
    const rtk_field_name *from; /* The golden's. */
    char *to;
} rtk_rename;

typedef struct rtk_refactor {
    /* Every field of the golden's, and its picture, does in every run what it did. */
    bool is_innocent;
    rtk_field_names added;
    RTK_VECTOR(rtk_rename) renamed;
} rtk_refactor;

/* Replays each run; `specs` has one for each. `refactor` starts zeroed, and the caller frees it
 * either way. It stays empty unless it is innocent. */
bool rtk_refactor_find(rtk_refactor *refactor, const rtk_golden *golden, const rtk_run_match *runs,
                       const rtk_run_spec *specs, size_t count, int jobs, rtk_error *err);
void rtk_refactor_free(rtk_refactor *refactor);
