/* A game that quits before it has been played must not pass for one that was checked. */
#pragma once

#include "replay/run/play.h"

/* False, with the cause and the remedy, if the game ended too soon for `outcome` to stand for the
 * run that `spec` asked for. */
bool rtk_require_played(const rtk_run_spec *spec, const rtk_outcome *outcome, rtk_error *err);
