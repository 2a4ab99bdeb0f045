/* Experiments on a view field. From one frame of the reference, they play a few frames of other
 * lengths, and see how the field's step depends on the length. */
#pragma once

#include "replay/diagnose/scenario/inquiry.h"

#define RTK_USUAL_FRAME (RTK_SECOND / 60)
#define RTK_TINY_FRAME (RTK_SECOND / 6000) /* Short enough that curves are straight. */

enum { RTK_DETOUR_FRAMES = 4 };

typedef struct rtk_detour {
    rtk_time lengths[RTK_DETOUR_FRAMES];
    const rtk_suspect *nudged; /* If set, it starts from `value`. */
    double value;
} rtk_detour;

static inline rtk_detour rtk_steady_detour(rtk_time length) {
    return (rtk_detour){.lengths = {length, length, length, length}};
}

typedef struct rtk_view_experiment {
    rtk_inquiry *inquiry;
    size_t suspect;
    const rtk_gap *gap;
    int64_t start; /* The reference's frame that detours follow. */
    bool swings;   /* It and another field push each other opposite ways, as in a spring. */
} rtk_view_experiment;

enum { RTK_MOST_DETOURS = 10 };

/* False unless every detour played to its end. The caller frees `logs` either way. */
bool rtk_view_experiment_run(const rtk_view_experiment *experiment, const rtk_detour *detours,
                             size_t count, rtk_spy_log *logs);
/* The suspect after the detour's frame `n`, or before them all for 0. NaN if it is no number. */
double rtk_view_experiment_value(const rtk_view_experiment *experiment, const rtk_spy_log *log,
                                 int n);
double rtk_view_experiment_step(const rtk_view_experiment *experiment, const rtk_spy_log *log,
                                int n); /* Over frame `n`. */
/* The suspect's next write within the detour's frame `n`. */
const rtk_spy_event *rtk_view_experiment_write(const rtk_view_experiment *experiment,
                                               const rtk_spy_log *log, int n,
                                               const rtk_spy_event *previous);
double rtk_write_step(const rtk_spy_event *write);
double rtk_nudge_for(double value);

/* Both runs as they really were, logging the last `frames` up to the gap. */
void rtk_probe_up_to_gap(const rtk_view_experiment *experiment, int64_t frames,
                         rtk_probe probes[2]);
/* Always concludes. True if the fault is of a known kind. */
bool rtk_examine_view(const rtk_view_experiment *experiment);

/* Each concludes, and returns true, only if the measurements fit its kinds of fault. */
bool rtk_blame_rounding(const rtk_view_experiment *experiment);
bool rtk_blame_step(const rtk_view_experiment *experiment);  /* No dt, or dt twice. */
bool rtk_blame_curve(const rtk_view_experiment *experiment); /* Decay and integration. */
bool rtk_blame_reset(const rtk_view_experiment *experiment);
bool rtk_blame_head_start(const rtk_view_experiment *experiment);

void rtk_explain_finish(const rtk_view_experiment *experiment); /* For a gap `at_finish`. */
