#include "replay/alike/counts.h"

#include "replay/alike/viewer.h"

#include <stdlib.h>

static const size_t SETTLED = RTK_NOT_FOUND - 1;

static size_t count_in(const rtk_viewer *viewer, int ahead, uint64_t likeness) {
    const rtk_frame_marks *frame = rtk_viewer_frame(viewer, ahead);
    size_t count = 0;
    for (size_t i = 0; i < frame->marks.count; i++)
        count += frame->marks.items[i].kind == likeness;
    return count;
}

/* One to name: if possible, of a line that does not always draw the same. Or RTK_NOT_FOUND. */
static size_t find_example(const rtk_viewer *viewer, uint64_t likeness) {
    const rtk_frame_marks *frame = rtk_viewer_frame(viewer, 0);
    size_t example = RTK_NOT_FOUND;
    for (size_t i = 0; i < frame->marks.count; i++) {
        const rtk_mark *mark = &frame->marks.items[i];
        if (mark->kind == likeness &&
            (example == RTK_NOT_FOUND || viewer->tape->makers.items[mark->maker].changes))
            example = i;
    }
    return example;
}

/* More at once than the other has in all the frames in view, or more throughout them than it has at
 * once. What the other has outside the window may be what it lacks. */
static bool has_more(rtk_viewer *own, int own_ahead, rtk_viewer *other, int other_ahead,
                     uint64_t likeness) {
    rtk_census more = rtk_viewer_census(own, likeness), fewer = rtk_viewer_census(other, likeness);
    if (more.ever <= fewer.throughout)
        return false;
    size_t own_hidden = rtk_viewer_frame(own, own_ahead)->head.hidden;
    size_t unseen =
        RTK_MAX(rtk_viewer_frame(other, other_ahead)->head.hidden, own_hidden) - own_hidden;
    return count_in(own, own_ahead, likeness) > fewer.ever + unseen ||
           more.throughout > count_in(other, other_ahead, likeness) + unseen;
}

/* A twin may be a frame early or late. */
static bool is_steady(const rtk_audience *audience, int side, uint64_t likeness) {
    rtk_viewer *own = rtk_viewer_of(audience, side, 0), *other = rtk_viewer_of(audience, !side, 0);
    for (size_t play = 1; play <= audience->twins; play++) {
        rtk_viewer *own_twin = rtk_viewer_of(audience, side, play);
        rtk_viewer *other_twin = rtk_viewer_of(audience, !side, play);
        bool own_agrees = rtk_has_crashed(own_twin), other_agrees = false;
        for (int ahead = -1; ahead <= 1; ahead++) {
            own_agrees |= has_more(own_twin, ahead, other, 0, likeness);
            other_agrees |= has_more(own, 0, other_twin, ahead, likeness);
        }
        if (!own_agrees || !other_agrees)
            return false;
    }
    return true;
}

static rtk_surplus describe_surplus(const rtk_audience *audience, uint64_t likeness) {
    const rtk_viewer *const viewers[] = {rtk_viewer_of(audience, RTK_OLD, 0),
                                         rtk_viewer_of(audience, RTK_NEW, 0)};
    const size_t marks[] = {find_example(viewers[RTK_OLD], likeness),
                            find_example(viewers[RTK_NEW], likeness)};
    double old = (double)count_in(viewers[RTK_OLD], 0, likeness);
    double now = (double)count_in(viewers[RTK_NEW], 0, likeness);
    rtk_difference difference = rtk_describe_marks(viewers, marks, RTK_DIFFERS_IN_MEASURE);
    difference.measure = "count";
    difference.unit = "";
    difference.sides[RTK_OLD].value = old;
    difference.sides[RTK_NEW].value = now;
    difference.widest = fabs(old - now);
    return (rtk_surplus){likeness, viewers[RTK_OLD]->frame, difference};
}

static bool compare_kind(rtk_counts *counts, const rtk_audience *audience, uint64_t likeness) {
    size_t frame = (size_t)audience->viewers->frame, last = rtk_map_get(&counts->counted, likeness);
    if (last == frame || last == SETTLED)
        return true;
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        if (!has_more(rtk_viewer_of(audience, side, 0), 0, rtk_viewer_of(audience, !side, 0), 0,
                      likeness))
            continue;
        if (is_steady(audience, side, likeness))
            return RTK_PUSH(&counts->surpluses, describe_surplus(audience, likeness)) &&
                   rtk_map_put(&counts->counted, likeness, SETTLED);
        counts->has_scattered = true;
    }
    return rtk_map_put(&counts->counted, likeness, frame);
}

bool rtk_counts_compare(rtk_counts *counts, const rtk_audience *audience) {
    bool ok = true;
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        const rtk_frame_marks *frame = rtk_plain_frame(audience, side);
        for (size_t i = 0; ok && i < frame->marks.count; i++)
            ok = compare_kind(counts, audience, frame->marks.items[i].kind);
    }
    return ok;
}

void rtk_counts_free(rtk_counts *counts) {
    free(counts->surpluses.items);
    rtk_map_free(&counts->counted);
}
