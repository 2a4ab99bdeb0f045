#include "replay/report/diff_report.h"
#include "replay/report/findings.h"

static const rtk_finding *first_to_fail(const rtk_diff_result *result, size_t run) {
    const rtk_findings *findings = &result->diagnosis.findings;
    for (size_t i = 0; i < findings->count; i++) {
        const rtk_finding *finding = &findings->items[i];
        if (rtk_finding_fails(result, finding) && rtk_finding_shows_in(finding, run))
            return finding;
    }
    return NULL;
}

static void add_run(rtk_junit *junit, const rtk_diff_result *result, size_t run,
                    const char *details) {
    const rtk_diff *diff = &result->diff;
    const rtk_finding *finding = first_to_fail(result, run);
    const rtk_outcome *outcome = &diff->tapes[run].outcome;
    rtk_junit_case test = {.group = diff->subject->path,
                           .name = rtk_pacing_name(diff->pacings[run]),
                           .file = diff->subject->path};
    rtk_text headline = {0};
    if (finding) {
        if (finding == rtk_findings_first_in(&result->diagnosis.findings, run))
            rtk_write_run_headline(&headline, result, run);
        else
            rtk_write_finding_headline(&headline, diff, finding);
        bool at_failure = outcome->failed && outcome->failure.line;
        test.status = RTK_CASE_FAILED;
        test.message = rtk_text_string(&headline);
        test.details = details;
        test.file = at_failure ? outcome->failure.file : rtk_finding_file(diff, finding);
        test.line = at_failure ? outcome->failure.line : finding->cause.line;
    }
    rtk_junit_add(junit, &test);
    junit->cases.failed |= headline.failed;
    rtk_text_free(&headline);
}

static bool leads_a_run(const rtk_diff_result *result, const rtk_finding *finding) {
    for (size_t i = 0; i < finding->runs.count; i++) {
        if (first_to_fail(result, finding->runs.items[i]) == finding)
            return true;
    }
    return false;
}

static void add_finding(rtk_junit *junit, const rtk_diff_result *result, const rtk_finding *finding,
                        const rtk_style *style) {
    rtk_text headline = {0}, details = {0};
    rtk_write_finding_headline(&headline, &result->diff, finding);
    rtk_write_finding(&details, result, finding, style);
    rtk_junit_add(junit, &(rtk_junit_case){.group = result->diff.subject->path,
                                           .name = finding->key,
                                           .status = RTK_CASE_FAILED,
                                           .message = rtk_text_string(&headline),
                                           .details = rtk_text_string(&details),
                                           .file = rtk_finding_file(&result->diff, finding),
                                           .line = finding->cause.line});
    junit->cases.failed |= headline.failed || details.failed;
    rtk_text_free(&headline);
    rtk_text_free(&details);
}

void rtk_diff_write_junit(rtk_junit *junit, const rtk_diff_result *result, const rtk_style *style) {
    rtk_text details = {0};
    rtk_diff_write_text(&details, result, style);
    for (size_t run = 0; run < result->diff.count; run++)
        add_run(junit, result, run, rtk_text_string(&details));
    const rtk_findings *findings = &result->diagnosis.findings;
    for (size_t i = 0; i < findings->count; i++) {
        const rtk_finding *finding = &findings->items[i];
        if (rtk_finding_fails(result, finding) && !leads_a_run(result, finding))
            add_finding(junit, result, finding, style);
    }
    junit->cases.failed |= details.failed;
    rtk_text_free(&details);
}
