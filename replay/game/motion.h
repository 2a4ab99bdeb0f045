/* Says what a player would notice about a game's fields that differ, from how they move. */
#pragma once

#include "replay/compare/compare.h"

/* Picks the field to lead with, and fills in the comparison's `notice` and what it can of its
 * cause. There must be a failing gap. */
bool rtk_read_motion(const rtk_tape *reference, const rtk_tape *other, rtk_comparison *comparison,
                     rtk_error *err);
