/* What there is to say about a list of frames. Its memory does not grow with the list. */
#pragma once

#include "replay/pacing/pacing.h"

enum { RTK_LONGEST_KEPT = 5 };

typedef struct rtk_long_frame {
    int64_t frame; /* From 1. */
    rtk_time start, length;
} rtk_long_frame;

typedef struct rtk_frame_log_summary {
    int64_t frames, clamped;
    rtk_time total, median, clamp, lost;
    /* In FPS: of all frames, and of the longest 1% and 0.1% of them, rounded up to a frame. */
    double average, low_1, low_01;
    rtk_long_frame longest[RTK_LONGEST_KEPT]; /* Longest first; of equals, the earliest. */
    size_t longest_count;
} rtk_frame_log_summary;

/* The list must have a frame. A `clamp` of 0 is none. */
rtk_frame_log_summary rtk_frame_log_summarise(const rtk_pacing *pacing, rtk_time clamp);

typedef struct rtk_extremes {
    rtk_time shortest, longest;
} rtk_extremes;

/* Cuts the list's time into `count` equal slices, and finds the frames that each one touches. */
void rtk_frame_log_slice(const rtk_pacing *pacing, rtk_extremes *slices, size_t count);
