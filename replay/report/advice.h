/* What to do next, after runs have differed. */
#pragma once

#include "replay/compare/diff.h"
#include "replay/text/style.h"

/* The line that would accept the gaps. Only view can be tolerated, so there is none while anything
 * else is wrong. */
void rtk_advise_tolerance(rtk_text *out, const rtk_diff *diff);
/* The command that shows that run's field row by row. */
void rtk_advise_command(rtk_text *out, const rtk_diff *diff, size_t run, const rtk_style *style);
