/* What is known while a screen's controls are tried. controls.c shares it with hidden_exits.c. */
#pragma once

#include "replay/autoplay/controls.h"
#include "replay/autoplay/lookahead.h"
#include "replay/autoplay/targets.h"

/* A move that leads to another screen. */
typedef struct rtk_exit {
    rtk_move move;
    rtk_likeness news; /* Of that screen, beside all that have been played. */
    bool pauses;
    bool replaces; /* Far fewer of this screen's lines run there. */
} rtk_exit;

typedef struct rtk_controls_state {
    rtk_knowledge *knowledge;
    rtk_lookahead *ahead;
    rtk_occasion occasion;
    rtk_controls result;
    rtk_picture picture; /* Of the trial in which the player waits. */
    size_t moving;       /* The variables that go on changing there. */
    rtk_effects of_waiting, of_any_key;
    const rtk_take *any_key;
    rtk_map effects;   /* Of the moves so far. */
    rtk_map lines;     /* Of the moves that stay on the screen. */
    size_t clicks;     /* How many useful ones there are. */
    size_t quits;      /* How many moves end the game. */
    rtk_moves openers; /* Clicks and keys that confirm, which ran new lines and stayed. */
    /* The moves that change something, and have yet to be told from those of a menu. */
    rtk_moves live_keys, live_clicks;
    RTK_VECTOR(rtk_exit) exits;
} rtk_controls_state;

void rtk_try_alone(rtk_controls_state *s, const rtk_move *move);
bool rtk_has_new_exit(const rtk_controls_state *s); /* To lines that have not been played. */

/* For a screen on which the usual moves lead nowhere. `tried` has the clicks so far. */
void rtk_seek_hidden_exit(rtk_controls_state *s, rtk_moves *tried);
