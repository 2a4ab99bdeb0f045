/* Finds input that takes a game past its menus and through as much of its code as it can, by a
 * search over branches. The game and the seed decide the result. The manual is
 * docs/reference/autoplay.md. */
#pragma once

#include "replay/game/stepper.h"

typedef struct rtk_autoplay {
    rtk_input_events input; /* What was given, and then what was found. */
    rtk_strings notes;      /* The game's own crashes that it went round, and what its bound cut. */
    double cap;             /* The game's rate cap, or 0. */
    bool steers;            /* Some of that input steers something. */
    rtk_time overtime;      /* What it played beyond the duration, to make up for long menus. */
    rtk_stuck stuck;
} rtk_autoplay;

typedef struct rtk_autoplay_options {
    const char *spared_key; /* It is never pressed. Or NULL. */
    bool may_overrun;       /* The pacings can last longer than the duration. */
} rtk_autoplay_options;

/* Plays at the game's rate cap, or at 60, in place of the spec's pacing. Goes on from where the
 * spec's input ends, but no sooner than the subject's `from`, and stops at an interrupt. The caller
 * frees `found`, which starts zeroed, either way. */
bool rtk_autoplay_find(const rtk_run_spec *spec, rtk_autoplay_options options, rtk_autoplay *found,
                       rtk_error *err);
void rtk_autoplay_free(rtk_autoplay *found);
