#include "replay/plot/chart.h"

#include "replay/run/subject.h"
#include "sim/base/hash.h"
#include "sim/base/map.h"

#include <stdlib.h>

enum { MOST_FOCUSED = 256 };

/* The slice of a series that is still open. */
typedef struct sieve {
    rtk_point low, high, last;
    int64_t slice, focused;
    int64_t seen; /* Instants in it. A pause is one. */
    bool last_only;
} sieve;

typedef struct gauge {
    sieve sieve;
    size_t place[2]; /* In the list of each part, or RTK_NOT_FOUND. */
    size_t twin;     /* The last gauge with the same path, whose places count. */
    bool met;
} gauge;

typedef struct recorder {
    const rtk_chart *chart;
    const rtk_run_spec *spec;
    rtk_chart_run drawn;
    rtk_ratio tick_rate;
    rtk_time slice_length;
    gauge *gauges;
    rtk_map gauge_by_path;
    sieve frames;
    uint64_t layout[2];
    bool located[2];
    size_t next_timed, next_ticked, last_mark[RTK_MARK_KINDS];
    bool stood_still;
} recorder;

/* Slices end on ticks, where runs can be laid side by side. */
static rtk_time choose_slice_length(const rtk_chart *chart, rtk_ratio tick_rate) {
    rtk_time tick = rtk_beat_time(tick_rate, 1), length = chart->span / chart->slices + 1;
    return length > tick ? (length + tick - 1) / tick * tick : tick / (tick / length);
}

static int64_t slice_of(const recorder *r, rtk_time at) {
    return RTK_MIN((at + r->slice_length - 1) / r->slice_length, 2 * r->chart->slices);
}

static bool same_value(const rtk_point *a, const rtk_point *b) {
    return a->value.kind == b->value.kind && a->value.bits == b->value.bits;
}

static bool close_slice(sieve *s, rtk_series *series) {
    bool low_first = s->low.row < s->high.row;
    const rtk_point *kept[] = {low_first ? &s->low : &s->high, low_first ? &s->high : &s->low,
                               &s->last};
    size_t before = series->points.count;
    for (size_t i = s->last_only ? 2 : 0; s->seen && i < RTK_COUNT(kept); i++) {
        if ((i == 2 || kept[i]->row != kept[i + 1]->row) && !RTK_PUSH(&series->points, *kept[i]))
            return false;
    }
    series->thinned |= (int64_t)(series->points.count - before) < s->seen;
    s->seen = 0;
    return true;
}

/* A value that is not a finite number counts as a spike when it is new. */
static void weigh(sieve *s, const rtk_point *point) {
    bool number = point->value.kind == RTK_NUMBER && isfinite(point->value.number);
    if (!number && !same_value(point, &s->last) && same_value(&s->low, &s->high))
        s->high = *point;
    if (number && (s->low.value.kind != RTK_NUMBER || point->value.number < s->low.value.number))
        s->low = *point;
    if (number && s->high.value.kind == RTK_NUMBER && point->value.number > s->high.value.number)
        s->high = *point;
}

static bool sift(const recorder *r, sieve *s, rtk_series *series, rtk_point point) {
    bool focused = point.at > r->chart->focus_from && point.at <= r->chart->focus_to &&
                   s->focused < MOST_FOCUSED;
    int64_t slice = focused ? -++s->focused : slice_of(r, point.at);
    if (slice != s->slice && !close_slice(s, series))
        return false;
    if (s->seen)
        weigh(s, &point);
    else
        s->low = s->high = point;
    s->seen += !s->seen || point.at != s->last.at;
    s->last = point;
    s->slice = slice;
    return true;
}

static void locate(recorder *r, rtk_part part, const rtk_fields *fields) {
    for (size_t i = 0; i < r->chart->path_count; i++)
        r->gauges[i].place[part] = RTK_NOT_FOUND;
    for (size_t i = 0; i < fields->count; i++) {
        size_t wanted = rtk_map_get(&r->gauge_by_path, rtk_hash_string(rtk_field_path(fields, i)));
        if (wanted != RTK_NOT_FOUND)
            r->gauges[wanted].place[part] = i;
    }
    r->layout[part] = fields->layout;
    r->located[part] = true;
}

static bool sample(recorder *r, rtk_part part, const rtk_fields *fields, rtk_time at, int64_t row) {
    if (!fields)
        return true;
    if (!r->located[part] || r->layout[part] != fields->layout)
        locate(r, part, fields);
    for (size_t i = 0; i < r->chart->path_count; i++) {
        gauge *p = &r->gauges[i];
        rtk_series *series = &r->drawn.series.items[i];
        size_t place = r->gauges[p->twin].place[part];
        if (!p->met && place != RTK_NOT_FOUND) {
            p->met = true;
            series->per_tick = part == RTK_STATE;
        }
        if (!p->met || series->per_tick != (part == RTK_STATE))
            continue;
        rtk_value value = place == RTK_NOT_FOUND ? (rtk_value){0} : fields->items[place].value;
        if (!sift(r, &p->sieve, series, (rtk_point){at, row, rtk_sample_of(value)}))
            return false;
    }
    return true;
}

static bool add_mark(recorder *r, rtk_mark mark) {
    size_t last = r->last_mark[mark.kind];
    if (last && slice_of(r, r->drawn.marks.items[last - 1].at) == slice_of(r, mark.at)) {
        r->drawn.marks.items[last - 1].count += mark.count;
        r->drawn.marks.items[last - 1].amount += mark.amount;
        return true;
    }
    r->last_mark[mark.kind] = r->drawn.marks.count + 1;
    return RTK_PUSH(&r->drawn.marks, mark);
}

static bool mark_input(recorder *r, const rtk_input_event *event, rtk_time at) {
    return add_mark(r, (rtk_mark){RTK_MARK_INPUT, at, .count = 1, .input = event->input});
}

static bool see_tick(recorder *r, const rtk_row *row) {
    const rtk_input_events *events = &r->spec->subject->config.ticked;
    rtk_time at = rtk_beat_time(r->tick_rate, row->at.tick);
    while (r->next_ticked < events->count && events->items[r->next_ticked].tick <= row->at.tick) {
        if (!mark_input(r, &events->items[r->next_ticked++], at))
            return false;
    }
    return sample(r, RTK_STATE, row->state, at, row->at.tick);
}

static bool see_length(recorder *r, const rtk_moment *at) {
    rtk_sample length = {.kind = RTK_NUMBER, .number = (double)at->length / RTK_MILLISECOND};
    return sift(r, &r->frames, &r->drawn.frames, (rtk_point){at->now, at->frame, length});
}

static bool see_frame(recorder *r, const rtk_row *row) {
    const rtk_input_events *events = r->spec->input;
    const rtk_moment *at = &row->at;
    while (r->next_timed < events->count &&
           events->items[r->next_timed].at <= at->play - at->play_dt) {
        if (!mark_input(r, &events->items[r->next_timed++], at->now - at->dt))
            return false;
    }
    bool still = at->dt == 0 && (at->play_dt > 0 || r->stood_still);
    if (still &&
        !add_mark(r, (rtk_mark){RTK_MARK_PAUSE, at->now, at->play_dt, .count = !r->stood_still}))
        return false;
    r->stood_still = still;
    if (at->length > at->play_dt &&
        !add_mark(r, (rtk_mark){RTK_MARK_CLAMP, at->now, at->length - at->play_dt, .count = 1}))
        return false;
    return see_length(r, at) && sample(r, RTK_VIEW, row->view, at->now, at->frame);
}

/* The end row holds what a failed frame, a last pause or onFinish left behind. */
static bool see_ends(recorder *r, const rtk_row *row) {
    int64_t past = row->kind == RTK_ROW_END;
    return (row->at.frame <= r->frames.last.row || see_length(r, &row->at)) &&
           sample(r, RTK_STATE, row->state, row->at.now, row->at.tick + past) &&
           sample(r, RTK_VIEW, row->view, row->at.now, row->at.frame + past);
}

static bool observe(void *user, rtk_stepper *stepper, const rtk_row *row, rtk_error *err) {
    (void)stepper;
    bool ok = row->kind == RTK_ROW_TICK    ? see_tick(user, row)
              : row->kind == RTK_ROW_FRAME ? see_frame(user, row)
                                           : see_ends(user, row);
    return ok || rtk_fail_memory(err);
}

static bool prepare(recorder *r) {
    const rtk_chart *chart = r->chart;
    r->tick_rate = rtk_ratio_of(r->spec->subject->config.settings.tick_rate);
    r->slice_length = choose_slice_length(chart, r->tick_rate);
    r->gauges = calloc(chart->path_count + 1, sizeof *r->gauges);
    for (size_t i = 0; r->gauges && i < chart->path_count; i++) {
        r->gauges[i].sieve.last_only = i >= chart->positions_from;
        if (!RTK_PUSH(&r->drawn.series, (rtk_series){0}) ||
            !rtk_map_put(&r->gauge_by_path, rtk_hash_string(chart->paths[i]), i))
            return false;
    }
    for (size_t i = 0; r->gauges && i < chart->path_count; i++)
        r->gauges[i].twin = rtk_map_get(&r->gauge_by_path, rtk_hash_string(chart->paths[i]));
    return r->gauges != NULL;
}

static bool finish(recorder *r) {
    for (size_t i = 0; i < r->drawn.series.count; i++) {
        if (!close_slice(&r->gauges[i].sieve, &r->drawn.series.items[i]))
            return false;
    }
    return close_slice(&r->frames, &r->drawn.frames);
}

static void wire_series(rtk_wire *wire, rtk_series *series) {
    RTK_WIRE_VECTOR(wire, &series->points);
    RTK_WIRE(wire, series->per_tick);
    RTK_WIRE(wire, series->thinned);
}

static void wire_run(rtk_wire *wire, rtk_chart_run *drawn) {
    RTK_WIRE_COUNT(wire, &drawn->series);
    for (size_t i = 0; i < drawn->series.count; i++)
        wire_series(wire, &drawn->series.items[i]);
    wire_series(wire, &drawn->frames);
    RTK_WIRE_VECTOR(wire, &drawn->marks);
    RTK_WIRE(wire, drawn->end);
}

static void free_run(rtk_chart_run *drawn) {
    for (size_t i = 0; i < drawn->series.count; i++)
        free(drawn->series.items[i].points.items);
    free(drawn->series.items);
    free(drawn->frames.points.items);
    free(drawn->marks.items);
}

static bool record(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat,
                   rtk_error *err) {
    const rtk_chart *chart = user;
    rtk_run_spec spec = chart->specs[index];
    spec.echo = NULL;
    spec.view = spec.last_fields = true;
    spec.state_every = 1;
    recorder r = {.chart = chart, .spec = &spec};
    rtk_outcome outcome = {0};
    bool ok = (prepare(&r) || rtk_fail_memory(err)) &&
              rtk_play(&spec, heartbeat, observe, &r, &outcome, err) &&
              (finish(&r) || rtk_fail_memory(err));
    r.drawn.end = outcome.end;
    wire_run(out, &r.drawn);
    rtk_outcome_free(&outcome);
    free_run(&r.drawn);
    free(r.gauges);
    rtk_map_free(&r.gauge_by_path);
    return ok;
}

static void receive(void *user, size_t index, rtk_wire *in) {
    wire_run(in, &((rtk_chart *)user)->drawn[index]);
}

bool rtk_chart_gather(rtk_chart *chart, rtk_error *err) {
    chart->drawn = calloc(chart->count, sizeof *chart->drawn);
    if (!chart->drawn)
        return rtk_fail_memory(err);
    rtk_jobs jobs = {chart->specs->subject, chart->count, chart->jobs, chart, record, receive};
    return rtk_jobs_run(&jobs, err);
}

void rtk_chart_free(rtk_chart *chart) {
    for (size_t i = 0; chart->drawn && i < chart->count; i++)
        free_run(&chart->drawn[i]);
    free(chart->drawn);
    chart->drawn = NULL;
}
