/* `run --fields`: each field of a run, its range, and why it is ignored. */
#pragma once

#include "replay/check/run.h"
#include "replay/text/json.h"

/* A line for each: text, or else JSON. */
void rtk_write_field_list(rtk_json *out, bool json, const rtk_fields_result *result);
