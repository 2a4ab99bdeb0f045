/* The stepper that speaks to a running game. Every row has every watched field, in either part,
 * and no hash: which fields count is not for it to say. */
#pragma once

#include "replay/game/adapter_cache.h"
#include "replay/game/engine.h"
#include "replay/game/protocol.h"
#include "replay/run/spec.h"

/* Where autoplay was stuck short of play. */
typedef struct rtk_stuck {
    char words[640];    /* Empty if it was not. */
    double least_unrun; /* It bars a pass if this share of the game's lines never ran, or more. */
} rtk_stuck;

typedef struct rtk_game {
    rtk_program program;
    rtk_sources sources;        /* The side-car and the game's main file. */
    size_t autoplayed;          /* How many of the subject's events autoplay found, */
    rtk_strings autoplay_notes; /* and what it met on the way. */
    rtk_stuck stuck;
    rtk_time overtime;    /* What autoplay adds to the duration, for long menus. */
    rtk_stopped *stopped; /* By the wall, in all its runs that have been closed. */
    rtk_adapter_cache *cache;
    bool knows_cap; /* Autoplay has played the whole run, and so has heard */
    double cap;     /* the rate cap, or 0 for none. */
} rtk_game;

rtk_stepper *rtk_open_game(const rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_error *err);
bool rtk_uses_gamepad(const rtk_input_events *events); /* One is then plugged in. */
const rtk_transcript *rtk_game_transcript(const rtk_stepper *stepper);

/* For experiments: call it before `start`, which the lines of `more_setup` must outlast. */
void rtk_game_set_handler(rtk_stepper *stepper, rtk_line_handler *handler, const char *more_setup);
rtk_text *rtk_game_orders(rtk_stepper *stepper); /* Lines added here go out with the next step. */
void rtk_game_order_frame(rtk_stepper *stepper, rtk_time end); /* In place of `begin_frame`, with */
void rtk_game_count_frame(rtk_stepper *stepper, int64_t frame); /* the number that messages give. */
bool rtk_game_hung(const rtk_stepper *stepper); /* Whether that is why a step failed. */

/* What the game does to its files between these is undone. It must have obeyed all its orders: call
 * the first before `branch` is queued, and the second once `back` has been heard. They nest. */
void rtk_game_begin_branch(rtk_stepper *stepper);
void rtk_game_end_branch(rtk_stepper *stepper);

/* A copy of a game's subject that runs on this stepper, whatever has been laid over it. */
static inline rtk_subject rtk_game_direct(const rtk_subject *subject) {
    rtk_subject direct = *subject;
    direct.open = rtk_open_game;
    return direct;
}
