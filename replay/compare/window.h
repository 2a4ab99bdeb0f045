/* Compares two runs of a game, allowing each value a frame's leeway in time. */
#pragma once

#include "replay/compare/views.h"
#include "replay/game/census.h"

typedef struct rtk_window_pass {
    rtk_view_pass *pass; /* Its `axis` and `only` are not used. */
    rtk_time clamp;      /* If set, the other run's longer frames count as this long. */
    rtk_census reference, other;
    rtk_time last_leeway;
    int64_t reference_ticks, ticks; /* By the last frame that was compared. */
    rtk_time last_at;
} rtk_window_pass;

/* Fields that are noise in both runs are left out. The caller frees the censuses either way. */
bool rtk_compare_in_windows(const rtk_subject *subject, rtk_window_pass *windows, rtk_error *err);

/* Why the field was left out, or NULL. */
const char *rtk_shared_noise(const rtk_window_pass *windows, uint64_t id);
