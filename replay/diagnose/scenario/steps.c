/* Faults in the size of a step: it ignores dt, or goes with its square. */
#include "replay/diagnose/scenario/experiment.h"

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

static terms fit_frame(const rtk_view_experiment *experiment, const rtk_spy_log *logs, int n) {
    double steps[LENGTHS];
    for (int i = 0; i < LENGTHS; i++)
        steps[i] = rtk_view_experiment_step(experiment, &logs[i], n);
    return fit(steps);
}

/* The terms of all that the line of `write` does in frame `n`. */
static terms fit_line(const rtk_view_experiment *experiment, const rtk_spy_log *logs, int n,
                      const rtk_spy_event *write) {
    double steps[LENGTHS] = {0};
    for (int i = 0; i < LENGTHS; i++) {
        for (const rtk_spy_event *w = NULL;
             (w = rtk_view_experiment_write(experiment, &logs[i], n, w));) {
            if (rtk_same_place(rtk_spy_place(&logs[i], w), rtk_spy_place(&logs[0], write)))
                steps[i] += rtk_write_step(w);
        }
    }
    return fit(steps);
}

/* A step with the cube of the length also fits as a constant, but beside a square of that size. */
static bool has_constant(terms step, double noise) {
    return fabs(step.constant) > fmax(noise, 0.02 * fabs(step.linear) + 2 * fabs(step.square));
}

static const char *path_of(const rtk_view_experiment *experiment) {
    return experiment->inquiry->suspects.items[experiment->suspect].path;
}

#define CONSTANT_EVIDENCE                                                                          \
    "It moves by %.4g in a frame, however short the frame is, so its speed follows the frame "     \
    "rate."

/* Lines that push the other way are left alone: a clamp, or a reset before a sum, is one. */
static void blame_other_constants(const rtk_view_experiment *experiment, const rtk_spy_log *logs,
                                  double total, double noise) {
    for (const rtk_spy_event *write = NULL;
         (write = rtk_view_experiment_write(experiment, logs, 2, write));) {
        terms own = fit_line(experiment, logs, 2, write);
        if (has_constant(own, noise) && own.constant / total > 0 && own.constant / total < 1)
            rtk_conclude_also(experiment->inquiry, rtk_spy_place(logs, write), CONSTANT_EVIDENCE,
                              total);
    }
}

/* The first frame may hold a key press or the like, so the later ones are measured. */
static bool blame_constant(const rtk_view_experiment *experiment, const rtk_spy_log *logs,
                           double noise) {
    terms second = fit_frame(experiment, logs, 2);
    if (!has_constant(second, noise) || !has_constant(fit_frame(experiment, logs, 3), noise))
        return false;
    const rtk_spy_event *culprit = NULL;
    double nearest = INFINITY;
    for (const rtk_spy_event *write = NULL;
         (write = rtk_view_experiment_write(experiment, logs, 2, write));) {
        double miss = fabs(fit_line(experiment, logs, 2, write).constant - second.constant);
        if (miss <= nearest) {
            nearest = miss;
            culprit = write;
        }
    }
    if (!culprit)
        return false;
    rtk_conclude(experiment->inquiry, RTK_PER_FRAME_STEP, path_of(experiment),
                 rtk_spy_place(logs, culprit), CONSTANT_EVIDENCE, second.constant);
    if (fit_line(experiment, logs, 2, culprit).constant / second.constant < 0.99)
        blame_other_constants(experiment, logs, second.constant, noise);
    return true;
}

static bool blame_flipping(const rtk_view_experiment *experiment, const rtk_spy_log *log) {
    for (int n = 1; n <= RTK_DETOUR_FRAMES; n++) {
        const rtk_sample *after = rtk_spy_value(log, experiment->suspect, experiment->start + n);
        if (after->kind == RTK_NUMBER ||
            rtk_sample_equal(rtk_spy_value(log, experiment->suspect, experiment->start + n - 1),
                             after))
            return false;
    }
    return rtk_conclude(experiment->inquiry, RTK_PER_FRAME_STEP, path_of(experiment),
                        rtk_spy_place(log, rtk_view_experiment_write(experiment, log, 2, NULL)),
                        "It changes on every frame, however short the frame is.");
}

/* A fall from rest also starts with the square, but its steps grow. */
static bool blame_square(const rtk_view_experiment *experiment, const rtk_spy_log *logs,
                         double noise) {
    for (const rtk_spy_event *write = NULL;
         (write = rtk_view_experiment_write(experiment, logs, 2, write));) {
        terms step = fit_line(experiment, logs, 2, write),
              later = fit_line(experiment, logs, 4, write);
        double size = fabs(step.square);
        if (size > noise && fabs(step.linear) + fabs(step.constant) < 0.05 * size &&
            fabs(later.square - step.square) < 0.05 * size)
            return rtk_conclude(experiment->inquiry, RTK_DT_TWICE, path_of(experiment),
                                rtk_spy_place(logs, write),
                                "A frame twice as long moves it four times as far: by %.4g at 60 "
                                "FPS and %.4g at 30.",
                                step.square * 1e4, step.square * 4e4);
    }
    return false;
}

bool rtk_blame_step(const rtk_view_experiment *experiment) {
    _Static_assert(RTK_USUAL_FRAME == 100 * RTK_TINY_FRAME, "the evidence scales by its square");
    const rtk_detour detours[LENGTHS] = {rtk_steady_detour(RTK_TINY_FRAME),
                                         rtk_steady_detour(2 * RTK_TINY_FRAME),
                                         rtk_steady_detour(4 * RTK_TINY_FRAME)};
    rtk_spy_log logs[LENGTHS];
    bool found = rtk_view_experiment_run(experiment, detours, LENGTHS, logs);
    double noise = 1e-13 * fmax(1, fabs(rtk_view_experiment_value(experiment, logs, 2)));
    found = found && (blame_flipping(experiment, logs) || blame_constant(experiment, logs, noise) ||
                      blame_square(experiment, logs, noise));
    rtk_spy_logs_free(logs, LENGTHS);
    return found;
}
