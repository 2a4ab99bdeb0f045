/* The files that flags such as --html write. Each ends with a seal: its kind, and a digest of all
 * before it. So retick can tell, wherever the file has been since, that replacing it loses nobody's
 * work. */
#pragma once

#include "sim/base/text.h"

typedef enum rtk_output_kind {
    RTK_OUTPUT_JUNIT,
    RTK_OUTPUT_PAGE,
    RTK_OUTPUT_PLOT,
    RTK_OUTPUT_SARIF, /* Its content lacks the last brace, which comes with the seal. */
    RTK_OUTPUT_CONVERTED_TRACE,
    RTK_OUTPUT_FOUND_TRACE,
    RTK_OUTPUT_INPUT,
    RTK_OUTPUT_KINDS
} rtk_output_kind;

/* False, with the remedy, if `path` holds anything but an unedited output of this kind. */
bool rtk_output_may_replace(const char *path, rtk_output_kind kind, rtk_error *err);
/* Asks that again, as a check takes long, then seals `content` and writes it whole. */
bool rtk_output_save(const char *path, rtk_output_kind kind, rtk_text *content, rtk_error *err);
