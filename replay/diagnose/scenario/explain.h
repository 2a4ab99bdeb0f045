/* From "a scenario's runs differ" to each line at fault. */
#pragma once

#include "replay/compare/diff.h"
#include "replay/diagnose/finding.h"

/* Gives every run that differs at least one finding, by replaying; or, with `skip_lines`, one that
 * has only a field. Costs nothing if none differs. The caller frees `diagnosis` either way. */
bool rtk_diagnose_scenario(const rtk_diff *diff, bool skip_lines, rtk_diagnosis *diagnosis,
                           rtk_error *err);
