/* A game's diff: the diagnosis by experiment, and then a whole run under each pacing. */
#pragma once

#include "replay/check/diff.h"

/* `result->diff` says what to play. It keeps the reference's rows, for a later request's `prior`.
 */
bool rtk_check_game(const rtk_request *request, rtk_diff_result *result, rtk_error *err);
