/* `run --fields`: each field of a run, its range, and why it is ignored. */
#pragma once

#include "replay/text/json.h"
#include "replay/run/play.h"

/* Plays the run with every field, and writes a line for each: text, or else JSON. */
bool rtk_list_fields(rtk_json *out, bool json, const rtk_subject *subject, const rtk_plan *plan,
                     rtk_error *err);
