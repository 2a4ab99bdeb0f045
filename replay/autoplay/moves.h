/* What autoplay can do in one turn, and what came of trying it. */
#pragma once

#include "replay/game/branch.h"

typedef enum rtk_move_kind { RTK_WAIT, RTK_HOLD, RTK_TAP, RTK_CLICK } rtk_move_kind;

typedef struct rtk_move {
    rtk_move_kind kind;
    rtk_input input; /* The key or the place. */
} rtk_move;

typedef RTK_VECTOR(rtk_move) rtk_moves;

uint64_t rtk_move_id(const rtk_move *move);

/* These add to `moves`, and are false if memory runs out. The first holds each usual key, and each
 * that the game names. The second clicks on what a take draws, and on a few other points. */
bool rtk_moves_add_keys(rtk_moves *moves, const rtk_strings *named, const char *spared_key);
bool rtk_moves_add_clicks(rtk_moves *moves, const rtk_catalog *catalog, const rtk_take *take);

/* A turn lasts a whole number of frames, so that its events cut none. */
typedef struct rtk_turn {
    rtk_time frame;
    size_t frames;
} rtk_turn;

rtk_turn rtk_turn_for(rtk_time frame);
/* A key that is held again stays down, and so is not pressed. */
bool rtk_move_holds_on(const rtk_move *move, const rtk_trunk *trunk);
/* Adds the move's events to a trunk's input. */
bool rtk_move_make(const rtk_move *move, rtk_turn turn, const rtk_trunk *trunk,
                   rtk_input_events *input);

/* A trial plays the turn and then waits. Its rows are these. */
enum { RTK_TURN_END = 1, RTK_SOON_AFTER, RTK_LONG_AFTER };
const rtk_take *rtk_move_try(const rtk_move *move, rtk_turn turn, rtk_trunk *trunk);
