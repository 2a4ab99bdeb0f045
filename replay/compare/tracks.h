/* Follows each view field through two runs: its recent values, its range and its gaps. */
#pragma once

#include "replay/compare/gap.h"
#include "sim/base/map.h"

typedef struct rtk_track {
    rtk_sample recent[RTK_WINDOW]; /* The reference's frame n is at n % RTK_WINDOW. */
    rtk_sample value, previous;    /* The other run's. */
    rtk_sample pulse;              /* The reference's last value that lasted one frame, */
    rtk_time pulse_end;            /* and when that frame ended. */
    rtk_time stray_since;          /* In a game: when it left the reference's values, or 0. */
    double low, high;
    const rtk_tolerance *tolerance;
    bool exceeded;
    rtk_gap gap;
} rtk_track;

/* For each field of a list, its track. It is worked out again only when the paths change. */
typedef struct rtk_routing {
    RTK_VECTOR(size_t) tracks; /* RTK_NOT_FOUND for a field that is not followed. */
    uint64_t layout, epoch;
} rtk_routing;

typedef struct rtk_tracks {
    const rtk_config *config;
    const rtk_map *only;    /* If set, the ids to follow. */
    const rtk_map *skipped; /* If set, ids not to. */
    RTK_VECTOR(rtk_track) all;
    rtk_map by_id;
    RTK_VECTOR(rtk_track) resting; /* Fields that are gone, but had a gap. They may come back. */
    rtk_map resting_by_id;
    size_t tidy_at; /* The count at which to look for tracks that are over. */
    uint64_t epoch; /* Changes when tracks move. */
    bool failed;    /* Memory ran out. */
} rtk_tracks;

/* False if memory runs out. It may add tracks, and so move them. */
bool rtk_tracks_route(rtk_tracks *tracks, rtk_routing *routing, const rtk_fields *fields);

/* Records a gap above 0, seen on the other run's `frame`. */
void rtk_track_note(rtk_track *track, double gap, const rtk_sample *reference, rtk_time at,
                    int64_t frame, int64_t reference_frame);

/* Sets aside fields that are gone, and forgets those that gave no trouble, so that a frame's cost
 * and the memory stay flat as entities come and go. */
void rtk_tracks_tidy(rtk_tracks *tracks);
/* Moves the gaps above 0 to `gaps`, judged, and frees the rest. False if memory ever ran out. */
bool rtk_tracks_finish(rtk_tracks *tracks, rtk_axis axis, rtk_gaps *gaps);

void rtk_gaps_sort(rtk_gaps *gaps);
void rtk_gaps_free(rtk_gaps *gaps);
