/* What to do next, after runs have differed. */
#pragma once

#include "replay/check/diff.h"
#include "replay/text/style.h"

/* The line that would accept the gaps. Only view can be tolerated, so there is none while anything
 * else is wrong. */
void rtk_advise_tolerance(rtk_text *out, const rtk_diff *diff);
/* The command that shows that finding again, if there is one: bare, and as a line of a report. */
void rtk_write_repeat_command(rtk_text *out, const rtk_diff_result *result,
                              const rtk_finding *finding, const rtk_style *style);
void rtk_advise_repeat(rtk_text *out, const rtk_diff_result *result, const rtk_finding *finding,
                       const rtk_style *style);
/* The command that looks for a patch, for a subject of a kind that can have one. */
void rtk_advise_fix(rtk_text *out, const rtk_diff_result *result, const rtk_style *style);
/* The command that lists a scenario's first faulty field row by row. Some finding must fail. */
void rtk_advise_command(rtk_text *out, const rtk_diff_result *result, const rtk_style *style);
