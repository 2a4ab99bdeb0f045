/* Finds out what each move does on the screen at hand. */
#pragma once

#include "replay/autoplay/lore.h"

typedef struct rtk_occasion {
    bool new_screen; /* Clicks are tried only then, or in boredom. */
    bool bored;      /* The player will leave for a lesser screen, and clicks on what is drawn. */
    bool in_play;    /* The menus are behind, so no way on is searched for. */
} rtk_occasion;

typedef struct rtk_review_result {
    rtk_move exit; /* The way to a screen that is worth going to; or a wait, if there is none. */
    size_t delay;  /* The frames to wait after it. */
    bool leaves_for_good; /* It leads to new lines, and most of this screen's stop. */
    size_t searched;      /* The frames that a search for a way on has cost. */
    size_t news;          /* How many keys do something new. They now lead the round. */
    bool steers;          /* Some move changes the game, and stays on the screen. */
    bool listens;         /* The game tells one input from another, for more than to quit. */
    size_t drawn_at[3];   /* The sites of the last things drawn; or RTK_NO_SITE. */
} rtk_review_result;

rtk_review_result rtk_review_moves(rtk_lore *lore, rtk_tryouts *tryouts, rtk_occasion occasion);
