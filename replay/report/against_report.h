/* What `diff --against` found, for people and for programs. */
#pragma once

#include "replay/check/against.h"
#include "replay/text/json.h"
#include "replay/text/style.h"

/* `old_name` is the old version's path or revision, as typed. */
void rtk_against_write_text(rtk_text *out, const rtk_against_result *result, const char *old_name,
                            const rtk_style *style);
void rtk_against_write_json(rtk_json *json, const rtk_against_result *result, const char *old_name);
