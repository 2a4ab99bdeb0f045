/* One field's values through a take, and the shapes in them. */
#pragma once

#include "replay/game/take.h"

enum { RTK_TRACK_POINTS = 400 };

typedef struct rtk_track {
    size_t count;
    bool discrete; /* Its values are only equal or unequal, as texts and flags are. */
    double times[RTK_TRACK_POINTS], values[RTK_TRACK_POINTS];
} rtk_track;

/* From time 0 until the field goes or changes its kind. */
void rtk_track_read(rtk_track *track, const rtk_take *take, size_t field);
void rtk_track_add(rtk_track *track, double time, double value);

static inline double rtk_track_length(const rtk_track *track) {
    return track->count ? track->times[track->count - 1] : 0;
}

double rtk_track_step(const rtk_track *track, size_t point); /* From the point before. */
double rtk_track_at(const rtk_track *track, double time);    /* Between points too. */

/* `low` is the greater if it is empty. */
typedef struct rtk_range {
    double low, high;
} rtk_range;

/* The values between two times, and at the points on either side. */
rtk_range rtk_track_range(const rtk_track *track, double from, double to);
double rtk_outside(rtk_range range, double value); /* Negative below it; 0 if it is empty. */

/* A motion one way, without its first step, which may be a press or last frame's speed. */
typedef struct rtk_stroke {
    size_t first, last, steps; /* All 0 if there is none. */
    double way;                /* 1 or -1. */
    double longest_wait;       /* Between two steps. */
    bool turns;                /* It ends by going back, and not by stopping. */
} rtk_stroke;

/* The first with enough steps. It ends at a turn, a jump, a wait of over `patience`, or a step
 * under `fading` times the largest. */
rtk_stroke rtk_first_stroke(const rtk_track *track, double patience, double fading);

/* The rate at which its speed dies away, for each second; or NaN if that is not geometric. */
double rtk_decay_rate(const rtk_track *track);

/* ---- The same, straight from a take ---- */

/* Any change of what is no number counts as 1; rounding error, as 0. */
double rtk_step_between(rtk_value before, rtk_value after);
double rtk_step_at(const rtk_take *take, size_t field, size_t row);
/* The first row in which the two differ, or 0. */
size_t rtk_row_of_parting(const rtk_take *a, const rtk_take *b, size_t field);

#define RTK_EACH_FIELD(field, take)                                                                \
    for (size_t field##_at = 0, (field);                                                           \
         field##_at < (take)->fields.count && ((field) = (take)->fields.items[field##_at], true);  \
         field##_at++)

static inline double rtk_take_length(const rtk_take *take) {
    return take->times.count ? take->times.items[rtk_take_last(take)] : 0;
}

static inline double rtk_row_length(const rtk_take *take, size_t row) {
    return take->times.items[row] - take->times.items[row - 1];
}

static inline bool rtk_is_near(double value, double wanted, double slack) {
    return fabs(value - wanted) <= slack * fabs(wanted);
}

/* Whether it counts seconds, milliseconds, microseconds or nanoseconds. */
bool rtk_is_time_unit(double per_second);
