/* From "a scenario's runs differ" to each line at fault. */
#pragma once

#include "replay/compare/diff.h"
#include "replay/diagnose/finding.h"

/* Gives every run that differs at least one finding, by replaying; or, with `skip_lines`, one that
 * has only a field. Costs nothing if none differs. The caller frees `diagnosis` either way. */
bool rtk_diagnose_scenario(const rtk_diff *diff, bool skip_lines, rtk_diagnosis *diagnosis,
                           rtk_error *err);

/* Pauses with `key` at a few moments of the run, and adds a finding for each line at fault. */
bool rtk_try_pauses(const rtk_run_spec *reference, const char *key, int jobs,
                    rtk_diagnosis *diagnosis, rtk_error *err);
