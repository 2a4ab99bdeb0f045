/* What autoplay has learnt of a game: what each move does, and which lines it has met. */
#pragma once

#include "replay/autoplay/lookahead.h"
#include "replay/autoplay/screens.h"
#include "replay/game/trunk.h"

typedef struct rtk_hints {
    bool mouse, gamepad;
} rtk_hints;

/* Reads the main file, and those of the functions that the trunk has listed. A game whose source is
 * not all there may use the mouse. */
rtk_hints rtk_read_hints(const rtk_trunk *trunk);

typedef enum rtk_role { RTK_UNTRIED, RTK_IDLE, RTK_USEFUL, RTK_LEAVES, RTK_SHUNNED } rtk_role;

/* Start with a zeroed one; give it keys, hints, a turn, and the wait of its round. */
typedef struct rtk_knowledge {
    rtk_moves keys;  /* All that can be held. */
    rtk_moves named; /* Those of them that the game asks for. */
    rtk_hints hints;
    bool aims;               /* The pointer has made a difference on this screen. */
    bool clicked_all;        /* What is drawn on it has been clicked. */
    size_t turn;             /* The frames of a short move. */
    rtk_screen screen;       /* When its controls were last tried. */
    rtk_map seen;            /* The lines of every screen that has been played, */
    rtk_map tried;           /* and those of the trials. */
    rtk_map searched;        /* The screens that have been searched for a hidden exit. */
    size_t menus;            /* How often moves have had to be told from those of a menu, */
    unsigned looks_at_menu;  /* and which kinds, on this screen. */
    size_t seen_by_dead_end; /* How many lines `seen` had when the last was given up. */
    /* The moves that do something and stay on the screen, short and long, and one wait. The next to
     * be made is first. */
    rtk_moves round;
    rtk_map roles; /* By move. */
} rtk_knowledge;

/* Shares of the game's lines that have never run. */
static const double RTK_SOME_CODE = 1 / 8.0, RTK_MUCH_CODE = 1 / 4.0, RTK_MOST_CODE = 1 / 2.0;
size_t rtk_count_listed_lines(const rtk_mirror *mirror);
/* The share of those that are neither played nor in `lines`. */
double rtk_share_not_in(const rtk_mirror *mirror, const rtk_map *lines);

rtk_role rtk_role_of(const rtk_knowledge *knowledge, const rtk_move *move);
size_t rtk_count_useful_keys(const rtk_knowledge *knowledge);
/* These two are false without memory. Only a useful move stays in the round. */
bool rtk_set_role(rtk_knowledge *knowledge, const rtk_move *move, rtk_role role);
bool rtk_put_in_round(rtk_knowledge *knowledge, const rtk_move *move,
                      size_t place); /* For a turn. */

/* The Nth key that is not known to do anything, counting round; or a wait. */
rtk_move rtk_spare_key(const rtk_knowledge *knowledge, size_t number);
/* The Nth; or a wait. Those that confirm come last. */
rtk_move rtk_useful_key(const rtk_knowledge *knowledge, size_t number);
/* Left or right, with a useful key that may jump or fire. Any other hold stays alone. */
rtk_move rtk_with_action_key(const rtk_knowledge *knowledge, rtk_move hold);
/* The hold, with the Nth key that goes with it and stays on the screen, if there is any. */
rtk_move rtk_with_second_key(const rtk_knowledge *knowledge, rtk_move hold, uint64_t number);
void rtk_knowledge_free(rtk_knowledge *knowledge);
