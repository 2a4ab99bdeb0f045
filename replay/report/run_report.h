/* One run's rows and summary, for people and for programs. */
#pragma once

#include "replay/check/run.h"
#include "replay/run/play.h"
#include "replay/run/subject.h"
#include "replay/text/json.h"
#include "replay/text/style.h"

/* These take tick and frame rows. Neither ends the line. */
void rtk_row_write_text(rtk_text *out, const rtk_row *row);
void rtk_row_write_json(rtk_json *json, const rtk_row *row);

void rtk_summary_write_text(rtk_text *out, const char *name, const rtk_outcome *outcome,
                            const rtk_style *style);
void rtk_summary_write_json(rtk_json *json, const rtk_subject *subject, const char *name,
                            const rtk_outcome *outcome);

/* ---- `run --fields`: each field, its range, and why it is ignored ---- */

/* A line for each: text, or else JSON. */
void rtk_write_field_list(rtk_json *out, bool json, const rtk_fields_result *result);

/* ---- What every command says of how a run went, whatever its verdict ---- */

/* ", 150 ms lost to the clamp, 2 frames cut at input", leaving out whatever is 0. */
void rtk_write_losses(rtk_text *out, rtk_time lost, int64_t cuts);
/* Warns of cuts that may hide a fault, and of a log that is longer or shorter than the run. */
void rtk_note_outcome(const rtk_subject *subject, const rtk_pacing *pacing, rtk_time duration,
                      const rtk_outcome *outcome);
/* " --fps 30" or " --trace laptop.csv" */
void rtk_write_pacing_flag(rtk_text *out, const rtk_pacing *pacing);

/* ---- What the wall stopped a game from doing. Nothing is written for a scenario ---- */

void rtk_stopped_write_text(rtk_text *out, const rtk_subject *subject); /* Whole lines, or none. */
void rtk_stopped_write_json(rtk_json *json, const rtk_subject *subject);
