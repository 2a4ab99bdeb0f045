/* Chooses the move for one turn, by trying moves in branches. */
#pragma once

#include "replay/autoplay/moves.h"

/* What the turns so far have shown. Start with a zeroed one. */
typedef struct rtk_player_mind {
    rtk_moves keys;
    rtk_moves useful; /* Those that did something, each in its own way, when last tried. */
    rtk_map seen;     /* The lines that have run, and the families that have changed. */
    rtk_map avoided;  /* A move in a turn: it led to a dead end. */
    rtk_map crashes;  /* The sites of those that have been noted. */
    size_t turns, stale_turns, stale_searches;
    size_t life, best_life; /* The lines that a frame runs: now, and at most. */
    bool changed;           /* The last turn ran new lines. */
} rtk_player_mind;

typedef struct rtk_choice {
    rtk_move move;
    bool doomed; /* Whatever is done, the game ends, or much of it stops. */
} rtk_choice;

rtk_choice rtk_choose_move(rtk_player_mind *mind, rtk_trunk *trunk, rtk_turn turn,
                           rtk_strings *notes);
bool rtk_avoid_move(rtk_player_mind *mind, const rtk_move *move, size_t turn);
bool rtk_is_avoided(const rtk_player_mind *mind, const rtk_move *move, size_t turn);
void rtk_player_mind_free(rtk_player_mind *mind);
