/* Drives the kernel by hand. Each test has a process of its own, so `sim` is its alone. */
#pragma once

#include "sim/binding.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

#define MS RTK_MILLISECOND
#define TICK (RTK_SECOND / 60)

static rtk_sim *sim;
static rtk_text diary; /* What callbacks have said, in order. */
static bool begun;

static inline void close_rig(void) {
    rtk_sim_destroy(sim);
    rtk_text_free(&diary);
}

static inline void open_rig(void) {
    close_rig();
    sim = rtk_sim_create(&(rtk_host){0});
    begun = false;
}

#define RIG_SUITE(name) TestSuite(name, .init = open_rig, .fini = close_rig)

#define CONFIGURE(change)                                                                          \
    do {                                                                                           \
        rtk_settings settings = rtk_get_settings(sim);                                             \
        settings.change;                                                                           \
        cr_assert(rtk_configure(sim, &settings));                                                  \
    } while (0)

static inline void begin(void) {
    if (!begun)
        rtk_sim_start(sim);
    begun = true;
}

/* One frame. Returns a hash of the ticks so far, carried on from `ticks`. */
static inline uint64_t hashed_frame(rtk_time length, uint64_t ticks) {
    begin();
    rtk_sim_begin_frame(sim, length, RTK_MIN(length, rtk_config_clamp(rtk_sim_config(sim))));
    while (rtk_sim_tick(sim))
        ticks = rtk_hash_pair(ticks, rtk_sim_tick_hash(sim));
    rtk_sim_end_frame(sim);
    rtk_sim_frame_hash(sim);
    return ticks;
}

static inline void frames(int count, rtk_time length) {
    while (count--)
        hashed_frame(length, 0);
}

static inline void ticks(int count) {
    frames(count, TICK);
}

static inline rtk_input key(rtk_input_type type, const char *code) {
    rtk_input input = {.type = type};
    snprintf(input.code, sizeof input.code, "%s", code);
    return input;
}

static inline void deliver(rtk_input input) {
    begin();
    rtk_sim_input(sim, &input);
}

/* Callbacks that write `user` in the diary; the second adds the tick. */
static inline void say(rtk_sim *unused, void *word) {
    (void)unused;
    rtk_text_put(&diary, word);
}

static inline void say_tick(rtk_sim *running, void *word) {
    rtk_text_printf(&diary, "%s%g ", (const char *)word, rtk_clock(running, RTK_TICK));
}

static inline void say_update(rtk_sim *running, void *word, double dt) {
    (void)dt;
    say(running, word);
}

static inline rtk_value field(rtk_part part, const char *path) {
    return rtk_fields_find(rtk_sim_fields(sim, part), path);
}

static inline void expect_diary_at(const char *text, int line) {
    cr_expect_str_eq(rtk_text_string(&diary), text, "line %d: the diary is '%s', not '%s'", line,
                     rtk_text_string(&diary), text);
    rtk_text_truncate(&diary, 0);
}

static inline void expect_near_at(double got, double wanted, double within, int line) {
    cr_expect(got == wanted || fabs(got - wanted) <= within, "line %d: %.17g is not %.17g", line,
              got, wanted);
}

/* Also clears the error, so that the test can go on. */
static inline void expect_refusal_at(const char *part, int line) {
    rtk_error err = {.message = "(no error)"};
    cr_expect(rtk_sim_take_error(sim, &err) && strstr(err.message, part),
              "line %d: '%s' is not in '%s'", line, part, err.message);
}

#define expect_diary(text) expect_diary_at(text, __LINE__)
#define expect_exactly(got, wanted) expect_near_at(got, wanted, 0, __LINE__)
#define expect_near(got, wanted) expect_near_at(got, wanted, 1e-9, __LINE__)
#define expect_refusal(part) expect_refusal_at(part, __LINE__)
