/* The findings that only a scenario in C can have: what its list of members leaves out. */
#include "replay/check/diff_steps.h"

#include "replay/check/rollback.h"

#include <inttypes.h>
#include <stdio.h>

static rtk_finding start_finding(rtk_fault fault, rtk_severity severity, const char *path,
                                 size_t run) {
    rtk_finding finding = {.severity = severity, .evidence = {run, .reference = NAN, .value = NAN}};
    snprintf(finding.cause.kind, sizeof finding.cause.kind, "%s", rtk_faults[fault].name);
    snprintf(finding.cause.path, sizeof finding.cause.path, "%s", path);
    return finding;
}

static bool has_finding(const rtk_findings *findings, const rtk_finding *finding) {
    for (size_t i = 0; i < findings->count; i++) {
        if (rtk_finding_is(&findings->items[i], RTK_UNLISTED_BYTES) &&
            strcmp(findings->items[i].cause.path, finding->cause.path) == 0)
            return true;
    }
    return false;
}

bool rtk_find_unlisted(rtk_diff_result *result, rtk_error *err) {
    rtk_findings *findings = &result->diagnosis.findings;
    for (size_t run = 0; run < result->diff.count; run++) {
        const rtk_unlisted_set *set = &result->diff.tapes[run].outcome.unlisted;
        for (const rtk_unlisted *gap = set->items; gap < set->items + set->count; gap++) {
            rtk_finding finding = start_finding(RTK_UNLISTED_BYTES, RTK_WARNING, "", run);
            rtk_cause *cause = &finding.cause;
            snprintf(cause->path, sizeof cause->path, "%s+%zu", gap->path, gap->start);
            rtk_unlisted_describe(gap, finding.notice, sizeof finding.notice);
            snprintf(cause->evidence, sizeof cause->evidence,
                     "No hash covers them, so the verdict does not either.");
            snprintf(cause->remedy, sizeof cause->remedy, RTK_UNLISTED_REMEDY ".");
            if (!has_finding(findings, &finding) && !RTK_PUSH(findings, finding))
                return rtk_fail_memory(err);
        }
    }
    return true;
}

static bool accuse(rtk_diff_result *result, const rtk_rollback *rollback, int64_t ticks) {
    const rtk_changes *changes = &rollback->changes;
    rtk_finding finding = start_finding(RTK_LOST_IN_ROLLBACK, RTK_ERROR,
                                        changes->count ? changes->items[0].path : "", 0);
    finding.evidence.from = finding.evidence.at = rollback->at;
    snprintf(finding.notice, sizeof finding.notice,
             "with rollbacks of %" PRId64 ", tick %" PRId64 " differs", ticks, rollback->tick);
    rtk_text fields = {0};
    rtk_rollback_describe(&fields, rollback);
    snprintf(finding.cause.evidence, sizeof finding.cause.evidence, "There, %s.",
             rtk_text_string(&fields));
    snprintf(finding.cause.remedy, sizeof finding.cause.remedy, RTK_ROLLBACK_REMEDY ".");
    bool ok = !fields.failed;
    rtk_text_free(&fields);
    for (size_t i = 1; ok && i < changes->count; i++)
        ok = rtk_finding_add_symptom(&finding, changes->items[i].path);
    result->diff.verdict = RTK_APART;
    if (ok && RTK_PUSH(&result->diagnosis.findings, finding))
        return true;
    rtk_finding_free(&finding);
    return false;
}

bool rtk_find_lost_in_rollback(rtk_diff_result *result, int64_t ticks, rtk_error *err) {
    if (result->diff.tapes[0].outcome.failed)
        return true;
    rtk_run_spec spec = rtk_diff_spec(&result->diff, 0);
    rtk_rollback rollback;
    bool ok = rtk_roll_back(&spec, ticks, &rollback, err) &&
              (!rollback.tick || accuse(result, &rollback, ticks) || rtk_fail_memory(err));
    rtk_changes_free(&rollback.changes);
    return ok;
}
