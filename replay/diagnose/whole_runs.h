/* What a game's whole runs add to its diagnosis. Two correct runs may part for good, so a gap alone
 * is no fault. A tolerance that is exceeded is one; so are ticks that differ, and a crash. */
#pragma once

#include "replay/compare/diff.h"
#include "replay/diagnose/finding.h"

/* The diff has its gaps, which pass only by their tolerances, and verdicts short of `different`.
 * This corrects the findings by them, and then the gaps and the verdicts by the findings. */
bool rtk_judge_whole_runs(rtk_diff *diff, bool skip_lines, rtk_diagnosis *diagnosis,
                          rtk_error *err);
