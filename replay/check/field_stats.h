/* What each field did over a whole run. */
#pragma once

#include "replay/compare/compare.h"
#include "sim/base/map.h"

typedef struct rtk_field_stats {
    uint64_t id;
    char *path;
    rtk_part part; /* Where it was first seen. */
    rtk_sample first;
    rtk_value last;     /* Without its text. */
    double least, most; /* Of its numbers. `least` is the greater if it had none. */
    bool changed;       /* It appeared after the start, or took another value. */
    bool between_ticks; /* It did so after a frame's last tick. */
} rtk_field_stats;

typedef struct rtk_run_stats {
    RTK_VECTOR(rtk_field_stats) fields;
    rtk_map by_id;
} rtk_run_stats;

/* `stats` starts zeroed, and the caller frees it either way. */
bool rtk_stats_gather(rtk_run_stats *stats, const rtk_tape *tape, rtk_error *err);
const rtk_field_stats *rtk_stats_find(const rtk_run_stats *stats, uint64_t id); /* Or NULL. */
void rtk_stats_free(rtk_run_stats *stats);
