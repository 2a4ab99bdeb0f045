/* Finds out what each move does on the screen at hand. */
#pragma once

#include "replay/autoplay/knowledge.h"
#include "replay/autoplay/lookahead.h"

typedef struct rtk_occasion {
    bool new_screen; /* Clicks are tried only then, and once in boredom. */
    bool bored;      /* The player will leave for a lesser screen, and clicks on what is drawn. */
    bool steers;     /* That much is known already, */
    bool in_play;    /* and the menus are behind, so no hidden exit is sought. */
    bool only_exits; /* The other keys do what they did. */
} rtk_occasion;

typedef struct rtk_controls {
    rtk_move exit; /* The way to a screen that is worth going to; or a wait, if there is none. */
    size_t delay;  /* The frames to wait after it. */
    bool leaves_for_good;  /* It leads to new lines, and most of this screen's stop. */
    size_t spent_on_menus; /* The frames that it cost to seek a hidden exit. */
    size_t news;           /* How many keys do something new. They now lead the round. */
    bool steers;           /* Some move changes the game, and stays on the screen. */
    bool by_pointer;       /* It was the pointer that showed this. */
    bool is_menu;          /* Some do, but they only move a cursor or the pointer. */
    bool listens;          /* The game tells one input from another, for more than to quit. */
    size_t drawn_at[3];    /* The sites of the last things drawn; or RTK_NO_SITE. */
} rtk_controls;

rtk_controls rtk_try_controls(rtk_knowledge *knowledge, rtk_lookahead *ahead,
                              rtk_occasion occasion);
/* One cheap trial: whether the keys that have done nothing so far now run new lines. In a menu,
 * that goes for the keys that confirm too. */
bool rtk_controls_have_changed(rtk_knowledge *knowledge, rtk_lookahead *ahead, bool in_play);

/* ---- Telling play from a menu ---- */

/* The moves must each change something, and stay on the screen. Each key is held for `turn` frames.
 */
bool rtk_keys_steer(rtk_lookahead *ahead, const rtk_moves *keys, size_t turn);
bool rtk_pointer_steers(rtk_lookahead *ahead, const rtk_moves *clicks);
