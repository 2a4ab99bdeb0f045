/* The order of the calls shows only where one thing lies on another that looks different. */
#pragma once

#include "replay/alike/audience.h"

typedef struct rtk_layer {
    rtk_depths in_old;
    bool is_searched; /* Until then, `in_old` is of the first mark that could pass for it. */
} rtk_layer;

/* Start with a zeroed one. */
typedef struct rtk_layers {
    RTK_VECTOR(rtk_layer) marks; /* Of the new version's present frame. */
    rtk_streaks swapped[2];      /* In even frames, and in odd ones. */
    int64_t last_frame;
    bool has_scattered; /* A swap has been forgiven, as some twin lacks it. */
} rtk_layers;

/* Seeks two things that have been the other way round for long enough to see. Sets `on_top` to
 * the upper one in each version, or to RTK_NOT_FOUND. False if memory runs out. */
bool rtk_layers_find_swap(rtk_layers *layers, const rtk_audience *audience,
                          size_t on_top[RTK_VERSIONS]);
void rtk_layers_free(rtk_layers *layers);
