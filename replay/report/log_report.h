/* A log as words, JSON and pictures. Times and frame numbers count from the start of the whole log,
 * also when a stretch was cut from it. */
#pragma once

#include "replay/pacing/logs/frame_log.h"
#include "replay/pacing/logs/summary.h"
#include "replay/text/json.h"
#include "replay/text/style.h"

void rtk_frame_log_write_text(rtk_text *out, const rtk_frame_log *frame_log,
                              const rtk_frame_log_summary *summary, const rtk_style *style);
void rtk_frame_log_write_json(rtk_json *json, const char *key, const rtk_frame_log *frame_log,
                              const rtk_frame_log_summary *summary);
bool rtk_frame_log_save_page(const char *path, const rtk_frame_log *frame_log,
                             const rtk_frame_log_summary *summary, rtk_error *err);
void rtk_frame_log_write_svg(rtk_text *out, const rtk_frame_log *frame_log,
                             const rtk_frame_log_summary *summary);
