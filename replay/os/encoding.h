/* Turning UTF-16 into UTF-8, a piece at a time. Only a BOM says what a file's encoding is. */
#pragma once

#include "sim/base/text.h"

typedef struct rtk_utf16 rtk_utf16;

bool rtk_has_utf16_bom(const char *bytes, size_t length);
size_t rtk_utf8_bom_length(const char *bytes, size_t length); /* 3 or 0. */

rtk_utf16 *rtk_utf16_open(const char *path, rtk_error *err); /* `path` names it in messages. */
/* Appends what it can of `raw` to `text`, without the BOM. Half a character stays in `raw`. */
bool rtk_utf16_decode(rtk_utf16 *decoder, rtk_text *raw, rtk_text *text, rtk_error *err);
void rtk_utf16_close(rtk_utf16 *decoder); /* Accepts NULL. */
