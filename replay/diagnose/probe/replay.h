/* The second back end: an experiment on a scenario is a replay under a spy. */
#pragma once

#include "replay/diagnose/probe/experiment.h"
#include "replay/diagnose/probe/spy.h"

/* Where experiments start from, and what they have given. A field is an index into the probe's
 * suspects, all of which are traced; a site is one more than an index into `places`. */
typedef struct rtk_replays {
    rtk_probe from; /* Its spec is the reference's, and it names the frame to start after. */
    int jobs;
    rtk_error *shortage;
    RTK_VECTOR(rtk_place) places;
    RTK_VECTOR(rtk_take *) takes;
} rtk_replays;

enum { RTK_MOST_REPLAYS = 4 };

/* Plays each leg from that start, side by side. A leg has frames of one length, and at most one
 * nudge. The takes last until `replays` is freed. */
void rtk_replays_play(rtk_replays *replays, const rtk_leg *legs, size_t count,
                      const rtk_take **takes);
void rtk_replays_free(rtk_replays *replays);
