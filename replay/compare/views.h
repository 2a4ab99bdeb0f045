/* Passes over two runs' views, which measure their gaps. */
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

/* For a scenario: matches the runs' frames on one clock. */
bool rtk_compare_views(rtk_view_pass *pass, rtk_error *err);

/* For what onFinish wrote, which no frame shows. Adds to `gaps`, and sets the pass's `inexact` and
 * `has_fields`. */
bool rtk_compare_finish(rtk_view_pass *pass, rtk_gaps *gaps, rtk_error *err);

/* For a game: allows each value a frame's leeway in time. The pass's `axis` and `only` are not
 * used. A gap's `reference` is the nearest value that the reference had within that leeway, and
 * `passes` is only by its tolerance. */
bool rtk_compare_in_windows(rtk_view_pass *pass, const rtk_map *skipped, rtk_error *err);
