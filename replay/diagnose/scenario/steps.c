/* Faults in the size of a step: it ignores dt, or goes with its square. */
#include "replay/diagnose/scenario/motion.h"

enum { LENGTHS = 3 }; /* h, 2h and 4h. */

/* The step over a frame of length h, as constant + linear + square. */
typedef struct terms {
    double constant, linear, square;
} terms;

static terms fit(const double steps[LENGTHS]) {
    double square = (steps[2] - 3 * steps[1] + 2 * steps[0]) / 6;
    double linear = steps[1] - steps[0] - 3 * square;
    return (terms){steps[0] - linear - square, linear, square};
}

static terms fit_frame(const rtk_bench *bench, const rtk_spy_log *logs, int n) {
    double steps[LENGTHS];
    for (int i = 0; i < LENGTHS; i++)
        steps[i] = rtk_bench_step(bench, &logs[i], n);
    return fit(steps);
}

/* The terms of all that the line of `write` does in frame `n`. */
static terms fit_line(const rtk_bench *bench, const rtk_spy_log *logs, int n,
                      const rtk_event *write) {
    double steps[LENGTHS] = {0};
    for (int i = 0; i < LENGTHS; i++) {
        for (const rtk_event *w = NULL; (w = rtk_bench_write(bench, &logs[i], n, w));) {
            if (rtk_same_place(rtk_log_place(&logs[i], w), rtk_log_place(&logs[0], write)))
                steps[i] += rtk_write_step(w);
        }
    }
    return fit(steps);
}

/* A step with the cube of the length also fits as a constant, but beside a square of that size. */
static bool has_constant(terms step, double noise) {
    return fabs(step.constant) > fmax(noise, 0.02 * fabs(step.linear) + 2 * fabs(step.square));
}

static const char *path_of(const rtk_bench *bench) {
    return bench->inquiry->suspects.items[bench->suspect].path;
}

/* The first frame may hold a key press or the like, so the later ones are measured. */
static bool blame_constant(const rtk_bench *bench, const rtk_spy_log *logs, double noise) {
    terms second = fit_frame(bench, logs, 2);
    if (!has_constant(second, noise) || !has_constant(fit_frame(bench, logs, 3), noise))
        return false;
    const rtk_event *culprit = NULL;
    double nearest = INFINITY;
    for (const rtk_event *write = NULL; (write = rtk_bench_write(bench, logs, 2, write));) {
        double miss = fabs(fit_line(bench, logs, 2, write).constant - second.constant);
        if (miss <= nearest) {
            nearest = miss;
            culprit = write;
        }
    }
    return culprit && rtk_conclude(bench->inquiry, RTK_PER_FRAME_STEP, path_of(bench),
                                   rtk_log_place(logs, culprit),
                                   "It moves by %.4g in a frame, however short the frame is, so "
                                   "its speed follows the frame rate.",
                                   second.constant);
}

static bool blame_flipping(const rtk_bench *bench, const rtk_spy_log *log) {
    for (int n = 1; n <= RTK_TRIAL_FRAMES; n++) {
        const rtk_sample *after = rtk_log_value(log, bench->suspect, bench->start + n);
        if (after->kind == RTK_NUMBER ||
            rtk_sample_equal(rtk_log_value(log, bench->suspect, bench->start + n - 1), after))
            return false;
    }
    return rtk_conclude(bench->inquiry, RTK_PER_FRAME_STEP, path_of(bench),
                        rtk_log_place(log, rtk_bench_write(bench, log, 2, NULL)),
                        "It changes on every frame, however short the frame is.");
}

/* A fall from rest also starts with the square, but its steps grow. */
static bool blame_square(const rtk_bench *bench, const rtk_spy_log *logs, double noise) {
    for (const rtk_event *write = NULL; (write = rtk_bench_write(bench, logs, 2, write));) {
        terms step = fit_line(bench, logs, 2, write), later = fit_line(bench, logs, 4, write);
        double size = fabs(step.square);
        if (size > noise && fabs(step.linear) + fabs(step.constant) < 0.05 * size &&
            fabs(later.square - step.square) < 0.05 * size)
            return rtk_conclude(bench->inquiry, RTK_DT_TWICE, path_of(bench),
                                rtk_log_place(logs, write),
                                "A frame twice as long moves it four times as far: by %.4g at 60 "
                                "FPS and %.4g at 30.",
                                step.square * 1e4, step.square * 4e4);
    }
    return false;
}

bool rtk_blame_step(const rtk_bench *bench) {
    _Static_assert(RTK_USUAL_FRAME == 100 * RTK_TINY_FRAME, "the evidence scales by its square");
    const rtk_trial trials[LENGTHS] = {rtk_steady_trial(RTK_TINY_FRAME),
                                       rtk_steady_trial(2 * RTK_TINY_FRAME),
                                       rtk_steady_trial(4 * RTK_TINY_FRAME)};
    rtk_spy_log logs[LENGTHS];
    bool found = rtk_bench_run(bench, trials, LENGTHS, logs);
    double noise = 1e-13 * fmax(1, fabs(rtk_bench_value(bench, logs, 2)));
    found = found && (blame_flipping(bench, logs) || blame_constant(bench, logs, noise) ||
                      blame_square(bench, logs, noise));
    rtk_logs_free(logs, LENGTHS);
    return found;
}
