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

/* Whether the value flips on every frame. That follows the frame rate, so it gets none of the
 * leeway of a flag or a jump. */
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

bool rtk_is_moving(const rtk_window *window) {
    const rtk_sample *const *v = window->values;
    for (int i = 1; i < RTK_WINDOW; i++) {
        if (!v[i - 1] || !v[i] || rtk_sample_equal(v[i - 1], v[i]))
            return false;
    }
    return true;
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

/* Whether `value` has just reached the end of a ramp, at which the reference has just wrapped. A
 * ramp that lasts only two frames is too short to show as a jump. */
static bool ends_ramp(const rtk_window *window, int near, int far, const rtk_sample *value) {
    double step;
    if (!step_over(window, near, far, fabs(window->times[near] - window->times[RTK_CENTRE]), &step))
        return false;
    double line = window->values[near]->number + step;
    return fabs(value->number - line) <= rtk_rounding_noise(value) &&
           (window->values[RTK_CENTRE]->number - window->values[near]->number) * step < 0;
}

static bool is_whole(const rtk_sample *sample) {
    return rtk_sample_is_finite(sample) && sample->number == floor(sample->number);
}

/* Whether a whole number is one off, towards the reference's value in frame `near`. That is not
 * allowed where the reference turns, as it would excuse every value of a short cycle. */
static bool is_next_whole(const rtk_window *window, int near, const rtk_sample *value) {
    const rtk_sample *passed = window->values[near];
    const rtk_sample *opposite = window->values[2 * RTK_CENTRE - near];
    double centre = window->values[RTK_CENTRE]->number, off = value->number - centre;
    bool turns = is_whole(opposite) && (opposite->number - centre) * off > 0;
    return fabs(off) == 1 && is_whole(value) && is_whole(passed) && !turns &&
           (passed->number - centre) * off > 0;
}

bool rtk_alike_but_for_digits(const char *a, const char *b) {
    static const char digits[] = "0123456789";
    for (;; a++, b++) {
        a += strspn(a, digits);
        b += strspn(b, digits);
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static bool is_like_label(const rtk_sample *sample, const rtk_sample *label) {
    return sample && sample->kind == RTK_TEXT && label->kind == RTK_TEXT &&
           strpbrk(sample->text, "0123456789") &&
           rtk_alike_but_for_digits(sample->text, label->text);
}

/* Whether all three are one label with different numbers, and that of `value` lies between the
 * others. */
static bool is_label_between(const rtk_sample *a, const rtk_sample *b, const rtk_sample *value) {
    if (!is_like_label(a, value) || !is_like_label(b, value))
        return false;
    int from = rtk_path_order(a->text, value->text), to = rtk_path_order(value->text, b->text);
    return (from < 0 && to < 0) || (from > 0 && to > 0);
}

/* Rounding may put a change one frame apart in two correct runs. `near` and `far` are the
 * reference's frames on one side. */
static bool is_a_frame_apart(const rtk_window *window, int near, int far, const rtk_sample *value) {
    const rtk_sample *const *v = window->values, *centre = v[RTK_CENTRE];
    bool numbers = rtk_sample_is_finite(centre) && rtk_sample_is_finite(value);
    if (numbers && ends_ramp(window, near, far, value))
        return true;
    bool flag = rtk_sample_equal(v[near], value) && rtk_sample_equal(v[far], centre);
    return !flickers(window) && (flag || stays_on_line(window, near, far, value) ||
                                 (numbers && is_next_whole(window, near, value)) ||
                                 is_label_between(centre, v[near], value));
}

double rtk_gap_at_centre(const rtk_window *window, const rtk_sample *value) {
    const rtk_sample *centre = window->values[RTK_CENTRE];
    if (rtk_sample_equal(centre, value))
        return 0;
    double gap = rtk_sample_is_finite(centre) && rtk_sample_is_finite(value)
                     ? fabs(value->number - centre->number)
                     : INFINITY;
    if (gap > rtk_rounding_noise(centre) &&
        (is_a_frame_apart(window, RTK_BEFORE, RTK_TWO_BEFORE, value) ||
         is_a_frame_apart(window, RTK_AFTER, RTK_TWO_AFTER, value)))
        return 0;
    return gap;
}

/* The change between two frames, scaled up if they are closer than the centre's, so that a short
 * frame does not understate the speed. */
static double neighbouring_step(const rtk_window *window, int near, int far) {
    double span = fmax(window->times[RTK_CENTRE] - window->times[RTK_BEFORE],
                       fabs(window->times[near] - window->times[far]));
    double step;
    return step_over(window, near, far, span, &step) ? fabs(step) : 0;
}

double rtk_gap_before_centre(const rtk_window *window, const rtk_sample *value) {
    const rtk_sample *before = window->values[RTK_BEFORE], *after = window->values[RTK_CENTRE];
    bool label_comes_or_goes = is_like_label(before, value) != is_like_label(after, value);
    if (rtk_sample_equal(before, value) || rtk_sample_equal(after, value) ||
        is_label_between(before, after, value) || label_comes_or_goes)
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
