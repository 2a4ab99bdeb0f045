/* Turns runs that were played into the runs of a golden. */
#pragma once

#include "replay/golden/golden.h"
#include "replay/run/tape.h"

/* Each tape has fields at the golden's checkpoints, whose paths are added to `paths`. */
bool rtk_golden_keep_runs(rtk_golden *golden, const rtk_run_spec *specs, const rtk_tape *tapes,
                          size_t count, rtk_field_names *paths, rtk_error *err);
/* Replays those runs for each field's history, and adds any path that the checkpoints missed. */
bool rtk_golden_keep_histories(rtk_golden *golden, const rtk_run_spec *specs,
                               rtk_field_names *paths, int jobs, rtk_error *err);
/* As rtk_golden_write, with the histories in ranges as long as it takes to keep the file small. */
void rtk_golden_write_small(rtk_text *out, rtk_golden *golden);
