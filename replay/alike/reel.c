/* The frames come first, then all else, and the last word says where that is. */
#include "replay/alike/reel.h"

#include "replay/alike/camera.h"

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
static void wire_rest(rtk_wire *wire, rtk_reel *reel) {
    rtk_outcome_wire(wire, &reel->outcome);
    RTK_WIRE(wire, reel->frames);
    RTK_WIRE(wire, reel->last_change);
    RTK_WIRE(wire, reel->cap);
    RTK_WIRE_VECTOR(wire, &reel->makers);
    for (size_t i = 0; i < reel->makers.count; i++)
        rtk_wire_string(wire, &reel->makers.items[i].name);
    RTK_WIRE_VECTOR(wire, &reel->kinds);
    for (size_t i = 0; i < reel->kinds.count; i++)
        rtk_wire_string(wire, &reel->kinds.items[i].words);
}

typedef struct recording {
    const rtk_run_spec *specs;
    rtk_reel *reels;
    size_t first_broken; /* The spec whose error is in `err`, or SIZE_MAX. */
    rtk_error *err;
} recording;

static bool record_one(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat,
                       rtk_error *err) {
    const recording *r = user;
    rtk_reel reel = r->reels[index];
    bool ok = rtk_camera_shoot(&r->specs[index], heartbeat, out, &reel, err);
    int64_t place = out->offset + (int64_t)out->at;
    wire_rest(out, &reel);
    RTK_WIRE(out, place);
    rtk_reel_free(&reel);
    return ok;
}

static bool take_reel(void *user, size_t index, rtk_spool *spool, const rtk_error *failure) {
    recording *r = user;
    rtk_error unreadable;
    r->reels[index].spool = spool;
    if (spool) {
        rtk_wire in;
        int64_t place = 0;
        rtk_wire_read_from(&in, spool, rtk_spool_size(spool) - (int64_t)sizeof place);
        RTK_WIRE(&in, place);
        if (!in.failure) {
            rtk_wire_read_from(&in, spool, place);
            wire_rest(&in, &r->reels[index]);
        }
        failure = rtk_wire_finish(&in, &unreadable) ? NULL : &unreadable;
    }
    if (failure && index < r->first_broken) {
        r->first_broken = index;
        *r->err = *failure;
    }
    return r->first_broken == SIZE_MAX;
}

bool rtk_reels_record(const rtk_run_spec *specs, size_t count, bool of_fields, int jobs,
                      rtk_reel *reels, rtk_error *err) {
    for (size_t i = 0; i < count; i++)
        reels[i] = (rtk_reel){specs[i].subject, .of_fields = of_fields};
    recording r = {specs, reels, SIZE_MAX, err};
    rtk_batch batch = rtk_subject_batch(specs[count - 1].subject);
    batch.count = count;
    batch.width = jobs;
    batch.user = &r;
    batch.work = record_one;
    batch.done = take_reel;
    return rtk_batch_run(&batch, err) && r.first_broken == SIZE_MAX;
}

const char *rtk_reel_kind_words(const rtk_reel *reel, uint64_t kind) {
    for (size_t i = 0; i < reel->kinds.count; i++) {
        if (reel->kinds.items[i].kind == kind)
            return reel->kinds.items[i].words;
    }
    return "";
}

void rtk_reel_free(rtk_reel *reel) {
    rtk_spool_destroy(reel->spool);
    rtk_outcome_free(&reel->outcome);
    for (size_t i = 0; i < reel->makers.count; i++)
        free(reel->makers.items[i].name);
    for (size_t i = 0; i < reel->kinds.count; i++)
        free(reel->kinds.items[i].words);
    free(reel->makers.items);
    free(reel->kinds.items);
    *reel = (rtk_reel){0};
}
