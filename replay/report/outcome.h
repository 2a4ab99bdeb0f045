/* What every command says about how a run went, whatever its verdict. */
#pragma once

#include "replay/run/play.h"
#include "replay/text/style.h"

/* ", 150 ms lost to the clamp, 2 frames cut at input", leaving out whatever is 0. */
void rtk_write_losses(rtk_text *out, rtk_time lost, int64_t cuts);
/* Warns of cuts that may hide a fault, and of a log that is longer or shorter than the run. */
void rtk_note_outcome(const rtk_subject *subject, const rtk_pacing *pacing, rtk_time duration,
                      const rtk_outcome *outcome);
/* " --fps 30" or " --trace laptop.csv" */
void rtk_write_pacing_flag(rtk_text *out, const rtk_pacing *pacing);
