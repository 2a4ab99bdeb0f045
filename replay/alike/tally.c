#include "replay/alike/tally.h"

#include "replay/alike/viewer.h"

#include <stdlib.h>

/* From MEAN on, there is one for each of a mark's numbers. */
enum { COUNT, SPEED, MEAN, MEASURES = MEAN + RTK_DRAWN_NUMBERS };

typedef struct total {
    uint64_t likeness;
    double slacks[RTK_DRAWN_NUMBERS];
    struct {
        rtk_mark first;
        double marks, seconds, travel, sums[RTK_DRAWN_NUMBERS];
    } sides[RTK_VERSIONS];
} total;

typedef struct totals {
    RTK_VECTOR(total) kinds;
    rtk_map by_likeness;
    double frames[RTK_VERSIONS];
} totals;

static total *total_of(totals *all, const rtk_viewer *viewer, const rtk_thing *thing) {
    size_t index = rtk_map_get(&all->by_likeness, thing->likeness);
    if (index < all->kinds.count)
        return &all->kinds.items[index];
    index = all->kinds.count;
    total kind = {.likeness = thing->likeness};
    for (size_t n = 0; n < viewer->width; n++)
        kind.slacks[n] = rtk_thing_slack(viewer, thing, n);
    return rtk_map_put(&all->by_likeness, thing->likeness, index) && RTK_PUSH(&all->kinds, kind)
               ? &all->kinds.items[index]
               : NULL;
}

static bool add_frame(totals *all, int side, const rtk_viewer *viewer) {
    const rtk_frame_marks *frame = rtk_viewer_frame(viewer, 0),
                          *last = rtk_viewer_frame(viewer, -1);
    all->frames[side]++;
    for (size_t i = 0; i < frame->marks.count; i++) {
        rtk_thing thing = rtk_viewer_thing(viewer, frame, i);
        const rtk_mark *mark = &frame->marks.items[i];
        if (!thing.likeness)
            continue;
        total *kind = total_of(all, viewer, &thing);
        if (!kind)
            return false;
        if (kind->sides[side].marks++ == 0)
            kind->sides[side].first = *mark;
        for (size_t n = 0; n < viewer->width; n++)
            kind->sides[side].sums[n] += rtk_thing_number(&thing, n);
        if (mark->before == RTK_NO_MARK)
            continue;
        rtk_thing old = rtk_viewer_thing(viewer, last, mark->before);
        kind->sides[side].seconds += rtk_seconds(frame->head.at - last->head.at);
        for (size_t n = 0; n < RTK_MIN(viewer->width, RTK_AXES); n++)
            kind->sides[side].travel +=
                fabs(rtk_thing_number(&thing, n) - rtk_thing_number(&old, n));
    }
    return true;
}

static bool add_tape(totals *all, int side, const rtk_mark_tape *tape, const rtk_legend *legend,
                     rtk_time from, rtk_error *err) {
    rtk_viewer viewer;
    rtk_viewer_open(&viewer, tape, legend);
    bool ok = true;
    for (int64_t frame = 0; ok && frame < tape->frames; frame++) {
        rtk_viewer_advance(&viewer);
        ok = rtk_viewer_frame(&viewer, 0)->head.at < from || add_frame(all, side, &viewer);
    }
    return rtk_viewer_close(&viewer, err) && (ok || rtk_fail_memory(err));
}

/* NaN if there is nothing to measure. */
static double measure_of(const totals *all, const total *kind, int side, int measure) {
    return measure == COUNT   ? kind->sides[side].marks / all->frames[side]
           : measure == SPEED ? kind->sides[side].travel / kind->sides[side].seconds
                              : kind->sides[side].sums[measure - MEAN] / kind->sides[side].marks;
}

/* Its sign; or 0 if it is too small to tell. A thing may come two frames early and go two late. */
static int gap_of(const totals *all, const total *kind, int measure) {
    double old = measure_of(all, kind, RTK_OLD, measure),
           now = measure_of(all, kind, RTK_NEW, measure);
    double least = measure == COUNT ? RTK_WINDOW_FRAMES / all->frames[RTK_OLD]
                                    : kind->slacks[measure == SPEED ? 0 : measure - MEAN];
    least = fmax(least, RTK_ERROR_SHARE * fmax(fabs(old), fabs(now)));
    return fabs(now - old) > least ? RTK_ORDER(now, old) : 0;
}

static rtk_tally_suspect accuse(const totals *all, const total *kind, int measure,
                                const rtk_mark_tape *const *tapes) {
    rtk_difference difference = {
        RTK_DIFFERS_OVERALL, .measure = measure == COUNT ? "count in a frame" : "speed",
        .unit = measure == SPEED && !tapes[RTK_OLD]->of_fields ? "px/s" : ""};
    if (measure >= MEAN)
        rtk_name_measure(&difference, tapes[RTK_OLD], &kind->sides[RTK_OLD].first,
                         (size_t)(measure - MEAN));
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        if (kind->sides[side].marks > 0)
            difference.sides[side] = rtk_describe_mark(tapes[side], &kind->sides[side].first);
        difference.sides[side].value = measure_of(all, kind, side, measure);
    }
    difference.widest = fabs(difference.sides[RTK_OLD].value - difference.sides[RTK_NEW].value);
    return (rtk_tally_suspect){kind->likeness, measure, difference};
}

static bool find_suspects(rtk_tally *tally, const totals *all, const rtk_mark_tape *const *tapes) {
    bool ok = true;
    for (size_t i = 0; ok && i < all->kinds.count; i++) {
        bool has_scattered =
            rtk_map_get(tally->scattered, all->kinds.items[i].likeness) != RTK_NOT_FOUND;
        for (int measure = 0; ok && measure < (has_scattered ? MEASURES : MEAN); measure++)
            ok = !gap_of(all, &all->kinds.items[i], measure) ||
                 RTK_PUSH(&tally->suspects, accuse(all, &all->kinds.items[i], measure, tapes));
    }
    return ok;
}

static void clear_suspects(rtk_tally *tally, const totals *all) {
    size_t kept = 0;
    for (size_t i = 0; i < tally->suspects.count; i++) {
        const rtk_tally_suspect *suspect = &tally->suspects.items[i];
        const rtk_difference_side *sides = suspect->difference.sides;
        size_t index = rtk_map_get(&all->by_likeness, suspect->likeness);
        if (index < all->kinds.count && gap_of(all, &all->kinds.items[index], suspect->measure) ==
                                            RTK_ORDER(sides[RTK_NEW].value, sides[RTK_OLD].value))
            tally->suspects.items[kept++] = *suspect;
    }
    tally->suspects.count = kept;
}

bool rtk_tally_add(rtk_tally *tally, const rtk_mark_tape *const tapes[RTK_VERSIONS],
                   const rtk_legend *const legends[RTK_VERSIONS], rtk_time from, rtk_error *err) {
    totals all = {0};
    bool ok = add_tape(&all, RTK_OLD, tapes[RTK_OLD], legends[RTK_OLD], from, err) &&
              add_tape(&all, RTK_NEW, tapes[RTK_NEW], legends[RTK_NEW], from, err);
    if (ok && tally->pairs++)
        clear_suspects(tally, &all);
    else
        ok = ok && (find_suspects(tally, &all, tapes) || rtk_fail_memory(err));
    free(all.kinds.items);
    rtk_map_free(&all.by_likeness);
    return ok;
}
