/* Rows tell only where state first parts. This finds the tick at which each field does. */
#pragma once

#include "replay/diagnose/scenario/inquiry.h"

/* A few fields of each shape. `divergence->changes` lead. It starts zeroed. */
typedef struct rtk_partings {
    rtk_suspects fields;
    int64_t ticks[RTK_MOST_SUSPECTS];
    rtk_sample values[RTK_MOST_SUSPECTS][2]; /* Then: the reference's, and the other run's. */
    rtk_strings paths;                       /* For the caller to free. */
} rtk_partings;

void rtk_partings_find(rtk_partings *partings, const rtk_inquiry *inquiry);
