/* The steps of rtk_check_diff. */
#pragma once

#include "replay/check/diff.h"
#include "replay/compare/diff.h"
#include "replay/diagnose/finding.h"

/* ---- A game's experiments, and then a whole run under each pacing ---- */

/* `result->diff` says what to play. It keeps the reference's rows, for a later `prior`. */
bool rtk_check_game(const rtk_request *request, rtk_diff_result *result, rtk_error *err);

/* ---- A scenario's runs, each compared with the first as it ends ---- */

/* Fills in the verdict, the tapes and the divergences. What the runs print is passed on. False if
 * there is no verdict: a run broke, or there was nothing to compare. */
bool rtk_play_side_by_side(rtk_diff *diff, rtk_error *err);

/* ---- What a scenario in C leaves out of its list of members ---- */

bool rtk_find_unlisted(rtk_diff_result *result, rtk_error *err);
bool rtk_find_lost_in_rollback(rtk_diff_result *result, int64_t ticks, rtk_error *err);

/* ---- What a finding's line says of it ---- */

/* Accepts each finding whose line has `retick: ignore` in a comment, but no crash or hang. */
bool rtk_accept_ignored(rtk_findings *findings, rtk_error *err);

/* Sets `*follows` if `key` was the finding's before a comment on its line was edited or a name in
 * it was changed. `quote` starts with that line as it was, unless someone has replaced it. */
bool rtk_follows_key(const rtk_finding *finding, const char *key, const char *quote, bool *follows,
                     rtk_error *err);
