/* Replays a scenario and compares it with its golden. */
#pragma once

#include "replay/golden/golden.h"
#include "replay/run/lineup.h"
#include "replay/run/tape.h"

/* Where a run's hashes of one kind part from the golden's. */
typedef struct rtk_parting {
    int64_t compared, differing;
    int64_t first, last; /* The ticks or frames that differ, if any do. */
    rtk_time at;         /* The first one's game time. */
} rtk_parting;

typedef struct rtk_run_check {
    const rtk_pacing *pacing;
    const rtk_golden_run *recorded;
    bool ticks_only; /* This pacing was never recorded, so `recorded` is the reference. */
    rtk_tape tape;   /* Only its outcome, unless tapes are kept. */

    bool same;
    rtk_parting ticks, frames;
    bool frame_first; /* A frame differed before any tick did. */
    bool ends_apart;  /* It ran for more or fewer ticks or frames. */
    bool end_differs; /* Its state after the last tick does. */
    bool log_changed;

    /* What differs at the first checkpoint that shows anything. Empty if none does. */
    rtk_edits fields;
    rtk_part fields_part;
    int64_t fields_at; /* As rtk_checkpoint's. */
} rtk_run_check;

typedef enum rtk_drift_kind {
    RTK_DRIFT_SCENARIO,
    RTK_DRIFT_CLIP,
    RTK_DRIFT_TRACE,
    RTK_DRIFT_SETTING
} rtk_drift_kind;

/* Something that the runs depend on, and that is not as it was when they were recorded. */
typedef struct rtk_drift {
    rtk_drift_kind kind;
    char *what; /* A file's path; for a setting, a phrase. */
} rtk_drift;

typedef struct rtk_verification {
    /* The caller fills these in, and zeroes the rest. */
    const rtk_subject *subject; /* With the golden's `inputs` added to its script. */
    const rtk_golden *golden;
    const char *golden_path;
    rtk_pacing *const *pacings; /* Or, with a count of 0, those that were recorded. */
    size_t pacing_count;
    rtk_time asked_duration; /* Or 0. */
    bool whole_frames;
    bool other_input; /* The script has other input than the golden's. */
    int jobs;
    bool keep_tapes; /* With the view on every frame. */

    bool same;
    bool outdated; /* The duration or the runs are not those recorded: `drifts` says how. */
    rtk_time duration;
    rtk_run_check *runs;
    size_t count;
    RTK_VECTOR(rtk_drift) drifts; /* Files are listed only after a mismatch. */
    rtk_lineup loaded;
} rtk_verification;

/* False if there is no verdict. The caller frees `verification` either way. */
bool rtk_verify_golden(rtk_verification *verification, rtk_error *err);
/* To replay one run, with no fields. */
rtk_plan rtk_verification_plan(const rtk_verification *verification, size_t run);
void rtk_verification_free(rtk_verification *verification);

/* Compares the hashes on a run's tape with the recorded ones, and sets `same`. */
bool rtk_check_hashes(const rtk_golden *golden, const rtk_settings *settings, rtk_run_check *check,
                      rtk_error *err);
/* Fills in `fields`, from a tape that has them at the golden's checkpoints. */
bool rtk_check_fields(const rtk_golden *golden, rtk_run_check *check, const rtk_tape *tape,
                      rtk_error *err);
void rtk_plan_checkpoints(rtk_plan *plan, int64_t every);
