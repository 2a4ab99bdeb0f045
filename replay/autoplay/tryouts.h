/* Tries moves in branches, counts what that costs, and tells screens apart by the lines that run.
 */
#pragma once

#include "replay/autoplay/moves.h"
#include "replay/game/branch.h"

typedef struct rtk_tryouts {
    rtk_trunk *trunk;
    rtk_strings *notes;
    rtk_time frame;
    size_t spent;    /* In frames. Each branch counts for some more, as it takes a copy. */
    rtk_map crashes; /* The sites of those that have been noted. */
    char crash[400]; /* The last one, in words; or empty. Its reader clears it. */
} rtk_tryouts;

enum { RTK_MOST_TOGETHER = 4, RTK_FRAMES_FOR_A_COPY = 12 };

/* Makes the moves all at once, for a few frames. The take has every line that ran, and two rows
 * with fields. The second is of the quiet frames, and has the picture. */
const rtk_take *rtk_try_briefly(rtk_tryouts *tryouts, const rtk_move *moves, size_t count);
/* Makes them one after another. Row N has the lines of the Nth move's quiet frames. */
const rtk_take *rtk_try_in_turn(rtk_tryouts *tryouts, const rtk_move *moves, size_t count);

/* Likewise, but row N has every line that first ran during the Nth move. */
const rtk_take *rtk_try_for_lines(rtk_tryouts *tryouts, const rtk_move *moves, size_t count);
const rtk_take *rtk_try_watching(rtk_tryouts *tryouts); /* Two frames, each with its picture. */

bool rtk_lines_add(rtk_map *lines, const rtk_take *take); /* All. False without memory. */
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

/* How the lines of one row stand to a screen. */
typedef struct rtk_likeness {
    size_t lines, shared;
    bool differs; /* It is another screen, */
    bool stalls;  /* and runs far fewer lines, as a pause or a game-over screen does. */
} rtk_likeness;

bool rtk_screen_add(rtk_screen *screen, const rtk_take *take,
                    size_t row); /* False without memory. */
rtk_likeness rtk_screen_compare(const rtk_screen *screen, const rtk_take *take, size_t row);
