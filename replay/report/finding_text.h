/* Findings, for people: errors first. */
#pragma once

#include "replay/check/diff.h"
#include "replay/text/style.h"

/* A paragraph for each that is not accepted, after a blank line; or a line, if there are many. */
void rtk_write_findings(rtk_text *out, const rtk_diff_result *result, const rtk_style *style);
void rtk_write_finding(rtk_text *out, const rtk_diff_result *result, const rtk_finding *finding,
                       const rtk_style *style);
/* What goes wrong, what was measured and the fix, on a line each, to stand beside the source. */
void rtk_write_finding_message(rtk_text *out, const rtk_diff *diff, const rtk_finding *finding);

/* Lines break between words, but not inside `code`. Later ones are indented as far as `lead`. */
void rtk_write_paragraph(rtk_text *out, const char *lead, const char *text);

static inline const char *rtk_finding_file(const rtk_diff *diff, const rtk_finding *finding) {
    return finding->cause.file[0] ? finding->cause.file : diff->subject->path;
}
