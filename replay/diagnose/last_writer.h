/* Which line of a game last wrote a field, by one replay. */
#pragma once

#include "replay/diagnose/finding.h"

typedef bool rtk_is_before(const rtk_row *row, const void *moment);

/* Gives the cause the last line that wrote its field before the moment, if any did. */
bool rtk_trace_writes(rtk_run_spec spec, rtk_is_before *is_before, const void *moment,
                      rtk_cause *cause, rtk_error *err);
