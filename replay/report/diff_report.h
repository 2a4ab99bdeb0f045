/* A finished diff, for people and for programs. */
#pragma once

#include "replay/check/diff.h"
#include "replay/report/junit.h"
#include "replay/text/json.h"
#include "replay/text/style.h"

void rtk_diff_write_text(rtk_text *out, const rtk_diff_result *result, const rtk_style *style);
/* Adds its members to the object that is open. */
void rtk_diff_write_json(rtk_json *json, const rtk_diff_result *result);
/* Adds a case for each run, and one for each failing finding that leads none. `style` is a plain
 * one. */
void rtk_diff_write_junit(rtk_junit *junit, const rtk_diff_result *result, const rtk_style *style);
