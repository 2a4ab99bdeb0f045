#include "replay/alike/layers.h"

#include <stdlib.h>

static rtk_thing new_thing(const rtk_audience *audience, size_t mark) {
    return rtk_viewer_thing(rtk_viewer_of(audience, RTK_NEW, 0), rtk_plain_frame(audience, RTK_NEW),
                            mark);
}

static rtk_coated_box box_of(const rtk_frame_marks *frame, size_t mark) {
    return (rtk_coated_box){frame->marks.items[mark].coat,
                            frame->numbers.items + mark * RTK_DRAWN_NUMBERS};
}

/* Two coats of one colour give the same in either order, whatever their alphas. */
static bool does_order_show(const rtk_audience *audience, size_t upper, size_t lower) {
    const rtk_frame_marks *frame = rtk_plain_frame(audience, RTK_NEW);
    rtk_coated_box top = box_of(frame, upper), bottom = box_of(frame, lower);
    if ((!rtk_box_holds(top, bottom) && !rtk_box_holds(bottom, top)) ||
        (top.coat.is_added && bottom.coat.is_added))
        return false;
    bool are_flat = top.coat.is_flat && bottom.coat.is_flat;
    rtk_thing a = new_thing(audience, upper), b = new_thing(audience, lower);
    for (size_t part = RTK_CALL_RED; part < (are_flat ? RTK_CALL_MORE : RTK_CALL_FIELDS); part++) {
        size_t n = part - RTK_CALL_LEFT;
        bool is_alpha = part == RTK_CALL_MORE - 1;
        if (!is_alpha &&
            fabs(a.numbers[n] - b.numbers[n]) > rtk_thing_slack(audience->viewers, &a, n))
            return true;
    }
    return !are_flat && a.likeness != b.likeness;
}

/* Calls on two surfaces are in no order. */
static bool share_old_surface(const rtk_audience *audience, rtk_depths a, rtk_depths b) {
    const rtk_mark *marks = rtk_plain_frame(audience, RTK_OLD)->marks.items;
    return marks[a.first].coat.surface == marks[b.first].coat.surface;
}

static rtk_depths search_old(rtk_layers *layers, const rtk_audience *audience, size_t mark) {
    rtk_layer *layer = &layers->marks.items[mark];
    rtk_thing thing = new_thing(audience, mark);
    if (!layer->is_searched)
        *layer = (rtk_layer){rtk_viewer_depths(rtk_viewer_of(audience, RTK_OLD, 0), &thing), true};
    return layer->in_old;
}

static bool is_above(rtk_depths upper, rtk_depths lower) {
    return upper.first != RTK_NOT_FOUND && lower.first != RTK_NOT_FOUND && upper.first > lower.last;
}

/* A mark that this one covers, and that covers it in the old version; or RTK_NOT_FOUND. */
static size_t find_covered(rtk_layers *layers, const rtk_audience *audience, size_t upper) {
    const rtk_layer *marks = layers->marks.items;
    for (size_t lower = 0; lower < upper; lower++) {
        if (is_above(marks[lower].in_old, marks[upper].in_old) &&
            does_order_show(audience, upper, lower) &&
            is_above(search_old(layers, audience, lower), search_old(layers, audience, upper)) &&
            share_old_surface(audience, marks[lower].in_old, marks[upper].in_old))
            return lower;
    }
    return RTK_NOT_FOUND;
}

static bool is_steady(const rtk_audience *audience, size_t upper, size_t lower) {
    const rtk_thing on_top[] = {new_thing(audience, lower), new_thing(audience, upper)};
    for (size_t play = 1; play <= audience->twins; play++) {
        for (int side = RTK_OLD; side <= RTK_NEW; side++) {
            rtk_viewer *twin = rtk_viewer_of(audience, side, play);
            size_t top = rtk_viewer_nearest(twin, &on_top[side]).mark;
            size_t bottom = rtk_viewer_nearest(twin, &on_top[!side]).mark;
            if (!rtk_has_crashed(twin) && (top == RTK_NOT_FOUND || top <= bottom))
                return false;
        }
    }
    return true;
}

static int frames_unseen(const rtk_mark *a, const rtk_mark *b) {
    return a->maker == b->maker && a->kind == b->kind ? RTK_KIN_SWAP_FRAMES : RTK_FRAMES_EITHER_WAY;
}

bool rtk_layers_find_swap(rtk_layers *layers, const rtk_audience *audience,
                          size_t on_top[RTK_VERSIONS]) {
    const rtk_frame_marks *frame = rtk_plain_frame(audience, RTK_NEW);
    int64_t number = audience->viewers->frame;
    rtk_streaks *now = &layers->swapped[number & 1], *last = &layers->swapped[!(number & 1)];
    if (layers->last_frame != number - 1)
        last->count = 0;
    layers->last_frame = number;
    on_top[RTK_OLD] = on_top[RTK_NEW] = RTK_NOT_FOUND;
    if (!RTK_RESERVE(now, frame->marks.count) || !RTK_RESERVE(&layers->marks, frame->marks.count))
        return false;
    now->count = layers->marks.count = frame->marks.count;

    size_t highest = 0; /* In the old version, of the marks so far. */
    for (size_t upper = 0; upper < frame->marks.count; upper++) {
        rtk_thing thing = new_thing(audience, upper);
        size_t depth = rtk_viewer_match(rtk_viewer_of(audience, RTK_OLD, 0), &thing);
        layers->marks.items[upper] = (rtk_layer){{depth, depth}, false};
        size_t lower = depth < highest ? find_covered(layers, audience, upper) : RTK_NOT_FOUND;
        highest = depth == RTK_NOT_FOUND ? highest : RTK_MAX(highest, depth);
        now->items[upper] =
            lower == RTK_NOT_FOUND ? 0 : 1 + rtk_streak_before(last, &frame->marks.items[upper]);
        if (lower == RTK_NOT_FOUND || on_top[RTK_NEW] != RTK_NOT_FOUND ||
            now->items[upper] <=
                frames_unseen(&frame->marks.items[upper], &frame->marks.items[lower]))
            continue;
        if (is_steady(audience, upper, lower)) {
            on_top[RTK_OLD] = layers->marks.items[lower].in_old.first;
            on_top[RTK_NEW] = upper;
        } else {
            layers->has_scattered = true;
        }
    }
    return true;
}

void rtk_layers_free(rtk_layers *layers) {
    free(layers->marks.items);
    free(layers->swapped[0].items);
    free(layers->swapped[1].items);
}
