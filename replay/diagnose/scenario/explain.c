#include "replay/diagnose/scenario/explain.h"

#include "replay/compare/judge.h"

#include "replay/diagnose/scenario/inquiry.h"
#include "replay/os/os.h"
#include "replay/text/style.h"

#include <stdio.h>

enum { MAX_SOURCE_BYTES = 256 << 20, FRAMES_BEFORE_STOP = 2 };

static const rtk_outcome *outcome_of(const rtk_inquiry *inquiry, size_t run) {
    return &inquiry->diff->tapes[run].outcome;
}

/* Plays a run to its end, logging the frames after `frame`. The caller frees `log`. */
static void probe_ending(rtk_inquiry *inquiry, size_t run, int64_t frame, rtk_spy_log *log) {
    rtk_probe probe = {.plan = rtk_diff_plan(inquiry->diff, run),
                       .suspects = &inquiry->suspects,
                       .after_kind = RTK_ROW_FRAME,
                       .after = RTK_MAX(0, frame),
                       .sights = true};
    rtk_inquire(inquiry, &probe, 1, log);
}

static bool repeats(const rtk_diff *diff, rtk_error *shortage) {
    rtk_inquiry inquiry = {.diff = diff, .shortage = shortage};
    rtk_spy_log log;
    probe_ending(&inquiry, 0, INT64_MAX, &log);
    bool same = !log.played || log.hash == diff->tapes[0].outcome.hash;
    rtk_logs_free(&log, 1);
    return same;
}

/* A NaN spreads, so the first field to take one is the cause. */
static bool explain_nan(rtk_inquiry *inquiry) {
    rtk_spy_log ending, log = {0};
    probe_ending(inquiry, inquiry->run, INT64_MAX, &ending);
    for (size_t i = 0; i < ending.sights.count; i++) {
        const rtk_sight *nan = &ending.sights.items[i];
        if (nan->value.kind == RTK_NUMBER)
            rtk_suspects_add(&inquiry->suspects, (rtk_suspect){nan->path, nan->id, nan->part},
                             RTK_MOST_SUSPECTS);
    }
    bool found = inquiry->suspects.count > 0 && !inquiry->diff->subject->script.settings.allow_nan;
    if (found) {
        rtk_conclude(inquiry, RTK_NOT_FINITE, inquiry->suspects.items[0].path, NULL, "%s", "");
        probe_ending(inquiry, inquiry->run, outcome_of(inquiry, inquiry->run)->end.frame - 1, &log);
    }
    const rtk_event *write = NULL;
    do
        write = rtk_log_next_write(&log, SIZE_MAX, write);
    while (write && !rtk_value_is_nan(rtk_sample_value(&write->after)));
    if (write)
        rtk_conclude(inquiry, RTK_NOT_FINITE, inquiry->suspects.items[write->what].path,
                     rtk_log_place(&log, write),
                     "It turns from %s to NaN, in a frame whose dt is %g.",
                     rtk_quote_sample(&write->before).text,
                     rtk_seconds(outcome_of(inquiry, inquiry->run)->end.dt));
    rtk_logs_free(&ending, 1);
    rtk_logs_free(&log, 1);
    inquiry->suspects.count = 0;
    return found;
}

static void explain_failed_check(rtk_inquiry *inquiry) {
    const rtk_outcome *outcome = outcome_of(inquiry, inquiry->run);
    rtk_place place = {.line = (int)outcome->failure.line};
    snprintf(place.file, sizeof place.file, "%s", outcome->failure.file);
    rtk_conclude(inquiry, RTK_UNKNOWN_FAULT, "", &place, "This check fails, in a frame of %s.",
                 rtk_time_text(outcome->end.length).text);
}

static void explain_freeze(rtk_inquiry *inquiry) {
    const rtk_comparison *comparison = inquiry->comparison;
    bool other = comparison->now < comparison->reference_now;
    size_t run = other ? inquiry->run : 0;
    int64_t frame = outcome_of(inquiry, run)->rescale_frame;
    rtk_suspects_add(&inquiry->suspects, (rtk_suspect){.path = RTK_SCALE_PATH}, 1);
    rtk_probe probe = {.plan = rtk_plan_detour(rtk_diff_plan(inquiry->diff, run), frame, NULL, 0),
                       .suspects = &inquiry->suspects,
                       .after_kind = RTK_ROW_FRAME,
                       .after = RTK_MAX(0, frame - FRAMES_BEFORE_STOP)};
    rtk_spy_log log;
    rtk_inquire(inquiry, &probe, 1, &log);
    const rtk_event *write = rtk_log_next_write(&log, 0, NULL);
    if (write)
        rtk_conclude(inquiry, RTK_UNKNOWN_FAULT, RTK_SCALE_PATH, rtk_log_place(&log, write),
                     "This is the last change to the speed of game time in run %s: to %s, in a "
                     "frame of %s.",
                     rtk_run_name(inquiry, other), rtk_quote_sample(&write->after).text,
                     rtk_time_text(write->length).text);
    rtk_logs_free(&log, 1);
}

static void investigate(rtk_inquiry *inquiry) {
    const rtk_comparison *comparison = inquiry->comparison;
    bool failed = outcome_of(inquiry, inquiry->run)->failed;
    rtk_conclude(inquiry, RTK_UNKNOWN_FAULT, "", NULL, "%s", "");
    if (comparison->state_differs)
        rtk_explain_state(inquiry);
    else if (failed && explain_nan(inquiry))
        return;
    else if (comparison->froze)
        explain_freeze(inquiry);
    else if (comparison->failing_gaps)
        rtk_explain_view(inquiry);
    else if (failed)
        explain_failed_check(inquiry);
    else
        *inquiry->cause = inquiry->diff->comparisons[0].cause;
}

static bool fails_on(const rtk_comparison *comparison, const char *path) {
    for (size_t i = 0; i < comparison->failing_gaps; i++) {
        if (strcmp(comparison->gaps.items[i].path, path) == 0)
            return true;
    }
    return false;
}

static bool only_view_fails(const rtk_diff *diff, size_t run) {
    const rtk_comparison *comparison = &diff->comparisons[run];
    return comparison->failing_gaps && !comparison->state_differs && !comparison->froze &&
           !diff->tapes[run].outcome.failed;
}

/* Takes the cause of another run, if its field fails here too, which spares the experiments; or if
 * the field that led nowhere here failed there, as a follower. */
static bool borrow_cause(rtk_diff *diff, size_t run) {
    rtk_comparison *own = &diff->comparisons[run];
    for (size_t other = 1; other < diff->count && only_view_fails(diff, run); other++) {
        const rtk_comparison *known = &diff->comparisons[other];
        if (only_view_fails(diff, other) && known->cause.kind[0] &&
            strcmp(known->cause.kind, "unknown") != 0 &&
            (fails_on(own, known->cause.path) || fails_on(known, own->cause.path))) {
            own->cause = known->cause;
            return true;
        }
    }
    return false;
}

void rtk_cause_read_source(rtk_cause *cause) {
    rtk_text content = {0};
    rtk_error unheeded;
    if (cause->line > 0 && rtk_read_text_file(cause->file, MAX_SOURCE_BYTES, &content, &unheeded)) {
        const char *line = rtk_text_string(&content);
        for (int number = 1; *line && number < cause->line; number++) {
            line += strcspn(line, "\r\n");
            line += (line[0] != '\0') + (line[0] == '\r' && line[1] == '\n');
        }
        line += strspn(line, " \t");
        snprintf(cause->source, sizeof cause->source, "%.*s", (int)strcspn(line, "\r\n"), line);
    }
    rtk_text_free(&content);
}

bool rtk_explain(rtk_diff *diff, rtk_error *err) {
    if (diff->subject->judge)
        return diff->subject->judge->explain(diff, err);
    if (diff->verdict != RTK_APART)
        return true;
    err->message[0] = '\0';
    bool repeatable = repeats(diff, err);
    for (size_t run = 0; run < diff->count; run++) {
        rtk_comparison *comparison = &diff->comparisons[run];
        rtk_inquiry inquiry = {diff, run, comparison, &comparison->cause, err, .suspects.count = 0};
        if (comparison->verdict != RTK_APART)
            continue;
        if (!repeatable)
            rtk_conclude(&inquiry, RTK_NOT_REPEATABLE, "", NULL,
                         "Run %s differs from itself when it is played again, so this is no "
                         "frame-rate fault.",
                         rtk_run_name(&inquiry, false));
        else if (!borrow_cause(diff, run))
            investigate(&inquiry);
        rtk_cause_read_source(&comparison->cause);
    }
    for (size_t run = 1; run < diff->count; run++) {
        if (strcmp(diff->comparisons[run].cause.kind, "unknown") == 0)
            borrow_cause(diff, run);
    }
    rtk_progress(diff->subject->listener, NULL, 1);
    return !err->message[0];
}
