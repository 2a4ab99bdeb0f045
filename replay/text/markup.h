#pragma once

#include "sim/base/text.h"

/* Users' text as XML, SVG or HTML: between tags, or as an `attribute` in double quotes. */
void rtk_write_markup(rtk_text *out, const char *text, bool attribute);
void rtk_write_base64(rtk_text *out, const rtk_text *bytes);
