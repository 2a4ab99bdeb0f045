/* Plays a scenario's runs, and compares each with the first as it ends. */
#pragma once

#include "replay/compare/diff.h"

/* Fills in the verdict, the tapes and the divergences. What the runs print is passed on. False if
 * there is no verdict: a run broke, or there was nothing to compare. */
bool rtk_play_side_by_side(rtk_diff *diff, rtk_error *err);
