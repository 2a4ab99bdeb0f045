/* A finished diff, for people and for programs. */
#pragma once

#include "replay/compare/diff.h"
#include "replay/text/json.h"
#include "replay/report/junit.h"
#include "replay/text/style.h"

void rtk_diff_write_text(rtk_text *out, const rtk_diff *diff, const rtk_style *style);
/* One line on how a run that differs does so, with no place and no line break. */
void rtk_diff_write_headline(rtk_text *out, const rtk_diff *diff, size_t run);
/* Adds its members to the object that is open. */
void rtk_diff_write_json(rtk_json *json, const rtk_diff *diff);
/* Adds a case for each run. `style` is a plain one. */
void rtk_diff_write_junit(rtk_junit *junit, const rtk_diff *diff, const rtk_style *style);
