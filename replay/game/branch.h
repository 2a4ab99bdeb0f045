/* A branch is a copy of a trunk that plays a few frames of its own, and is thrown away. Where the
 * adapter can fork, it is a fork; elsewhere, a replay from the start. Whoever asks cannot tell.
 *
 * Say what it is to do, in order, and then play it. An order that the adapter has not offered is
 * left out. */
#pragma once

#include "replay/game/trunk.h"

typedef struct rtk_branch {
    rtk_trunk *trunk;
    /* A brief branch that needs only a state much like the trunk's. In place of a replay it may be
     * played in a scout: one run that plays all such branches, one after another. */
    bool glance;

    rtk_time length, origin; /* The rest is private. */
    rtk_text orders;
    RTK_VECTOR(struct rtk_branch_frame) frames;
    rtk_indexes followed;
    size_t nudged; /* The last such field, plus one. */
    bool traces, failed;
} rtk_branch;

/* Follow fields before the first frame. They must be variables, and not part of the picture. */
void rtk_branch_follow(rtk_branch *branch, size_t field);
void rtk_branch_trace(rtk_branch *branch); /* From here on, the take has their writes. */
void rtk_branch_nudge(rtk_branch *branch, size_t field, rtk_value value);
void rtk_branch_inspect(rtk_branch *branch); /* While it traces, the take has the locals too. */
/* Gives that roll dice of its own; or, for NULL, every roll. */
void rtk_branch_reseed(rtk_branch *branch, int seed, const rtk_roll *only);
void rtk_branch_start_clock(rtk_branch *branch); /* The take's times count from here. */
void rtk_branch_hurry(rtk_branch *branch);       /* A sleep that paces the game lasts one frame. */
void rtk_branch_cover(rtk_branch *branch, bool on);
void rtk_branch_input(rtk_branch *branch, const rtk_input *input);
void rtk_branch_due_input(rtk_branch *branch); /* What the trunk's next frame will bring. */
void rtk_branch_frames(rtk_branch *branch, size_t count, rtk_time length, rtk_detail detail);

/* Frees the branch. The take is the trunk's, and lasts until that goes on; until then, the same
 * branch is not played twice. A crash, a hang or an
 * exit is only the take's ending. */
const rtk_take *rtk_branch_play(rtk_branch *branch);
