#include "replay/check/diff.h"

#include "replay/check/diff_steps.h"
#include "replay/check/rollback.h"
#include "replay/diagnose/scenario/explain.h"

/* With no workers, runs share the caller's statics, so what one leaves behind would be blamed on
 * the next one's pacing. */
static bool check_repeatable(const rtk_diff *diff, rtk_error *err) {
    if (!diff->subject->in_process || diff->verdict != RTK_APART)
        return true;
    rtk_run_spec spec = rtk_diff_spec(diff, 0);
    rtk_tape again = {0};
    bool ok =
        rtk_tape_record(&spec, &again, err) &&
        (again.outcome.hash == diff->tapes[0].outcome.hash ||
         rtk_fail_at(err, diff->subject->path, 0,
                     "run %s gave other hashes the second time; have the set-up function "
                     "reset all of the game's statics, and keep the real clock and rand() out",
                     rtk_pacing_name(spec.pacing)));
    rtk_tape_free(&again);
    return ok;
}

static bool try_pauses(const rtk_request *request, rtk_diff_result *result, rtk_error *err) {
    rtk_run_spec reference = rtk_diff_spec(&result->diff, 0);
    size_t known = result->diagnosis.findings.count;
    bool ok =
        rtk_try_pauses(&reference, request->pause_key, request->jobs, &result->diagnosis, err);
    if (result->diagnosis.findings.count > known)
        result->diff.verdict = RTK_APART;
    return ok;
}

static bool diagnose_scenario(const rtk_request *request, rtk_diff_result *result, rtk_error *err) {
    rtk_diff *diff = &result->diff;
    return rtk_play_side_by_side(diff, err) && check_repeatable(diff, err) &&
           rtk_diagnose_scenario(diff, !request->explain, &result->diagnosis, err) &&
           (!request->pause_key || try_pauses(request, result, err)) &&
           rtk_find_unlisted(result, err) &&
           (!request->rollback || rtk_find_lost_in_rollback(result, request->rollback, err));
}

static void give_causes(rtk_diff_result *result) {
    rtk_diff *diff = &result->diff;
    for (size_t run = 0; run < diff->count; run++) {
        const rtk_finding *first = rtk_findings_first_in(&result->diagnosis.findings, run);
        diff->divergences[run].cause = first ? first->cause : (rtk_cause){0};
    }
}

bool rtk_check_diff(const rtk_request *request, rtk_diff_result *result, rtk_error *err) {
    *result = (rtk_diff_result){.diff = {.subject = request->subject,
                                         .pacings = request->pacings,
                                         .count = request->count,
                                         .input = &request->subject->config.timed,
                                         .duration = rtk_request_spec(request).duration,
                                         .whole_frames = request->whole_frames,
                                         .jobs = request->jobs},
                                .fail_on = request->fail_on_warning ? RTK_WARNING : RTK_ERROR,
                                .cap = request->cap,
                                .pause_key = request->pause_key};
    if (request->rollback && !rtk_can_roll_back(request->subject, err))
        return false;
    if (!(request->subject->game ? rtk_check_game : diagnose_scenario)(request, result, err) ||
        !rtk_findings_finish(&result->diagnosis.findings, err) ||
        !rtk_accept_ignored(&result->diagnosis.findings, err))
        return false;
    give_causes(result);
    if (request->plot_worst)
        rtk_plot_worst(&result->worst, &result->diff);
    return true;
}

bool rtk_diff_illustrate(rtk_diff_result *result, rtk_plots_size *size, rtk_error *err) {
    enum { PLOT_AND_FILM_BYTES = 4400000 }; /* With the page's other parts, that is under 5 MB. */
    const rtk_diff *diff = &result->diff;
    if (!rtk_plot_diff(&result->page, diff, &result->diagnosis.findings, size, err))
        return false;
    rtk_game_question question = {rtk_diff_spec(diff, 0), diff->pacings, .count = diff->count,
                                  .pause_key = result->pause_key};
    size_t as_base64 = PLOT_AND_FILM_BYTES - RTK_MIN(size(&result->page), RTK_PLOT_BYTES);
    return !diff->subject->game || rtk_film_findings(&question, &result->diagnosis,
                                                     as_base64 / 4 * 3, &result->footage, err);
}

void rtk_diff_result_free(rtk_diff_result *result) {
    rtk_footage_free(&result->footage);
    rtk_plots_free(&result->worst);
    rtk_plots_free(&result->page);
    rtk_diagnosis_free(&result->diagnosis);
    rtk_diff_free(&result->diff);
}

bool rtk_diff_fails(const rtk_diff_result *result) {
    const rtk_findings *findings = &result->diagnosis.findings;
    for (size_t i = 0; i < findings->count; i++) {
        if (rtk_finding_fails(result, &findings->items[i]))
            return true;
    }
    return false;
}
