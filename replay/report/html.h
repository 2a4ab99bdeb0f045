/* A result as one page that needs no network. */
#pragma once

#include "replay/check/diff.h"
#include "replay/report/html_page.h"
#include "replay/text/style.h"

/* `preface` is a paragraph to stand under the verdict, or NULL. `style` is a plain one. */
bool rtk_html_save_diff(const char *path, const rtk_diff_result *result, const rtk_style *style,
                        const char *preface, rtk_error *err);
