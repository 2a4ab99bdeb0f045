/* Plays a scenario's runs, and compares each with the first as it ends. */
#include "replay/check/diff_steps.h"

#include "replay/compare/compare.h"

#include <stdlib.h>

typedef struct progress {
    rtk_diff *diff;
    bool *waiting; /* For each run: its tape is ready, and not yet compared. */
    bool *used;    /* For each tolerance. */
    bool reference_ready;
} progress;

static void drop_rows(const rtk_diff *diff, size_t run) {
    rtk_spool_destroy(diff->tapes[run].spool);
    diff->tapes[run].spool = NULL;
}

/* Runs are compared while others still play. */
static bool compare_ready(void *user, size_t index, rtk_error *err) {
    progress *p = user;
    rtk_diff *diff = p->diff;
    p->waiting[index] = true;
    p->reference_ready |= index == 0;
    if (!rtk_tolerances_mark(&diff->subject->config, &diff->tapes[index], p->used, err))
        return false;
    for (size_t run = 1; p->reference_ready && run < diff->count; run++) {
        if (!p->waiting[run])
            continue;
        p->waiting[run] = false;
        if (!rtk_compare(diff->subject, &diff->tapes[0], &diff->tapes[run], &diff->divergences[run],
                         err))
            return false;
        drop_rows(diff, run);
    }
    return true;
}

static bool play_and_compare(progress *p, rtk_run_spec *specs, rtk_strings *prefixes,
                             rtk_error *err) {
    rtk_diff *diff = p->diff;
    for (size_t run = 0; run < diff->count; run++) {
        if (!rtk_strings_take(prefixes, rtk_format("[%s] ", rtk_pacing_name(diff->pacings[run]))))
            return rtk_fail_memory(err);
        specs[run] = rtk_diff_spec(diff, run);
        specs[run].view = true;
        specs[run].echo = prefixes->items[run];
    }
    rtk_tape_batch batch = {specs, diff->count, diff->jobs, compare_ready, p};
    return rtk_tapes_record(&batch, diff->tapes, err) &&
           (diff->tapes[0].outcome.failed ||
            rtk_tolerances_check(diff->subject, &diff->tapes[0], p->used, err));
}

/* Rows carry only hashes, so both runs are played again up to the tick. */
static bool name_changes(rtk_diff *diff, size_t run, rtk_error *err) {
    rtk_divergence *divergence = &diff->divergences[run];
    rtk_run_spec specs[] = {rtk_diff_spec(diff, 0), rtk_diff_spec(diff, run)};
    for (size_t i = 0; i < RTK_COUNT(specs); i++) {
        specs[i].stop_tick = divergence->at_end ? 0 : divergence->first_tick;
        specs[i].last_fields = true;
    }
    rtk_tape tapes[2] = {0};
    rtk_tape_batch batch = {specs, RTK_COUNT(specs), .jobs = diff->jobs};
    bool ok = rtk_tapes_record(&batch, tapes, err) &&
              rtk_changes_at_end(&divergence->changes, tapes, err);
    rtk_tape_free(&tapes[0]);
    rtk_tape_free(&tapes[1]);
    return ok;
}

bool rtk_play_side_by_side(rtk_diff *diff, rtk_error *err) {
    diff->verdict = RTK_APART;
    diff->tapes = calloc(diff->count, sizeof *diff->tapes);
    diff->divergences = calloc(diff->count, sizeof *diff->divergences);
    rtk_run_spec *specs = calloc(diff->count, sizeof *specs);
    rtk_strings prefixes = {0};
    progress p = {.diff = diff,
                  .waiting = calloc(diff->count, sizeof(bool)),
                  .used = calloc(diff->subject->config.tolerances.count + 1, sizeof(bool))};
    bool ok = diff->tapes && diff->divergences && specs && p.waiting && p.used
                  ? play_and_compare(&p, specs, &prefixes, err)
                  : rtk_fail_memory(err);
    free(specs);
    free(p.waiting);
    free(p.used);
    rtk_strings_free(&prefixes);
    if (!ok)
        return false;

    drop_rows(diff, 0);
    diff->verdict = diff->divergences[0].verdict =
        diff->tapes[0].outcome.failed ? RTK_APART : RTK_SAME;
    for (size_t run = 1; ok && run < diff->count; run++) {
        diff->verdict = RTK_MAX(diff->verdict, diff->divergences[run].verdict);
        ok = !diff->divergences[run].state_differs || name_changes(diff, run, err);
    }
    return ok;
}
