#pragma once

#include "replay/run/tape.h"

/* A tolerance that matches no view field is a typo that would hide nothing, or the wrong thing.
 * Sets `used[i]` for each tolerance that matches a field on the tape. */
bool rtk_tolerances_mark(const rtk_config *config, const rtk_tape *tape, bool *used,
                         rtk_error *err);
/* Fails for the first that is not `used`, suggesting a field from the tape. */
bool rtk_tolerances_check(const rtk_subject *subject, const rtk_tape *tape, const bool *used,
                          rtk_error *err);
