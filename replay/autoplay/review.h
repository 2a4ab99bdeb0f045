/* Finds out what each move does on the screen at hand. */
#pragma once

#include "replay/autoplay/tryouts.h"

/* What the reviews so far have shown. Start with a zeroed one; give it keys, a turn, and the wait
 * of its round. */
typedef struct rtk_lore {
    rtk_moves keys;
    size_t turn;       /* The frames of a short move. */
    rtk_screen screen; /* At the last review. */
    rtk_map seen;      /* The lines of every screen that has been played, */
    rtk_map tried;     /* and those of every brief trial. */
    /* The moves that do something and stay on the screen, short and long, and one wait. The next to
     * be made is first. */
    rtk_moves round;
    rtk_map roles; /* By move. */
} rtk_lore;

typedef struct rtk_review_result {
    rtk_move exit; /* The way to a screen that is worth going to; or a wait, if there is none. */
    size_t news;   /* How many keys do something new. They now lead the round. */
} rtk_review_result;

/* Clicks are tried only on a `new_screen`, or in boredom. A player who is `bored` will leave for a
 * screen on which less goes on, and clicks on all that is drawn. */
rtk_review_result rtk_review_moves(rtk_lore *lore, rtk_tryouts *tryouts, bool new_screen,
                                   bool bored);

/* The Nth key that is not known to do anything, counting round; or a wait. */
rtk_move rtk_lore_spare_key(const rtk_lore *lore, size_t number);
bool rtk_lore_shun(rtk_lore *lore, const rtk_move *move); /* For good. False without memory. */
void rtk_lore_free(rtk_lore *lore);
