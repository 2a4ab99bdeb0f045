/* The fields that `verify` found added, removed or changed. */
#pragma once

#include "replay/check/verify.h"
#include "replay/text/json.h"

void rtk_field_changes_write_text(rtk_text *out, const rtk_verify_result *verification);
void rtk_refactor_write_text(rtk_text *out, const rtk_refactor *refactor);
void rtk_field_changes_write_json(rtk_json *json, const rtk_verify_result *verification);

/* ---- Shared with the report of `diff --against` ---- */

#define RTK_NO_FIELD_CHANGED                                                                       \
    "  no field changed: look to the clock, the dice, pending timers and tweens, or state "        \
    "between ticks\n"

void rtk_field_names_write_text(rtk_text *out, const char *title, const rtk_field_names *names);
void rtk_field_names_write_json(rtk_json *json, const char *key, const rtk_field_names *names);
/* What a game's adapter did not look at. */
void rtk_notes_write_text(rtk_text *out, const rtk_strings *notes);
void rtk_notes_write_json(rtk_json *json, const rtk_strings *notes);
