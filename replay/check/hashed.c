/* It plays the whole run first, since only that shows whether the game has ticks, and then gives
 * the rows from the tape. */
#include "replay/check/rules.h"

#include "replay/game/stepper.h"
#include "sim/base/hash.h"

#include <stdlib.h>

typedef struct hashed {
    rtk_stepper stepper;
    rtk_tape tape;
    rtk_run_stats probe; /* Only of a game with ticks. */
    bool has_ticks;
    rtk_reader reader;
    struct {
        RTK_VECTOR(rtk_part) roles; /* For each field of the reader's list. */
        uint64_t layout;
    } casts[2];
    rtk_fields parts[2];
    uint64_t state_hash;
} hashed;

static rtk_part role_of(const hashed *self, uint64_t id, const char *path) {
    const rtk_field_stats *probed = rtk_stats_find(&self->probe, id);
    bool is_view =
        !self->has_ticks || rtk_is_picture_path(path) || (probed && probed->between_ticks);
    return is_view ? RTK_VIEW : RTK_STATE;
}

static const rtk_part *cast(hashed *self, rtk_part part) {
    const rtk_fields *all = part == RTK_STATE ? &self->reader.state : &self->reader.view;
    if (!RTK_RESERVE(&self->casts[part].roles, all->count + 1))
        return NULL;
    for (size_t i = 0; self->casts[part].layout != all->layout && i < all->count; i++)
        self->casts[part].roles.items[i] = role_of(self, all->items[i].id, rtk_field_path(all, i));
    self->casts[part].layout = all->layout;
    return self->casts[part].roles.items;
}

/* A sum, since the order in which a game lists its fields means nothing. */
static bool hash_part(hashed *self, rtk_part part, uint64_t *sum) {
    const rtk_fields *all = part == RTK_STATE ? &self->reader.state : &self->reader.view;
    const rtk_part *roles = cast(self, part);
    *sum = 0;
    for (size_t i = 0; roles && i < all->count; i++) {
        const rtk_field *field = &all->items[i];
        if (roles[i] == RTK_STATE || part == RTK_VIEW) {
            *sum += rtk_hash_pair(field->id + field->value.kind, field->value.bits);
            self->stepper.has_data = true;
        }
    }
    return roles != NULL;
}

static const rtk_fields *fields(rtk_stepper *stepper, rtk_part part) {
    hashed *self = (hashed *)stepper;
    if (part == RTK_VIEW && !self->has_ticks)
        return &self->reader.view;
    const rtk_fields *all = part == RTK_STATE ? &self->reader.state : &self->reader.view;
    const rtk_part *roles = cast(self, part);
    rtk_fields *chosen = &self->parts[part];
    rtk_fields_begin(chosen);
    for (size_t i = 0; roles && i < all->count; i++) {
        const rtk_field *field = &all->items[i];
        if (roles[i] == part && !rtk_fields_refill(chosen, field->id, field->value))
            rtk_fields_add(chosen, field->id, rtk_field_path(all, i), field->value);
    }
    return rtk_fields_end(chosen) && roles ? chosen : NULL;
}

static rtk_step next(rtk_stepper *stepper, rtk_row *row, rtk_error *err) {
    hashed *self = (hashed *)stepper;
    const rtk_row *played = rtk_reader_next(&self->reader);
    if (!played) {
        if (rtk_wire_finish(&self->reader.wire, err))
            rtk_error_set(err, "out of memory");
        return RTK_STEP_BROKEN;
    }
    if (played->kind == RTK_ROW_END) {
        *err = self->tape.outcome.failure;
        return self->tape.outcome.failed ? RTK_STEP_FAILED : RTK_STEP_QUIT;
    }
    uint64_t view_hash = 0;
    if ((played->state && !hash_part(self, RTK_STATE, &self->state_hash)) ||
        (played->view && !hash_part(self, RTK_VIEW, &view_hash))) {
        rtk_error_set(err, "out of memory");
        return RTK_STEP_BROKEN;
    }
    *row = (rtk_row){.kind = played->kind, .at = played->at, .hash = self->state_hash};
    if (played->view)
        row->hash = rtk_hash_pair(view_hash, (uint64_t)played->at.wall);
    return RTK_STEP_ROW;
}

static rtk_step finish(rtk_stepper *stepper, rtk_row *row, rtk_error *err) {
    (void)err;
    hashed *self = (hashed *)stepper;
    *row = (rtk_row){.kind = RTK_ROW_END, .at = self->tape.outcome.end, .hash = self->state_hash};
    return RTK_STEP_ROW;
}

/* Nothing to do: the recorded run has had the input and the frames. */
static void input(rtk_stepper *stepper, const rtk_input *event) {
    (void)stepper, (void)event;
}

static void begin_frame(rtk_stepper *stepper, rtk_time length, rtk_time play) {
    (void)stepper, (void)length, (void)play;
}

static void close_hashed(rtk_stepper *stepper) {
    hashed *self = (hashed *)stepper;
    rtk_error ignored;
    if (self->reader.wire.spool)
        rtk_reader_close(&self->reader, &ignored);
    for (size_t part = 0; part < RTK_COUNT(self->parts); part++) {
        free(self->casts[part].roles.items);
        rtk_fields_free(&self->parts[part]);
    }
    rtk_sources_free(&stepper->sources);
    rtk_stats_free(&self->probe);
    rtk_tape_free(&self->tape);
    free(self);
}

static bool play_live(rtk_run_spec spec, rtk_heartbeat *heartbeat, rtk_tape *tape, rtk_error *err) {
    rtk_subject live = rtk_game_direct(spec.subject);
    spec.subject = &live;
    spec.view = true;
    spec.state_every = 1;
    spec.last_fields = false;
    spec.watch = NULL;
    return rtk_tape_record_here(&spec, heartbeat, tape, err);
}

/* What a frame changes before its first tick looks like that tick's work. Frames too short to hold
 * a tick tell the two apart, and one pacing for that gives every run the same state. */
static bool probe_for_view(hashed *self, const rtk_run_spec *run, rtk_heartbeat *heartbeat,
                           rtk_error *err) {
    enum { SHORT = 1, LONG = 18 };
    rtk_run_spec spec = rtk_spec_bare(run);
    spec.whole_frames = spec.input_waits = false;
    rtk_pacing *pacing = rtk_pacing_create("1 ms, 18 ms", err);
    bool ok = pacing != NULL;
    for (rtk_time t = 0; ok && t < spec.duration; t += (SHORT + LONG) * RTK_MILLISECOND)
        ok = rtk_pacing_append(pacing, SHORT * RTK_MILLISECOND, 1, err) &&
             rtk_pacing_append(pacing, LONG * RTK_MILLISECOND, 1, err);
    spec.pacing = pacing;
    rtk_tape tape = {0};
    ok = ok && play_live(spec, heartbeat, &tape, err) && rtk_stats_gather(&self->probe, &tape, err);
    rtk_tape_free(&tape);
    rtk_pacing_destroy(pacing);
    return ok;
}

static bool copy_sources(hashed *self, const rtk_game *game, rtk_error *err) {
    for (size_t i = 0; i < game->sources.count; i++) {
        rtk_source source = game->sources.items[i];
        source.path = rtk_copy(source.path);
        if (!source.path || !RTK_PUSH(&self->stepper.sources, source)) {
            free(source.path);
            return rtk_fail_memory(err);
        }
    }
    return true;
}

rtk_stepper *rtk_open_hashed(const rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_error *err) {
    hashed *self = calloc(1, sizeof *self);
    if (!self) {
        rtk_error_set(err, "out of memory");
        return NULL;
    }
    self->stepper = (rtk_stepper){.start = next,
                                  .input = input,
                                  .begin_frame = begin_frame,
                                  .next = next,
                                  .finish = finish,
                                  .fields = fields,
                                  .close = close_hashed,
                                  .notes = &self->tape.outcome.notes};
    bool ok = play_live(*spec, heartbeat, &self->tape, err);
    self->has_ticks = self->tape.outcome.end.tick > 0;
    if (!ok || (self->has_ticks && !probe_for_view(self, spec, heartbeat, err)) ||
        !copy_sources(self, spec->subject->game, err)) {
        close_hashed(&self->stepper);
        return NULL;
    }
    rtk_reader_open(&self->reader, &self->tape);
    return &self->stepper;
}
