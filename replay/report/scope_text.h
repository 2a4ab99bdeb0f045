#pragma once

#include "replay/check/diff.h"

/* What a verdict covers, what it left out and what it never saw, as whole lines. */
void rtk_write_scope(rtk_text *out, const rtk_diff_result *result);
