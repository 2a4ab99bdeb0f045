/* Short looks at a running game, for what its rows do not carry. The game has a process of its own
 * already, so these need no worker. */
#pragma once

#include "replay/game/stepper.h"
#include "replay/game/trunk.h"
#include "replay/run/play.h"

/* Called at each row. Returns whether to go on. */
typedef bool rtk_looker(void *user, const rtk_row *row, const rtk_transcript *transcript);

/* A crash ends the look, and is left for the runs themselves to report: see `crashed`. */
bool rtk_look(const rtk_run_spec *spec, rtk_looker *looker, void *user, bool *crashed,
              rtk_error *err);

/* Fails for a `watch` or `ignore` pattern that matches no field. */
bool rtk_check_patterns(const rtk_run_spec *spec, rtk_error *err);

double rtk_cap_of(const rtk_trunk *trunk); /* The highest so far that holds a game back, or 0. */
/* Plays a run for it, unless autoplay has. */
bool rtk_find_cap(const rtk_subject *subject, rtk_time duration, double *cap, rtk_error *err);

/* A copy of the subject, less its `ignore` patterns and perhaps its `watch` patterns. Only
 * `config.options.items` is the copy's own, for the caller to free. */
bool rtk_unfiltered(rtk_subject *copy, const rtk_subject *subject, bool keep_watch, rtk_error *err);
