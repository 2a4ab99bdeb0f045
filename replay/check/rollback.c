#include "replay/check/rollback.h"

#include "replay/run/subject.h"
#include "replay/run/tape.h"
#include "replay/scenario/scenario.h"
#include "sim/savepoint.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIELDS_NAMED = 6 };

typedef struct frame {
    rtk_time length, play;
    size_t first_event, end_event; /* Those that come before it. */
} frame;

typedef struct rehearsal {
    rtk_run_spec spec;
    int64_t reach;
    RTK_VECTOR(frame) frames; /* These two are the plain run's. */
    RTK_VECTOR(uint64_t) hashes;
    rtk_rollback *result;
    rtk_fields fields; /* The state at the tick that differs. */

    rtk_stepper *stepper;
    rtk_heartbeat *heartbeat;
    rtk_row row;
    rtk_step step;
} rehearsal;

bool rtk_can_roll_back(const rtk_subject *subject, rtk_error *err) {
    return rtk_is_native(subject) ||
           rtk_fail_at(err, subject->path, 0, "--rollback takes a scenario in C or C++; %s",
                       subject->game
                           ? "a game describes no state to restore"
                           : "in Lua, every run checks that nothing changes outside state");
}

static bool read_plain_run(rehearsal *t, rtk_error *err) {
    rtk_tape tape = {0};
    bool ok = rtk_tape_record(&t->spec, &tape, err);
    if (ok) {
        const rtk_input_events *events = t->spec.input;
        rtk_reader reader;
        rtk_reader_open(&reader, &tape);
        size_t next = 0;
        for (const rtk_row *row; ok && (row = rtk_reader_next(&reader));) {
            if (row->kind == RTK_ROW_TICK)
                ok = RTK_PUSH(&t->hashes, row->hash);
            if (row->kind != RTK_ROW_FRAME)
                continue;
            size_t first = next;
            while (next < events->count && events->items[next].at <= row->at.play - row->at.play_dt)
                next++;
            ok = RTK_PUSH(&t->frames, (frame){row->at.length, row->at.play_dt, first, next});
        }
        ok = rtk_reader_close(&reader, err) && (ok || rtk_fail_memory(err));
    }
    rtk_tape_free(&tape);
    return ok;
}

static bool going(const rehearsal *t) {
    return t->step == RTK_STEP_ROW && !t->result->tick;
}

static int64_t ticks_played(const rehearsal *t) {
    return rtk_sim_moment(t->stepper->sim)->tick;
}

static void note_difference(rehearsal *t, rtk_error *err) {
    t->result->tick = RTK_MAX(ticks_played(t), 1);
    t->result->at = t->row.at.now;
    if (t->step == RTK_STEP_FAILED)
        t->result->failure = *err;
    const rtk_fields *fields = t->stepper->fields(t->stepper, RTK_STATE);
    t->fields.failed = !fields || !rtk_fields_copy(&t->fields, fields);
}

/* It stops short after the tick `last`. */
static void play_frame(rehearsal *t, const frame *f, int64_t last, rtk_error *err) {
    rtk_stepper *stepper = t->stepper;
    for (size_t i = f->first_event; i < f->end_event; i++)
        stepper->input(stepper, &t->spec.input->items[i].input);
    t->heartbeat->frame = f - t->frames.items + 1;
    stepper->begin_frame(stepper, f->length, f->play);
    do {
        t->step = stepper->next(stepper, &t->row, err);
        t->heartbeat->beats++;
        size_t tick = (size_t)t->row.at.tick;
        bool is_tick = t->step == RTK_STEP_ROW && t->row.kind == RTK_ROW_TICK;
        if (t->step == RTK_STEP_FAILED ||
            (is_tick && (tick > t->hashes.count || t->row.hash != t->hashes.items[tick - 1])))
            note_difference(t, err);
    } while (going(t) && t->row.kind == RTK_ROW_TICK && t->row.at.tick < last);
}

/* If it cannot save or restore, the sim is broken, and the next step says so. */
static void play_ahead(rehearsal *t, size_t first, rtk_error *err) {
    int64_t last = ticks_played(t) + t->reach;
    rtk_savepoint *savepoint = rtk_sim_save(t->stepper->sim);
    if (!savepoint)
        return;
    for (size_t i = first; i < t->frames.count && going(t) && ticks_played(t) < last; i++)
        play_frame(t, &t->frames.items[i], last, err);
    rtk_sim_restore(t->stepper->sim, savepoint);
}

static void wire_result(rtk_wire *wire, rehearsal *t) {
    RTK_WIRE(wire, t->result->tick);
    RTK_WIRE(wire, t->result->at);
    RTK_WIRE(wire, t->result->failure);
}

static bool play(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat,
                 rtk_error *err) {
    (void)index;
    rtk_rollback result = {0};
    rehearsal t = *(const rehearsal *)user;
    t.result = &result;
    t.heartbeat = heartbeat;
    snprintf(heartbeat->doing, sizeof heartbeat->doing, "run %s with rollbacks",
             rtk_pacing_name(t.spec.pacing));
    t.stepper = rtk_open_sim(&t.spec, heartbeat, err);
    if (!t.stepper)
        return false;
    t.step = t.stepper->start(t.stepper, &t.row, err);
    int64_t saved_at = -1;
    for (size_t i = 0; i < t.frames.count && going(&t); i++) {
        if (ticks_played(&t) > saved_at) {
            saved_at = ticks_played(&t);
            play_ahead(&t, i, err);
        }
        if (going(&t))
            play_frame(&t, &t.frames.items[i], INT64_MAX, err);
    }
    bool ok = (going(&t) || result.tick) && (!t.fields.failed || rtk_fail_memory(err));
    wire_result(out, &t);
    rtk_row state = {.kind = RTK_ROW_END, .state = result.tick ? &t.fields : NULL};
    ok = ok && rtk_write_row(&(rtk_tape_writer){.wire = out}, NULL, &state, err);
    rtk_fields_free(&t.fields);
    rtk_sources_free(&t.stepper->sources);
    t.stepper->close(t.stepper);
    return ok;
}

static void receive(void *user, size_t index, rtk_wire *in) {
    (void)index;
    rehearsal *t = user;
    wire_result(in, t);
    rtk_reader reader = {.wire = *in};
    const rtk_row *row = rtk_reader_next(&reader);
    if (!row || (row->state && !rtk_fields_copy(&t->fields, row->state)))
        rtk_wire_fail_memory(in);
    rtk_reader_close(&reader, &(rtk_error){0});
}

static bool name_fields(rehearsal *t, rtk_error *err) {
    rtk_run_spec spec = t->spec;
    spec.stop_tick = t->result->tick;
    spec.last_fields = true;
    rtk_tape tape = {0};
    bool ok = rtk_tape_record(&spec, &tape, err);
    if (ok) {
        rtk_reader reader;
        rtk_reader_open(&reader, &tape);
        if (rtk_reader_find(&reader, RTK_ROW_END))
            ok = rtk_changes_find(&t->result->changes, &reader.state, &t->fields, err);
        ok &= rtk_reader_close(&reader, err);
    }
    rtk_tape_free(&tape);
    return ok;
}

bool rtk_roll_back(const rtk_run_spec *spec, int64_t ticks, rtk_rollback *result, rtk_error *err) {
    *result = (rtk_rollback){0};
    rehearsal t = {.spec = rtk_spec_bare(spec), .reach = ticks, .result = result};
    rtk_jobs jobs = {
        .subject = spec->subject, .count = 1, .user = &t, .work = play, .receive = receive};
    bool ok = read_plain_run(&t, err) &&
              (t.hashes.count || rtk_fail_at(err, spec->subject->path, 0,
                                             "there is no tick to roll back; use a longer run")) &&
              rtk_jobs_run(&jobs, err) && (!result->tick || name_fields(&t, err));
    free(t.frames.items);
    free(t.hashes.items);
    rtk_fields_free(&t.fields);
    return ok;
}

void rtk_rollback_describe(rtk_text *out, const rtk_rollback *result) {
    const rtk_changes *changes = &result->changes;
    for (size_t i = 0; i < RTK_MIN(changes->count, FIELDS_NAMED); i++) {
        rtk_text_printf(out, "%s%s is ", i ? ", " : "", changes->items[i].path);
        rtk_value_write(out, changes->items[i].value);
        rtk_text_put(out, " in place of ");
        rtk_value_write(out, changes->items[i].reference);
    }
    if (changes->count > FIELDS_NAMED)
        rtk_text_printf(out, ", and %zu more differ", changes->count - FIELDS_NAMED);
    if (result->failure.message[0])
        rtk_text_printf(out, "%sthe run fails with \"%s\"", changes->count ? ", and " : "",
                        result->failure.message);
    else if (!changes->count)
        rtk_text_put(out, "the plain run has no such tick");
}
