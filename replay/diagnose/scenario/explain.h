/* From "the runs differ" to the line at fault. */
#pragma once

#include "replay/compare/diff.h"

/* Fills in the cause of each run that differs, by replaying. Costs nothing if none does. */
bool rtk_explain(rtk_diff *diff, rtk_error *err);

void rtk_cause_read_source(rtk_cause *cause); /* Fills in `source`, if the file can be read. */
