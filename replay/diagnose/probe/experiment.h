/* An experiment is data: from one state, play these legs in turn. A back end gives its take, and
 * judges nothing. */
#pragma once

#include "replay/diagnose/probe/cadence.h"
#include "replay/game/trunk.h"

enum { RTK_MOST_FOLLOWED = 64, RTK_MOST_LEGS = 10 };

/* Variables whose values, and perhaps writes, are wanted on every frame. */
typedef struct rtk_followed {
    size_t items[RTK_MOST_FOLLOWED];
    size_t count;
} rtk_followed;

bool rtk_followed_add(rtk_followed *followed, size_t field); /* False if it is full. */

typedef struct rtk_nudge {
    size_t field;
    rtk_value value;
} rtk_nudge;

typedef struct rtk_nudges {
    const rtk_nudge *items;
    size_t count;
    bool held; /* They are made again before each frame. */
} rtk_nudges;

/* A whole number may be an index, so it stays one. A flag is flipped. */
rtk_value rtk_nudged(rtk_value value, double by);

#define RTK_LAST_FRAME_ONLY INT64_MAX

/* A zeroed one does nothing. */
typedef struct rtk_leg {
    /* What happens as it starts. All but the nudges last to the experiment's end. */
    bool starts_clock;
    int seed;             /* If set, each line that rolls gets dice of its own; */
    const rtk_roll *roll; /* or only this one. */
    bool traced, inspected, covered;
    bool due_input; /* What the reference's next frame will bring. */
    const rtk_input *input;
    rtk_nudges nudges;

    /* Its frames: those of a cadence, or all of one length; so many, or for so long. */
    const rtk_cadence *cadence;
    rtk_time length;
    size_t frames;
    rtk_time span;

    /* What the last reports. So does each that passes a multiple of `look_every`, and a hitch. */
    rtk_detail detail;
    rtk_time look_every;
} rtk_leg;

typedef struct rtk_experiment {
    const rtk_followed *followed; /* Or NULL. */
    bool hurried;                 /* A sleep that paces the game lasts only one frame. */
    bool glance;                  /* Any state much like this one will do. */
    rtk_leg legs[RTK_MOST_LEGS];
} rtk_experiment;

/* In a game, as a branch. The take lasts until the trunk goes on. */
const rtk_take *rtk_experiment_play(const rtk_experiment *experiment, rtk_trunk *trunk);
