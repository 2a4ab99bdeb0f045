/* Recording tapes in workers. The outcome follows the rows, and the last word says where it is. */
#include "replay/run/tape.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void rtk_tape_free(rtk_tape *tape) {
    rtk_spool_destroy(tape->spool);
    tape->spool = NULL;
    rtk_outcome_free(&tape->outcome);
}

bool rtk_tape_record_here(const rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_tape *tape,
                          rtk_error *err) {
    tape->spool = rtk_spool_create(err);
    if (!tape->spool)
        return false;
    rtk_wire out;
    rtk_wire_write_to(&out, tape->spool);
    rtk_tape_writer writer = {.wire = &out};
    return rtk_play(spec, heartbeat, rtk_write_row, &writer, &tape->outcome, err) &&
           rtk_wire_finish(&out, err);
}

typedef struct turn {
    size_t spec;
    rtk_time frame; /* A typical length: short frames make a long job. */
} turn;

typedef struct recording {
    const rtk_tape_batch *batch;
    rtk_tape *tapes;
    turn *turns;
    size_t ended;
    size_t first_broken; /* The turn whose error is in `err`, or SIZE_MAX. */
    rtk_error *err;
} recording;

static bool record_one(void *user, size_t job, rtk_wire *out, rtk_heartbeat *heartbeat,
                       rtk_error *err) {
    const recording *r = user;
    rtk_tape_writer writer = {.wire = out};
    rtk_outcome outcome;
    bool ok = rtk_play(&r->batch->specs[r->turns[job].spec], heartbeat, rtk_write_row, &writer,
                       &outcome, err);
    int64_t place = out->offset + (int64_t)out->at;
    rtk_outcome_wire(out, &outcome);
    RTK_WIRE(out, place);
    rtk_outcome_free(&outcome);
    return ok;
}

static bool read_outcome(rtk_tape *tape, rtk_error *err) {
    rtk_wire in;
    int64_t place = 0;
    rtk_wire_read_from(&in, tape->spool, rtk_spool_size(tape->spool) - (int64_t)sizeof place);
    RTK_WIRE(&in, place);
    if (!in.failure) {
        rtk_wire_read_from(&in, tape->spool, place);
        rtk_outcome_wire(&in, &tape->outcome);
    }
    return rtk_wire_finish(&in, err);
}

/* Turns start in order and all end here, so the earliest error is the same at any width. */
static bool take_tape(void *user, size_t job, rtk_spool *spool, const rtk_error *failure) {
    recording *r = user;
    const rtk_tape_batch *batch = r->batch;
    size_t spec = r->turns[job].spec;
    rtk_error own;
    r->ended++;
    r->tapes[spec].spool = spool;
    if (spool && r->first_broken == SIZE_MAX &&
        !(read_outcome(&r->tapes[spec], &own) &&
          (!batch->ready || batch->ready(batch->user, spec, &own))))
        failure = &own;
    if (failure && job < r->first_broken) {
        r->first_broken = job;
        *r->err = *failure;
    }
    return r->first_broken == SIZE_MAX;
}

static void show_progress(void *user, const rtk_heartbeat *heartbeat) {
    const recording *r = user;
    char task[sizeof heartbeat->doing + 64];
    snprintf(task, sizeof task, "%.255s, frame %" PRId64, heartbeat->doing, heartbeat->frame);
    rtk_progress(r->batch->specs->subject->listener, task,
                 r->batch->count > 1 ? (double)r->ended / (double)r->batch->count : -1);
}

static int longest_job_first(const void *a, const void *b) {
    const turn *first = a, *second = b;
    return first->frame != second->frame ? RTK_ORDER(first->frame, second->frame)
                                         : RTK_ORDER(first->spec, second->spec);
}

/* The first spec leads, since others wait for it. Then the long jobs, so that none is left to the
 * end with cores standing idle. */
static void order_turns(turn *turns, const rtk_tape_batch *batch) {
    enum { FIRST_FRAMES = 64 };
    for (size_t i = 0; i < batch->count; i++) {
        turns[i] = (turn){.spec = i};
        rtk_pacer pacer = rtk_pacer_start(batch->specs[i].pacing);
        rtk_time length;
        for (int n = 0; i > 0 && n < FIRST_FRAMES && rtk_pacer_next(&pacer, &length); n++)
            turns[i].frame += length / FIRST_FRAMES;
    }
    rtk_sort(turns, batch->count, sizeof *turns, longest_job_first);
}

bool rtk_tapes_record(const rtk_tape_batch *batch, rtk_tape *tapes, rtk_error *err) {
    for (size_t i = 0; i < batch->count; i++) {
        if (!rtk_spec_check(&batch->specs[i], err))
            return false;
    }
    recording r = {.batch = batch, .tapes = tapes, .first_broken = SIZE_MAX, .err = err};
    r.turns = calloc(batch->count + 1, sizeof *r.turns);
    if (!r.turns)
        return rtk_fail_memory(err);
    order_turns(r.turns, batch);
    rtk_batch workers = rtk_subject_batch(batch->specs->subject);
    workers.count = batch->count;
    workers.width = batch->jobs;
    workers.user = &r;
    workers.work = record_one;
    workers.done = take_tape;
    workers.waiting = show_progress;
    bool ok = rtk_batch_run(&workers, err) && r.first_broken == SIZE_MAX;
    rtk_progress(batch->specs->subject->listener, NULL, 1);
    free(r.turns);
    return ok;
}

bool rtk_tape_record(const rtk_run_spec *spec, rtk_tape *tape, rtk_error *err) {
    return rtk_tapes_record(&(rtk_tape_batch){.specs = spec, .count = 1}, tape, err);
}
