#include "replay/report/diff_report.h"

static void add_run(rtk_junit *junit, const rtk_diff *diff, size_t run, const char *details) {
    const rtk_cause *cause = &diff->comparisons[run].cause;
    const rtk_outcome *outcome = &diff->tapes[run].outcome;
    rtk_junit_case test = {.group = diff->subject->path,
                           .name = rtk_pacing_name(diff->pacings[run]),
                           .file = diff->subject->path};
    rtk_text headline = {0};
    if (diff->comparisons[run].verdict == RTK_APART) {
        rtk_diff_write_headline(&headline, diff, run);
        test.status = RTK_CASE_FAILED;
        test.message = rtk_text_string(&headline);
        test.details = details;
        const char *file = outcome->failed ? outcome->failure.file : cause->file;
        test.file = file[0] ? file : test.file;
        test.line = outcome->failed ? outcome->failure.line : cause->line;
    }
    rtk_junit_add(junit, &test);
    junit->cases.failed |= headline.failed;
    rtk_text_free(&headline);
}

void rtk_diff_write_junit(rtk_junit *junit, const rtk_diff *diff, const rtk_style *style) {
    rtk_text details = {0};
    rtk_diff_write_text(&details, diff, style);
    for (size_t run = 0; run < diff->count; run++)
        add_run(junit, diff, run, rtk_text_string(&details));
    junit->cases.failed |= details.failed;
    rtk_text_free(&details);
}
