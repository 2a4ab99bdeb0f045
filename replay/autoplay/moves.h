/* What autoplay can do: wait, hold a key, or click. */
#pragma once

#include "replay/game/take.h"

typedef enum rtk_move_kind { RTK_WAIT, RTK_HOLD, RTK_CLICK } rtk_move_kind;

/* It lasts a whole number of frames, so that its events cut none. */
typedef struct rtk_move {
    rtk_move_kind kind;
    size_t frames;
    rtk_input input; /* The key or the place. */
} rtk_move;

typedef RTK_VECTOR(rtk_move) rtk_moves;

/* A move is over before its last frames, which so show the game as it left it. They are two, since
 * a fixed step may skip one. */
enum { RTK_QUIET_FRAMES = 2, RTK_MOST_EVENTS = 3 };

rtk_move rtk_move_hold(const char *code);
uint64_t rtk_move_id(const rtk_move *move); /* The same for any length. */
/* They are stamped in frames from the move's start. Returns how many there are. */
size_t rtk_move_events(const rtk_move *move, rtk_input_event events[RTK_MOST_EVENTS]);
bool rtk_move_confirms(const rtk_move *move); /* It holds Enter or Space. */
bool rtk_move_stops(const rtk_move *move);    /* Escape or P, which by custom stop a game. */

/* These add to `moves`, with no length, and are false if memory runs out. The first holds each
 * usual key, and each that the game names. The second clicks on a few points of a take's last
 * picture, and with `on_things`, on what that shows. */
bool rtk_moves_add_keys(rtk_moves *moves, const rtk_strings *named, const char *spared_key);
bool rtk_moves_add_clicks(rtk_moves *moves, const rtk_catalog *catalog, const rtk_take *take,
                          bool on_things);
