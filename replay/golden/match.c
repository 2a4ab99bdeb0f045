/* Holds one run's tape against the golden. */
#include "replay/check/verify.h"

#include <stdlib.h>

static void tally(rtk_parting *parting, bool same, int64_t number, rtk_time at) {
    parting->compared++;
    if (same)
        return;
    if (parting->differing++ == 0) {
        parting->first = number;
        parting->at = at;
    }
    parting->last = number;
}

/* A pacing that was never recorded may end a little apart from the reference, but not far. */
static bool froze(const rtk_golden *golden, const rtk_run_check *check) {
    const rtk_outcome *outcome = &check->tape.outcome;
    const rtk_golden_run *recorded = check->recorded;
    if (outcome->end.play < golden->duration || recorded->play < golden->duration)
        return outcome->quit && outcome->end.play + RTK_SECOND / 10 < recorded->play;
    double slack = (rtk_seconds(outcome->longest + recorded->play - golden->duration) + 0.1) *
                   RTK_MAX(outcome->top_scale, 1);
    /* A game counts its own ticks, so those may lag while its time does not. */
    int64_t ticks = rtk_golden_ticks(recorded);
    double tick_rate = (double)ticks / rtk_seconds(RTK_MAX(recorded->now, 1));
    return fabs(rtk_seconds(outcome->end.now - recorded->now)) > slack ||
           (double)llabs(outcome->end.tick - ticks) > 2 + 2 * slack * tick_rate;
}

bool rtk_check_hashes(const rtk_golden *golden, const rtk_settings *settings, rtk_run_check *check,
                      rtk_error *err) {
    const rtk_golden_run *recorded = check->recorded;
    const rtk_outcome *outcome = &check->tape.outcome;
    int64_t ticks = rtk_golden_ticks(recorded), frames = (int64_t)recorded->frames.count - 1;

    rtk_reader reader;
    rtk_reader_open(&reader, &check->tape);
    for (const rtk_row *row; (row = rtk_reader_next(&reader)) && row->kind != RTK_ROW_END;) {
        const rtk_moment *at = &row->at;
        if (row->kind == RTK_ROW_TICK && at->tick <= ticks) {
            bool same = row->hash == rtk_golden_tick_hash(golden, recorded, at->tick);
            tally(&check->ticks, same, at->tick, at->now);
        } else if (row->kind != RTK_ROW_TICK && !check->ticks_only && at->frame <= frames) {
            tally(&check->frames, row->hash == recorded->frames.items[at->frame], at->frame,
                  at->now);
            check->frames.compared -= row->kind == RTK_ROW_START;
            check->frame_first |= check->frames.differing && !check->ticks.differing;
        }
    }
    if (!outcome->failed) {
        check->ends_apart = check->ticks_only
                                ? froze(golden, check)
                                : outcome->end.tick != ticks || outcome->end.frame != frames;
        bool comparable = !check->ticks_only || (outcome->cue_ticks.count == recorded->cues &&
                                                 rtk_unscaled_steps(settings, outcome->end.play) ==
                                                     rtk_unscaled_steps(settings, recorded->play));
        check->end_differs =
            outcome->end.tick == ticks && comparable && outcome->end_hash != recorded->end_hash;
    }
    check->same = !outcome->failed && !check->ticks.differing && !check->frames.differing &&
                  !check->ends_apart && !check->end_differs && !check->log_changed;
    return rtk_reader_close(&reader, err);
}

void rtk_plan_checkpoints(rtk_plan *plan, int64_t every) {
    plan->state_every = plan->view_every = every;
    plan->last_fields = true;
}

static const rtk_snapshot *find_checkpoint(const rtk_golden_run *run, rtk_part part, int64_t at) {
    for (size_t i = 0; i < run->checkpoints[part].count; i++) {
        if (run->checkpoints[part].items[i].at == at)
            return &run->checkpoints[part].items[i].fields;
    }
    return NULL;
}

static const rtk_snapshot *recorded_fields(const rtk_golden *golden, const rtk_golden_run *run,
                                           rtk_part part, int64_t at) {
    const rtk_golden_run *reference = &golden->runs.items[0];
    bool shared =
        at == RTK_AT_END ? run->end_hash == reference->end_hash : at <= (int64_t)run->shared_ticks;
    return find_checkpoint(part == RTK_STATE && shared ? reference : run, part, at);
}

static bool check_part(const rtk_golden *golden, rtk_run_check *check, const rtk_row *row,
                       rtk_part part) {
    const rtk_fields *fields = part == RTK_STATE ? row->state : row->view;
    int64_t at = part == RTK_STATE ? row->at.tick : row->at.frame;
    if (row->kind == RTK_ROW_END) {
        int64_t end = part == RTK_STATE ? rtk_golden_ticks(check->recorded)
                                        : (int64_t)check->recorded->frames.count - 1;
        if (at != end || check->tape.outcome.failed)
            return true;
        at = RTK_AT_END;
    }
    const rtk_snapshot *recorded = recorded_fields(golden, check->recorded, part, at);
    if (!fields || !recorded || check->fields.count)
        return true;
    check->fields_part = part;
    check->fields_at = at;
    return rtk_snapshot_check(recorded, fields, &check->fields);
}

bool rtk_check_fields(const rtk_golden *golden, rtk_run_check *check, const rtk_tape *tape,
                      rtk_error *err) {
    bool view_too = !check->ticks_only && (check->frame_first || !check->ticks.differing),
         ok = true;
    rtk_reader reader;
    rtk_reader_open(&reader, tape);
    for (const rtk_row *row; ok && !check->fields.count && (row = rtk_reader_next(&reader));)
        ok = check_part(golden, check, row, RTK_STATE) &&
             (!view_too || check_part(golden, check, row, RTK_VIEW));
    return rtk_reader_close(&reader, err) && (ok || rtk_fail_memory(err));
}
