/* A review in progress: what review.c shares with ways_on.c. */
#pragma once

#include "replay/autoplay/effects.h"
#include "replay/autoplay/review.h"
#include "replay/autoplay/targets.h"

/* A move that leads to another screen. */
typedef struct rtk_way_out {
    rtk_move move;
    rtk_likeness news; /* Of that screen, beside all that have been played. */
    bool pauses;
    bool replaces; /* Far fewer of this screen's lines run there. */
} rtk_way_out;

typedef struct rtk_reviewer {
    rtk_lore *lore;
    rtk_tryouts *tryouts;
    rtk_occasion occasion;
    rtk_review_result result;
    rtk_picture picture; /* Of the trial in which the player waits. */
    size_t moving;       /* The variables that go on changing there. */
    rtk_effects of_waiting, of_any_key;
    const rtk_take *any_key;
    rtk_map effects;   /* Of the moves so far. */
    rtk_map lines;     /* Of the moves that stay on the screen. */
    size_t clicks;     /* How many useful ones there are. */
    size_t quits;      /* How many moves end the game. */
    rtk_moves openers; /* Clicks and keys that confirm, which ran new lines and stayed. */
    RTK_VECTOR(rtk_way_out) ways;
} rtk_reviewer;

void rtk_review_check(const rtk_reviewer *s, bool ok); /* Of what may run out of memory. */
void rtk_review_alone(rtk_reviewer *s, const rtk_move *move);
bool rtk_review_has_new_way(const rtk_reviewer *s); /* To lines that have not been played. */

/* For a screen on which the usual moves lead nowhere. `tried` has the clicks so far. */
void rtk_search_for_way_on(rtk_reviewer *s, rtk_moves *tried);
