/* Tries moves in a branch, to see what would come of them, and counts what that costs. */
#pragma once

#include "replay/autoplay/moves.h"
#include "replay/game/branch.h"
#include "replay/game/take.h"

typedef struct rtk_lookahead {
    rtk_trunk *trunk;
    rtk_strings *notes;
    rtk_time frame;
    size_t spent;    /* In frames. Each branch counts for some more, as it takes a copy. */
    rtk_map crashes; /* The sites of those that have been noted. */
    char crash[400]; /* The last one, in words; or empty. Its reader clears it. */
    int64_t
        reported_at; /* The trunk's frame when it last gave its fields. Zero it for a new one. */
} rtk_lookahead;

enum { RTK_MOST_TOGETHER = 4, RTK_FRAMES_FOR_A_COPY = 12 };

void rtk_lookahead_check(const rtk_lookahead *ahead, bool ok); /* Of what may run out of memory. */

/* These two make the moves all at once, for a few frames, and their takes have every line that ran.
 * The first has two rows with fields: the second is of the quiet frames, and has the picture. */
const rtk_take *rtk_try_briefly(rtk_lookahead *ahead, const rtk_move *moves, size_t count);
const rtk_take *rtk_try_at_once(rtk_lookahead *ahead, const rtk_move *moves, size_t count);

/* The rest make them one after another. */

/* Row N has the screen after the Nth move: the lines of its quiet frames. */
const rtk_take *rtk_try_for_screens(rtk_lookahead *ahead, const rtk_move *moves, size_t count);
/* Row N has every line that first ran during the Nth move. */
const rtk_take *rtk_try_for_lines(rtk_lookahead *ahead, const rtk_move *moves, size_t count);
/* Likewise, but the plan's first `known` moves get no rows, and one more row has the screen. */
const rtk_take *rtk_try_going_on(rtk_lookahead *ahead, const rtk_plan *plan, size_t known);
/* There is a row with the fields and the picture after each `every` moves. */
const rtk_take *rtk_try_for_pictures(rtk_lookahead *ahead, const rtk_move *moves, size_t count,
                                     size_t every);

/* ---- What a brief trial has done, as digests to hold against another's ---- */

typedef struct rtk_effects {
    uint64_t lines;
    uint64_t looks;  /* The last picture; or where nothing is drawn, the numbers. */
    uint64_t values; /* Of the variables, less the booleans, in which a game may note keys. */
} rtk_effects;

rtk_effects rtk_effects_of(const rtk_catalog *catalog, const rtk_take *take);
/* The variables that change in the quiet frames. */
size_t rtk_count_moving(const rtk_catalog *catalog, const rtk_take *take);
/* Whether several of the images and texts in the first take's last picture, or most of them, are
 * missing from the second's. */
bool rtk_picture_is_replaced(const rtk_catalog *catalog, const rtk_take *old, const rtk_take *take);
