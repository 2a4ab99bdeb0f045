/* Chooses the next few moves, within a bound on the frames of its trials. */
#pragma once

#include "replay/autoplay/review.h"

enum { RTK_MOST_PLANNED = 8 };

/* A review or a dodge starts only while the trials so far have cost less than this many frames, and
 * so many more for each frame of play. */
enum { RTK_FIRST_ALLOWANCE = 1000, RTK_ALLOWANCE_FOR_A_FRAME = 3 };

/* Start with a zeroed one, and set up its lore and its tryouts. */
typedef struct rtk_mind {
    rtk_lore lore;
    rtk_tryouts tryouts;
    size_t played, left;        /* Frames. The caller keeps `left` up to date. */
    size_t news_at, review_due; /* The first is the frame by which new lines last ran. */
    size_t between_reviews;     /* Turns. */
    size_t spares;              /* How many spare keys have had a turn. */
    bool knows_screen;
    size_t cut; /* How often the bound kept it from a new screen's review, or from a dodge. */
} rtk_mind;

typedef struct rtk_plan {
    rtk_move moves[RTK_MOST_PLANNED];
    size_t count;
    rtk_ending ending; /* Of the trial of these moves and the next. */
} rtk_plan;

/* A turn or more must be left, and the plan must then be played. Where a branch would cost a
 * replay, the keys take turns untried. */
rtk_plan rtk_choose_moves(rtk_mind *mind);
void rtk_mind_free(rtk_mind *mind);
