/* Finds input that takes a game past its menus and through as much of its code as it can, by a
 * search over branches. The game and the seed decide the result. The manual is
 * docs/reference/autoplay.md. */
#pragma once

#include "replay/run/spec.h"

typedef struct rtk_autoplay {
    rtk_input_events input; /* What was given, and then what was found. */
    rtk_strings notes;      /* The game's own crashes that it went round, and what its bound cut. */
    double cap;             /* The game's rate cap, or 0. */
} rtk_autoplay;

/* Plays at the game's rate cap, or at 60, in place of the spec's pacing. Goes on from where the
 * spec's input ends, stops at an interrupt, and never presses `spared_key`, which may be NULL. The
 * caller frees `found`, which starts zeroed, either way. */
bool rtk_autoplay_find(const rtk_run_spec *spec, const char *spared_key, rtk_autoplay *found,
                       rtk_error *err);
void rtk_autoplay_free(rtk_autoplay *found);
