#include "replay/run/play.h"

#include "replay/os/os.h"

#include "replay/run/timetable.h"
#include "sim/base/hash.h"
#include "sim/base/names.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The watched fields of one part. Patterns are matched again only when its paths change. */
typedef struct selection {
    rtk_fields fields;
    RTK_VECTOR(size_t) indexes;
    uint64_t layout;
} selection;

typedef struct rtk_player {
    const rtk_run_spec *spec;
    const rtk_input_events *events;
    rtk_stepper *stepper;
    rtk_heartbeat *heartbeat;
    rtk_observer *observer;
    void *user;
    rtk_outcome *outcome;
    rtk_error *err;

    rtk_step step; /* The last one. The run goes on while it is a row. */
    bool stopped;  /* The spec ends here, short of the run's end. */
    rtk_row row;
    rtk_timetable table;
    double scale;
    rtk_time lost_by_rescale;
    int64_t next_view_tick;
    rtk_time longest_cut, longest_whole;
    selection watched[2];
} player;

static bool is_watched(const char *const *patterns, const char *path) {
    while (*patterns && !rtk_pattern_matches(*patterns, path))
        patterns++;
    return *patterns;
}

static const rtk_fields *select_fields(player *p, rtk_part part) {
    const rtk_fields *all = p->stepper->fields(p->stepper, part);
    if (!all || !p->spec->watch)
        return all;
    selection *chosen = &p->watched[part];
    if (chosen->layout != all->layout) {
        chosen->layout = all->layout;
        chosen->indexes.count = 0;
        for (size_t i = 0; i < all->count; i++) {
            if (is_watched(p->spec->watch, rtk_field_path(all, i)) &&
                !RTK_PUSH(&chosen->indexes, i))
                return NULL;
        }
    }
    rtk_fields_begin(&chosen->fields);
    for (size_t n = 0; n < chosen->indexes.count; n++) {
        size_t i = chosen->indexes.items[n];
        const rtk_field *field = &all->items[i];
        if (!rtk_fields_refill(&chosen->fields, field->id, field->value))
            rtk_fields_add(&chosen->fields, field->id, rtk_field_path(all, i), field->value);
    }
    return rtk_fields_end(&chosen->fields) ? &chosen->fields : NULL;
}

static bool wants_state(const rtk_run_spec *spec, const rtk_row *row) {
    if (row->kind == RTK_ROW_END)
        return spec->last_fields;
    return spec->state_every && row->kind != RTK_ROW_FRAME && row->at.tick % spec->state_every == 0;
}

static bool wants_view(player *p, const rtk_row *row) {
    const rtk_run_spec *spec = p->spec;
    if (row->kind == RTK_ROW_END || row->kind == RTK_ROW_TICK)
        return row->kind == RTK_ROW_END &&
               (spec->last_fields || (spec->view && p->outcome->finish_hash));
    if (!rtk_spec_looks_at(spec, row->at.play - row->at.play_dt, row->at.play))
        return false;
    /* A game may have no ticks, so its time stands in for them. */
    int64_t tick = p->stepper->sim ? row->at.tick : row->at.now / (RTK_SECOND / 60);
    if (!spec->view_every || tick < p->next_view_tick)
        return spec->view;
    p->next_view_tick = (tick / spec->view_every + 1) * spec->view_every;
    return true;
}

static void hand_on(player *p) {
    rtk_row *row = &p->row;
    bool state = wants_state(p->spec, row), view = wants_view(p, row);
    row->state = state ? select_fields(p, RTK_STATE) : NULL;
    row->view = view ? select_fields(p, RTK_VIEW) : NULL;
    bool ok = (state && !row->state) || (view && !row->view)
                  ? rtk_fail_memory(p->err)
                  : p->observer(p->user, p->stepper, row, p->err);
    if (!ok)
        p->step = RTK_STEP_BROKEN;
    p->heartbeat->beats++;
}

static bool going(const player *p) {
    return p->step == RTK_STEP_ROW && !p->stopped;
}

static void note_scale(player *p, const rtk_moment *at) {
    rtk_outcome *outcome = p->outcome;
    outcome->longest = RTK_MAX(outcome->longest, at->play_dt);
    outcome->rescaled |= at->dt != at->play_dt;
    if (at->play_dt == 0)
        return;
    double scale = (double)at->dt / (double)at->play_dt;
    outcome->top_scale = RTK_MAX(outcome->top_scale, scale);
    if (fabs(scale - p->scale) > 1e-3) { /* A smaller change comes from rounding. */
        if (outcome->rescale_frame && scale >= 2 * p->scale) {
            outcome->resumes++;
            outcome->resume_play += 2 * at->play_dt + at->wall - at->play - p->lost_by_rescale;
        }
        outcome->rescale_frame = at->frame;
        p->lost_by_rescale = at->wall - at->play;
    }
    p->scale = scale;
}

static void play_frame(player *p, rtk_time length, rtk_time play, bool cut) {
    rtk_stepper *stepper = p->stepper;
    p->heartbeat->frame = p->row.at.frame + 1;
    stepper->begin_frame(stepper, length, play);
    do {
        p->step = stepper->next(stepper, &p->row, p->err);
        if (p->step != RTK_STEP_ROW)
            return;
        p->row.cut = cut && p->row.kind == RTK_ROW_FRAME;
        p->outcome->hash = rtk_hash_pair(p->outcome->hash, p->row.hash);
        p->heartbeat->tick = p->row.at.tick;
        p->stopped = p->row.kind == RTK_ROW_TICK && p->row.at.tick == p->spec->stop_tick;
        hand_on(p);
    } while (going(p) && p->row.kind == RTK_ROW_TICK);
    note_scale(p, &p->row.at);
}

static void play_piece(player *p, const rtk_piece *piece) {
    for (size_t i = piece->first_event; i < piece->end_event; i++) {
        if (!p->spec->deaf)
            p->stepper->input(p->stepper, &p->events->items[i].input);
        if (!RTK_PUSH(&p->outcome->input_ticks, p->row.at.tick)) {
            rtk_fail_memory(p->err);
            p->step = RTK_STEP_BROKEN;
        }
    }
    if (going(p))
        play_frame(p, piece->length, piece->play, piece->cut);
    p->outcome->cuts += piece->cut;
}

static bool at_detour(const player *p) {
    return p->spec->detour && p->row.at.frame == p->spec->detour_after;
}

static void play_open_frame(player *p) {
    rtk_time start = p->table.play, *longest = &p->longest_whole;
    for (rtk_piece piece; going(p) && !at_detour(p) && rtk_timetable_next(&p->table, &piece);) {
        play_piece(p, &piece);
        longest = piece.cut ? &p->longest_cut : longest;
    }
    *longest = RTK_MAX(*longest, p->table.play - start);
}

static void play_pacing(player *p) {
    const rtk_run_spec *spec = p->spec;
    rtk_pacer pacer = rtk_spec_pacer(spec);
    int64_t frames = 0;
    for (; going(p) && !at_detour(p) && rtk_timetable_follow(&p->table, &pacer); frames++) {
        play_open_frame(p);
        p->stopped |= spec->interruptible && rtk_was_interrupted();
    }
    if (going(p) && !rtk_pacing_is_endless(spec->pacing))
        p->outcome->unplayed = rtk_pacing_frames(spec->pacing) - frames;
    p->outcome->longest_cut = p->longest_cut > p->longest_whole + RTK_MICROSECOND;

    for (size_t i = 0; spec->detour && i < spec->detour_count && going(p); i++) {
        rtk_piece piece;
        rtk_timetable_open_frame(&p->table, spec->detour[i], false);
        if (rtk_timetable_next(&p->table, &piece))
            play_piece(p, &piece);
    }
    p->stopped |= spec->detour != NULL;
}

static bool finish_run(player *p) {
    rtk_stepper *stepper = p->stepper;
    rtk_outcome *outcome = p->outcome;
    outcome->quit = p->step == RTK_STEP_QUIT;
    if (outcome->quit || going(p))
        p->step = stepper->finish(stepper, &p->row, p->err);
    if (p->step == RTK_STEP_BROKEN)
        return false;
    outcome->failed = p->step == RTK_STEP_FAILED;
    if (outcome->failed || outcome->quit)
        outcome->failure = *p->err;
    outcome->end = p->row.at;
    outcome->end_hash = p->row.hash = outcome->failed ? 0 : p->row.hash;
    outcome->finish_hash = stepper->finish_hash;
    if (stepper->sim && going(p))
        outcome->end_view_hash = rtk_sim_view_hash(stepper->sim);
    if (stepper->notes && !rtk_strings_merge(&outcome->notes, stepper->notes))
        return rtk_fail_memory(p->err);
    outcome->has_data = stepper->has_data;
    if (stepper->sim)
        outcome->unlisted = *rtk_sim_unlisted(stepper->sim);
    outcome->wall_timers = stepper->sim && rtk_sim_had_wall_timer(stepper->sim);
    for (size_t i = 0; i < p->events->count; i++)
        outcome->pointer_moves |= !rtk_input_cuts(&p->events->items[i].input);
    p->row.kind = RTK_ROW_END;
    p->row.cut = false;
    hand_on(p);
    return p->step != RTK_STEP_BROKEN;
}

void rtk_error_append_moment(rtk_error *err, const char *run, const rtk_moment *at) {
    if (at->frame > 0)
        rtk_error_append(err, " (run %s, frame %" PRId64 ", tick %" PRId64 ")", run, at->frame,
                         at->tick);
}

rtk_player *rtk_player_start(const rtk_run_spec *spec, rtk_heartbeat *heartbeat,
                             rtk_observer *observer, void *user, rtk_outcome *outcome,
                             rtk_error *err) {
    const rtk_subject *subject = spec->subject;
    *outcome = (rtk_outcome){0};
    player *p = malloc(sizeof *p);
    if (!p) {
        rtk_fail_memory(err);
        return NULL;
    }
    snprintf(heartbeat->doing, sizeof heartbeat->doing, "run %s", rtk_pacing_name(spec->pacing));
    *p = (player){.spec = spec,
                  .events = spec->input,
                  .stepper = subject->open(spec, heartbeat, err),
                  .heartbeat = heartbeat,
                  .observer = observer,
                  .user = user,
                  .outcome = outcome,
                  .err = err,
                  .table = {.spec = spec}};
    p->step = p->stepper ? p->stepper->start(p->stepper, &p->row, err) : RTK_STEP_BROKEN;
    if (going(p))
        hand_on(p);
    return p;
}

bool rtk_player_frame(rtk_player *p, rtk_time length) {
    rtk_timetable_open_frame(&p->table, length, true);
    play_open_frame(p);
    return going(p);
}

bool rtk_player_end(rtk_player *p) {
    bool ok = p->stepper && finish_run(p);
    if (!ok && p->stepper && p->stepper->sim) /* A game's own message has the frame already. */
        rtk_error_append_moment(p->err, rtk_pacing_name(p->spec->pacing), &p->row.at);
    if (p->stepper) {
        p->outcome->sources = p->stepper->sources;
        p->stepper->sources = (rtk_sources){0};
        p->stepper->close(p->stepper);
    }
    p->heartbeat->doing[0] = '\0';
    for (size_t part = 0; part < RTK_COUNT(p->watched); part++) {
        rtk_fields_free(&p->watched[part].fields);
        free(p->watched[part].indexes.items);
    }
    free(p);
    return ok;
}

bool rtk_play(const rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_observer *observer,
              void *user, rtk_outcome *outcome, rtk_error *err) {
    *outcome = (rtk_outcome){0};
    if (!rtk_spec_check(spec, err))
        return false;
    player *p = rtk_player_start(spec, heartbeat, observer, user, outcome, err);
    if (p)
        play_pacing(p);
    return p && rtk_player_end(p);
}

void rtk_outcome_free(rtk_outcome *outcome) {
    free(outcome->input_ticks.items);
    rtk_sources_free(&outcome->sources);
    rtk_strings_free(&outcome->notes);
    *outcome = (rtk_outcome){0};
}

/* The pointers that travel with the plain members are all replaced on arrival. */
void rtk_outcome_wire(rtk_wire *wire, rtk_outcome *outcome) {
    RTK_WIRE(wire, *outcome);
    RTK_WIRE_VECTOR(wire, &outcome->input_ticks);
    RTK_WIRE_VECTOR(wire, &outcome->sources);
    for (size_t i = 0; i < outcome->sources.count; i++)
        rtk_wire_string(wire, &outcome->sources.items[i].path);
    RTK_WIRE_COUNT(wire, &outcome->notes);
    for (size_t i = 0; i < outcome->notes.count; i++)
        rtk_wire_string(wire, &outcome->notes.items[i]);
}
