/* Does a pause stop everything? The state after a short one and a long one must be the same. The
 * view is left out, as a pause menu rightly goes on. */
#pragma once

#include "replay/diagnose/finding.h"

/* Pauses with `key` at a few moments of the run, and adds a finding for each line at fault. */
bool rtk_try_pauses(const rtk_run_spec *reference, const char *key, int jobs,
                    rtk_diagnosis *diagnosis, rtk_error *err);
