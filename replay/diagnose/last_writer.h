#pragma once

#include "replay/compare/diff.h"
#include "replay/diagnose/finding.h"

typedef bool rtk_is_before(const rtk_row *row, const void *moment);

/* Replays a game up to the moment. The cause gets the last line that wrote its field, if any did.
 */
bool rtk_trace_writes(rtk_run_spec spec, rtk_is_before *is_before, const void *moment,
                      rtk_cause *cause, rtk_error *err);

/* Replays a game up to where the finding's field parts, and gives the finding the line that last
 * wrote it, if the adapter can tell. */
bool rtk_find_last_writer(const rtk_diff *diff, rtk_finding *finding, rtk_error *err);
