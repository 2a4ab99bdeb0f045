/* A synthetic pacing: a rate and its modifiers. Its lengths are part of the golden format. */
#pragma once

#include "replay/pacing/pacing.h"
#include "sim/base/vector.h"

typedef struct rtk_hitch {
    rtk_time at, length;
} rtk_hitch;

typedef struct rtk_rate {
    /* A beat lasts `step` and `rest` / `divisor` units. */
    rtk_time step;
    int64_t rest, divisor;
    int64_t jitter; /* In nanoseconds. */
    uint64_t seed;
    RTK_VECTOR(rtk_hitch) hitches; /* In time order. The owner frees the items. */
} rtk_rate;

bool rtk_rate_parse(rtk_rate *rate, const char *name, rtk_error *err);
rtk_time rtk_rate_next(const rtk_rate *rate, rtk_pacer *pacer); /* The length of pacer->frame. */
