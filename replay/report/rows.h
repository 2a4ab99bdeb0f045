/* One run's rows and summary, for people and for programs. */
#pragma once

#include "replay/run/play.h"
#include "replay/text/json.h"
#include "replay/text/style.h"

/* These take tick and frame rows. Neither ends the line. */
void rtk_row_write_text(rtk_text *out, const rtk_row *row);
void rtk_row_write_json(rtk_json *json, const rtk_row *row);

void rtk_summary_write_text(rtk_text *out, const char *name, const rtk_outcome *outcome,
                            const rtk_style *style);
void rtk_summary_write_json(rtk_json *json, const rtk_subject *subject, const char *name,
                            const rtk_outcome *outcome);
