#include "replay/hunt/candidates.h"

#include "sim/base/hash.h"

#include <stdio.h>

enum {
    MOST_SWEPT = 600,    /* A run with up to this many frames gets a hitch on each. */
    HITCHES_FIRST = 200, /* After these, every third pacing is a mixed one. */
};

static const char *const steady_rates[] = {"30", "20", "120", "144", "240", "59.94", "10", "1000",
                                           "60", "24", "25",  "40",  "45",  "50",    "72", "75",
                                           "90", "15", "12",  "165", "360", "500"};
static const rtk_time hitch_lengths[] = {200 * RTK_MILLISECOND, RTK_MILLISECOND, 0};

static int64_t frame_count(const rtk_grid *grid) {
    rtk_time step = rtk_grid_play(grid, grid->step);
    return (grid->duration + step - 1) / step;
}

static size_t swept_count(const rtk_grid *grid) {
    return (size_t)RTK_MIN(frame_count(grid), MOST_SWEPT);
}

/* Also turns `index` into a position within the kind. */
static rtk_candidate_kind locate(const rtk_candidates *c, size_t *index) {
    if (*index < c->slides.count)
        return RTK_SLID_LOG;
    *index -= c->slides.count;
    if (*index < c->suggested.count)
        return RTK_SUGGESTED;
    *index -= c->suggested.count;
    if (*index < RTK_COUNT(steady_rates))
        return RTK_STEADY_RATE;
    *index -= RTK_COUNT(steady_rates);
    size_t late = *index > HITCHES_FIRST ? *index - HITCHES_FIRST : 0, hitch = *index - late / 3;
    size_t hitches = (c->spots.count + swept_count(c->grid)) * RTK_COUNT(hitch_lengths);
    if (late % 3 == 2 || hitch >= hitches)
        return RTK_MIXED;
    *index = hitch;
    return RTK_ONE_HITCH;
}

rtk_candidate_kind rtk_kind_of_candidate(const rtk_candidates *candidates, size_t index) {
    return locate(candidates, &index);
}

/* Each length on each hotspot; then each on every frame, or on some of a long run's. */
static rtk_pacing *one_hitch(const rtk_candidates *c, size_t index, rtk_random *random,
                             const char *name, rtk_error *err) {
    size_t spots = c->spots.count, swept = swept_count(c->grid), length;
    int64_t frame, frames = frame_count(c->grid);
    if (index < spots * RTK_COUNT(hitch_lengths)) {
        frame = c->spots.items[index % spots];
        length = index / spots;
    } else {
        index -= spots * RTK_COUNT(hitch_lengths);
        int64_t slice = (int64_t)(index % swept), slices = (int64_t)swept;
        frame =
            rtk_random_between(random, frames * slice / slices, frames * (slice + 1) / slices - 1);
        length = index / swept;
    }
    rtk_odd_frame hitch = {frame * rtk_grid_play(c->grid, c->grid->step), hitch_lengths[length]};
    return rtk_sketch_render(&(rtk_sketch){.items = &hitch, .count = 1}, c->grid, name, err);
}

/* Builds a mixed pacing. After a failure it takes no more frames. */
typedef struct mixer {
    const rtk_candidates *candidates;
    const rtk_grid *grid;
    rtk_random random;
    rtk_pacing *pacing;
    rtk_time play;
    rtk_error *err;
    bool failed;
} mixer;

static int64_t pick(mixer *m, int64_t low, int64_t high) {
    return rtk_random_between(&m->random, low, high);
}

static bool full(const mixer *m) {
    return m->failed || m->play >= m->grid->duration;
}

static void add(mixer *m, rtk_time length, int64_t repeat) {
    if (full(m) || repeat <= 0)
        return;
    m->failed = !rtk_pacing_append(m->pacing, length, repeat, m->err);
    m->play += rtk_grid_play(m->grid, length) * repeat;
}

static void add_until(mixer *m, rtk_time length, rtk_time until) {
    rtk_time play = rtk_grid_play(m->grid, length);
    add(m, length, (RTK_MIN(until, m->grid->duration) - m->play + play - 1) / play);
}

/* From 10 to 1000 FPS, each octave about as likely as the next. */
static rtk_time any_step(mixer *m) {
    int64_t lowest = 10 << pick(m, 0, 6);
    return RTK_SECOND / pick(m, lowest, RTK_MIN(2 * lowest, 1000));
}

static rtk_time tiny_length(mixer *m) {
    return pick(m, 0, 3) ? pick(m, 1, 1000) * RTK_MICROSECOND : 0;
}

static rtk_time any_length(mixer *m) {
    static const int64_t most_milliseconds[] = {17, 50, 50, 250, 1000};
    size_t range = (size_t)pick(m, 0, RTK_COUNT(most_milliseconds));
    if (range == RTK_COUNT(most_milliseconds))
        return tiny_length(m);
    return pick(m, 1000, 1000 * most_milliseconds[range]) * RTK_MICROSECOND;
}

/* Shortly before a hotspot, or anywhere. */
static rtk_time any_instant(mixer *m) {
    const rtk_hotspots *spots = &m->candidates->spots;
    if (pick(m, 0, 1))
        return pick(m, m->grid->from, m->grid->duration - 1);
    rtk_time step = rtk_grid_play(m->grid, m->grid->step);
    int64_t frame = spots->items[pick(m, 0, (int64_t)spots->count - 1)];
    return frame * step - pick(m, 0, step);
}

static void odd_rate(mixer *m) {
    add_until(m, any_step(m), m->grid->duration);
}

static void jitter(mixer *m) {
    rtk_time step = pick(m, 0, 1) ? m->grid->step : any_step(m);
    rtk_time swing = step * pick(m, 1, 95) / 100;
    while (!full(m))
        add(m, step + pick(m, -swing, swing), 1);
}

static void stumble(mixer *m) {
    rtk_time step = pick(m, 0, 2) ? m->grid->step : any_step(m);
    add(m, pick(m, 1, step), 1); /* Shifts the frames so that they no longer end with ticks. */
    add_until(m, step, any_instant(m));
    for (int64_t left = pick(m, 1, 4); left > 0; left--)
        add(m, any_length(m), 1);
    add_until(m, step, m->grid->duration);
}

static void tiny_frames(mixer *m) {
    add_until(m, m->grid->step, any_instant(m));
    rtk_time length = tiny_length(m);
    add(m, length, pick(m, 2, 300));
    add_until(m, m->grid->step, m->grid->duration);
}

static void switching_rates(mixer *m) {
    add_until(m, m->grid->step, any_instant(m));
    while (!full(m)) {
        rtk_time step = any_step(m);
        add_until(m, step, m->play + pick(m, 1, m->grid->duration));
    }
}

static void stutter(mixer *m) {
    rtk_time step = any_step(m), odd = any_length(m);
    int64_t between = pick(m, 1, 8);
    while (!full(m)) {
        add(m, step, between);
        add(m, odd, 1);
    }
}

static void chaos(mixer *m) {
    while (!full(m))
        add(m, any_length(m), 1);
}

static void (*const mixes[])(mixer *m) = {stumble, jitter,  tiny_frames, switching_rates,
                                          stumble, stutter, odd_rate,    chaos};

rtk_pacing *rtk_candidate(const rtk_candidates *candidates, size_t index, rtk_error *err) {
    char name[32];
    snprintf(name, sizeof name, "attempt %zu", index + 1);
    rtk_random random =
        rtk_random_seeded((int64_t)rtk_hash_pair((uint64_t)candidates->seed, index));
    rtk_candidate_kind kind = locate(candidates, &index);
    if (kind == RTK_SLID_LOG)
        return rtk_slide_render(candidates->slides.items[index], candidates->grid, name, err);
    if (kind == RTK_SUGGESTED)
        return rtk_pacing_parse(candidates->suggested.items[index], err);
    if (kind == RTK_STEADY_RATE)
        return rtk_pacing_parse(steady_rates[index], err);
    if (kind == RTK_ONE_HITCH)
        return one_hitch(candidates, index, &random, name, err);

    mixer m = {.candidates = candidates, .grid = candidates->grid, .random = random, .err = err};
    m.pacing = rtk_pacing_create(name, err);
    if (!m.pacing)
        return NULL;
    mixes[index % RTK_COUNT(mixes)](&m);
    if (!m.failed)
        return m.pacing;
    rtk_pacing_destroy(m.pacing);
    return NULL;
}
