#include "replay/compare/tracks.h"

#include <stdlib.h>

enum { FEWEST_TO_TIDY = 256, MOST_KEPT = 8192 };

static size_t wake_track(rtk_tracks *tracks, size_t index) {
    rtk_track *resting = tracks->resting.items, track = resting[index];
    track.previous = (rtk_sample){0};
    if (!RTK_RESERVE(&tracks->all, tracks->all.count + 1) ||
        !rtk_map_put(&tracks->by_id, track.gap.id, tracks->all.count)) {
        tracks->failed = true;
        return RTK_NOT_FOUND;
    }
    resting[index] = resting[--tracks->resting.count];
    rtk_map_put(&tracks->resting_by_id, resting[index].gap.id, index);
    rtk_map_remove(&tracks->resting_by_id, track.gap.id);
    tracks->all.items[tracks->all.count] = track;
    return tracks->all.count++;
}

static size_t find_track(rtk_tracks *tracks, const rtk_field *field, const char *path) {
    if (field->value.kind == RTK_RANDOM ||
        (tracks->skipped && rtk_map_get(tracks->skipped, field->id) != RTK_NOT_FOUND) ||
        (tracks->only && rtk_map_get(tracks->only, field->id) == RTK_NOT_FOUND))
        return RTK_NOT_FOUND;
    size_t index = rtk_map_get(&tracks->by_id, field->id);
    if (index != RTK_NOT_FOUND)
        return index;
    index = rtk_map_get(&tracks->resting_by_id, field->id);
    if (index < tracks->resting.count)
        return wake_track(tracks, index);
    rtk_track track = {.low = INFINITY,
                       .high = -INFINITY,
                       .pulse_end = -1,
                       .tolerance = rtk_config_tolerance(tracks->config, path),
                       .gap = {.path = rtk_copy(path), .id = field->id}};
    if (track.gap.path && RTK_RESERVE(&tracks->all, tracks->all.count + 1) &&
        rtk_map_put(&tracks->by_id, field->id, tracks->all.count)) {
        tracks->all.items[tracks->all.count] = track;
        return tracks->all.count++;
    }
    free(track.gap.path);
    tracks->failed = true;
    return RTK_NOT_FOUND;
}

bool rtk_tracks_route(rtk_tracks *tracks, rtk_routing *routing, const rtk_fields *fields) {
    if (routing->layout == fields->layout && routing->epoch == tracks->epoch)
        return !tracks->failed;
    routing->layout = fields->layout;
    routing->epoch = tracks->epoch;
    tracks->failed |= !RTK_RESERVE(&routing->tracks, fields->count);
    for (size_t i = 0; i < fields->count && !tracks->failed; i++)
        routing->tracks.items[i] = find_track(tracks, &fields->items[i], rtk_field_path(fields, i));
    return !tracks->failed;
}

void rtk_track_note(rtk_track *track, double gap, const rtk_sample *reference, rtk_time at,
                    int64_t frame, int64_t reference_frame) {
    rtk_gap *record = &track->gap;
    const rtk_tolerance *tolerance = track->tolerance;
    /* A percentage can only be applied at the end, when the range is known. */
    double allowed = tolerance && !tolerance->percent ? tolerance->amount : 0;
    if (!track->exceeded && gap > allowed + rtk_rounding_noise(reference)) {
        track->exceeded = true;
        record->first_gap = gap;
        record->first_at = at;
        record->first_frame = frame;
        record->first_reference_frame = reference_frame;
    }
    if (gap > record->gap) {
        record->gap = gap;
        record->at = at;
        record->reference = *reference;
        record->value = track->value;
    }
}

static bool is_over(const rtk_track *track) {
    for (int i = 0; i < RTK_WINDOW; i++) {
        if (track->recent[i].kind != RTK_ABSENT)
            return false;
    }
    return track->value.kind == RTK_ABSENT;
}

/* False if the track is not kept. */
static bool rest_track(rtk_tracks *tracks, const rtk_track *track) {
    if (track->gap.gap == 0 || (tracks->resting.count > MOST_KEPT && !track->exceeded))
        return false;
    bool kept = rtk_map_put(&tracks->resting_by_id, track->gap.id, tracks->resting.count) &&
                RTK_PUSH(&tracks->resting, *track);
    tracks->failed |= !kept;
    return kept;
}

void rtk_tracks_tidy(rtk_tracks *tracks) {
    if (tracks->all.count < RTK_MAX(tracks->tidy_at, FEWEST_TO_TIDY))
        return;
    size_t kept = 0;
    for (size_t i = 0; i < tracks->all.count; i++) {
        const rtk_track *track = &tracks->all.items[i];
        if (is_over(track)) {
            rtk_map_remove(&tracks->by_id, track->gap.id);
            if (!rest_track(tracks, track))
                free(track->gap.path);
        } else {
            rtk_map_put(&tracks->by_id, track->gap.id, kept);
            tracks->all.items[kept++] = *track;
        }
    }
    tracks->all.count = kept;
    tracks->tidy_at = 2 * kept;
    tracks->epoch++;
}

static bool passes(const rtk_track *track) {
    const rtk_tolerance *tolerance = track->tolerance;
    if (track->exceeded && tolerance && tolerance->percent)
        return track->gap.gap <= tolerance->amount / 100 * track->gap.range +
                                     rtk_rounding_noise(&track->gap.reference);
    return !track->exceeded;
}

bool rtk_tracks_finish(rtk_tracks *tracks, rtk_axis axis, rtk_gaps *gaps) {
    for (size_t i = 0, live = tracks->all.count; i < live + tracks->resting.count; i++) {
        rtk_track *track = i < live ? &tracks->all.items[i] : &tracks->resting.items[i - live];
        track->gap.axis = axis;
        track->gap.range = fmax(0, track->high - track->low);
        track->gap.passes = passes(track);
        if (track->gap.gap > 0 && RTK_PUSH(gaps, track->gap))
            continue;
        tracks->failed |= track->gap.gap > 0;
        free(track->gap.path);
    }
    free(tracks->all.items);
    free(tracks->resting.items);
    rtk_map_free(&tracks->by_id);
    rtk_map_free(&tracks->resting_by_id);
    return !tracks->failed;
}

static int by_urgency(const void *a, const void *b) {
    const rtk_gap *first = a, *second = b;
    if (first->passes != second->passes)
        return RTK_ORDER(first->passes, second->passes);
    int order = first->passes ? RTK_ORDER(second->gap, first->gap)
                              : RTK_ORDER(first->first_frame, second->first_frame);
    return order ? order : rtk_path_order(first->path, second->path);
}

void rtk_gaps_sort(rtk_gaps *gaps) {
    RTK_SORT(gaps, by_urgency);
}

void rtk_gaps_free(rtk_gaps *gaps) {
    for (size_t i = 0; i < gaps->count; i++)
        free(gaps->items[i].path);
    free(gaps->items);
    *gaps = (rtk_gaps){0};
}
