/* Sets of a game's lines, by site. They tell what is new in a trial, and one screen from another.
 */
#pragma once

#include "replay/game/take.h"

bool rtk_add_lines(rtk_map *lines, const rtk_take *take); /* All. False without memory. */
size_t rtk_count_lines_beyond(const rtk_map *lines, const rtk_take *take);
/* The rows of the first and the last line that `lines` lacks; or 0. */
typedef struct rtk_rows {
    size_t first, last;
} rtk_rows;
rtk_rows rtk_rows_beyond(const rtk_map *lines, const rtk_take *take);

/* A screen is the set of lines that a game runs in each frame when it is left alone. */
typedef rtk_map rtk_screen;

/* For counts of lines, some of which come and go on any screen. */
static inline bool rtk_is_far_less(size_t part, size_t whole) {
    return part + 2 + whole / 4 < whole;
}

/* A screen that gains more has changed. */
static inline size_t rtk_many_lines_of(const rtk_screen *screen) {
    return 2 + screen->count / 6;
}

/* How the lines of one row stand to a screen. */
typedef struct rtk_likeness {
    size_t lines, shared;
    bool differs; /* It is another screen, */
    bool stalls;  /* and runs far fewer lines, as a pause or a game-over screen does. */
} rtk_likeness;

/* Adds the lines of that row. False without memory. */
bool rtk_screen_add(rtk_screen *screen, const rtk_take *take, size_t row);
void rtk_screen_remove(rtk_screen *screen, const rtk_take *take, size_t row);
rtk_likeness rtk_screen_compare(const rtk_screen *screen, const rtk_take *take, size_t row);
