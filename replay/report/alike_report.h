/* What `diff --against --alike` found. */
#pragma once

#include "replay/check/alike.h"
#include "replay/text/json.h"
#include "replay/text/style.h"

void rtk_difference_write(rtk_text *out,
                          const rtk_difference *difference); /* With no line's end. */

void rtk_alike_write_text(rtk_text *out, const rtk_alike_result *result, const char *old_name,
                          const rtk_style *style);
void rtk_alike_write_json(rtk_json *json, const rtk_alike_result *result, const char *old_name);
