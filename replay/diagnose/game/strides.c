#include "replay/diagnose/game/strides.h"

#include "replay/diagnose/game/motion.h"

/* Whole milliseconds, since many games have no finer clock. */
const rtk_time rtk_short_lengths[RTK_LENGTHS] = {RTK_MILLISECOND, 4 * RTK_MILLISECOND,
                                                 16 * RTK_MILLISECOND};

enum { STEPS = RTK_SHORT_FRAMES - 1 };

/* A step in proportion to the frame gives a quarter. This is a constant part of a twentieth of
 * the step at 60 FPS. */
static const double TOO_LARGE = 0.35;

rtk_strides rtk_strides_of_field(const rtk_short_takes *takes, size_t field) {
    rtk_strides strides = {0};
    for (int length = 0; length < RTK_LENGTHS; length++) {
        for (size_t i = 0, row = takes->start[length] + 2;
             i < STEPS && row < takes->of[length]->times.count; i++)
            strides.steps[length][i] = rtk_step_at(takes->of[length], field, row++);
    }
    return strides;
}

rtk_strides rtk_strides_of_line(const rtk_short_takes *takes, size_t field, size_t site) {
    rtk_strides strides;
    for (int length = 0; length < RTK_LENGTHS; length++) {
        for (size_t row = 2; row <= RTK_SHORT_FRAMES; row++)
            strides.steps[length][row - 2] = rtk_line_step(takes->of[length], field, site, row);
    }
    return strides;
}

/* The middle one by size, so that one wrap or bounce changes nothing. */
static double middle_step(const double steps[STEPS]) {
    double a = fabs(steps[0]), b = fabs(steps[1]), c = fabs(steps[2]);
    return steps[(a - b) * (a - c) <= 0 ? 0 : (b - a) * (b - c) <= 0 ? 1 : 2];
}

double rtk_usual_stride(const rtk_strides *strides, int length) {
    const double *steps = strides->steps[length];
    return steps[0] && steps[1] && steps[2] ? middle_step(steps) : 0;
}

bool rtk_may_ignore_length(const rtk_strides *strides) {
    return fabs(rtk_usual_stride(strides, 0)) > TOO_LARGE * fabs(middle_step(strides->steps[1]));
}

/* Three lengths fix a constant, a linear and a square term. Under a steady force, which slows a
 * long step more than a short one, the constant is exactly 0. */
bool rtk_ignores_length(const rtk_strides *strides) {
    int constants = 0;
    for (int i = 0; i < STEPS; i++) {
        double shortest = strides->steps[0][i];
        double constant = (64 * shortest - 20 * strides->steps[1][i] + strides->steps[2][i]) / 45;
        constants += fabs(constant) > TOO_LARGE * fabs(shortest);
    }
    /* What has arrived by the second long frame may have got there in proportion. */
    return rtk_may_ignore_length(strides) && middle_step(strides->steps[1]) != 0 && constants >= 2;
}

/* A fall from rest also starts with the square, but its steps grow. */
bool rtk_goes_with_square(const rtk_strides *strides) {
    for (int length = 1; length < RTK_LENGTHS; length++) {
        double ratio = rtk_usual_stride(strides, length) / rtk_usual_stride(strides, length - 1);
        if (!(ratio > 12 && ratio < 20))
            return false;
    }
    return fabs(strides->steps[0][STEPS - 1] / strides->steps[0][0] - 1) < 0.2;
}

/* Steps that grow with the time since a start are as 2, 3 and 4. */
bool rtk_is_setting_off(const rtk_strides *strides) {
    const double *steps = strides->steps[0];
    return steps[0] && steps[1] / steps[0] > 1 && steps[2] / steps[1] > 1 &&
           steps[2] / steps[0] > 1.5;
}

bool rtk_stalls(const rtk_strides *strides) {
    const double *shortest = strides->steps[0], *longest = strides->steps[RTK_LENGTHS - 1];
    return !shortest[0] && !shortest[1] && !shortest[2] && longest[0] * longest[1] > 0 &&
           longest[1] * longest[2] > 0;
}

bool rtk_climbs_stairs(const rtk_strides *strides) {
    for (int length = 0; length < RTK_LENGTHS; length++) {
        double step = rtk_usual_stride(strides, length);
        if (step != floor(step))
            return false;
    }
    double shortest = rtk_usual_stride(strides, 0);
    return fabs(shortest) == 1 && rtk_usual_stride(strides, RTK_LENGTHS - 1) / shortest >= 2;
}
