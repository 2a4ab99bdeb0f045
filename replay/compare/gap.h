/* The gap between one value and the reference's frames around its instant. */
#pragma once

#include "replay/compare/compare.h"

enum { RTK_TWO_BEFORE, RTK_BEFORE, RTK_CENTRE, RTK_AFTER, RTK_TWO_AFTER, RTK_WINDOW };

/* The centre is the first frame at or after the instant. Beyond the run's ends, values are NULL. */
typedef struct rtk_window {
    const rtk_sample *values[RTK_WINDOW];
    double times[RTK_WINDOW];
} rtk_window;

static inline bool rtk_sample_equal(const rtk_sample *a, const rtk_sample *b) {
    return a && b && a->kind == b->kind && a->bits == b->bits;
}

static inline bool rtk_sample_is_finite(const rtk_sample *sample) {
    return sample && sample->kind == RTK_NUMBER && isfinite(sample->number);
}

double rtk_rounding_noise(const rtk_sample *reference);

double rtk_gap_at_centre(const rtk_window *window, const rtk_sample *value);
/* For an instant between the centre and the frame before it. */
double rtk_gap_before_centre(const rtk_window *window, const rtk_sample *value);
/* Whether the centre's value lasts one frame, as a flag's does. */
bool rtk_is_pulse(const rtk_window *window);
bool rtk_is_moving(const rtk_window *window); /* It changes on every frame. */

bool rtk_alike_but_for_digits(const char *a, const char *b);
