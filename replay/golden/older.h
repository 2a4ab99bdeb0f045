/* Holds a game against a golden of an earlier release, whose hashes cover other fields than
 * today's: release 1.0 left some out, and an adapter may have learnt to see more. */
#pragma once

#include "replay/golden/match.h"

static inline bool rtk_is_older_golden(const rtk_golden *golden, const rtk_subject *subject) {
    return subject->game && golden->version < RTK_GOLDEN_VERSION;
}

/* For a run whose hashes differ. If other fields can be the reason, it replays `spec`, and judges
 * the run by the fields that the golden holds: on every row in format 2, and at the checkpoints in
 * format 1. It adds those that the golden does not hold to `unheld`. */
bool rtk_match_older(const rtk_golden *golden, rtk_run_match *check, const rtk_run_spec *spec,
                     rtk_field_names *unheld, rtk_error *err);
