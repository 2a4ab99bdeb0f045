#include "replay/alike/viewer.h"

#include "sim/base/hash.h"

#include <stdlib.h>

static size_t slot_of(int64_t frame) {
    return (size_t)(frame + RTK_WINDOW_FRAMES) % RTK_WINDOW_FRAMES;
}

static void read_frame(rtk_viewer *v, int64_t number) {
    rtk_frame_marks *frame = &v->frames[slot_of(number)];
    frame->marks.count = frame->numbers.count = 0;
    if (number < v->tape->frames)
        rtk_frame_marks_wire(&v->wire, frame, &v->frames[slot_of(number - 1)], v->width);
}

void rtk_viewer_open(rtk_viewer *v, const rtk_mark_tape *tape, const rtk_legend *legend) {
    *v = (rtk_viewer){tape, rtk_mark_tape_width(tape), .frame = -1, .swept = -1};
    rtk_wire_read_from(&v->wire, tape->spool, 0);
    if (tape->of_fields && !(v->entries = calloc(tape->makers.count + 1, sizeof *v->entries)))
        rtk_wire_fail_memory(&v->wire);
    for (size_t i = 0; v->entries && i < tape->makers.count; i++)
        v->entries[i] = rtk_legend_find(legend, tape->makers.items[i].name);
    for (int64_t number = 0; number < RTK_FRAMES_EITHER_WAY; number++)
        read_frame(v, number);
}

void rtk_viewer_advance(rtk_viewer *v) {
    read_frame(v, ++v->frame + RTK_FRAMES_EITHER_WAY);
}

bool rtk_viewer_close(rtk_viewer *v, rtk_error *err) {
    for (size_t i = 0; i < RTK_COUNT(v->frames); i++)
        rtk_frame_marks_free(&v->frames[i]);
    void *const lists[] = {(void *)v->entries, v->sweeps.items,      v->ranges.items,
                           v->keys.items,      v->sweep_of[0].items, v->sweep_of[1].items};
    for (size_t i = 0; i < RTK_COUNT(lists); i++)
        free(lists[i]);
    return rtk_wire_finish(&v->wire, err);
}

const rtk_frame_marks *rtk_viewer_frame(const rtk_viewer *v, int ahead) {
    return &v->frames[slot_of(v->frame + ahead)];
}

/* Only its size tells a share of 1 from a place in pixels. So it is seen as finely as a colour that
 * goes up to its largest value, or else as a place. */
static double slack_of_uniform(const rtk_maker *maker) {
    if (!maker->is_uniform)
        return 0;
    return RTK_VISIBLE_PIXELS *
           fmin(1, RTK_COLOURS_IN_A_PIXEL * fmax(1, maker->largest) / RTK_FULL_COLOUR);
}

rtk_thing rtk_viewer_thing(const rtk_viewer *v, const rtk_frame_marks *frame, size_t index) {
    const rtk_mark *mark = &frame->marks.items[index];
    const double *numbers = frame->numbers.items + index * v->width;
    if (!v->entries)
        return (rtk_thing){mark->kind, numbers, 1,
                           .slack = slack_of_uniform(&v->tape->makers.items[mark->maker])};
    const rtk_legend_entry *entry = v->entries[mark->maker];
    return entry ? (rtk_thing){rtk_hash_pair(entry->id, mark->kind), numbers, entry->scale,
                               entry->id, entry->slack}
                 : (rtk_thing){.numbers = numbers};
}

rtk_frame_digest rtk_viewer_digest(const rtk_viewer *v) {
    const rtk_frame_marks *frame = rtk_viewer_frame(v, 0);
    rtk_frame_digest digest = {0};
    for (size_t i = 0; i < frame->marks.count; i++) {
        rtk_thing thing = rtk_viewer_thing(v, frame, i);
        double grains[RTK_DRAWN_NUMBERS];
        for (size_t n = 0; n < v->width; n++)
            grains[n] = round(rtk_thing_number(&thing, n) / RTK_DUST) + 0.0; /* With no -0. */
        uint64_t hash =
            rtk_hash_pair(thing.likeness, rtk_hash_bytes(grains, v->width * sizeof *grains));
        if (thing.likeness)
            digest = (rtk_frame_digest){digest.marks + hash, rtk_hash_pair(digest.order, hash)};
    }
    return digest;
}

double rtk_thing_slack(const rtk_viewer *v, const rtk_thing *thing, size_t n) {
    size_t part = RTK_CALL_LEFT + n;
    if (v->entries || thing->slack > 0)
        return thing->slack;
    if (part >= RTK_CALL_PEN)
        return part == RTK_CALL_PEN ? RTK_VISIBLE_PEN : 0;
    bool is_colour = part >= RTK_CALL_RED && part < RTK_CALL_MORE;
    return RTK_VISIBLE_PIXELS * (is_colour ? RTK_COLOURS_IN_A_PIXEL : 1);
}

static double *ranges_of(const rtk_viewer *v, size_t sweep) {
    return v->ranges.items + 2 * sweep * v->width;
}

static void widen(rtk_viewer *v, size_t sweep, const rtk_thing *thing) {
    double *range = ranges_of(v, sweep);
    for (size_t n = 0; n < v->width; n++, range += 2) {
        double number = rtk_thing_number(thing, n);
        range[0] = RTK_MIN(range[0], number);
        range[1] = RTK_MAX(range[1], number);
    }
}

static size_t start_sweep(rtk_viewer *v, const rtk_thing *thing) {
    size_t sweep = v->sweeps.count++;
    v->sweeps.items[sweep] = (rtk_sweep){.mark = RTK_NOT_FOUND};
    double *range = ranges_of(v, sweep);
    for (size_t n = 0; n < v->width; n++, range += 2)
        range[0] = range[1] = rtk_thing_number(thing, n);
    return sweep;
}

/* Each mark adds at most one sweep and one key. */
static bool make_room(rtk_viewer *v, size_t marks) {
    size_t sweeps = v->sweeps.count + marks;
    return RTK_RESERVE(&v->sweeps, sweeps) && RTK_RESERVE(&v->ranges, 2 * sweeps * v->width) &&
           RTK_RESERVE(&v->keys, v->keys.count + marks) && RTK_RESERVE(&v->sweep_of[0], marks) &&
           RTK_RESERVE(&v->sweep_of[1], marks);
}

static void sweep_frame(rtk_viewer *v, int ahead) {
    const rtk_frame_marks *frame = rtk_viewer_frame(v, ahead);
    if (!make_room(v, frame->marks.count)) {
        rtk_wire_fail_memory(&v->wire);
        return;
    }
    size_t *sweep_of = v->sweep_of[ahead & 1].items, *earlier = v->sweep_of[!(ahead & 1)].items;
    for (size_t i = 0; i < frame->marks.count; i++) {
        size_t before =
            ahead == -RTK_FRAMES_EITHER_WAY ? RTK_NO_MARK : frame->marks.items[i].before;
        rtk_thing thing = rtk_viewer_thing(v, frame, i), old = {0};
        if (!thing.likeness)
            continue;
        if (before == RTK_NO_MARK) {
            sweep_of[i] = start_sweep(v, &thing);
        } else {
            old = rtk_viewer_thing(v, rtk_viewer_frame(v, ahead - 1), before);
            /* If another mark has gone on from that one, this goes its own way. */
            bool is_taken = v->sweeps.items[earlier[before]].last_frame == ahead;
            sweep_of[i] = is_taken ? start_sweep(v, &old) : earlier[before];
            old.likeness = is_taken ? 0 : old.likeness;
            widen(v, sweep_of[i], &thing);
            v->sweeps.items[sweep_of[i]].steps++;
        }
        rtk_sweep *sweep = &v->sweeps.items[sweep_of[i]];
        sweep->last_frame = ahead;
        sweep->mark = ahead == 0 ? i : sweep->mark;
        sweep->is_unbroken = ahead == -RTK_FRAMES_EITHER_WAY ||
                             (sweep->is_unbroken && thing.likeness == old.likeness);
        if (thing.likeness != old.likeness)
            v->keys.items[v->keys.count++] = (rtk_sweep_key){thing.likeness, sweep_of[i]};
    }
}

static int by_likeness(const void *a, const void *b) {
    const rtk_sweep_key *first = a, *second = b;
    return first->likeness != second->likeness ? RTK_ORDER(first->likeness, second->likeness)
                                               : RTK_ORDER(first->sweep, second->sweep);
}

static void sweep_window(rtk_viewer *v) {
    v->swept = v->frame;
    v->sweeps.count = v->keys.count = 0;
    for (int ahead = -RTK_FRAMES_EITHER_WAY; ahead <= RTK_FRAMES_EITHER_WAY && !v->wire.failure;
         ahead++)
        sweep_frame(v, ahead);
    RTK_SORT(&v->keys, by_likeness);
}

static rtk_sight sight_in(const rtk_viewer *v, size_t sweep, const rtk_thing *thing) {
    const double *range = ranges_of(v, sweep);
    double leeway = RTK_LATE_FRAMES / RTK_MAX(v->sweeps.items[sweep].steps, 1);
    rtk_sight sight = RTK_SHOWN;
    for (size_t n = 0; n < v->width; n++, range += 2) {
        double number = rtk_thing_number(thing, n);
        double gap = RTK_MAX(range[0] - number, number - range[1]) - rtk_thing_slack(v, thing, n);
        if (gap > leeway * (range[1] - range[0]))
            return RTK_NOT_SHOWN;
        sight = gap > 0 ? RTK_SHOWN_NEARLY : sight;
    }
    return sight;
}

/* The first key past those that are less than `likeness`, or also past those that equal it. */
static size_t find_key(const rtk_viewer *v, uint64_t likeness, bool past_equal) {
    size_t low = 0, high = v->keys.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        uint64_t there = v->keys.items[middle].likeness;
        if (there < likeness || (past_equal && there == likeness))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

typedef struct key_range {
    size_t first, end;
} key_range;

static key_range keys_of(rtk_viewer *v, uint64_t likeness) {
    if (v->swept != v->frame)
        sweep_window(v);
    return (key_range){find_key(v, likeness, false), find_key(v, likeness, true)};
}

static const rtk_sweep *sweep_at(const rtk_viewer *v, size_t key) {
    return &v->sweeps.items[v->keys.items[key].sweep];
}

/* Two plays draw in much the same order, so the search goes on from the last hit. */
rtk_sight rtk_viewer_find(rtk_viewer *v, const rtk_thing *thing) {
    key_range keys = keys_of(v, thing->likeness);
    size_t at = v->last_hit >= keys.first && v->last_hit < keys.end ? v->last_hit : keys.first;
    rtk_sight best = RTK_NOT_SHOWN;
    for (size_t left = keys.end - keys.first; left > 0; left--) {
        rtk_sight sight = sight_in(v, v->keys.items[at].sweep, thing);
        best = RTK_MAX(best, sight);
        if (best == RTK_SHOWN) {
            v->last_hit = at;
            break;
        }
        at = at + 1 < keys.end ? at + 1 : keys.first;
    }
    return best;
}

size_t rtk_viewer_match(rtk_viewer *v, const rtk_thing *thing) {
    return rtk_viewer_find(v, thing) == RTK_SHOWN ? sweep_at(v, v->last_hit)->mark : RTK_NOT_FOUND;
}

rtk_depths rtk_viewer_depths(rtk_viewer *v, const rtk_thing *thing) {
    rtk_depths depths = {RTK_NOT_FOUND, 0};
    for (key_range keys = keys_of(v, thing->likeness); keys.first < keys.end; keys.first++) {
        size_t mark = sweep_at(v, keys.first)->mark;
        if (mark != RTK_NOT_FOUND && sight_in(v, v->keys.items[keys.first].sweep, thing))
            depths = (rtk_depths){RTK_MIN(depths.first, mark), RTK_MAX(depths.last, mark)};
    }
    return depths;
}

rtk_nearest rtk_viewer_nearest(rtk_viewer *v, const rtk_thing *thing) {
    rtk_nearest nearest = {INFINITY, RTK_NOT_FOUND};
    for (key_range keys = keys_of(v, thing->likeness); keys.first < keys.end; keys.first++) {
        const double *range = ranges_of(v, v->keys.items[keys.first].sweep);
        double widest = 0;
        for (size_t n = 0; n < v->width && widest < nearest.gap; n++, range += 2) {
            double number = rtk_thing_number(thing, n), slack = rtk_thing_slack(v, thing, n);
            double gap = RTK_MAX(range[0] - number, number - range[1]) / RTK_MAX(slack, RTK_DUST);
            widest = RTK_MAX(widest, gap);
        }
        if (widest < nearest.gap)
            nearest = (rtk_nearest){widest, sweep_at(v, keys.first)->mark};
    }
    return nearest;
}

rtk_census rtk_viewer_census(rtk_viewer *v, uint64_t likeness) {
    key_range keys = keys_of(v, likeness);
    rtk_census census = {.ever = keys.end - keys.first};
    for (size_t at = keys.first; at < keys.end; at++)
        census.throughout +=
            sweep_at(v, at)->is_unbroken && sweep_at(v, at)->last_frame == RTK_FRAMES_EITHER_WAY;
    return census;
}
