/* Searches for lines that have not been played, as a coverage-guided fuzzer does. Each state in
 * which new lines ran is saved, as the moves that lead to it, and the search goes on from there.
 *
 * Taking turns leaves a player where they began. So what is tried here is to keep on at one thing:
 * to walk one way, to fire, or to leave the level and choose the next. */
#pragma once

#include "replay/autoplay/knowledge.h"

/* What one search hands on to the next. Start with a zeroed one. */
typedef struct rtk_search {
    size_t tries;
    size_t spent; /* In frames. */
    size_t found; /* The lines that ran for the first time. */
} rtk_search;

typedef struct rtk_search_room {
    size_t played, left; /* Frames. */
    bool may_end;        /* The moves may end on a lesser screen, as at a game's end. */
} rtk_search_room;

bool rtk_search_is_worthwhile(const rtk_search *search, const rtk_mirror *mirror,
                              rtk_search_room room);
/* Returns the moves to the state with the most lines that are new; or an empty plan. */
rtk_plan rtk_search_for_lines(rtk_search *search, rtk_knowledge *knowledge, rtk_lookahead *ahead,
                              rtk_search_room room);

/* ---- Firing at what moves ---- */

/* Tries two volleys, which `number` chooses. Returns the first that runs new lines, up to the last
 * of those; or an empty plan. */
rtk_plan rtk_fire_at_movers(rtk_knowledge *knowledge, rtk_lookahead *ahead, uint64_t number);
