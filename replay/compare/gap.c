#include "replay/compare/gap.h"

rtk_sample rtk_sample_of(rtk_value value) {
    rtk_sample sample = {.kind = value.kind, .bits = value.bits};
    if (value.text) {
        bool fits = value.length < sizeof sample.text;
        size_t length = fits ? value.length : sizeof sample.text - sizeof "...";
        memcpy(sample.text, value.text, length);
        if (!fits)
            memcpy(sample.text + length, "...", sizeof "...");
    }
    return sample;
}

rtk_value rtk_sample_value(const rtk_sample *sample) {
    bool has_text = sample->text[0] || sample->kind == RTK_TEXT;
    return (rtk_value){.kind = sample->kind,
                       .bits = sample->bits,
                       .text = has_text ? sample->text : NULL,
                       .length = (uint32_t)strlen(sample->text)};
}

double rtk_rounding_noise(const rtk_sample *reference) {
    return 1e-9 * (rtk_sample_is_finite(reference) ? fmax(1, fabs(reference->number)) : 1);
}

/* A value that flips on every frame is no flag and no jump: it follows the frame rate. */
static bool flickers(const rtk_window *window) {
    const rtk_sample *const *v = window->values;
    return rtk_sample_equal(v[RTK_BEFORE], v[RTK_AFTER]) &&
           rtk_sample_equal(v[RTK_TWO_BEFORE], v[RTK_CENTRE]) &&
           rtk_sample_equal(v[RTK_TWO_AFTER], v[RTK_CENTRE]);
}

bool rtk_is_pulse(const rtk_window *window) {
    const rtk_sample *const *v = window->values;
    return rtk_sample_equal(v[RTK_BEFORE], v[RTK_AFTER]) &&
           !rtk_sample_equal(v[RTK_BEFORE], v[RTK_CENTRE]) && !flickers(window);
}

/* The change from frame `far` to frame `near`, as it would be over `span`. False if unknown. */
static bool step_over(const rtk_window *window, int near, int far, double span, double *step) {
    if (!rtk_sample_is_finite(window->values[near]) || !rtk_sample_is_finite(window->values[far]))
        return false;
    *step = (window->values[near]->number - window->values[far]->number) * span /
            fabs(window->times[near] - window->times[far]);
    return true;
}

/* Whether the reference has jumped away from the line through those two frames, and `value` has
 * not. */
static bool stays_on_line(const rtk_window *window, int near, int far, const rtk_sample *value) {
    const rtk_sample *centre = window->values[RTK_CENTRE], *last = window->values[near];
    if (!rtk_sample_is_finite(value))
        return rtk_sample_equal(last, value);
    double step;
    if (!step_over(window, near, far, fabs(window->times[near] - window->times[RTK_CENTRE]), &step))
        return rtk_sample_equal(last, value) && !rtk_sample_is_finite(centre);
    double line = last->number + step;
    double reach = fmax(fabs(step), fabs(last->number - window->values[far]->number)) +
                   rtk_rounding_noise(last);
    return fabs(value->number - line) <= reach &&
           (!rtk_sample_is_finite(centre) || fabs(centre->number - line) > 2 * reach);
}

double rtk_gap_at_centre(const rtk_window *window, const rtk_sample *value) {
    const rtk_sample *centre = window->values[RTK_CENTRE];
    if (rtk_sample_equal(centre, value))
        return 0;
    double gap = rtk_sample_is_finite(centre) && rtk_sample_is_finite(value)
                     ? fabs(value->number - centre->number)
                     : INFINITY;
    /* Rounding may put a jump one frame apart in two correct runs. */
    if (gap > rtk_rounding_noise(centre) && !flickers(window) &&
        (stays_on_line(window, RTK_BEFORE, RTK_TWO_BEFORE, value) ||
         stays_on_line(window, RTK_AFTER, RTK_TWO_AFTER, value)))
        return 0;
    return gap;
}

/* A neighbouring frame that is shorter, as a cut one is, would understate how fast things move. */
static double neighbouring_step(const rtk_window *window, int near, int far) {
    double span = fmax(window->times[RTK_CENTRE] - window->times[RTK_BEFORE],
                       fabs(window->times[near] - window->times[far]));
    double step;
    return step_over(window, near, far, span, &step) ? fabs(step) : 0;
}

double rtk_gap_before_centre(const rtk_window *window, const rtk_sample *value) {
    const rtk_sample *before = window->values[RTK_BEFORE], *after = window->values[RTK_CENTRE];
    if (rtk_sample_equal(before, value) || rtk_sample_equal(after, value))
        return 0;
    /* A field that appears or goes has a number on one side only. */
    const rtk_sample *a = rtk_sample_is_finite(before) ? before : after;
    const rtk_sample *b = rtk_sample_is_finite(after) ? after : before;
    if (!rtk_sample_is_finite(value) || !rtk_sample_is_finite(a))
        return INFINITY;
    double outside = fmax(fmin(a->number, b->number) - value->number,
                          value->number - fmax(a->number, b->number));
    if (outside <= 0)
        return 0;
    double margin = 2 * fmax(neighbouring_step(window, RTK_BEFORE, RTK_TWO_BEFORE),
                             neighbouring_step(window, RTK_CENTRE, RTK_AFTER));
    return fmax(0, outside - margin);
}
