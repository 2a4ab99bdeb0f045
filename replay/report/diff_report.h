/* What `diff` and the commands that are built on it found, for people and for programs. */
#pragma once

#include "replay/check/diff.h"
#include "replay/check/first_look.h"
#include "replay/hunt/hunt.h"
#include "replay/mend/mend.h"
#include "replay/report/html_page.h"
#include "replay/report/junit.h"
#include "replay/text/json.h"
#include "replay/text/style.h"

void rtk_diff_write_text(rtk_text *out, const rtk_diff_result *result, const rtk_style *style);
/* Adds its members to the object that is open. */
void rtk_diff_write_json(rtk_json *json, const rtk_diff_result *result);
/* Adds a case for each run, and one for each failing finding that leads none. `style` is a plain
 * one. */
void rtk_diff_write_junit(rtk_junit *junit, const rtk_diff_result *result, const rtk_style *style);

/* `preface` is a paragraph to stand under the verdict, or NULL. `style` is a plain one. */
bool rtk_html_save_diff(const char *path, const rtk_diff_result *result, const rtk_style *style,
                        const char *preface, rtk_error *err);

/* ---- A first look after an edit ---- */

/* One line, with no line's end. */
void rtk_first_answer_write(rtk_text *out, const rtk_first_answer *answer, const rtk_style *style);

/* ---- `hunt`. What its find does is told by a diff ---- */

/* What was found or how much was tried, with no line break at the end. */
void rtk_hunt_write_text(rtk_text *out, const rtk_hunt *hunt, const rtk_hunt_result *find,
                         const rtk_style *style);
/* Adds its members to the object that is open. */
void rtk_hunt_write_json(rtk_json *json, const rtk_hunt *hunt, const rtk_hunt_result *find);

/* ---- `fix` ---- */

/* The patch comes last, and `git apply` passes over the words before it. */
void rtk_mend_write_text(rtk_text *out, const rtk_mend_result *result, const rtk_style *style);
/* Adds those of a diff, and `fix`, to the object that is open. */
void rtk_mend_write_json(rtk_json *json, const rtk_mend_result *result);
bool rtk_html_save_mend(const char *path, const rtk_mend_result *result, const rtk_style *style,
                        rtk_error *err); /* `style` is a plain one. */
