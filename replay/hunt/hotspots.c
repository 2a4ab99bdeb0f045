#include "replay/hunt/candidates.h"

#include "replay/run/subject.h"
#include "sim/base/map.h"

#include <stdlib.h>

enum { MOST_SPOTS = 150, TURNS_PER_FIELD = 16, JUMP_FACTOR = 4 };

/* Input ranks first, then each field's first turn, then its second: a busy field cannot crowd out
 * a quiet one. */
typedef struct happening {
    int64_t rank, frame;
} happening;

typedef struct history {
    rtk_value value;
    double step;
    int64_t turns;
} history;

typedef struct finder {
    rtk_run_spec spec;
    const rtk_grid *grid;
    RTK_VECTOR(history) fields;
    RTK_VECTOR(happening) happenings;
    rtk_map field_by_id, happening_by_frame;
    rtk_hotspots *spots;
} finder;

static bool add_happening(finder *s, int64_t rank, rtk_time play) {
    int64_t frame = RTK_MAX(play, s->grid->from) / rtk_grid_play(s->grid, s->grid->step);
    size_t known = rtk_map_get(&s->happening_by_frame, (uint64_t)frame);
    if (known == RTK_NOT_FOUND)
        return rtk_map_put(&s->happening_by_frame, (uint64_t)frame, s->happenings.count) &&
               RTK_PUSH(&s->happenings, (happening){rank, frame});
    s->happenings.items[known].rank = RTK_MIN(s->happenings.items[known].rank, rank);
    return true;
}

/* A number turns when it starts, stops, reverses or jumps; anything else, when it changes. */
static bool turns(history *field, rtk_value value) {
    rtk_value before = field->value;
    field->value = value;
    if (value.kind != RTK_NUMBER || before.kind != RTK_NUMBER)
        return !rtk_value_equal(before, value);
    double last = field->step;
    field->step = value.number - before.number;
    return RTK_ORDER(field->step, 0) != RTK_ORDER(last, 0) ||
           fabs(field->step) > JUMP_FACTOR * fabs(last);
}

static bool look_at(finder *s, const rtk_fields *fields, const rtk_moment *at) {
    for (size_t i = 0; fields && i < fields->count; i++) {
        const rtk_field *now = &fields->items[i];
        size_t index = rtk_map_get(&s->field_by_id, now->id);
        if (index == RTK_NOT_FOUND) {
            index = s->fields.count;
            if (!RTK_PUSH(&s->fields, (history){0}) ||
                !rtk_map_put(&s->field_by_id, now->id, index))
                return false;
        }
        history *field = &s->fields.items[index];
        if (field->turns < TURNS_PER_FIELD && turns(field, now->value) &&
            !add_happening(s, ++field->turns, at->play - at->play_dt))
            return false;
    }
    return true;
}

static bool observe(void *user, rtk_stepper *stepper, const rtk_row *row, rtk_error *err) {
    (void)stepper;
    return row->at.play < ((finder *)user)->grid->from ||
           (look_at(user, row->state, &row->at) && look_at(user, row->view, &row->at)) ||
           rtk_fail_memory(err);
}

static bool add_events(finder *s, const rtk_input_events *events) {
    rtk_ratio tick_rate = rtk_ratio_of(s->spec.subject->config.settings.tick_rate);
    for (size_t i = 0; i < events->count; i++) {
        const rtk_input_event *event = &events->items[i];
        rtk_time at = event->tick ? rtk_beat_time(tick_rate, event->tick - 1) : event->at;
        if (at < s->grid->duration &&
            !add_happening(s, rtk_input_cuts(&event->input) ? 0 : TURNS_PER_FIELD, at))
            return false;
    }
    return true;
}

static int by_rank(const void *a, const void *b) {
    const happening *x = a, *y = b;
    return x->rank != y->rank ? RTK_ORDER(x->rank, y->rank) : RTK_ORDER(x->frame, y->frame);
}

static bool add_spot(rtk_hotspots *spots, const rtk_grid *grid, int64_t frame) {
    for (size_t i = 0; i < spots->count; i++) {
        if (spots->items[i] == frame)
            return true;
    }
    return frame < 0 || frame * rtk_grid_play(grid, grid->step) >= grid->duration ||
           RTK_PUSH(spots, frame);
}

static bool pick_spots(finder *s, rtk_hotspots *spots) {
    static const int around[] = {0, -1, 1, -2};
    if (!add_happening(s, 1, 0) || !add_events(s, s->spec.input) ||
        !add_events(s, &s->spec.subject->config.ticked))
        return false;
    RTK_SORT(&s->happenings, by_rank);
    for (size_t i = 0; i < s->happenings.count && spots->count < MOST_SPOTS; i++) {
        for (size_t j = 0; j < RTK_COUNT(around); j++) {
            if (!add_spot(spots, s->grid, s->happenings.items[i].frame + around[j]))
                return false;
        }
    }
    return true;
}

static bool work(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat,
                 rtk_error *err) {
    (void)index;
    finder *s = user;
    rtk_outcome outcome = {0};
    rtk_hotspots spots = {0};
    bool ok = rtk_play(&s->spec, heartbeat, observe, s, &outcome, err) &&
              (pick_spots(s, &spots) || rtk_fail_memory(err));
    RTK_WIRE_VECTOR(out, &spots);
    free(spots.items);
    free(s->fields.items);
    free(s->happenings.items);
    rtk_map_free(&s->field_by_id);
    rtk_map_free(&s->happening_by_frame);
    rtk_outcome_free(&outcome);
    return ok;
}

static void receive(void *user, size_t index, rtk_wire *in) {
    (void)index;
    RTK_WIRE_VECTOR(in, ((finder *)user)->spots);
}

bool rtk_hotspots_find(rtk_hotspots *spots, const rtk_run_spec *reference, const rtk_grid *grid,
                       rtk_error *err) {
    finder s = {.spec = *reference, .grid = grid, .spots = spots};
    s.spec.view = true;
    s.spec.state_every = 1;
    return rtk_jobs_run(&(rtk_jobs){reference->subject, 1, 1, &s, work, receive}, err);
}
