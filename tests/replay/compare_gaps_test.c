/* The gap rules of docs/reference/comparing.md, on five frames of a reference. The third is the
 * centre. */
#include "replay/compare/gap.h"

#include <criterion/criterion.h>

typedef struct frames {
    rtk_sample samples[RTK_WINDOW];
    rtk_window window;
} frames;

static rtk_sample number(double value) {
    return rtk_sample_of(rtk_number_value(value));
}

static rtk_sample word(const char *text) {
    return text ? rtk_sample_of(rtk_string_value(text)) : (rtk_sample){0};
}

static rtk_window *line_up(frames *f) {
    for (int i = 0; i < RTK_WINDOW; i++) {
        f->window.values[i] = &f->samples[i];
        f->window.times[i] = i;
    }
    return &f->window;
}

static rtk_window *numbers(frames *f, const double *values) {
    for (int i = 0; i < RTK_WINDOW; i++)
        f->samples[i] = number(values[i]);
    return line_up(f);
}

static rtk_window *words(frames *f, const char *const *texts) {
    for (int i = 0; i < RTK_WINDOW; i++)
        f->samples[i] = word(texts[i]);
    return line_up(f);
}

#define NUMBERS(...) numbers(&(frames){0}, (const double[]){__VA_ARGS__})
#define WORDS(...) words(&(frames){0}, (const char *const[]){__VA_ARGS__})

static double at(const rtk_window *window, rtk_sample value) {
    return rtk_gap_at_centre(window, &value);
}

static double before(const rtk_window *window, rtk_sample value) {
    return rtk_gap_before_centre(window, &value);
}

Test(gaps, at_a_shared_instant_the_gap_is_the_distance) {
    const rtk_window *ramp = NUMBERS(0, 10, 20, 30, 40);
    cr_expect_eq(at(ramp, number(20)), 0);
    cr_expect_eq(at(ramp, number(20.25)), 0.25);
    cr_expect_eq(at(ramp, number(10)), 10, "a frame's lag is a fault");
    cr_expect_eq(at(ramp, number(INFINITY)), INFINITY);
    cr_expect_eq(at(ramp, word("20")), INFINITY);
    cr_expect_eq(at(ramp, word(NULL)), INFINITY);
}

Test(gaps, a_jump_may_come_a_frame_apart) {
    const rtk_window *wrapped = NUMBERS(80, 90, 0, 10, 20),
                     *about_to = NUMBERS(80, 90, 100, 10, 20);
    cr_expect_eq(at(wrapped, number(100)), 0);
    cr_expect_eq(at(wrapped, number(110)), 0);
    cr_expect_eq(at(wrapped, number(111)), 111);
    cr_expect_eq(at(about_to, number(-10)), 0);
    cr_expect_eq(at(about_to, number(-11)), 111);
}

Test(gaps, a_bend_of_two_steps_is_no_jump) {
    cr_expect_eq(at(NUMBERS(0, 10, 40, 70, 100), number(22)), 18);
    cr_expect_eq(at(NUMBERS(0, 10, 41, 72, 103), number(22)), 0);
}

Test(gaps, a_ramp_of_two_frames_may_wrap_a_frame_apart) {
    const rtk_window *saw = NUMBERS(0, 0.25, 0, 0.25, 0);
    cr_expect_eq(at(saw, number(0.5)), 0);
    cr_expect_eq(at(saw, number(0.375)), 0.375);
    cr_expect_eq(at(NUMBERS(0, 2, 6, 12, 20), number(4)), 2, "a curve has not wrapped");
}

Test(gaps, a_moving_count_may_be_one_off) {
    const rtk_window *pixels = NUMBERS(26, 28, 30, 31, 33);
    cr_expect_eq(at(pixels, number(29)), 0);
    cr_expect_eq(at(pixels, number(31)), 0);
    cr_expect_eq(at(pixels, number(28)), 2);
    cr_expect_eq(at(NUMBERS(0, 1, 2, 0, 1), number(1)), 1, "one cel a frame is a fault");
    cr_expect_eq(at(NUMBERS(3, 3, 3, 3, 3), number(2)), 1);
    cr_expect_eq(at(NUMBERS(26.5, 28.25, 30, 31.75, 33.5), number(29)), 1);
}

Test(gaps, a_value_that_flips_on_every_frame_is_not_excused) {
    cr_expect_eq(at(NUMBERS(0, 1, 0, 1, 0), number(1)), 1);
    cr_expect_eq(at(WORDS("on", "off", "on", "off", "on"), word("off")), INFINITY);
    cr_expect(!rtk_is_pulse(NUMBERS(0, 1, 0, 1, 0)));
    cr_expect(rtk_is_pulse(NUMBERS(0, 0, 1, 0, 0)));
    cr_expect(!rtk_is_pulse(NUMBERS(0, 0, 1, 1, 0)));
}

Test(gaps, a_flag_may_come_a_frame_apart) {
    cr_expect_eq(at(NUMBERS(0, 0, 0, 50, 0), number(50)), 0);
    cr_expect_eq(at(NUMBERS(0, 0, 50, 0, 0), number(0)), 0);
    cr_expect_eq(at(NUMBERS(0, 0, 0, 0, 50), number(50)), 50);
}

Test(gaps, other_values_match_a_neighbouring_frame) {
    const rtk_window *states = WORDS("a", "b", "c", NULL, "e");
    cr_expect_eq(at(states, word("b")), 0);
    cr_expect_eq(at(states, word(NULL)), 0);
    cr_expect_eq(at(states, word("a")), INFINITY);
    cr_expect_eq(at(states, word("e")), INFINITY);
    cr_expect_eq(before(states, word("b")), 0);
    cr_expect_eq(before(states, word("c")), 0);
    cr_expect_eq(before(states, word(NULL)), INFINITY);
}

Test(gaps, long_texts_are_compared_whole) {
    const char *one = "a text that is far longer than the part kept for show, ending in x";
    const char *two = "a text that is far longer than the part kept for show, ending in y";
    cr_expect_eq(at(WORDS(one, one, one, one, one), word(two)), INFINITY);
}

Test(gaps, a_number_in_a_label_may_lie_between_two_frames) {
    const rtk_window *score = WORDS("Gold 91", "Gold 95", "Gold 104", "Gold 108", "Gold 112");
    cr_expect_eq(before(score, word("Gold 99")), 0);
    cr_expect_eq(before(score, word("Gold 105")), INFINITY);
    cr_expect_eq(before(score, word("Wood 99")), INFINITY);
    cr_expect_eq(at(score, word("Gold 105")), 0);
    cr_expect_eq(at(score, word("Gold 109")), INFINITY);
    cr_expect_eq(before(WORDS("", "", "0.02", "0.03", "0.05"), word("0.01")), 0);
}

Test(gaps, between_frames_the_range_widens_by_twice_the_larger_step) {
    const rtk_window *rising = NUMBERS(9, 10, 20, 23, 99), *falling = NUMBERS(24, 20, 10, 9, 99);
    cr_expect_eq(before(rising, number(15)), 0);
    cr_expect_eq(before(rising, number(26)), 0);
    cr_expect_eq(before(rising, number(27)), 1);
    cr_expect_eq(before(rising, number(2)), 2);
    cr_expect_eq(before(falling, number(29)), 1);
    cr_expect_eq(before(falling, number(NAN)), INFINITY);
}

Test(gaps, a_short_neighbouring_frame_counts_at_its_speed) {
    rtk_window *cut = NUMBERS(10, 10, 20, 21, 22);
    cut->times[RTK_AFTER] = cut->times[RTK_CENTRE] + 0.25;
    cr_expect_eq(before(cut, number(30)), 2);
}

Test(gaps, a_field_that_appears_is_measured_from_its_first_value) {
    frames f;
    numbers(&f, (const double[]){0, 0, 20, 23, 26});
    f.samples[RTK_TWO_BEFORE] = f.samples[RTK_BEFORE] = word(NULL);
    cr_expect_eq(before(&f.window, number(14)), 0);
    cr_expect_eq(before(&f.window, number(13)), 1);
    cr_expect_eq(before(&f.window, word(NULL)), 0);
}

Test(gaps, rounding_noise_grows_with_values_above_one) {
    rtk_sample small = number(0.001), large = number(-4000);
    cr_expect_eq(rtk_rounding_noise(&small), 1e-9);
    cr_expect_float_eq(rtk_rounding_noise(&large), 4e-6, 1e-18);
}
