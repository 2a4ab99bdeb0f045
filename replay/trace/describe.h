/* A log as words, JSON and pictures. Times and frame numbers count from the start of the whole log,
 * also when a stretch was cut from it. */
#pragma once

#include "replay/report/json.h"
#include "replay/report/style.h"
#include "replay/trace/summary.h"
#include "replay/trace/trace.h"

void rtk_trace_write_text(rtk_text *out, const rtk_trace *trace, const rtk_trace_summary *summary,
                          const rtk_style *style);
void rtk_trace_write_json(rtk_json *json, const rtk_trace *trace, const rtk_trace_summary *summary);
void rtk_trace_write_svg(rtk_text *out, const rtk_trace *trace, const rtk_trace_summary *summary);
