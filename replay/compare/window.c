#include "replay/compare/views.h"

#include <stdlib.h>

/* A frame that input has cut is short, but what lags by a frame still lags by a whole one. */
enum { RECENT_FRAMES = 3 };
static const rtk_time SLACK = RTK_MICROSECOND;

typedef struct still {
    rtk_moment at;
    rtk_fields fields;
    rtk_routing routing;
} still;

/* What the reference held around one instant. */
typedef struct extent {
    double low, high;
    double latest, jump, step; /* The last number, and the two largest changes between frames. */
    size_t present;
    bool matched;
} extent;

typedef struct matcher {
    rtk_view_pass *pass;
    rtk_tracks tracks;
    rtk_reader reference, other;
    rtk_routing routing;
    RTK_VECTOR(still) stills; /* The reference's frames; those past `held` are spare. */
    size_t held;
    bool exhausted, failed;
    RTK_VECTOR(extent) extents; /* For each track. */
    rtk_time lengths[RECENT_FRAMES], leeway;
} matcher;

static const rtk_row *next_view(rtk_reader *reader) {
    const rtk_row *row;
    while ((row = rtk_reader_next(reader)) && (!row->view || row->kind == RTK_ROW_END)) {
    }
    return row;
}

static void load_past(matcher *m, rtk_time time) {
    while (!m->exhausted && !m->failed &&
           (!m->held || m->stills.items[m->held - 1].at.now <= time)) {
        const rtk_row *row = next_view(&m->reference);
        m->exhausted = !row;
        m->failed = row && m->held == m->stills.count && !RTK_PUSH(&m->stills, (still){0});
        if (row && !m->failed) {
            still *frame = &m->stills.items[m->held++];
            frame->at = row->at;
            m->failed = !rtk_fields_copy(&frame->fields, row->view);
        }
    }
}

static void forget_before(matcher *m, rtk_time time) {
    still *stills = m->stills.items;
    for (; m->held > RECENT_FRAMES && stills[RECENT_FRAMES].at.now < time; m->held--) {
        still spare = stills[0];
        memmove(stills, stills + 1, (m->held - 1) * sizeof *stills);
        stills[m->held - 1] = spare;
    }
}

/* The reference's last frame that has ended by `time`, or its first. */
static size_t frame_at(const matcher *m, rtk_time time) {
    size_t index = m->held - 1;
    while (index > 0 && m->stills.items[index].at.now > time)
        index--;
    return index;
}

static rtk_time leeway_at(matcher *m, const rtk_moment *at, size_t centre) {
    m->lengths[at->frame % RECENT_FRAMES] = at->dt;
    rtk_time leeway = 0;
    for (size_t i = 0; i < RECENT_FRAMES; i++) {
        leeway = RTK_MAX(leeway, m->lengths[i]);
        if (centre + 1 >= i && centre + 1 - i < m->held)
            leeway = RTK_MAX(leeway, m->stills.items[centre + 1 - i].at.dt);
    }
    return leeway;
}

static bool route(matcher *m, const rtk_fields *view, size_t first, size_t last) {
    bool ok = rtk_tracks_route(&m->tracks, &m->routing, view);
    for (size_t n = first; ok && n <= last; n++)
        ok = rtk_tracks_route(&m->tracks, &m->stills.items[n].routing, &m->stills.items[n].fields);
    return ok && RTK_RESERVE(&m->extents, m->tracks.all.count);
}

static void fill(rtk_sample *sample, rtk_value value) {
    if (value.text)
        *sample = rtk_sample_of(value);
    sample->kind = value.kind;
    sample->bits = value.bits;
}

static void add_number(extent *seen, double number) {
    double change = seen->low <= seen->high ? fabs(number - seen->latest) : 0;
    seen->step = RTK_MAX(seen->step, RTK_MIN(seen->jump, change));
    seen->jump = RTK_MAX(seen->jump, change);
    seen->latest = number;
    seen->low = RTK_MIN(seen->low, number);
    seen->high = RTK_MAX(seen->high, number);
}

static void gather(matcher *m, const rtk_fields *view, size_t first, size_t centre, size_t last) {
    rtk_track *tracks = m->tracks.all.items;
    for (size_t i = 0; i < m->tracks.all.count; i++) {
        m->extents.items[i] = (extent){.low = INFINITY, .high = -INFINITY};
        fill(&tracks[i].value, (rtk_value){0});
        fill(&tracks[i].recent[0], (rtk_value){0});
    }
    for (size_t i = 0; i < view->count; i++) {
        if (m->routing.tracks.items[i] != RTK_NOT_FOUND)
            fill(&tracks[m->routing.tracks.items[i]].value, view->items[i].value);
    }
    for (size_t n = first; n <= last; n++) {
        const still *frame = &m->stills.items[n];
        for (size_t i = 0; i < frame->fields.count; i++) {
            size_t track = frame->routing.tracks.items[i];
            if (track == RTK_NOT_FOUND)
                continue;
            rtk_value value = frame->fields.items[i].value;
            extent *seen = &m->extents.items[track];
            seen->present++;
            seen->matched |=
                value.kind == tracks[track].value.kind && value.bits == tracks[track].value.bits;
            if (value.kind == RTK_NUMBER && isfinite(value.number)) {
                add_number(seen, value.number);
                tracks[track].low = RTK_MIN(tracks[track].low, value.number);
                tracks[track].high = RTK_MAX(tracks[track].high, value.number);
            }
            if (n == centre)
                fill(&tracks[track].recent[0], value);
        }
    }
}

static double gap_of(const extent *seen, const rtk_sample *value, size_t frames) {
    if (seen->matched || (value->kind == RTK_ABSENT && seen->present < frames))
        return 0;
    if (!rtk_sample_is_finite(value))
        return INFINITY;
    double gap = fmax(0, fmax(seen->low - value->number, value->number - seen->high));
    /* A value that wraps round goes on for up to a step past the frames on either side. */
    return seen->jump > 2 * seen->step && gap <= 1.1 * seen->step ? 0 : gap;
}

static rtk_sample nearest_to(const rtk_track *track, const extent *seen) {
    if (!rtk_sample_is_finite(&track->value) || seen->low > seen->high)
        return track->recent[0];
    return rtk_sample_of(
        rtk_number_value(track->value.number < seen->low ? seen->low : seen->high));
}

/* A run with shorter frames shows states that the reference passes through within one frame. So its
 * gaps are excused until they have lasted as long as the leeway. */
static bool is_fleeting(const matcher *m, rtk_track *track, rtk_time now) {
    for (size_t i = 0; i < RECENT_FRAMES; i++) {
        if (m->lengths[i] > m->leeway * 9 / 10)
            return false;
    }
    if (!track->stray_since)
        track->stray_since = now;
    return now - track->stray_since + SLACK < m->leeway;
}

/* False once the reference has ended. */
static bool judge_frame(matcher *m, const rtk_row *row) {
    rtk_time now = row->at.now;
    load_past(m, now + SLACK);
    if (m->failed || !m->held || m->stills.items[m->held - 1].at.now + SLACK < now)
        return false;
    size_t centre = frame_at(m, now + SLACK);
    m->leeway = leeway_at(m, &row->at, centre);
    load_past(m, now + m->leeway + SLACK);
    size_t first = frame_at(m, now - m->leeway + SLACK),
           last = frame_at(m, now + m->leeway + SLACK);
    m->failed = m->failed || !route(m, row->view, first, last);
    if (m->failed)
        return false;
    gather(m, row->view, first, centre, last);

    /* A new gap at the reference's last frame is excused: it may be a change that comes a frame
     * early. */
    const rtk_moment *at = &m->stills.items[centre].at;
    bool lenient = centre + 1 == m->held && row->at.frame > 2;
    for (size_t i = 0; i < m->tracks.all.count; i++) {
        rtk_track *track = &m->tracks.all.items[i];
        m->pass->inexact |= at->now != now || !rtk_sample_equal(&track->value, &track->recent[0]);
        double gap = gap_of(&m->extents.items[i], &track->value, last - first + 1);
        if (gap == 0) {
            track->stray_since = 0;
        } else if (track->exceeded || !(lenient || is_fleeting(m, track, now))) {
            rtk_sample nearest = nearest_to(track, &m->extents.items[i]);
            rtk_track_note(track, gap, &nearest, now, row->at.frame, at->frame);
        }
    }
    m->pass->frames += row->at.frame > 0;
    m->pass->has_fields |= m->tracks.all.count > 0;
    return true;
}

static bool match(matcher *m) {
    rtk_time longest =
        RTK_MAX(m->pass->reference->outcome.longest, m->pass->other->outcome.longest);
    for (const rtk_row *row; (row = next_view(&m->other)) && judge_frame(m, row);) {
        forget_before(m, row->at.now - longest);
        rtk_tracks_tidy(&m->tracks);
    }
    return rtk_tracks_finish(&m->tracks, RTK_GAME_TIME, &m->pass->gaps) && !m->failed;
}

bool rtk_compare_in_windows(rtk_view_pass *pass, const rtk_map *skipped, rtk_error *err) {
    matcher m = {.pass = pass, .tracks = {.config = pass->config, .skipped = skipped}};
    rtk_reader_open(&m.reference, pass->reference);
    rtk_reader_open(&m.other, pass->other);
    bool ok = match(&m) || rtk_fail_memory(err);
    for (size_t i = 0; i < m.stills.count; i++) {
        rtk_fields_free(&m.stills.items[i].fields);
        free(m.stills.items[i].routing.tracks.items);
    }
    free(m.stills.items);
    free(m.extents.items);
    free(m.routing.tracks.items);
    ok &= rtk_reader_close(&m.reference, err);
    return rtk_reader_close(&m.other, err) && ok;
}
