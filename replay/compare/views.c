#include "replay/compare/views.h"

#include <stdlib.h>

typedef struct instant {
    rtk_time time;
    rtk_time still; /* Play time since game time stopped. */
    rtk_time along; /* Never stands still, so lines can be drawn against it. */
    int64_t frame;
} instant;

typedef struct side {
    rtk_reader reader;
    rtk_routing routing;
    instant at;
    bool started;
} side;

typedef struct matcher {
    rtk_view_pass *pass;
    rtk_tracks tracks;
    side reference, other;
    instant instants[RTK_WINDOW]; /* The reference's frame n is at n % RTK_WINDOW. */
    int64_t loaded, centre;
    bool exhausted;
    int slots[RTK_WINDOW]; /* For the frames around the centre; -1 beyond the run's ends. */
    rtk_window window;
} matcher;

/* The next view that has an instant of its own, which a frame of length 0 has not. */
static const rtk_fields *next_view(side *run, const rtk_view_pass *pass) {
    for (const rtk_row *row; (row = rtk_reader_next(&run->reader));) {
        const rtk_moment *at = &row->at;
        if (!row->view || row->kind == RTK_ROW_END ||
            ((run->started || pass->by_start) && at->play_dt == 0))
            continue;
        const rtk_time ends[] = {at->now, at->play, at->wall};
        const rtk_time lengths[] = {at->dt, at->play_dt, at->length};
        rtk_time time = ends[pass->axis] - (pass->by_start ? lengths[pass->axis] : 0);
        run->started = true;
        bool still = time == run->at.time && !pass->by_start;
        run->at = (instant){time, still ? run->at.still + at->play_dt : 0,
                            run->at.along + (still ? at->play_dt : time - run->at.time), at->frame};
        return row->view;
    }
    return NULL;
}

static int order(const instant *a, const instant *b) {
    return a->time != b->time ? RTK_ORDER(a->time, b->time) : RTK_ORDER(a->still, b->still);
}

static void aim_window(matcher *m, int64_t centre) {
    for (int i = 0; i < RTK_WINDOW; i++) {
        int64_t n = centre + i - RTK_CENTRE;
        m->slots[i] = n >= 0 && n < m->loaded ? (int)(n % RTK_WINDOW) : -1;
        m->window.times[i] = m->slots[i] < 0 ? 0 : (double)m->instants[m->slots[i]].along;
    }
}

static const rtk_window *window_of(matcher *m, const rtk_track *track) {
    for (int i = 0; i < RTK_WINDOW; i++)
        m->window.values[i] = m->slots[i] < 0 ? NULL : &track->recent[m->slots[i]];
    return &m->window;
}

static void clear(rtk_sample *sample) {
    sample->kind = RTK_ABSENT;
    sample->bits = 0;
    sample->text[0] = '\0';
}

static void fill(rtk_sample *cleared, rtk_value value) {
    if (value.text)
        *cleared = rtk_sample_of(value);
    cleared->kind = value.kind;
    cleared->bits = value.bits;
}

static void note_pulses(matcher *m) {
    aim_window(m, m->loaded - 1 - (RTK_TWO_AFTER - RTK_CENTRE));
    int centre = m->slots[RTK_CENTRE], before = m->slots[RTK_BEFORE];
    for (size_t i = 0; before >= 0 && i < m->tracks.all.count; i++) {
        rtk_track *track = &m->tracks.all.items[i];
        if (rtk_sample_equal(&track->recent[before], &track->recent[m->slots[RTK_AFTER]]) &&
            rtk_is_pulse(window_of(m, track))) {
            track->pulse = track->recent[centre];
            track->pulse_end = m->instants[centre].time;
        }
    }
}

static void load_reference(matcher *m) {
    const rtk_fields *view = next_view(&m->reference, m->pass);
    m->exhausted = !view || !rtk_tracks_route(&m->tracks, &m->reference.routing, view);
    if (m->exhausted)
        return;
    int slot = (int)(m->loaded++ % RTK_WINDOW);
    m->instants[slot] = m->reference.at;
    for (size_t i = 0; i < m->tracks.all.count; i++)
        clear(&m->tracks.all.items[i].recent[slot]);
    for (size_t i = 0; i < view->count; i++) {
        if (m->reference.routing.tracks.items[i] == RTK_NOT_FOUND)
            continue;
        rtk_track *track = &m->tracks.all.items[m->reference.routing.tracks.items[i]];
        fill(&track->recent[slot], view->items[i].value);
        if (rtk_sample_is_finite(&track->recent[slot])) {
            track->low = RTK_MIN(track->low, track->recent[slot].number);
            track->high = RTK_MAX(track->high, track->recent[slot].number);
        }
    }
    if (m->tracks.all.count)
        note_pulses(m);
}

static bool load_other(matcher *m) {
    const rtk_fields *view = next_view(&m->other, m->pass);
    if (!view || !rtk_tracks_route(&m->tracks, &m->other.routing, view))
        return false;
    for (size_t i = 0; i < m->tracks.all.count; i++) {
        rtk_track *track = &m->tracks.all.items[i];
        track->previous.kind = track->value.kind;
        track->previous.bits = track->value.bits;
        clear(&track->value);
    }
    for (size_t i = 0; i < view->count; i++) {
        size_t track = m->other.routing.tracks.items[i];
        if (track != RTK_NOT_FOUND)
            fill(&m->tracks.all.items[track].value, view->items[i].value);
    }
    return true;
}

/* Moves the centre up to the other run's instant. False if the reference ends first. */
static bool catch_up(matcher *m) {
    for (;; m->centre++) {
        while (!m->exhausted && m->loaded <= m->centre + RTK_TWO_AFTER - RTK_CENTRE)
            load_reference(m);
        if (m->centre >= m->loaded)
            return false;
        if (order(&m->instants[m->centre % RTK_WINDOW], &m->other.at) >= 0)
            return true;
    }
}

/* A first gap in the reference's last frame is excused, as only a later frame could tell a fault
 * from a jump that comes a frame early. Under a percentage, any gap may be the first to fail. */
static bool may_be_last_jump(const matcher *m, const rtk_track *track) {
    return m->slots[RTK_AFTER] < 0 && m->centre > 1 &&
           (!track->exceeded || (track->tolerance && track->tolerance->percent));
}

/* Whether this frame overlaps the one frame for which the reference held the same value. Frames
 * that only touch count too, for rounding, unless this run already had the value a frame before. */
static bool shares_pulse(const rtk_track *track, rtk_time frame_start) {
    return rtk_sample_equal(&track->pulse, &track->value) &&
           track->pulse_end >= frame_start + rtk_sample_equal(&track->previous, &track->value);
}

static void judge_frame(matcher *m, rtk_time frame_start) {
    aim_window(m, m->centre);
    const instant *at = &m->other.at, *centre = &m->instants[m->slots[RTK_CENTRE]];
    bool shared = order(at, centre) == 0;
    for (size_t i = 0; i < m->tracks.all.count; i++) {
        rtk_track *track = &m->tracks.all.items[i];
        const rtk_sample *value = &track->value, *reference = &track->recent[m->slots[RTK_CENTRE]];
        /* Motion that agrees only by the frames' starts lags a frame, which is a fault. */
        if (m->pass->by_start && rtk_is_moving(window_of(m, track)))
            rtk_track_note(track, INFINITY, reference, at->time, at->frame, centre->frame);
        if (rtk_sample_equal(reference, value))
            continue;
        m->pass->inexact = true;
        const rtk_window *window = window_of(m, track);
        double gap =
            shared ? rtk_gap_at_centre(window, value) : rtk_gap_before_centre(window, value);
        if (gap > 0 && !may_be_last_jump(m, track) && !shares_pulse(track, frame_start))
            rtk_track_note(track, gap, reference, at->time, at->frame, centre->frame);
    }
    m->pass->inexact |= !shared && m->tracks.all.count;
}

static void match(matcher *m) {
    rtk_view_pass *pass = m->pass;
    for (rtk_time start = 0; load_other(m) && catch_up(m); start = m->other.at.time) {
        const instant *at = &m->other.at;
        /* Frames of a pause are skipped unless the reference stands at the same game time. */
        if (at->still && m->instants[m->centre % RTK_WINDOW].time != at->time) {
            pass->inexact |= m->tracks.all.count > 0;
            continue;
        }
        pass->frames += at->frame > 0;
        pass->last_frame = at->frame;
        pass->has_fields |= m->tracks.all.count > 0;
        if (m->tracks.all.count)
            judge_frame(m, start);
        rtk_tracks_tidy(&m->tracks);
    }
    while (!m->exhausted && m->tracks.all.count + m->tracks.resting.count) { /* For the ranges. */
        load_reference(m);
        rtk_tracks_tidy(&m->tracks);
    }
}

bool rtk_compare_views(rtk_view_pass *pass, rtk_error *err) {
    matcher m = {.pass = pass, .tracks = {.config = pass->config, .only = pass->only}};
    rtk_reader_open(&m.reference.reader, pass->reference);
    rtk_reader_open(&m.other.reader, pass->other);
    match(&m);
    free(m.reference.routing.tracks.items);
    free(m.other.routing.tracks.items);
    bool ok = rtk_tracks_finish(&m.tracks, pass->axis, &pass->gaps) || rtk_fail_memory(err);
    ok &= rtk_reader_close(&m.reference.reader, err);
    return rtk_reader_close(&m.other.reader, err) && ok;
}
