/* One line on what goes wrong, with no place and no line break. */
#pragma once

#include "replay/check/diff.h"

void rtk_write_run_headline(rtk_text *out, const rtk_diff_result *result, size_t run);
/* A run agrees only if no finding shows under it, however faintly, and a game's faulty fields stay
 * near the reference's. */
bool rtk_run_is_noticed(const rtk_diff_result *result, size_t run);
void rtk_write_finding_headline(rtk_text *out, const rtk_diff *diff, const rtk_finding *finding);
void rtk_write_failure(rtk_text *out, const rtk_outcome *outcome);
/* "4.2 (2.1% of its range)". `amount` is `gap` as it is to be printed. */
void rtk_write_gap_size(rtk_text *out, const char *amount, double gap, double range);

/* The failing gap that tells of the finding; NULL if it has a notice, or its run's ending or state
 * tells of it. */
const rtk_gap *rtk_gap_of_finding(const rtk_diff *diff, const rtk_finding *finding);
/* That of the field, if it fails; else the worst that does; else NULL. */
const rtk_gap *rtk_leading_gap(const rtk_divergence *divergence, const char *path);
