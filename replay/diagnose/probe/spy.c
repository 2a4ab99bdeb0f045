#include "replay/diagnose/probe/spy.h"

#include "sim/base/hash.h"
#include "sim/base/map.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_EVENTS = 100000, MOST_SIGHTS = 4096 };

typedef struct spy {
    rtk_spy callbacks;
    const rtk_probe *probe;
    rtk_pins pins;
    bool loose[RTK_MOST_PINS]; /* It could not be set. It is not tried again, as that is slow. */
    rtk_sim *sim;
    rtk_spy_log log;
    rtk_map place_by_site;
    rtk_sample known[RTK_MOST_SUSPECTS];
    int64_t call;
    bool watching, peeking, failed;
} spy;

static void copy_name(char *to, size_t size, const char *name) {
    snprintf(to, size, "%s", name ? name : "");
}

static size_t place_of(spy *s, const rtk_site *site) {
    const char *const names[] = {site->system, site->callback, site->file};
    uint64_t key = (uint64_t)site->line * 2 + site->in_tick;
    for (size_t i = 0; i < RTK_COUNT(names); i++)
        key = rtk_hash_pair(key, names[i] ? rtk_hash_string(names[i]) : 0);
    size_t index = rtk_map_get(&s->place_by_site, key);
    if (index != RTK_NOT_FOUND)
        return index;
    rtk_place place = {.line = site->line, .in_tick = site->in_tick};
    copy_name(place.system, sizeof place.system, site->system);
    copy_name(place.callback, sizeof place.callback, site->callback);
    copy_name(place.file, sizeof place.file, site->file);
    s->failed |= !rtk_map_put(&s->place_by_site, key, s->log.places.count) ||
                 !RTK_PUSH(&s->log.places, place);
    return s->log.places.count - 1;
}

static void log_event(spy *s, const rtk_site *site, rtk_spy_event event) {
    const rtk_moment *at = rtk_sim_moment(s->sim);
    /* Input and wall timers come before the clock advances, but belong to the coming frame. */
    event.frame = at->frame + !rtk_sim_in_frame(s->sim);
    event.tick = at->tick;
    event.length = at->play_dt;
    event.call = s->call;
    event.place = place_of(s, site);
    size_t count = s->log.events.count;
    const rtk_spy_event *last = count ? &s->log.events.items[count - 1] : NULL;
    bool again = count && event.type != RTK_WROTE && last->type == event.type &&
                 last->call == event.call && last->place == event.place && last->what == event.what;
    if (!again && count < MOST_EVENTS)
        s->failed |= !RTK_PUSH(&s->log.events, event);
}

static rtk_sample peek(spy *s, const rtk_suspect *suspect) {
    s->peeking = true;
    rtk_value value = strcmp(suspect->path, RTK_SCALE_PATH) == 0
                          ? rtk_number_value(rtk_clock(s->sim, RTK_EFFECTIVE_SCALE))
                          : rtk_sim_peek(s->sim, suspect->part, suspect->path);
    s->peeking = false;
    return rtk_sample_of(value);
}

static void hold_pins(spy *s) {
    for (size_t i = 0; (s->watching || s->pins.throughout) && i < s->pins.count; i++) {
        rtk_pin *pin = &s->pins.items[i];
        rtk_sample value = s->loose[i] ? pin->value : peek(s, &pin->field);
        if (pin->value.kind == RTK_ABSENT)
            pin->value = value;
        if (!rtk_can_pin(&value) || !rtk_can_pin(&pin->value) ||
            rtk_sample_equal(&value, &pin->value))
            continue;
        rtk_sim_poke(s->sim, pin->field.part, pin->field.id, rtk_sample_value(&pin->value));
        rtk_sample now = peek(s, &pin->field);
        s->loose[i] = rtk_sample_equal(&now, &value);
    }
}

static void take_sights(spy *s, rtk_part part, bool only_odd) {
    const rtk_fields *fields = rtk_sim_fields(s->sim, part);
    s->failed |= !fields;
    for (size_t i = 0; fields && i < fields->count && s->log.sights.count < MOST_SIGHTS; i++) {
        rtk_value value = fields->items[i].value;
        if (only_odd && !rtk_value_is_nan(value) && value.kind != RTK_RANDOM)
            continue;
        rtk_sight sight = {.id = fields->items[i].id, .part = part, .value = rtk_sample_of(value)};
        copy_name(sight.path, sizeof sight.path, rtk_field_path(fields, i));
        s->failed |= !RTK_PUSH(&s->log.sights, sight);
    }
}

static void between_callbacks(spy *s, bool meddle) {
    const rtk_probe *probe = s->probe;
    if (meddle && probe->meddled)
        rtk_sim_poke(s->sim, probe->meddled->part, probe->meddled->id,
                     rtk_sample_value(&probe->value));
    if (probe->sights && rtk_sim_moment(s->sim)->tick < probe->spec.stop_tick) {
        s->log.sights.count = 0;
        take_sights(s, RTK_VIEW, false);
    }
}

static void on_ran(void *user, const rtk_site *site) {
    spy *s = user;
    hold_pins(s);
    if (!s->watching || s->log.events.count == MOST_EVENTS)
        return;
    for (size_t i = 0; i < s->probe->suspects->count; i++) {
        rtk_sample value = peek(s, &s->probe->suspects->items[i]);
        if (!rtk_sample_equal(&value, &s->known[i]))
            log_event(s, site,
                      (rtk_spy_event){RTK_WROTE, .what = i, .before = s->known[i], .after = value});
        s->known[i] = value;
    }
    if (site->line == 0) {
        s->call++;
        between_callbacks(s, s->probe->hold);
    }
}

static void on_drew(void *user, const rtk_site *site) {
    spy *s = user;
    size_t place = place_of(s, site);
    if (!s->failed)
        s->log.places.items[place].draws++;
    if (s->watching)
        log_event(s, site, (rtk_spy_event){.type = RTK_DREW});
}

static void on_read(void *user, const rtk_site *site, rtk_clock_field field, double value) {
    spy *s = user;
    if (s->watching && !s->peeking && site->in_tick)
        log_event(s, site,
                  (rtk_spy_event){RTK_READ_CLOCK, .what = field,
                                  .after = rtk_sample_of(rtk_number_value(value))});
}

static bool on_row(void *user, rtk_stepper *stepper, const rtk_row *row, rtk_error *err) {
    spy *s = user;
    const rtk_probe *probe = s->probe;
    s->sim = stepper->sim;
    rtk_sim_spy(s->sim, &s->callbacks);
    bool is_reached = probe->in_ticks ? row->kind == RTK_ROW_TICK && row->at.tick == probe->after
                                      : row->kind == RTK_ROW_FRAME && row->at.frame == probe->after;
    if (probe->after ? is_reached : row->kind == RTK_ROW_START) {
        between_callbacks(s, true);
        if (probe->reroll)
            *rtk_dice(s->sim) = rtk_random_seeded(-probe->reroll);
        for (size_t i = 0; i < probe->suspects->count; i++)
            s->log.initial[i] = s->known[i] = peek(s, &s->probe->suspects->items[i]);
        s->watching = true;
        rtk_sim_trace_lines(s->sim, probe->suspects->count > 0);
    }
    hold_pins(s);
    if (row->kind == RTK_ROW_END && probe->sights && !probe->spec.stop_tick) {
        take_sights(s, RTK_STATE, true);
        take_sights(s, RTK_VIEW, true);
    }
    return !s->failed || rtk_fail_memory(err);
}

static int by_path(const void *a, const void *b) {
    return rtk_path_order(((const rtk_sight *)a)->path, ((const rtk_sight *)b)->path);
}

static void wire_log(rtk_wire *wire, rtk_spy_log *log) {
    RTK_WIRE(wire, *log);
    RTK_WIRE_VECTOR(wire, &log->places);
    RTK_WIRE_VECTOR(wire, &log->events);
    RTK_WIRE_VECTOR(wire, &log->sights);
}

typedef struct probe_batch {
    const rtk_probe *probes;
    rtk_spy_log *logs;
    rtk_error *shortage;
} probe_batch;

static bool play_probe(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat,
                       rtk_error *err) {
    const probe_batch *e = user;
    spy s = {.callbacks = {&s, on_ran, on_drew, on_read}, .probe = &e->probes[index]};
    if (s.probe->pins)
        s.pins = *s.probe->pins;
    rtk_outcome outcome;
    s.log.played = rtk_play(&s.probe->spec, heartbeat, on_row, &s, &outcome, err);
    s.log.failed = outcome.failed;
    s.log.hash = outcome.hash;
    RTK_SORT(&s.log.sights, by_path);
    wire_log(out, &s.log);
    bool played = s.log.played;
    rtk_outcome_free(&outcome);
    rtk_map_free(&s.place_by_site);
    rtk_spy_logs_free(&s.log, 1);
    return played;
}

static bool take_log(void *user, size_t index, rtk_spool *spool, const rtk_error *failure) {
    const probe_batch *e = user;
    rtk_spy_log *log = &e->logs[index];
    if (failure && rtk_is_shortage(failure))
        *e->shortage = *failure;
    if (!failure) {
        rtk_wire in;
        rtk_wire_read_from(&in, spool, 0);
        wire_log(&in, log);
        if (!rtk_wire_finish(&in, e->shortage))
            rtk_spy_logs_free(log, 1);
    }
    rtk_spool_destroy(spool);
    return true;
}

void rtk_probes_play(const rtk_probe *probes, size_t count, int jobs, rtk_spy_log *logs,
                     rtk_error *shortage) {
    memset(logs, 0, count * sizeof *logs);
    probe_batch e = {probes, logs, shortage};
    rtk_batch batch = rtk_subject_batch(probes->spec.subject);
    batch.count = count;
    batch.width = jobs;
    batch.user = &e;
    batch.work = play_probe;
    batch.done = take_log;
    rtk_progress(probes->spec.subject->listener, "explaining", -1);
    rtk_batch_run(&batch, shortage);
}
