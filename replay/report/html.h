/* A result as one page that needs no network. The plots come from replaying the runs. */
#pragma once

#include "replay/compare/diff.h"
#include "replay/text/style.h"

/* `preface` is a paragraph to stand under the verdict, or NULL. `style` is a plain one. */
bool rtk_html_save_diff(const char *path, const rtk_diff *diff, const rtk_style *style,
                        const char *preface, rtk_error *err);
