/* What each field did over a whole run. */
#pragma once

#include "replay/compare/compare.h"
#include "replay/diagnose/format1/noise.h"
#include "sim/base/map.h"

typedef struct rtk_habit {
    uint64_t id;
    char *path;
    rtk_part part; /* Where it was first seen. */
    rtk_sample first;
    rtk_value last;     /* Without its text. */
    double least, most; /* Of its numbers. `least` is the greater if it had none. */
    bool changed;       /* It appeared after the start, or took another value. */
    bool between_ticks; /* It did so after a frame's last tick. */
    rtk_suspicion suspicion;
    const char *noise; /* What it behaved like throughout; or NULL. Only in a game. */
} rtk_habit;

typedef struct rtk_census {
    RTK_VECTOR(rtk_habit) habits;
    rtk_map by_id;
} rtk_census;

/* `census` starts zeroed, and the caller frees it either way. */
bool rtk_census_take(rtk_census *census, const rtk_subject *subject, const rtk_tape *tape,
                     rtk_error *err);
const rtk_habit *rtk_census_find(const rtk_census *census, uint64_t id); /* Or NULL. */
void rtk_census_free(rtk_census *census);

/* A constant that happens to equal the frame's length is not. */
static inline bool rtk_is_noise(const rtk_habit *habit) {
    return habit && habit->noise && habit->changed;
}
