#include "replay/alike/judge.h"

#include "replay/alike/describe.h"

#include <stdlib.h>

/* A listed difference, as it goes on. */
typedef struct lead {
    size_t marks[RTK_VERSIONS]; /* In the present frame; or RTK_NOT_FOUND. */
    size_t makers[RTK_VERSIONS];
    size_t number;
} lead;

typedef RTK_VECTOR(int) streaks; /* For each mark, the frames in a row in which it was missed. */

typedef struct judge {
    const rtk_both_plays *plays;
    rtk_likeness *likeness;
    rtk_viewer *viewers;
    streaks missed[RTK_VERSIONS][2];
    lead leads[RTK_MOST_DIFFERENCES];
    bool failed;
} judge;

/* Play 0 is the plain one. */
static rtk_viewer *viewer_of(const judge *j, int side, size_t play) {
    return &j->viewers[RTK_VERSIONS * play + (size_t)side];
}

static const rtk_frame_marks *frame_of(const judge *j, int side) {
    return rtk_viewer_frame(viewer_of(j, side, 0), 0);
}

/* A call outside the window is not told of, so a pixel at the edge decides whether there is one. */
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

/* A twin that has crashed is no witness to what would have followed. */
static bool is_scatter(const judge *j, int side, const rtk_thing *thing) {
    for (size_t play = 1; play <= j->plays->twins; play++) {
        rtk_viewer *own = viewer_of(j, side, play);
        bool has_crashed = own->tape->outcome.failed && own->frame >= own->tape->frames;
        if ((!has_crashed && !rtk_viewer_find(own, thing)) ||
            rtk_viewer_find(viewer_of(j, !side, play), thing))
            return true;
    }
    return false;
}

static bool is_listed(const judge *j, int side, size_t mark) {
    for (size_t i = 0; mark != RTK_NOT_FOUND && i < j->likeness->differences.count; i++) {
        if (j->leads[i].makers[side] == frame_of(j, side)->marks.items[mark].maker)
            return true;
    }
    return false;
}

/* One difference stands for all that a line draws. */
static void list_miss(judge *j, int side, size_t mark) {
    rtk_differences *differences = &j->likeness->differences;
    if (differences->count == RTK_MOST_DIFFERENCES || is_listed(j, side, mark))
        return;
    const rtk_viewer *const viewers[] = {viewer_of(j, RTK_OLD, 0), viewer_of(j, RTK_NEW, 0)};
    lead *found = &j->leads[differences->count];
    found->marks[side] = mark;
    found->marks[!side] = rtk_find_counterpart(viewers[side], mark, viewers[!side]);
    for (int each = RTK_OLD; each <= RTK_NEW; each++)
        found->makers[each] = found->marks[each] == RTK_NOT_FOUND
                                  ? RTK_NOT_FOUND
                                  : frame_of(j, each)->marks.items[found->marks[each]].maker;
    if (!differences->count)
        j->likeness->first_apart = viewers[side]->frame;
    rtk_differences_add(differences, rtk_describe_miss(viewers, found->marks, &found->number));
}

static void judge_marks(judge *j, int side) {
    const rtk_viewer *own = viewer_of(j, side, 0);
    const rtk_frame_marks *frame = frame_of(j, side);
    streaks *now = &j->missed[side][own->frame & 1], *last = &j->missed[side][!(own->frame & 1)];
    j->failed |= !RTK_RESERVE(now, frame->marks.count);
    for (size_t i = 0; !j->failed && i < frame->marks.count; i++) {
        rtk_thing thing = rtk_viewer_thing(own, frame, i);
        rtk_sight sight =
            thing.likeness ? rtk_viewer_find(viewer_of(j, !side, 0), &thing) : RTK_SHOWN;
        size_t before = frame->marks.items[i].before;
        int streak = sight == RTK_SHOWN ? 0 : 1 + (before < last->count ? last->items[before] : 0);
        now->items[now->count++] = streak;
        if (!streak || (sight == RTK_SHOWN_NEARLY && streak <= RTK_FRAMES_EITHER_WAY) ||
            is_at_the_edge(j, side, i))
            continue;
        if (!is_scatter(j, side, &thing))
            list_miss(j, side, i);
        else if (j->likeness->scatter < 0)
            j->likeness->scatter = frame->head.at;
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
    bool is_same = rtk_viewer_digest(old) == rtk_viewer_digest(now);
    if (likeness->first_inexact < 0 &&
        (!is_same || frame_of(j, RTK_OLD)->head.rolls != frame_of(j, RTK_NEW)->head.rolls))
        likeness->first_inexact = old->frame;
    for (int side = RTK_NEW; side >= RTK_OLD; side--) {
        j->missed[side][old->frame & 1].count = 0;
        if (!is_same && at >= j->plays->from)
            judge_marks(j, side);
    }
    return !j->failed;
}

bool rtk_judge_likeness(const rtk_both_plays *plays, rtk_likeness *likeness, rtk_error *err) {
    *likeness = (rtk_likeness){.first_inexact = -1, .first_apart = -1, .scatter = -1};
    size_t count = RTK_VERSIONS * (1 + plays->twins);
    judge j = {plays, likeness, .viewers = calloc(count, sizeof *j.viewers)};
    if (!j.viewers)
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
            rtk_viewer_advance(&j.viewers[i]);
        goes_on = judge_frame(&j);
    }
    bool ok = !j.failed || rtk_fail_memory(err);
    for (size_t i = 0; i < count; i++)
        ok &= rtk_viewer_close(&j.viewers[i], err);
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        free(j.missed[side][0].items);
        free(j.missed[side][1].items);
    }
    free(j.viewers);
    return ok;
}
