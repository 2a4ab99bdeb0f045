/* Holds one run's tape against the golden. */
#pragma once

#include "replay/golden/golden.h"
#include "replay/run/tape.h"

/* Where a run's hashes of one kind part from the golden's. */
typedef struct rtk_parting {
    int64_t compared, differing;
    int64_t first, last; /* The ticks or frames that differ, if any do. */
    int64_t latest;      /* Where the golden keeps ranges, the first to differ may be this late. */
    rtk_time at;         /* The first one's game time. */
} rtk_parting;

/* What a run was judged by. All but the first are for older goldens and for refactors. */
typedef enum rtk_basis { RTK_BY_HASHES, RTK_BY_FIELDS, RTK_BY_CHECKPOINTS } rtk_basis;

typedef struct rtk_run_match {
    const rtk_pacing *pacing;
    const rtk_golden_run *recorded;
    bool ticks_only; /* This pacing was never recorded, so `recorded` is the reference. */
    bool withholds;  /* The golden may hold a secret, so `fields` has none of its texts. */
    rtk_tape tape;   /* Only its outcome is kept. */

    bool same;
    rtk_basis basis;
    rtk_parting ticks, frames;
    rtk_time parted_at;  /* When the first tick that differs was due, if that is known. */
    bool frame_first;    /* A frame differed before any tick did. */
    bool ends_apart;     /* It ran for more or fewer ticks or frames. */
    bool end_differs;    /* Its state after the last tick does. */
    bool finish_differs; /* Only the view after onFinish does. In format 1, its fields decide. */
    bool log_changed;

    /* What differs at the first checkpoint that shows anything. Empty if none does. */
    rtk_edits fields;
    rtk_part fields_part;
    int64_t fields_at; /* As rtk_checkpoint's. */
} rtk_run_match;

/* Compares the hashes on a run's tape with the recorded ones, and sets `same`. */
bool rtk_match_hashes(const rtk_golden *golden, const rtk_settings *settings, rtk_run_match *check,
                      rtk_error *err);
/* Fills in `fields`, from a tape that has them at the golden's checkpoints, but for those that
 * `skipped` covers. If only
 * `finish_differs` was set, and no field does, a run of format 1 is the same after all. */
bool rtk_match_fields(const rtk_golden *golden, rtk_run_match *check, const rtk_tape *tape,
                      const rtk_field_names *skipped, rtk_error *err);
void rtk_spec_checkpoints(rtk_run_spec *spec, int64_t every);

/* The game time of the first difference; negative if there is none. */
rtk_time rtk_match_first_at(const rtk_run_match *check);
/* "at tick 31", or "between ticks 33 and 64". */
void rtk_write_range(rtk_text *out, const char *word, rtk_part part, int64_t first, int64_t latest);
/* How a run that is not the same differs, as a phrase. */
void rtk_match_describe(rtk_text *out, const rtk_run_match *check);

/* ---- A golden of an earlier release, whose hashes cover other fields than today's ---- */

static inline bool rtk_is_older_golden(const rtk_golden *golden, const rtk_subject *subject) {
    return subject->game && golden->version < RTK_GOLDEN_VERSION;
}

/* For a run whose hashes differ. If other fields can be the reason, it replays `spec`, and judges
 * the run by the fields that the golden holds: on every row in format 2, and at the checkpoints in
 * format 1. It adds those that the golden does not hold to `unheld`. */
bool rtk_match_older(const rtk_golden *golden, rtk_run_match *check, const rtk_run_spec *spec,
                     rtk_field_names *unheld, rtk_error *err);
