/* The stepper that speaks to a running game. Every row has every watched field, in either part,
 * and no hash: which fields count is known only once the run is over. See sifted.c. */
#pragma once

#include "replay/game/engine.h"
#include "replay/game/protocol.h"

/* A game subject's `user`. */
typedef struct rtk_game {
    rtk_program program;
    rtk_sources sources; /* The side-car and the game's main file. */
    struct rtk_ladder *ladder;
    bool prepared;
    const char *trace; /* Set in a copy: a field whose writes the adapter should report. */
} rtk_game;

rtk_stepper *rtk_open_game(const rtk_launch *launch, rtk_error *err); /* The sifted stepper. */
rtk_stepper *rtk_open_live(const rtk_launch *launch, rtk_error *err);
const rtk_transcript *rtk_live_transcript(const rtk_stepper *live);
