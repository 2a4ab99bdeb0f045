/* A game's stepper. It plays the whole run first, since only that shows which fields are noise,
 * and then gives the rows from the tape, split into state and view, and hashed. */
#include "replay/game/census.h"
#include "replay/game/live.h"
#include "replay/report/game_text.h"
#include "sim/base/hash.h"

#include <stdlib.h>

typedef enum role { STATE, VIEW, NOISE } role;

typedef struct sifted {
    rtk_stepper stepper;
    rtk_tape tape;
    rtk_census census;
    rtk_census probe; /* Only of a game with ticks. */
    bool has_ticks;
    rtk_reader reader;
    struct {
        RTK_VECTOR(role) roles; /* For each field of the reader's list. */
        uint64_t layout;
    } casts[2];
    rtk_fields parts[2];
    uint64_t state_hash;
} sifted;

static role role_of(const sifted *self, uint64_t id) {
    const rtk_habit *probed = rtk_census_find(&self->probe, id);
    if (self->has_ticks && !(probed && (probed->between_ticks || rtk_is_noise(probed))))
        return STATE;
    return rtk_is_noise(rtk_census_find(&self->census, id)) ? NOISE : VIEW;
}

static const role *cast(sifted *self, rtk_part part) {
    const rtk_fields *all = part == RTK_STATE ? &self->reader.state : &self->reader.view;
    if (!RTK_RESERVE(&self->casts[part].roles, all->count + 1))
        return NULL;
    for (size_t i = 0; self->casts[part].layout != all->layout && i < all->count; i++)
        self->casts[part].roles.items[i] = role_of(self, all->items[i].id);
    self->casts[part].layout = all->layout;
    return self->casts[part].roles.items;
}

/* A sum, since the order in which a game lists its fields means nothing. */
static bool hash_part(sifted *self, rtk_part part, uint64_t *sum) {
    const rtk_fields *all = part == RTK_STATE ? &self->reader.state : &self->reader.view;
    const role *roles = cast(self, part);
    *sum = 0;
    for (size_t i = 0; roles && i < all->count; i++) {
        const rtk_field *field = &all->items[i];
        if (roles[i] == STATE || (roles[i] == VIEW && part == RTK_VIEW)) {
            *sum += rtk_hash_pair(field->id + field->value.kind, field->value.bits);
            self->stepper.has_data = true;
        }
    }
    return roles != NULL;
}

static const rtk_fields *fields(rtk_stepper *stepper, rtk_part part) {
    sifted *self = (sifted *)stepper;
    if (part == RTK_VIEW && !self->has_ticks)
        return &self->reader.view;
    const rtk_fields *all = part == RTK_STATE ? &self->reader.state : &self->reader.view;
    const role *roles = cast(self, part);
    rtk_fields *chosen = &self->parts[part];
    rtk_fields_begin(chosen);
    for (size_t i = 0; roles && i < all->count; i++) {
        const rtk_field *field = &all->items[i];
        if ((roles[i] == STATE) == (part == RTK_STATE) &&
            !rtk_fields_refill(chosen, field->id, field->value))
            rtk_fields_add(chosen, field->id, rtk_field_path(all, i), field->value);
    }
    return rtk_fields_end(chosen) && roles ? chosen : NULL;
}

static rtk_step next(rtk_stepper *stepper, rtk_row *row, rtk_error *err) {
    sifted *self = (sifted *)stepper;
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
    sifted *self = (sifted *)stepper;
    *row = (rtk_row){.kind = RTK_ROW_END, .at = self->tape.outcome.end, .hash = self->state_hash};
    return RTK_STEP_ROW;
}

/* The game has had these already. */
static void input(rtk_stepper *stepper, const rtk_input *event) {
    (void)stepper, (void)event;
}

static void begin_frame(rtk_stepper *stepper, rtk_time length, rtk_time play) {
    (void)stepper, (void)length, (void)play;
}

static void close_sifted(rtk_stepper *stepper) {
    sifted *self = (sifted *)stepper;
    rtk_error ignored;
    if (self->reader.wire.spool)
        rtk_reader_close(&self->reader, &ignored);
    for (size_t part = 0; part < RTK_COUNT(self->parts); part++) {
        free(self->casts[part].roles.items);
        rtk_fields_free(&self->parts[part]);
    }
    rtk_sources_free(&stepper->sources);
    rtk_census_free(&self->census);
    rtk_census_free(&self->probe);
    rtk_tape_free(&self->tape);
    free(self);
}

static bool play_live(const rtk_launch *launch, rtk_plan plan, rtk_tape *tape, rtk_census *census,
                      rtk_error *err) {
    rtk_subject live = *launch->subject;
    live.open = rtk_open_live;
    plan.view = true;
    plan.state_every = 1;
    plan.last_fields = false;
    plan.watch = NULL;
    return rtk_tape_record_here(&live, &plan, launch->pulse, tape, err) &&
           rtk_census_take(census, &live, tape, err);
}

/* What a frame changes before its first tick looks like that tick's work. Frames too short to hold
 * a tick tell the two apart, and one pacing for that gives every run the same state. */
static bool probe_for_view(sifted *self, const rtk_launch *launch, rtk_error *err) {
    enum { SHORT = 1, LONG = 18 };
    rtk_plan plan = {.duration = launch->plan->duration};
    rtk_pacing *pacing = rtk_pacing_create("1 ms, 18 ms", err);
    bool ok = pacing != NULL;
    for (rtk_time t = 0; ok && t < plan.duration; t += (SHORT + LONG) * RTK_MILLISECOND)
        ok = rtk_pacing_append(pacing, SHORT * RTK_MILLISECOND, 1, err) &&
             rtk_pacing_append(pacing, LONG * RTK_MILLISECOND, 1, err);
    plan.pacing = pacing;
    rtk_tape tape = {0};
    ok = ok && play_live(launch, plan, &tape, &self->probe, err);
    rtk_tape_free(&tape);
    rtk_pacing_destroy(pacing);
    return ok;
}

static bool copy_sources(sifted *self, const rtk_game *game, rtk_error *err) {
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

static void note_noise(const sifted *self, const rtk_subject *subject) {
    rtk_text line = {0};
    size_t count = 0;
    for (size_t i = 0; i < self->census.habits.count; i++) {
        const rtk_habit *habit = &self->census.habits.items[i];
        if (role_of(self, habit->id) == NOISE)
            rtk_write_omission(&line, count++, habit->path, habit->noise);
    }
    rtk_write_more_omissions(&line, count);
    if (count)
        rtk_note(subject->listener, "note: left out of the hashes: %s", rtk_text_string(&line));
    rtk_text_free(&line);
}

rtk_stepper *rtk_open_game(const rtk_launch *launch, rtk_error *err) {
    sifted *self = calloc(1, sizeof *self);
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
                                  .close = close_sifted};
    bool ok = play_live(launch, *launch->plan, &self->tape, &self->census, err);
    self->has_ticks = self->tape.outcome.end.tick > 0;
    if (!ok || (self->has_ticks && !probe_for_view(self, launch, err)) ||
        !copy_sources(self, launch->subject->user, err)) {
        close_sifted(&self->stepper);
        return NULL;
    }
    if (launch->plan->tell == RTK_TELL_ALL)
        note_noise(self, launch->subject);
    rtk_reader_open(&self->reader, &self->tape);
    return &self->stepper;
}
