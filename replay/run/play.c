#include "replay/run/play.h"

#include "sim/base/hash.h"
#include "sim/base/names.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_TICKS = 100000000 };

/* The watched fields of one part. Patterns are matched again only when its paths change. */
typedef struct selection {
    rtk_fields fields;
    RTK_VECTOR(size_t) indexes;
    uint64_t layout;
} selection;

typedef struct rtk_player {
    const rtk_plan *plan;
    const rtk_cues *cues;
    rtk_stepper *stepper;
    rtk_pulse *pulse;
    rtk_observer *observer;
    void *user;
    rtk_outcome *outcome;
    rtk_error *err;

    rtk_step step; /* The last one. The run goes on while it is a row. */
    bool stopped;  /* The plan ends here, short of the run's end. */
    rtk_row row;
    rtk_time clamp, play;
    double scale;
    rtk_time lost_by_rescale;
    size_t next_cue, next_cut;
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
    if (!all || !p->plan->watch)
        return all;
    selection *chosen = &p->watched[part];
    if (chosen->layout != all->layout) {
        chosen->layout = all->layout;
        chosen->indexes.count = 0;
        for (size_t i = 0; i < all->count; i++) {
            if (is_watched(p->plan->watch, rtk_field_path(all, i)) &&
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

static bool wants_state(const rtk_plan *plan, const rtk_row *row) {
    if (row->kind == RTK_ROW_END)
        return plan->last_fields;
    return plan->state_every && row->kind != RTK_ROW_FRAME && row->at.tick % plan->state_every == 0;
}

static bool wants_view(player *p, const rtk_row *row) {
    const rtk_plan *plan = p->plan;
    if (row->kind == RTK_ROW_END || row->kind == RTK_ROW_TICK)
        return row->kind == RTK_ROW_END && plan->last_fields;
    /* A game may have no ticks, so its time stands in for them. */
    int64_t tick = p->stepper->sim ? row->at.tick : row->at.now / (RTK_SECOND / 60);
    if (!plan->view_every || tick < p->next_view_tick)
        return plan->view;
    p->next_view_tick = (tick / plan->view_every + 1) * plan->view_every;
    return true;
}

static void hand_on(player *p) {
    rtk_row *row = &p->row;
    bool state = wants_state(p->plan, row), view = wants_view(p, row);
    row->state = state ? select_fields(p, RTK_STATE) : NULL;
    row->view = view ? select_fields(p, RTK_VIEW) : NULL;
    bool ok = (state && !row->state) || (view && !row->view)
                  ? rtk_fail_memory(p->err)
                  : p->observer(p->user, p->stepper, row, p->err);
    if (!ok)
        p->step = RTK_STEP_BROKEN;
    p->pulse->beats++;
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
    if (fabs(scale - p->scale) > 1e-3) { /* Less than that is the carried remainder. */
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
    p->pulse->frame = p->row.at.frame + 1;
    stepper->begin_frame(stepper, length, play);
    p->play += play;
    do {
        p->step = stepper->next(stepper, &p->row, p->err);
        if (p->step != RTK_STEP_ROW)
            return;
        p->row.cut = cut && p->row.kind == RTK_ROW_FRAME;
        p->outcome->hash = rtk_hash_pair(p->outcome->hash, p->row.hash);
        p->pulse->tick = p->row.at.tick;
        p->stopped = p->row.kind == RTK_ROW_TICK && p->row.at.tick == p->plan->stop_tick;
        hand_on(p);
    } while (going(p) && p->row.kind == RTK_ROW_TICK);
    note_scale(p, &p->row.at);
}

static void deliver_input(player *p) {
    for (; p->next_cue < p->cues->count && p->cues->items[p->next_cue].at <= p->play;
         p->next_cue++) {
        if (!p->plan->deaf)
            p->stepper->input(p->stepper, &p->cues->items[p->next_cue].input);
        if (!RTK_PUSH(&p->outcome->cue_ticks, p->row.at.tick)) {
            rtk_fail_memory(p->err);
            p->step = RTK_STEP_BROKEN;
        }
    }
}

/* How long a frame that starts now may last before an event cuts it. */
static rtk_time time_to_cut(player *p) {
    for (; p->next_cut < p->cues->count && !p->plan->whole_frames; p->next_cut++) {
        const rtk_cue *cue = &p->cues->items[p->next_cut];
        if (cue->at >= p->plan->duration)
            break;
        if (cue->at > p->play && cue->input.type != RTK_POINTERMOVE)
            return cue->at - p->play;
    }
    return INT64_MAX;
}

static bool at_detour(const player *p) {
    return p->plan->detour && p->row.at.frame == p->plan->detour_after;
}

/* What the clamp cuts off goes with the last piece. */
static void play_in_pieces(player *p, rtk_time length) {
    rtk_time whole = RTK_MIN(length, p->clamp), left = whole, lost = length - whole;
    for (bool cut = true; cut && going(p) && !at_detour(p);) {
        deliver_input(p);
        rtk_time piece = time_to_cut(p);
        cut = piece < left;
        if (going(p))
            play_frame(p, cut ? piece : left + lost, cut ? piece : left, cut);
        p->outcome->cuts += cut;
        left -= cut ? piece : 0;
    }
    rtk_time *longest = left < whole ? &p->longest_cut : &p->longest_whole;
    *longest = RTK_MAX(*longest, whole);
}

static void play_pacing(player *p) {
    const rtk_plan *plan = p->plan;
    rtk_pacer pacer = rtk_pacer_start(plan->pacing);
    int64_t frames = 0;
    for (rtk_time length;
         going(p) && !at_detour(p) && p->play < plan->duration && rtk_pacer_next(&pacer, &length);
         frames++)
        play_in_pieces(p, length);
    if (going(p) && !rtk_pacing_is_endless(plan->pacing))
        p->outcome->unplayed = rtk_pacing_frames(plan->pacing) - frames;
    p->outcome->longest_cut = p->longest_cut > p->longest_whole + RTK_MICROSECOND;

    for (size_t i = 0; plan->detour && i < plan->detour_count && going(p); i++) {
        deliver_input(p);
        if (going(p))
            play_frame(p, plan->detour[i], RTK_MIN(plan->detour[i], p->clamp), false);
    }
    p->stopped |= plan->detour != NULL;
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
    if (outcome->failed)
        outcome->failure = *p->err;
    outcome->end = p->row.at;
    outcome->end_hash = p->row.hash = outcome->failed ? 0 : p->row.hash;
    outcome->has_data = stepper->has_data;
    outcome->wall_timers = stepper->sim && rtk_sim_had_wall_timer(stepper->sim);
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

rtk_player *rtk_player_start(const rtk_subject *subject, const rtk_plan *plan, rtk_pulse *pulse,
                             rtk_observer *observer, void *user, rtk_outcome *outcome,
                             rtk_error *err) {
    *outcome = (rtk_outcome){0};
    player *p = malloc(sizeof *p);
    if (!p) {
        rtk_fail_memory(err);
        return NULL;
    }
    snprintf(pulse->doing, sizeof pulse->doing, "run %s", rtk_pacing_name(plan->pacing));
    rtk_launch launch = {.subject = subject, .plan = plan, .pulse = pulse, .echo = plan->echo};
    *p = (player){.plan = plan,
                  .cues = &subject->script.timed,
                  .stepper = subject->open(&launch, err),
                  .pulse = pulse,
                  .observer = observer,
                  .user = user,
                  .outcome = outcome,
                  .err = err};
    p->step = p->stepper ? p->stepper->start(p->stepper, &p->row, err) : RTK_STEP_BROKEN;
    p->clamp = rtk_script_clamp(&subject->script);
    if (going(p))
        hand_on(p);
    return p;
}

bool rtk_player_frame(rtk_player *p, rtk_time length) {
    play_in_pieces(p, length);
    return going(p);
}

bool rtk_player_end(rtk_player *p) {
    bool ok = p->stepper && finish_run(p);
    if (!ok && p->stepper && p->stepper->sim) /* A game names the frame itself. */
        rtk_error_append_moment(p->err, rtk_pacing_name(p->plan->pacing), &p->row.at);
    if (p->stepper) {
        p->outcome->sources = p->stepper->sources;
        p->stepper->sources = (rtk_sources){0};
        p->stepper->close(p->stepper);
    }
    p->pulse->doing[0] = '\0';
    for (size_t part = 0; part < RTK_COUNT(p->watched); part++) {
        rtk_fields_free(&p->watched[part].fields);
        free(p->watched[part].indexes.items);
    }
    free(p);
    return ok;
}

bool rtk_plan_check(const rtk_subject *subject, const rtk_plan *plan, rtk_error *err) {
    rtk_time clamp = rtk_script_clamp(&subject->script), play = plan->duration;
    if (!rtk_pacing_is_endless(plan->pacing))
        play = RTK_MIN(play, rtk_pacing_total(plan->pacing, clamp));
    double ticks = rtk_seconds(play) * subject->script.settings.tick_rate;
    return rtk_pacing_check_run(plan->pacing, plan->duration, clamp, err) &&
           (ticks <= MOST_TICKS ||
            rtk_fail(err,
                     "run %s would take %.0f million ticks, over the limit of %d million; shorten "
                     "the duration, or lower tickRate",
                     rtk_pacing_name(plan->pacing), ticks / 1e6, MOST_TICKS / 1000000));
}

bool rtk_play(const rtk_subject *subject, const rtk_plan *plan, rtk_pulse *pulse,
              rtk_observer *observer, void *user, rtk_outcome *outcome, rtk_error *err) {
    *outcome = (rtk_outcome){0};
    if (!rtk_plan_check(subject, plan, err))
        return false;
    player *p = rtk_player_start(subject, plan, pulse, observer, user, outcome, err);
    if (p)
        play_pacing(p);
    return p && rtk_player_end(p);
}

void rtk_outcome_free(rtk_outcome *outcome) {
    free(outcome->cue_ticks.items);
    rtk_sources_free(&outcome->sources);
    *outcome = (rtk_outcome){0};
}

/* The pointers that travel with the plain members are all replaced on arrival. */
void rtk_outcome_wire(rtk_wire *wire, rtk_outcome *outcome) {
    RTK_WIRE(wire, *outcome);
    RTK_WIRE_VECTOR(wire, &outcome->cue_ticks);
    RTK_WIRE_VECTOR(wire, &outcome->sources);
    for (size_t i = 0; i < outcome->sources.count; i++)
        rtk_wire_string(wire, &outcome->sources.items[i].path);
}

rtk_time rtk_choose_duration(const rtk_subject *subject, rtk_time asked, rtk_pacing *const *pacings,
                             size_t count) {
    rtk_time duration = asked;
    if (!duration)
        rtk_time_from_seconds(subject->script.settings.duration, &duration);
    if (duration)
        return duration;
    for (size_t i = 0; i < count; i++) {
        rtk_time total = rtk_pacing_is_endless(pacings[i])
                             ? 0
                             : rtk_pacing_total(pacings[i], rtk_script_clamp(&subject->script));
        duration = RTK_MAX(duration, total);
    }
    return duration ? duration : 10 * RTK_SECOND;
}
