/* What autoplay has learnt of a game: what each move does, and which lines it has met. */
#pragma once

#include "replay/autoplay/hints.h"
#include "replay/autoplay/tryouts.h"

typedef enum rtk_role { RTK_UNTRIED, RTK_IDLE, RTK_USEFUL, RTK_LEAVES, RTK_SHUNNED } rtk_role;

/* Start with a zeroed one; give it keys, hints, a turn, and the wait of its round. */
typedef struct rtk_lore {
    rtk_moves keys;  /* All that can be held. */
    rtk_moves named; /* Those of them that the game asks for. */
    rtk_hints hints;
    bool aims;         /* The pointer has made a difference on this screen. */
    size_t turn;       /* The frames of a short move. */
    rtk_screen screen; /* At the last review. */
    rtk_map seen;      /* The lines of every screen that has been played, */
    rtk_map tried;     /* and those of every trial and of the loading. */
    rtk_map searched;  /* The screens that have been searched for a way on. */
    /* The moves that do something and stay on the screen, short and long, and one wait. The next to
     * be made is first. */
    rtk_moves round;
    rtk_map roles; /* By move. */
} rtk_lore;

/* Shares of the game's lines that have never run. */
static const double RTK_SOME_CODE = 1 / 8.0, RTK_MUCH_CODE = 1 / 4.0, RTK_MOST_CODE = 1 / 2.0;
double rtk_lore_unrun_share(const rtk_lore *lore, const rtk_mirror *listing);

rtk_role rtk_role_of(const rtk_lore *lore, const rtk_move *move);
size_t rtk_count_useful_keys(const rtk_lore *lore);
/* These two are false without memory. Only a useful move stays in the round. */
bool rtk_set_role(rtk_lore *lore, const rtk_move *move, rtk_role role);
bool rtk_put_in_round(rtk_lore *lore, const rtk_move *move, size_t place); /* For a turn. */

/* The Nth key that is not known to do anything, counting round; or a wait. */
rtk_move rtk_lore_spare_key(const rtk_lore *lore, size_t number);
/* The hold, with the Nth key that goes with it and stays on the screen, if there is any. */
rtk_move rtk_lore_with_second_key(const rtk_lore *lore, rtk_move hold, uint64_t number);
void rtk_lore_free(rtk_lore *lore);
