#include "replay/diagnose/scenario/explain.h"

#include "replay/diagnose/scenario/inquiry.h"
#include "replay/scenario/scenario.h"
#include "replay/text/style.h"

#include <stdio.h>

enum { FRAMES_BEFORE_STOP = 2, HEAPS_TRIED = 3 };

static const rtk_outcome *outcome_of(const rtk_inquiry *inquiry) {
    return &inquiry->diff->tapes[inquiry->run].outcome;
}

/* C code may read unset memory, so there the reference is tried on the heaps of several runs. */
static bool repeats(const rtk_diff *diff, rtk_error *shortage) {
    rtk_probe probe = {rtk_diff_spec(diff, 0), &(rtk_suspects){.count = 0}, .after = INT64_MAX};
    bool same = true;
    int tries = rtk_is_native(diff->subject) ? HEAPS_TRIED : 1;
    for (size_t run = 0; same && tries && run < diff->count; run++) {
        if (!rtk_diff_differs(diff, run))
            continue;
        tries--;
        probe.spec.heap_seed = rtk_diff_spec(diff, run).heap_seed;
        rtk_spy_log log;
        rtk_probes_play(&probe, 1, diff->jobs, &log, shortage);
        same = !log.played || log.hash == diff->tapes[0].outcome.hash;
        rtk_spy_logs_free(&log, 1);
    }
    return same;
}

/* A NaN spreads, so the first field to take one is the cause. */
static bool explain_nan(rtk_inquiry *inquiry) {
    rtk_probe probe = rtk_probe_after(inquiry, true, INT64_MAX);
    probe.sights = true;
    rtk_spy_log ending = rtk_play_probe(inquiry, probe), log = {0};
    for (size_t i = 0; i < ending.sights.count; i++) {
        const rtk_sight *nan = &ending.sights.items[i];
        if (nan->value.kind == RTK_NUMBER)
            rtk_suspects_add(&inquiry->suspects, (rtk_suspect){nan->path, nan->id, nan->part});
    }
    bool found = inquiry->suspects.count > 0 && !inquiry->diff->subject->config.settings.allow_nan;
    if (found) {
        rtk_conclude_only(inquiry, RTK_NOT_FINITE, inquiry->suspects.items[0].path);
        log = rtk_play_probe(inquiry,
                             rtk_probe_after(inquiry, true, outcome_of(inquiry)->end.frame - 1));
    }
    const rtk_spy_event *write = NULL;
    do
        write = rtk_spy_next_write(&log, SIZE_MAX, write);
    while (write && !rtk_value_is_nan(rtk_sample_value(&write->after)));
    if (write)
        rtk_conclude(inquiry, RTK_NOT_FINITE, inquiry->suspects.items[write->what].path,
                     rtk_spy_place(&log, write),
                     "It turns from %s to NaN, in a frame whose dt is %g.",
                     rtk_quote_sample(inquiry, &write->before).text,
                     rtk_seconds(outcome_of(inquiry)->end.dt));
    rtk_spy_logs_free(&ending, 1);
    rtk_spy_logs_free(&log, 1);
    inquiry->suspects.count = 0;
    return found;
}

static void explain_failed_check(rtk_inquiry *inquiry) {
    const rtk_outcome *outcome = outcome_of(inquiry);
    rtk_place place = {.line = (int)outcome->failure.line};
    snprintf(place.file, sizeof place.file, "%s", outcome->failure.file);
    rtk_conclude(inquiry, RTK_UNKNOWN_FAULT, "", &place, "This check fails, in a frame of %s.",
                 rtk_time_text(outcome->end.length).text);
}

static void explain_freeze(rtk_inquiry *inquiry) {
    const rtk_divergence *divergence = inquiry->divergence;
    bool other = divergence->now < divergence->reference_now;
    int64_t frame = inquiry->diff->tapes[other ? inquiry->run : 0].outcome.rescale_frame;
    rtk_suspects_add(&inquiry->suspects, (rtk_suspect){.path = RTK_SCALE_PATH});
    rtk_probe probe = rtk_probe_after(inquiry, other, frame - FRAMES_BEFORE_STOP);
    probe.spec = rtk_spec_detour(probe.spec, frame, NULL, 0);
    rtk_spy_log log = rtk_play_probe(inquiry, probe);
    const rtk_spy_event *write = rtk_spy_next_write(&log, 0, NULL);
    if (write)
        rtk_conclude(inquiry, RTK_UNKNOWN_FAULT, RTK_SCALE_PATH, rtk_spy_place(&log, write),
                     "This is the last change to the speed of game time in run %s: to %s, in a "
                     "frame of %s.",
                     rtk_run_name(inquiry, other), rtk_quote_sample(inquiry, &write->after).text,
                     rtk_time_text(write->length).text);
    rtk_spy_logs_free(&log, 1);
}

static void accuse_at_end(rtk_inquiry *inquiry) {
    rtk_time at = outcome_of(inquiry)->end.now;
    rtk_accuse(inquiry, rtk_evidence_of_values((rtk_value){0}, (rtk_value){0}, at, inquiry->run));
}

/* If a run only agrees until the reference fails, that failure is its cause too. */
static void accuse_the_rest(rtk_inquiry *inquiry) {
    const rtk_findings *findings = &inquiry->diagnosis->findings;
    const rtk_finding *of_reference = rtk_findings_first_in(findings, 0);
    rtk_conclude_only(inquiry, RTK_UNKNOWN_FAULT, "");
    if (outcome_of(inquiry)->failed) {
        explain_failed_check(inquiry);
    } else if (of_reference) {
        rtk_attribute(inquiry, (size_t)(of_reference - findings->items), "");
        return;
    }
    accuse_at_end(inquiry);
}

static void investigate(rtk_inquiry *inquiry) {
    const rtk_divergence *divergence = inquiry->divergence;
    rtk_partings partings = {0};
    if (divergence->state_differs) {
        rtk_partings_find(&partings, inquiry);
        rtk_explain_state(inquiry, &partings);
    } else if (outcome_of(inquiry)->failed && explain_nan(inquiry)) {
        accuse_at_end(inquiry);
    } else if (divergence->froze) {
        rtk_conclude_only(inquiry, RTK_UNKNOWN_FAULT, "");
        explain_freeze(inquiry);
        accuse_at_end(inquiry);
    }
    rtk_explain_view(inquiry);
    if (!rtk_has_accused(inquiry))
        accuse_the_rest(inquiry);
    rtk_strings_free(&partings.paths);
}

static void accuse_first_field(rtk_inquiry *inquiry) {
    const rtk_divergence *divergence = inquiry->divergence;
    const rtk_gap *gap = divergence->failing_gaps ? divergence->gaps.items : NULL;
    const rtk_change *change = divergence->changes.count ? divergence->changes.items : NULL;
    rtk_conclude_only(inquiry, RTK_UNKNOWN_FAULT, change ? change->path : gap ? gap->path : "");
    if (change)
        rtk_accuse(inquiry, rtk_evidence_of_values(change->reference, change->value,
                                                   divergence->first_tick_at, inquiry->run));
    else if (gap)
        rtk_accuse(inquiry, rtk_evidence_of_gap(gap, inquiry->run));
    else
        accuse_at_end(inquiry);
    for (size_t i = 0; i < divergence->failing_gaps; i++)
        rtk_attribute(inquiry, RTK_NOT_FOUND, divergence->gaps.items[i].path);
}

bool rtk_diagnose_scenario(const rtk_diff *diff, bool skip_lines, rtk_diagnosis *diagnosis,
                           rtk_error *err) {
    if (diff->verdict != RTK_APART)
        return true;
    err->message[0] = '\0';
    bool repeatable = skip_lines || repeats(diff, err);
    for (size_t run = 0; run < diff->count; run++) {
        rtk_inquiry inquiry = {diff, run, &diff->divergences[run], diagnosis, .shortage = err};
        if (!rtk_diff_differs(diff, run))
            continue;
        if (skip_lines) {
            accuse_first_field(&inquiry);
        } else if (repeatable) {
            investigate(&inquiry);
        } else {
            rtk_conclude(&inquiry, RTK_NOT_REPEATABLE, "", NULL,
                         "Run %s differs from itself when it is played again, so this is no "
                         "frame-rate fault.",
                         rtk_run_name(&inquiry, false));
            accuse_at_end(&inquiry);
        }
    }
    rtk_progress(diff->subject->listener, NULL, 1);
    return !err->message[0] && (rtk_absorb_unknowns(&diagnosis->findings) || rtk_fail_memory(err));
}
