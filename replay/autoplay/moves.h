/* What autoplay can do: wait, hold something down, click, drag, or point. */
#pragma once

#include "replay/game/take.h"

typedef enum rtk_move_kind { RTK_WAIT, RTK_HOLD, RTK_CLICK, RTK_DRAG, RTK_POINT } rtk_move_kind;

/* It lasts a whole number of frames, so that its events cut none. */
typedef struct rtk_move {
    rtk_move_kind kind;
    size_t frames;
    rtk_input input; /* The key, the button, the stick or the place. */
    rtk_input with;  /* Where a drag ends. For a hold: where to aim, a second key, or all zero. */
} rtk_move;

typedef RTK_VECTOR(rtk_move) rtk_moves;

enum { RTK_MOST_PLANNED = 64 };

/* Moves to be made one after another. */
typedef struct rtk_plan {
    rtk_move moves[RTK_MOST_PLANNED];
    size_t count;
    rtk_ending ending; /* Of the trial of these moves and the next. */
} rtk_plan;

typedef struct rtk_point {
    double x, y;
} rtk_point;

/* A move is over before its last frames, which so show the game as it left it. They are two, since
 * a fixed step may skip one. */
enum { RTK_QUIET_FRAMES = 2, RTK_MOST_EVENTS = 5 };
enum { RTK_TAP_FRAMES = 8 }; /* Enough for a menu, and to see what a move does. */

/* These have no length. */
rtk_move rtk_move_hold(const char *code);
rtk_move rtk_move_at(rtk_move_kind kind, rtk_point place);
rtk_move rtk_move_drag(rtk_point from, rtk_point to);

static inline rtk_move rtk_move_lasting(rtk_move move, size_t frames) {
    move.frames = frames;
    return move;
}

static inline rtk_move rtk_move_wait(size_t frames) {
    return (rtk_move){RTK_WAIT, .frames = frames};
}

size_t rtk_plan_frames(const rtk_plan *plan, size_t count); /* Of the first `count` moves. */

uint64_t rtk_move_id(const rtk_move *move); /* The same for any length. */
/* They are stamped in frames from the move's start, in order. Returns how many there are. */
size_t rtk_move_events(const rtk_move *move, rtk_input_event events[RTK_MOST_EVENTS]);
bool rtk_move_confirms(const rtk_move *move); /* It holds Enter or Space, or a pad's A or Start. */
bool rtk_move_stops(const rtk_move *move);    /* Escape or P, which by custom stop a game. */
typedef enum rtk_direction { RTK_NO_WAY = 0, RTK_ACROSS = 1, RTK_UP_OR_DOWN = 2 } rtk_direction;
rtk_direction rtk_move_direction(const rtk_move *move); /* Of an arrow, or of W, A, S or D. */
rtk_move rtk_move_turned(const rtk_move *move, size_t quarters); /* Such a key, clockwise. */
/* Whether a player would hold both at once: not left with right, say. */
bool rtk_moves_go_together(const rtk_move *a, const rtk_move *b);

bool rtk_moves_hold(const rtk_moves *moves, const char *code); /* Whether any holds that key. */
/* These add holds with no length, and are false if memory runs out. The usual keys are Enter, Space
 * and the arrows. */
bool rtk_moves_add_usual_keys(rtk_moves *moves, const char *spared_key);
bool rtk_moves_add_named_keys(rtk_moves *moves, const rtk_strings *named, const char *spared_key);
bool rtk_moves_add_gamepad(rtk_moves *moves);
