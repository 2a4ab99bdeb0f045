/* One line on what goes wrong, with no place and no line break. */
#include "replay/report/findings.h"

#include "replay/diagnose/judge/limits.h"
#include "replay/text/style.h"

#include <inttypes.h>

void rtk_write_gap_size(rtk_text *out, const char *amount, double gap, double range) {
    rtk_text_put(out, amount);
    if (range > 0)
        rtk_text_printf(out, gap < range ? " (%.2g%% of its range)" : " (%.0f%% of its range)",
                        fmin(gap < range ? 99 : INFINITY, 100 * gap / range));
}

void rtk_write_failure(rtk_text *out, const rtk_outcome *outcome) {
    const rtk_error *failure = &outcome->failure;
    const char *after_place = strstr(failure->message + strlen(failure->file), ": ");
    rtk_text_printf(out, "fails at %s, frame %" PRId64 ", tick %" PRId64 ": ",
                    rtk_time_text(outcome->end.now).text, outcome->end.frame, outcome->end.tick);
    rtk_write_plain(out, failure->file[0] && after_place ? after_place + 2 : failure->message);
}

/* The gap that is judged leaves out what timing explains. This is the one between the two values
 * that the report shows. */
static void write_gap(rtk_text *out, const rtk_gap *gap) {
    rtk_evidence pair = rtk_evidence_of_gap(gap, 0);
    double apart = fabs(pair.value - pair.reference);
    rtk_write_plain(out, gap->path);
    rtk_text_put(out, isfinite(apart) && apart > 0 ? " is off by " : " differs");
    if (isfinite(apart) && apart > 0)
        rtk_write_gap_size(out, rtk_pair_text_of(pair.reference, pair.value).gap.text, apart,
                           gap->range);
    if (gap->at_finish)
        rtk_text_put(out, " after onFinish");
    else
        rtk_text_printf(out, " at %s", rtk_time_text(gap->at).text);
}

static const rtk_gap *failing_gap(const rtk_divergence *divergence, const char *path) {
    for (size_t i = 0; i < divergence->failing_gaps; i++) {
        if (strcmp(divergence->gaps.items[i].path, path) == 0)
            return &divergence->gaps.items[i];
    }
    return NULL;
}

const rtk_gap *rtk_leading_gap(const rtk_divergence *divergence, const char *path) {
    const rtk_gap *gap = failing_gap(divergence, path);
    return gap || !divergence->failing_gaps ? gap : divergence->gaps.items;
}

static void write_divergence(rtk_text *out, const rtk_diff *diff, size_t run, const char *path) {
    const rtk_divergence *divergence = &diff->divergences[run];
    if (diff->tapes[run].outcome.failed) {
        rtk_write_failure(out, &diff->tapes[run].outcome);
    } else if (divergence->state_differs) {
        rtk_write_plain(out, divergence->changes.count == 1 ? divergence->changes.items[0].path
                                                            : "state");
        rtk_text_printf(out, " differs %s tick %" PRId64 " (%s)",
                        divergence->at_end ? "at the end, after" : "from", divergence->first_tick,
                        rtk_time_text(divergence->first_tick_at).text);
    } else if (divergence->froze) {
        rtk_text_printf(out, "game time reaches %s, and the reference's %s: one of them froze",
                        rtk_time_text(divergence->now).text,
                        rtk_time_text(divergence->reference_now).text);
    } else if (divergence->failing_gaps) {
        write_gap(out, rtk_leading_gap(divergence, path));
    } else {
        rtk_text_put(out, "agrees until the reference fails");
    }
}

const rtk_gap *rtk_gap_of_finding(const rtk_diff *diff, const rtk_finding *finding) {
    size_t run = finding->evidence.run;
    if (finding->notice[0] || run >= diff->count ||
        (diff->tapes[run].outcome.failed && rtk_finding_is(finding, RTK_NOT_FINITE)))
        return NULL;
    return failing_gap(&diff->divergences[run], finding->cause.path);
}

void rtk_write_finding_headline(rtk_text *out, const rtk_diff *diff, const rtk_finding *finding) {
    const rtk_gap *gap = rtk_gap_of_finding(diff, finding);
    if (gap)
        write_gap(out, gap);
    else if (finding->notice[0] || diff->subject->game)
        rtk_write_plain(out, finding->notice[0] ? finding->notice : finding->cause.kind);
    else
        write_divergence(out, diff, finding->evidence.run, finding->cause.path);
}

void rtk_write_run_headline(rtk_text *out, const rtk_diff_result *result, size_t run) {
    const rtk_diff *diff = &result->diff;
    const rtk_finding *cause = rtk_findings_first_in(&result->diagnosis.findings, run);
    const rtk_divergence *divergence = &diff->divergences[run];
    bool has_own_gap = divergence->failing_gaps || divergence->state_differs;
    if (!cause || !diff->subject->game) {
        write_divergence(out, diff, run, cause ? cause->cause.path : "");
    } else if (cause->evidence.run == run || rtk_finding_is(cause, RTK_IGNORES_PAUSE)) {
        rtk_write_finding_headline(out, diff, cause);
    } else if (has_own_gap || diff->tapes[run].outcome.failed) {
        /* The finding's own words name the run that it was measured under. */
        write_divergence(out, diff, run, cause->cause.path);
    } else {
        rtk_write_plain(out, cause->cause.path[0] ? cause->cause.path : "the game");
        rtk_text_printf(out, " has the same fault here: %s", cause->cause.kind);
    }
}

static bool strays_plainly(const rtk_divergence *divergence, const char *path) {
    for (size_t i = 0; i < divergence->gaps.count; i++) {
        const rtk_gap *gap = &divergence->gaps.items[i];
        if (strcmp(gap->path, path) == 0)
            return gap->gap > RTK_WARNING_SHARE * gap->range;
    }
    return false;
}

bool rtk_run_is_noticed(const rtk_diff_result *result, size_t run) {
    const rtk_findings *findings = &result->diagnosis.findings;
    for (size_t i = 0; i < findings->count; i++) {
        const rtk_finding *finding = &findings->items[i];
        if (rtk_finding_is_noticed_in(finding, run) ||
            (result->diff.subject->game &&
             strays_plainly(&result->diff.divergences[run], finding->cause.path)))
            return true;
    }
    return false;
}
