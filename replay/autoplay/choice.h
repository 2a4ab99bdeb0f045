/* Chooses the next few moves, within a bound on the frames of its trials. */
#pragma once

#include "replay/autoplay/plan.h"
#include "replay/autoplay/review.h"

/* A review, a foray or a dodge starts only while the trials so far have cost less than this many
 * frames, and so many more for each frame of play. The search for a way in has its own. */
enum { RTK_FIRST_ALLOWANCE = 1000, RTK_ALLOWANCE_FOR_A_FRAME = 3, RTK_MENU_ALLOWANCE = 5000 };

/* How far into the game the moves have led. */
typedef struct rtk_standing {
    bool steers;      /* Some move steers something, */
    bool in_play;     /* and that has lasted, so it was no menu's cursor. */
    rtk_time arrived; /* On the screen of play; or until then, on the latest. */
    bool listens;     /* As in rtk_review_result, on any screen. */
    size_t drawn_at[RTK_COUNT((rtk_review_result){0}.drawn_at)];
} rtk_standing;

/* Start with a zeroed one, and set up its lore and its tryouts. */
typedef struct rtk_mind {
    rtk_lore lore;
    rtk_tryouts tryouts;
    rtk_standing standing;
    size_t played, left;        /* Frames. The caller keeps `left` up to date. */
    size_t news_at, review_due; /* The first is the frame by which new lines last ran. */
    size_t between_reviews;     /* Turns. */
    size_t spares;              /* How many spare keys have had a turn. */
    size_t forays, foray_due;   /* The second is a frame. */
    size_t spent_in_menus;
    bool knows_screen;
    bool leaves; /* The last plan was an exit. */
    size_t cut;  /* How often the bound kept it from a new screen's review, or from a dodge. */
} rtk_mind;

/* A turn or more must be left, and the plan must then be played. Where a branch would cost a
 * replay, the keys take turns untried. */
rtk_plan rtk_choose_moves(rtk_mind *mind);
/* Tries a wait of up to `longest`. Returns how long it takes for new lines to run; or 0. */
rtk_time rtk_wait_for_news(rtk_mind *mind, rtk_time longest);
void rtk_mind_free(rtk_mind *mind);
