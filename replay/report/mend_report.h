/* What `fix` found and did. */
#pragma once

#include "replay/mend/mend.h"
#include "replay/text/json.h"
#include "replay/text/style.h"

/* The patch comes last, and `git apply` passes over the words before it. */
void rtk_mend_write_text(rtk_text *out, const rtk_mend_result *result, const rtk_style *style);
/* Adds those of a diff, and `fix`, to the object that is open. */
void rtk_mend_write_json(rtk_json *json, const rtk_mend_result *result);
bool rtk_html_save_mend(const char *path, const rtk_mend_result *result, const rtk_style *style,
                        rtk_error *err); /* `style` is a plain one. */
