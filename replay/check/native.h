/* The findings that only a scenario in C can have: what its list of members leaves out. */
#pragma once

#include "replay/check/diff.h"

bool rtk_find_unlisted(rtk_diff_result *result, rtk_error *err);
bool rtk_find_lost_in_rollback(rtk_diff_result *result, int64_t ticks, rtk_error *err);
