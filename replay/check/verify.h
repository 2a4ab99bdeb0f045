/* Replays a scenario and compares it with its golden. */
#pragma once

#include "replay/check/pacings.h"
#include "replay/game/terms.h"
#include "replay/golden/field_changes.h"
#include "replay/golden/refactor.h"
#include "replay/plot/plots.h"

typedef enum rtk_drift_kind {
    RTK_DRIFT_SCENARIO,
    RTK_DRIFT_CLIP,
    RTK_DRIFT_LOG,
    RTK_DRIFT_SETTING,
    RTK_DRIFT_INPUT
} rtk_drift_kind;

/* Something that the runs depend on, and that is not as it was when they were recorded. */
typedef struct rtk_drift {
    rtk_drift_kind kind;
    char *what; /* A file's path; for a setting, a phrase. */
} rtk_drift;

typedef struct rtk_verify_result {
    /* The caller fills these in, and zeroes the rest. */
    const rtk_subject *subject; /* With the golden's `inputs` added to its config. */
    const rtk_golden *golden;
    const char *golden_path;
    rtk_pacing *const *pacings; /* Or, with a count of 0, those that were recorded. */
    size_t pacing_count;
    rtk_time asked_duration; /* Or 0. */
    bool whole_frames;
    bool other_input; /* The config has other input than the golden's. */
    int jobs;

    bool same;
    bool of_game;  /* Of its files, only the main one is known. */
    bool outdated; /* The duration or the runs are not those recorded: `drifts` says how. */
    rtk_time duration;
    rtk_run_match *runs;
    size_t count;
    RTK_VECTOR(rtk_drift) drifts; /* Files are listed only after a mismatch. */
    rtk_field_changes fields;     /* A golden of format 1 cannot tell. */
    rtk_refactor refactor;        /* If it is innocent, the runs are the same but for it. */
    rtk_field_names unheld; /* A game has these, and its golden of an earlier release does not. */
    rtk_strings unseen;     /* What a game's adapter says that it did not look at. */
    rtk_strings drawing_lines; /* FILE:LINE of each that draws something else. */
    rtk_pacing_set loaded;
    rtk_subject played; /* The subject, under `terms`. */
    rtk_game_terms terms;
} rtk_verify_result;

/* False if there is no verdict. The caller frees `verification` either way. */
bool rtk_check_verify(rtk_verify_result *verification, rtk_error *err);
/* To replay one run, with no fields. */
rtk_run_spec rtk_verification_spec(const rtk_verify_result *verification, size_t run);
/* For one of `scenarios` that share a page. They stay empty if there is no room. */
bool rtk_plot_verification(rtk_plots *plots, const rtk_verify_result *verification,
                           size_t scenarios, rtk_plots_size *size, rtk_error *err);
void rtk_verify_result_free(rtk_verify_result *verification);

/* One line on the first thing that differs, with no place and no line break. */
void rtk_verification_write_headline(rtk_text *out, const rtk_verify_result *verification);
