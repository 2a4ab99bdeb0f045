/* Whether a game can be judged or recorded at all: it must play for long enough, and two plays of
 * its reference must be the same. */
#pragma once

#include "replay/compare/compare.h"
#include "replay/run/play.h"

/* False, with the cause and the remedy, if the game ended too soon for `outcome` to stand for the
 * run that `spec` asked for. */
bool rtk_require_played(const rtk_run_spec *spec, const rtk_outcome *outcome, rtk_error *err);

/* Fails if either play crashed, or has nothing to compare. `again` may be NULL. The caller frees
 * `unstable->paths` either way. */
bool rtk_judge_repeat(const rtk_run_spec *reference, const rtk_tape *first, const rtk_tape *again,
                      rtk_instability *unstable, rtk_error *err);
/* Fails, and says what to do, unless both plays were the same. */
bool rtk_require_stable(const rtk_run_spec *reference, const rtk_instability *unstable,
                        rtk_error *err);

/* Plays them and does both, for `record`. Warns if the game seems stuck. */
bool rtk_game_require_repeatable(const rtk_run_spec *reference, int jobs, rtk_error *err);
