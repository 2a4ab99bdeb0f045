/* The frames come first, then all else, and the last word says where that is. */
#include "replay/alike/mark_tape.h"

#include <stdlib.h>

void rtk_frame_marks_free(rtk_frame_marks *frame) {
    free(frame->marks.items);
    free(frame->numbers.items);
}

/* Most of a picture stands still, so only the numbers that have changed are kept. */
void rtk_frame_marks_wire(rtk_wire *wire, rtk_frame_marks *frame, const rtk_frame_marks *last,
                          size_t width) {
    static const double zeros[RTK_DRAWN_NUMBERS];
    size_t count = frame->marks.count;
    RTK_WIRE(wire, frame->head);
    RTK_WIRE(wire, count);
    if (!RTK_RESERVE(&frame->marks, count) || !RTK_RESERVE(&frame->numbers, count * width)) {
        rtk_wire_fail_memory(wire);
        count = 0;
    }
    rtk_wire_bytes(wire, frame->marks.items, count * sizeof *frame->marks.items);
    frame->marks.count = wire->failure ? 0 : count;
    frame->numbers.count = frame->marks.count * width;
    for (size_t i = 0; i < frame->marks.count; i++) {
        size_t before = frame->marks.items[i].before;
        const double *old = before == RTK_NO_MARK ? zeros : last->numbers.items + before * width;
        double *numbers = frame->numbers.items + i * width;
        uint32_t changed = 0;
        for (size_t n = 0; wire->writing && n < width; n++)
            changed |= (uint32_t)(numbers[n] != old[n]) << n;
        RTK_WIRE(wire, changed);
        for (size_t n = 0; n < width; n++) {
            if (changed >> n & 1)
                RTK_WIRE(wire, numbers[n]);
            else
                numbers[n] = old[n];
        }
    }
}

/* The pointers that travel are all replaced on arrival. */
static void wire_rest(rtk_wire *wire, rtk_mark_tape *tape) {
    rtk_outcome_wire(wire, &tape->outcome);
    RTK_WIRE(wire, tape->frames);
    RTK_WIRE(wire, tape->last_change);
    RTK_WIRE(wire, tape->cap);
    RTK_WIRE_VECTOR(wire, &tape->makers);
    for (size_t i = 0; i < tape->makers.count; i++)
        rtk_wire_string(wire, &tape->makers.items[i].name);
    RTK_WIRE_VECTOR(wire, &tape->kinds);
    for (size_t i = 0; i < tape->kinds.count; i++)
        rtk_wire_string(wire, &tape->kinds.items[i].words);
}

typedef struct recording {
    const rtk_run_spec *specs;
    rtk_mark_tape *tapes;
    size_t first_broken; /* The spec whose error is in `err`, or SIZE_MAX. */
    rtk_error *err;
} recording;

static bool record_one(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat,
                       rtk_error *err) {
    const recording *r = user;
    rtk_mark_tape tape = r->tapes[index];
    bool ok = rtk_camera_shoot(&r->specs[index], heartbeat, out, &tape, err);
    int64_t place = out->offset + (int64_t)out->at;
    wire_rest(out, &tape);
    RTK_WIRE(out, place);
    rtk_mark_tape_free(&tape);
    return ok;
}

static bool take_tape(void *user, size_t index, rtk_spool *spool, const rtk_error *failure) {
    recording *r = user;
    rtk_error unreadable;
    r->tapes[index].spool = spool;
    if (spool) {
        rtk_wire in;
        int64_t place = 0;
        rtk_wire_read_from(&in, spool, rtk_spool_size(spool) - (int64_t)sizeof place);
        RTK_WIRE(&in, place);
        if (!in.failure) {
            rtk_wire_read_from(&in, spool, place);
            wire_rest(&in, &r->tapes[index]);
        }
        failure = rtk_wire_finish(&in, &unreadable) ? NULL : &unreadable;
    }
    if (failure && index < r->first_broken) {
        r->first_broken = index;
        *r->err = *failure;
    }
    return r->first_broken == SIZE_MAX;
}

bool rtk_mark_tapes_record(const rtk_run_spec *specs, size_t count, bool of_fields, int jobs,
                           rtk_mark_tape *tapes, rtk_error *err) {
    for (size_t i = 0; i < count; i++)
        tapes[i] = (rtk_mark_tape){specs[i].subject, .of_fields = of_fields};
    recording r = {specs, tapes, SIZE_MAX, err};
    rtk_batch batch = rtk_subject_batch(specs[count - 1].subject);
    batch.count = count;
    batch.width = jobs;
    batch.user = &r;
    batch.work = record_one;
    batch.done = take_tape;
    return rtk_batch_run(&batch, err) && r.first_broken == SIZE_MAX;
}

const char *rtk_mark_tape_kind_words(const rtk_mark_tape *tape, uint64_t kind) {
    for (size_t i = 0; i < tape->kinds.count; i++) {
        if (tape->kinds.items[i].kind == kind)
            return tape->kinds.items[i].words;
    }
    return "";
}

void rtk_mark_tape_free(rtk_mark_tape *tape) {
    rtk_spool_destroy(tape->spool);
    rtk_outcome_free(&tape->outcome);
    for (size_t i = 0; i < tape->makers.count; i++)
        free(tape->makers.items[i].name);
    for (size_t i = 0; i < tape->kinds.count; i++)
        free(tape->kinds.items[i].words);
    free(tape->makers.items);
    free(tape->kinds.items);
    *tape = (rtk_mark_tape){0};
}
