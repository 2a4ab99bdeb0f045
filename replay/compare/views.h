/* One pass over two runs' views, matching their frames on one clock. */
#pragma once

#include "replay/compare/tracks.h"

typedef struct rtk_view_pass {
    const rtk_config *config;
    const rtk_tape *reference, *other;
    rtk_axis axis;
    const rtk_map *only; /* If set, the ids of the fields to compare. */
    bool by_start;       /* A frame stands for the instant at which it starts. */

    rtk_gaps gaps;              /* For the caller to free. */
    int64_t frames, last_frame; /* How many of the other run's were compared, and up to which. */
    bool has_fields;
    bool inexact; /* Some value was not found equal at an instant that both runs share. */
} rtk_view_pass;

bool rtk_compare_views(rtk_view_pass *pass, rtk_error *err);
