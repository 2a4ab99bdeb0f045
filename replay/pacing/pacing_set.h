/* The pacings that a command runs, and where each came from. */
#pragma once

#include "replay/pacing/logs/frame_log.h"

typedef struct rtk_pacing_set {
    RTK_VECTOR(rtk_pacing *) pacings; /* The first is the reference. A log is named by its path. */
    rtk_log_options log_options;      /* How the logs among them are read. */
    bool from_scenario; /* They are the scenario's `runs`, which `log_options` skips. */
    bool is_default;    /* They are the spread that a diff takes when it is given none. */
    double cap;         /* A game's own rate cap: infinite if it has none, and 0 if unknown. */
} rtk_pacing_set;

/* False for a NULL `pacing`, whose maker has set `err`. */
bool rtk_pacing_set_take(rtk_pacing_set *set, rtk_pacing *pacing, rtk_error *err);
bool rtk_pacing_set_add_rate(rtk_pacing_set *set, const char *name, rtk_error *err);
bool rtk_pacing_set_add_log(rtk_pacing_set *set, const char *path, const rtk_listener *listener,
                            rtk_error *err);
void rtk_pacing_set_free(rtk_pacing_set *set);
