/* Explaining a view field that strays. */
#pragma once

#include "replay/diagnose/scenario/inquiry.h"

enum { RTK_DETOUR_FRAMES = 4 };

typedef struct rtk_view_experiment {
    rtk_inquiry *inquiry;
    size_t suspect;
    const rtk_gap *gap;
    int64_t start; /* The reference's frame that its own frames follow. */
    bool swings;   /* It and another field push each other opposite ways, as in a spring. */
} rtk_view_experiment;

double rtk_nudge_for(double value);

/* Both runs as they really were, logging the last `frames` up to the gap. */
void rtk_probe_up_to_gap(const rtk_view_experiment *experiment, int64_t frames,
                         rtk_probe probes[2]);
/* Always concludes. True if the fault is of a known kind. */
bool rtk_examine_view(const rtk_view_experiment *experiment);

/* Concludes, and returns true, only if the judges of a game's variables find a fault. */
bool rtk_blame_motion(const rtk_view_experiment *experiment);
