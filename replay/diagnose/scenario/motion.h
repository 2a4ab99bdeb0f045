/* Experiments on a view field. From one frame of the reference, they play a few frames of other
 * lengths, and see how the field's step depends on the length. */
#pragma once

#include "replay/diagnose/scenario/inquiry.h"

#define RTK_USUAL_FRAME (RTK_SECOND / 60)
#define RTK_TINY_FRAME (RTK_SECOND / 6000) /* Short enough that curves are straight. */

enum { RTK_TRIAL_FRAMES = 4 };

typedef struct rtk_trial {
    rtk_time lengths[RTK_TRIAL_FRAMES];
    const rtk_suspect *nudged; /* If set, it starts from `value`. */
    double value;
} rtk_trial;

static inline rtk_trial rtk_steady_trial(rtk_time length) {
    return (rtk_trial){.lengths = {length, length, length, length}};
}

typedef struct rtk_bench {
    rtk_inquiry *inquiry;
    size_t suspect;
    const rtk_gap *gap;
    int64_t start; /* The reference's frame that trials follow. */
    bool swings;   /* It and another field push each other opposite ways, as in a spring. */
} rtk_bench;

enum { RTK_MOST_TRIALS = 10 };

/* False unless every trial played to its end. The caller frees `logs` either way. */
bool rtk_bench_run(const rtk_bench *bench, const rtk_trial *trials, size_t count,
                   rtk_spy_log *logs);
/* The suspect after the trial's frame `n`, or before them all for 0. NaN if it is no number. */
double rtk_bench_value(const rtk_bench *bench, const rtk_spy_log *log, int n);
double rtk_bench_step(const rtk_bench *bench, const rtk_spy_log *log, int n); /* Over frame `n`. */
/* The suspect's next write within the trial's frame `n`. */
const rtk_event *rtk_bench_write(const rtk_bench *bench, const rtk_spy_log *log, int n,
                                 const rtk_event *previous);
double rtk_write_step(const rtk_event *write);
double rtk_nudge_for(double value);

/* Each concludes, and returns true, only if the measurements fit its kinds of fault. */
bool rtk_blame_rounding(const rtk_bench *bench);
bool rtk_blame_step(const rtk_bench *bench);  /* No dt, or dt twice. */
bool rtk_blame_curve(const rtk_bench *bench); /* Decay and integration. */
bool rtk_blame_reset(const rtk_bench *bench);
