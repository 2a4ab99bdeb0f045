/* What `diff --against` found, for people and for programs. */
#pragma once

#include "replay/check/against.h"
#include "replay/check/alike.h"
#include "replay/text/json.h"
#include "replay/text/style.h"

/* `old_name` is the old version's path or revision, as typed. */
void rtk_against_write_text(rtk_text *out, const rtk_against_result *result, const char *old_name,
                            const rtk_style *style);
void rtk_against_write_json(rtk_json *json, const rtk_against_result *result, const char *old_name);

/* ---- With --alike ---- */

void rtk_difference_write(rtk_text *out,
                          const rtk_difference *difference); /* With no line's end. */

void rtk_alike_write_text(rtk_text *out, const rtk_alike_result *result, const char *old_name,
                          const rtk_style *style);
void rtk_alike_write_json(rtk_json *json, const rtk_alike_result *result, const char *old_name);
/* `text` is the report, in no style. */
bool rtk_html_save_alike(const char *path, const rtk_alike_result *result, const rtk_text *text,
                         rtk_error *err);
