/* Turns frame lengths into game time and ticks. The rules are in docs/reference/clock.md. */
#pragma once

#include "sim/host.h"

/* Scales and speeds are applied in steps of one over this, so that a third and a tenth are exact.
 */
#define RTK_RATE_STEPS INT64_C(9000000)
#define RTK_MAX_RATE 1000

/* A series of evenly spaced instants. */
typedef struct rtk_beat {
    int64_t count;
    rtk_time last, next;
} rtk_beat;

typedef struct rtk_game_clock {
    rtk_moment at;
    double scale; /* As the scenario set them. They are read when a frame begins. */
    bool paused;
    int64_t steps;          /* This frame's effective scale. */
    int64_t carry, carried; /* What scaling left over in this frame, and in the one before. */
    rtk_ratio tick_rate;
    rtk_time period;      /* Of a tick, if that is a whole number of units. */
    rtk_beat ticks;       /* In game time. */
    rtk_beat host;        /* The same beat in play time, for unscaled engines. */
    bool shown;           /* Scripts see a stopped clock until a system can use it, */
    int64_t frame_origin; /* and then count from here. */
    rtk_time origin;
} rtk_game_clock;

void rtk_clock_set_rate(rtk_game_clock *clock, double ticks_per_second);
bool rtk_clock_advance(rtk_game_clock *clock, rtk_time length,
                       rtk_time play); /* False on overflow. */
rtk_time rtk_clock_take(const rtk_game_clock *clock,
                        rtk_beat *beat); /* Returns the step's length. */
/* The play time, rounded down, at which this frame passes the game time `now`. */
rtk_time rtk_clock_play_at(const rtk_game_clock *clock, rtk_time now);
void rtk_clock_show(rtk_game_clock *clock, bool mid_frame);
double rtk_clock_read(const rtk_game_clock *clock, rtk_clock_field field);

static inline int64_t rtk_rate_steps(double rate) {
    return rate > 0 ? llround(rate * (double)RTK_RATE_STEPS) : 0;
}
