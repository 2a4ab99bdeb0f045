/* What each field did in a run, as hashes: enough to say later whether it still does that, and if
 * not, from when. The form is in docs/reference/goldens.md. */
#pragma once

#include "replay/golden/field_names.h"
#include "replay/run/spec.h"

enum { RTK_MARK_DIGITS = 4, RTK_MARKS = 85 * 85 * 85 * 85 };

/* A range of ticks or frames in which the field changed. A golden keeps `sum % RTK_MARKS`. */
typedef struct rtk_history_mark {
    int64_t range;
    uint64_t sum;
} rtk_history_mark;

typedef struct rtk_history {
    uint64_t hash; /* Of every change, those at the very end too. 0 if the field was never there. */
    RTK_VECTOR(rtk_history_mark) marks;
} rtk_history;

typedef RTK_VECTOR(rtk_history) rtk_histories; /* One for each name. */

/* How many marks, from the first, are the same in both. */
size_t rtk_history_shared(const rtk_history *a, const rtk_history *b);
/* Makes each range twice as long. Returns the number of marks that are left. */
size_t rtk_histories_coarsen(rtk_histories *histories);
void rtk_histories_free(rtk_histories *histories);

typedef struct rtk_logged_change {
    uint64_t path_hash, bits;
    rtk_kind kind;
    int64_t row;
} rtk_logged_change;

uint64_t rtk_history_term(rtk_logged_change change); /* What it adds to the hash. */

/* A replay that lists every field on every row. */
typedef struct rtk_history_run {
    rtk_run_spec spec;
    int64_t last[RTK_VIEW + 1]; /* The last tick and frame to heed; -1 for none. */
    /* If set, only so much is kept as shows where the run parts from these. If not, `span` grows
     * as it must to bound the memory. */
    const rtk_histories *recorded;
    int64_t span; /* Rows in a range: a power of two. */
    bool logs_others;

    rtk_histories histories;
    RTK_VECTOR(rtk_logged_change) log; /* Then, of the fields that no name covers. */
} rtk_history_run;

/* Adds the fields that no name covers to `others`. The caller frees each run's `histories` and
 * `log` either way. */
bool rtk_histories_play(rtk_history_run *runs, size_t count, const rtk_field_names *names, int jobs,
                        rtk_field_names *others, rtk_error *err);
