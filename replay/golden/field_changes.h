/* Which fields were added or removed since a golden was recorded, and which changed from when. */
#pragma once

#include "replay/golden/match.h"

typedef struct rtk_field_change {
    const rtk_field_name *name; /* The golden's. */
    const rtk_run_match *run;   /* The one that shows it first. */
    int64_t first, latest;      /* Its first differing tick or frame is one of these. */
    bool at_end;                /* It differs only after the last one. */
} rtk_field_change;

typedef struct rtk_field_changes {
    rtk_field_names added, removed;
    RTK_VECTOR(rtk_field_change) changed; /* State and then view, the earliest first. */
} rtk_field_changes;

/* Replays each run that differs; `specs` has one for each run. `changes` starts zeroed, and the
 * caller frees it either way. */
bool rtk_field_changes_find(rtk_field_changes *changes, const rtk_golden *golden,
                            const rtk_run_match *runs, const rtk_run_spec *specs, size_t count,
                            int jobs, rtk_error *err);
void rtk_field_changes_free(rtk_field_changes *changes);
