/* Chooses the next few moves, within a bound on the frames of its trials. */
#pragma once

#include "replay/autoplay/controls.h"
#include "replay/autoplay/search.h"
#include "replay/game/stepper.h"

/* Controls are tried, shots aimed and endings dodged only while the trials so far have cost less
 * than this many frames, and so many more for each frame of play. Menus have an allowance of their
 * own, as has the search. */
enum { RTK_FIRST_ALLOWANCE = 1000, RTK_ALLOWANCE_FOR_A_FRAME = 3, RTK_MENU_ALLOWANCE = 5000 };

/* How far into the game the moves have led. */
typedef struct rtk_standing {
    bool steers;      /* Some move steers something, */
    bool by_pointer;  /* as the pointer first showed, */
    bool in_play;     /* and no exit has soon led on from there. */
    rtk_time arrived; /* On the screen of play; or until then, on the latest. */
    bool listens;     /* As in rtk_controls, on any screen. */
    bool on_menu;     /* Likewise, on the latest. */
    size_t drawn_at[RTK_COUNT((rtk_controls){0}.drawn_at)];
} rtk_standing;

/* Start with a zeroed one, and set up its knowledge and its lookahead. Times are in frames. */
typedef struct rtk_player {
    rtk_knowledge knowledge;
    rtk_lookahead ahead;
    rtk_search search;
    rtk_standing standing;
    size_t played, left; /* The caller keeps `left` up to date. */
    size_t news_at;      /* When a screen last had new lines. */
    size_t controls_due, search_due;
    size_t between_controls; /* In turns. */
    size_t searches;
    size_t spares; /* How many spare keys have had a turn. */
    size_t spent_on_menus;
    bool knows_screen;
    bool is_safe; /* The last trial came to no harm, so the next may go further. */
    bool leaves;  /* The last plan was an exit. */
    bool is_last; /* It has been tried up to the end of the run, and need not be played. */
    size_t cut;   /* How often the bound kept it from a new screen's controls, or from a dodge. */
} rtk_player;

/* A turn or more must be left. Where a branch would cost a replay, the keys take turns untried. */
rtk_plan rtk_choose_moves(rtk_player *player);
/* Tries a wait of up to `longest`. Returns how long it takes for new lines to run; or 0. */
rtk_time rtk_wait_for_news(rtk_player *player, rtk_time longest);
void rtk_player_free(rtk_player *player);

/* ---- Where it was stuck ---- */

/* All zero if the game was played, or takes no input. */
rtk_stuck rtk_where_stuck(const rtk_player *player);
