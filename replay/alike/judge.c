#include "replay/alike/judge.h"

#include "replay/alike/counts.h"
#include "replay/alike/layers.h"
#include "replay/alike/viewer.h"

#include <stdlib.h>

/* A listed difference, as it goes on. */
typedef struct lead {
    size_t marks[RTK_VERSIONS]; /* In the present frame; or RTK_NOT_FOUND. */
    size_t makers[RTK_VERSIONS];
    size_t number;
} lead;

typedef struct judge {
    const rtk_both_plays *plays;
    rtk_likeness *likeness;
    rtk_audience audience;
    rtk_streaks missed[RTK_VERSIONS][2];
    rtk_streaks scattered[RTK_VERSIONS][2]; /* Since a miss was first forgiven. */
    rtk_counts counts;
    rtk_layers layers;
    lead leads[RTK_MOST_DIFFERENCES];
    bool failed;
} judge;

static rtk_viewer *viewer_of(const judge *j, int side, size_t play) {
    return rtk_viewer_of(&j->audience, side, play);
}

static const rtk_frame_marks *frame_of(const judge *j, int side) {
    return rtk_plain_frame(&j->audience, side);
}

/* Calls outside the window are not reported, so at its edge a gap of one pixel can make a mark come
 * or go. */
static bool is_at_the_edge(const judge *j, int side, size_t mark) {
    const rtk_frame_marks *frame = frame_of(j, side);
    if (frame_of(j, !side)->head.hidden <= frame->head.hidden)
        return false;
    const rtk_maker *maker =
        &j->plays->sides[side].plain->makers.items[frame->marks.items[mark].maker];
    const double *box = frame->numbers.items + mark * RTK_DRAWN_NUMBERS;
    for (size_t axis = 0; axis < RTK_AXES; axis++) {
        if (fabs(box[axis] + box[axis + RTK_AXES] - maker->rims[axis][0]) <= RTK_VISIBLE_PIXELS ||
            fabs(box[axis] - maker->rims[axis][1]) <= RTK_VISIBLE_PIXELS)
            return true;
    }
    return false;
}

static bool does_any_come_within(const judge *j, int side, const rtk_thing *thing, double gap) {
    for (size_t play = 0; play <= j->plays->twins; play++) {
        if (rtk_viewer_nearest(viewer_of(j, side, play), thing).gap <= gap)
            return true;
    }
    return false;
}

/* A key that is let go a frame later leaves a thing a step further on for good. That must not
 * excuse all that the thing does from then on. */
static bool strays_as_far(const judge *j, int side, rtk_viewer *twin, const rtk_thing *thing) {
    if (rtk_has_crashed(twin) || rtk_viewer_find(twin, thing))
        return false;
    double move = rtk_viewer_nearest(twin, thing).gap;
    return move > RTK_SMALL_MOVE || does_any_come_within(j, !side, thing, RTK_EXCUSED_MOVES * move);
}

static bool is_scatter(const judge *j, int side, const rtk_thing *thing) {
    for (size_t play = 1; play <= j->plays->twins; play++) {
        if (strays_as_far(j, side, viewer_of(j, side, play), thing) ||
            rtk_viewer_find(viewer_of(j, !side, play), thing))
            return true;
    }
    return false;
}

/* No clock moves a version with a fixed step, so its twins may stay with it however wildly the
 * other's scatter. It is then held to the width of that scatter. */
static bool is_within_others_scatter(const judge *j, int side, const rtk_thing *thing) {
    rtk_viewer *other = viewer_of(j, !side, 0);
    rtk_nearest nearest = rtk_viewer_nearest(other, thing);
    if (nearest.mark == RTK_NOT_FOUND)
        return false;
    rtk_thing counterpart = rtk_viewer_thing(other, frame_of(j, !side), nearest.mark);
    for (size_t play = 1; play <= j->plays->twins; play++) {
        rtk_viewer *twin = viewer_of(j, !side, play);
        double move = rtk_viewer_nearest(twin, &counterpart).gap;
        if (!rtk_has_crashed(twin) && isfinite(move) && move >= nearest.gap)
            return true;
    }
    return false;
}

static void note_scatter(judge *j) {
    if (j->likeness->scatter < 0)
        j->likeness->scatter =
            RTK_MAX(frame_of(j, RTK_OLD)->head.at, frame_of(j, RTK_NEW)->head.at);
}

/* One difference stands for all that a line draws. */
static bool may_list(const judge *j, int side, size_t mark) {
    for (size_t i = 0; i < j->likeness->differences.count; i++) {
        if (j->leads[i].makers[side] == frame_of(j, side)->marks.items[mark].maker)
            return false;
    }
    return j->likeness->differences.count < RTK_MOST_DIFFERENCES;
}

/* It fills in the lead's makers. */
static void list(judge *j, lead found, rtk_difference difference) {
    rtk_differences *differences = &j->likeness->differences;
    for (int side = RTK_OLD; side <= RTK_NEW; side++)
        found.makers[side] = found.marks[side] == RTK_NOT_FOUND
                                 ? RTK_NOT_FOUND
                                 : frame_of(j, side)->marks.items[found.marks[side]].maker;
    if (!differences->count)
        j->likeness->first_apart = j->audience.viewers->frame;
    j->leads[differences->count] = found;
    rtk_differences_add(differences, difference);
}

static void list_miss(judge *j, int side, size_t mark) {
    if (!may_list(j, side, mark))
        return;
    const rtk_viewer *const viewers[] = {viewer_of(j, RTK_OLD, 0), viewer_of(j, RTK_NEW, 0)};
    lead found = {0};
    found.marks[side] = mark;
    found.marks[!side] = rtk_find_counterpart(viewers[side], mark, viewers[!side]);
    rtk_difference difference = rtk_describe_miss(viewers, found.marks, &found.number);
    list(j, found, difference);
}

static void judge_marks(judge *j, int side) {
    const rtk_viewer *own = viewer_of(j, side, 0);
    const rtk_frame_marks *frame = frame_of(j, side);
    rtk_streaks *now = &j->missed[side][own->frame & 1],
                *last = &j->missed[side][!(own->frame & 1)];
    rtk_streaks *scattered = &j->scattered[side][own->frame & 1];
    j->failed |=
        !RTK_RESERVE(now, frame->marks.count) || !RTK_RESERVE(scattered, frame->marks.count);
    for (size_t i = 0; !j->failed && i < frame->marks.count; i++) {
        rtk_thing thing = rtk_viewer_thing(own, frame, i);
        rtk_sight sight =
            thing.likeness ? rtk_viewer_find(viewer_of(j, !side, 0), &thing) : RTK_SHOWN;
        int streak = sight == RTK_SHOWN ? 0 : 1 + rtk_streak_before(last, &frame->marks.items[i]);
        now->items[now->count++] = streak;
        int since =
            rtk_streak_before(&j->scattered[side][!(own->frame & 1)], &frame->marks.items[i]);
        scattered->items[scattered->count++] = since ? since + 1 : 0;
        if (!streak || (sight == RTK_SHOWN_NEARLY && streak <= RTK_FRAMES_EITHER_WAY) ||
            is_at_the_edge(j, side, i))
            continue;
        j->failed = !rtk_map_put(&j->likeness->missed_kinds, thing.likeness, 0);
        if (is_scatter(j, side, &thing) || (since && is_within_others_scatter(j, side, &thing))) {
            scattered->items[i] = since + 1;
            note_scatter(j);
        } else {
            list_miss(j, side, i);
        }
    }
}

static void judge_layers(judge *j) {
    size_t on_top[RTK_VERSIONS];
    j->failed |= !rtk_layers_find_swap(&j->layers, &j->audience, on_top);
    const rtk_viewer *const viewers[] = {viewer_of(j, RTK_OLD, 0), viewer_of(j, RTK_NEW, 0)};
    if (on_top[RTK_NEW] != RTK_NOT_FOUND && may_list(j, RTK_NEW, on_top[RTK_NEW]))
        list(j, (lead){{on_top[RTK_OLD], on_top[RTK_NEW]}, {0}, 0},
             rtk_describe_marks(viewers, on_top, RTK_DIFFERS_IN_ORDER));
}

/* A missed mark says more than a count. If it was forgiven, its kind is left to the totals. */
static void list_surpluses(judge *j) {
    for (size_t i = 0; i < j->counts.surpluses.count; i++) {
        const rtk_surplus *surplus = &j->counts.surpluses.items[i];
        if (rtk_map_get(&j->likeness->missed_kinds, surplus->likeness) != RTK_NOT_FOUND)
            continue;
        if (!j->likeness->differences.count)
            j->likeness->first_apart = surplus->frame;
        rtk_differences_add(&j->likeness->differences, surplus->difference);
    }
}

static size_t next_of(const rtk_frame_marks *frame, size_t mark, const rtk_viewer *viewer) {
    const double *old = rtk_viewer_frame(viewer, -1)->numbers.items + mark * viewer->width;
    size_t next = RTK_NOT_FOUND;
    double least = INFINITY;
    for (size_t i = 0; i < frame->marks.count; i++) {
        const double *numbers = frame->numbers.items + i * viewer->width;
        double step = 0;
        for (size_t n = 0; n < RTK_MIN(viewer->width, RTK_AXES); n++)
            step += fabs(numbers[n] - old[n]);
        if (frame->marks.items[i].before == mark && step < least) {
            least = step;
            next = i;
        }
    }
    return next;
}

static void follow_lead(judge *j, lead *own, rtk_difference *difference) {
    if (difference->kind != RTK_DIFFERS_IN_MEASURE)
        return;
    double values[RTK_VERSIONS];
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        const rtk_viewer *viewer = viewer_of(j, side, 0);
        if (own->marks[side] != RTK_NOT_FOUND)
            own->marks[side] = next_of(frame_of(j, side), own->marks[side], viewer);
        if (own->marks[side] == RTK_NOT_FOUND) {
            own->marks[RTK_OLD] = RTK_NOT_FOUND;
            return;
        }
        rtk_thing thing = rtk_viewer_thing(viewer, frame_of(j, side), own->marks[side]);
        values[side] = rtk_thing_number(&thing, own->number);
    }
    double gap = fabs(values[RTK_OLD] - values[RTK_NEW]);
    if (gap > difference->widest + RTK_DUST) {
        difference->widest = gap;
        difference->widest_at = frame_of(j, RTK_NEW)->head.at;
    }
}

/* False once there is no more to list. */
static bool judge_frame(judge *j) {
    rtk_likeness *likeness = j->likeness;
    const rtk_viewer *old = viewer_of(j, RTK_OLD, 0), *now = viewer_of(j, RTK_NEW, 0);
    rtk_time at = RTK_MAX(frame_of(j, RTK_OLD)->head.at, frame_of(j, RTK_NEW)->head.at);
    if (likeness->differences.count && at > likeness->differences.items[0].at + RTK_LISTED_SPAN)
        return false;
    for (size_t i = 0; i < likeness->differences.count; i++)
        follow_lead(j, &j->leads[i], &likeness->differences.items[i]);
    const rtk_frame_digest digests[] = {rtk_viewer_digest(old), rtk_viewer_digest(now)};
    bool is_same = digests[RTK_OLD].marks == digests[RTK_NEW].marks;
    if (likeness->first_inexact < 0 &&
        (!is_same || frame_of(j, RTK_OLD)->head.rolls != frame_of(j, RTK_NEW)->head.rolls))
        likeness->first_inexact = old->frame;
    for (int side = RTK_NEW; side >= RTK_OLD; side--) {
        j->missed[side][old->frame & 1].count = j->scattered[side][old->frame & 1].count = 0;
        if (!is_same && at >= j->plays->from)
            judge_marks(j, side);
    }
    if (at < j->plays->from || old->tape->of_fields)
        return !j->failed;
    j->failed |= !is_same && !rtk_counts_compare(&j->counts, &j->audience);
    if (digests[RTK_OLD].order != digests[RTK_NEW].order)
        judge_layers(j);
    if (j->counts.has_scattered || j->layers.has_scattered)
        note_scatter(j);
    return !j->failed;
}

bool rtk_judge_likeness(const rtk_both_plays *plays, rtk_likeness *likeness, rtk_error *err) {
    rtk_map_free(&likeness->missed_kinds);
    *likeness = (rtk_likeness){.first_inexact = -1, .first_apart = -1, .scatter = -1};
    size_t count = RTK_VERSIONS * (1 + plays->twins);
    judge j = {plays, likeness, .audience = {calloc(count, sizeof(rtk_viewer)), plays->twins}};
    if (!j.audience.viewers)
        return rtk_fail_memory(err);
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        const rtk_plays *own = &plays->sides[side];
        for (size_t play = 0; play <= plays->twins; play++)
            rtk_viewer_open(viewer_of(&j, side, play), play ? own->twins[play - 1] : own->plain,
                            &own->legend);
    }
    bool goes_on = true;
    for (int64_t frame = 0; goes_on && frame < plays->end; frame++) {
        for (size_t i = 0; i < count; i++)
            rtk_viewer_advance(&j.audience.viewers[i]);
        goes_on = judge_frame(&j);
    }
    if (!likeness->differences.count)
        list_surpluses(&j);
    bool ok = !j.failed || rtk_fail_memory(err);
    for (size_t i = 0; i < count; i++)
        ok &= rtk_viewer_close(&j.audience.viewers[i], err);
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        for (size_t i = 0; i < 2; i++) {
            free(j.missed[side][i].items);
            free(j.scattered[side][i].items);
        }
    }
    rtk_counts_free(&j.counts);
    rtk_layers_free(&j.layers);
    free(j.audience.viewers);
    return ok;
}
