#include "replay/compare/diff.h"

#include "replay/compare/judge.h"
#include "replay/compare/tolerances.h"

#include <stdlib.h>

typedef struct progress {
    rtk_diff *diff;
    bool *waiting; /* For each run: its tape is ready, and not yet compared. */
    bool *used;    /* For each tolerance. */
    bool reference_ready;
} progress;

rtk_plan rtk_diff_plan(const rtk_diff *diff, size_t run) {
    return (rtk_plan){.pacing = diff->pacings[run],
                      .duration = diff->duration,
                      .whole_frames = diff->whole_frames};
}

static void drop_rows(const rtk_diff *diff, size_t run) {
    if (!diff->keep_tapes) {
        rtk_spool_destroy(diff->tapes[run].spool);
        diff->tapes[run].spool = NULL;
    }
}

/* Runs are compared while others still play. */
static bool compare_ready(void *user, size_t index, rtk_error *err) {
    progress *p = user;
    rtk_diff *diff = p->diff;
    p->waiting[index] = true;
    p->reference_ready |= index == 0;
    if (!rtk_tolerances_mark(&diff->subject->script, &diff->tapes[index], p->used, err))
        return false;
    for (size_t run = 1; p->reference_ready && run < diff->count; run++) {
        if (!p->waiting[run])
            continue;
        p->waiting[run] = false;
        if (!rtk_compare(diff->subject, &diff->tapes[0], &diff->tapes[run], &diff->comparisons[run],
                         err))
            return false;
        drop_rows(diff, run);
    }
    return true;
}

static bool play_and_compare(progress *p, rtk_plan *plans, rtk_strings *prefixes, rtk_error *err) {
    rtk_diff *diff = p->diff;
    for (size_t run = 0; run < diff->count; run++) {
        if (!rtk_strings_take(prefixes, rtk_format("[%s] ", rtk_pacing_name(diff->pacings[run]))))
            return rtk_fail_memory(err);
        plans[run] = rtk_diff_plan(diff, run);
        plans[run].view = true;
        plans[run].echo = diff->subject->judge ? NULL : prefixes->items[run];
    }
    rtk_session session = {diff->subject, plans, diff->count, diff->jobs, compare_ready, p};
    return rtk_prepare(diff->subject, &plans[0], RTK_TO_DIFF, diff->jobs, err) &&
           rtk_tapes_record(&session, diff->tapes, err) &&
           (diff->tapes[0].outcome.failed ||
            rtk_tolerances_check(diff->subject, &diff->tapes[0], p->used, err));
}

/* Rows carry only hashes, so both runs are played again up to the tick. */
static bool name_changes(rtk_diff *diff, size_t run, rtk_error *err) {
    rtk_comparison *comparison = &diff->comparisons[run];
    rtk_plan plans[] = {rtk_diff_plan(diff, 0), rtk_diff_plan(diff, run)};
    for (size_t i = 0; i < RTK_COUNT(plans); i++) {
        plans[i].stop_tick = comparison->at_end ? 0 : comparison->first_tick;
        plans[i].last_fields = true;
    }
    rtk_tape tapes[2] = {0};
    rtk_session session = {diff->subject, plans, RTK_COUNT(plans), .jobs = diff->jobs};
    bool ok = rtk_tapes_record(&session, tapes, err);
    if (ok) {
        rtk_reader first, second;
        rtk_reader_open(&first, &tapes[0]);
        rtk_reader_open(&second, &tapes[1]);
        if (rtk_reader_find(&first, RTK_ROW_END) && rtk_reader_find(&second, RTK_ROW_END))
            ok = rtk_changes_find(&comparison->changes, &first.state, &second.state, err);
        ok &= rtk_reader_close(&first, err);
        ok &= rtk_reader_close(&second, err);
    }
    rtk_tape_free(&tapes[0]);
    rtk_tape_free(&tapes[1]);
    return ok;
}

bool rtk_diff_run(rtk_diff *diff, rtk_error *err) {
    diff->verdict = RTK_APART;
    diff->tapes = calloc(diff->count, sizeof *diff->tapes);
    diff->comparisons = calloc(diff->count, sizeof *diff->comparisons);
    rtk_plan *plans = calloc(diff->count, sizeof *plans);
    rtk_strings prefixes = {0};
    progress p = {.diff = diff,
                  .waiting = calloc(diff->count, sizeof(bool)),
                  .used = calloc(diff->subject->script.tolerances.count + 1, sizeof(bool))};
    bool ok = diff->tapes && diff->comparisons && plans && p.waiting && p.used
                  ? play_and_compare(&p, plans, &prefixes, err)
                  : rtk_fail_memory(err);
    free(plans);
    free(p.waiting);
    free(p.used);
    rtk_strings_free(&prefixes);
    if (!ok)
        return false;

    drop_rows(diff, 0);
    diff->verdict = diff->comparisons[0].verdict =
        diff->tapes[0].outcome.failed ? RTK_APART : RTK_SAME;
    for (size_t run = 1; ok && run < diff->count; run++) {
        diff->verdict = RTK_MAX(diff->verdict, diff->comparisons[run].verdict);
        ok = !diff->comparisons[run].state_differs || name_changes(diff, run, err);
    }
    return ok;
}

void rtk_diff_free(rtk_diff *diff) {
    for (size_t run = 0; run < diff->count; run++) {
        if (diff->tapes)
            rtk_tape_free(&diff->tapes[run]);
        if (diff->comparisons)
            rtk_comparison_free(&diff->comparisons[run]);
    }
    free(diff->tapes);
    free(diff->comparisons);
    diff->tapes = NULL;
    diff->comparisons = NULL;
}
