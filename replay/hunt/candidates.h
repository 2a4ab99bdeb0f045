/* The endless series of pacings that a hunt tries, simple ones first. Each depends only on the seed
 * and its index. */
#pragma once

#include "replay/hunt/sketch.h"
#include "replay/run/play.h"

/* The reference's frames in which something happens, since an odd frame does most harm there. They
 * are counted from 0, and the most promising is first. Never empty. */
typedef RTK_VECTOR(int64_t) rtk_hotspots;

/* Replays `reference`. The caller frees `spots` either way. */
bool rtk_hotspots_find(rtk_hotspots *spots, const rtk_run_spec *reference, const rtk_grid *grid,
                       rtk_error *err);

/* A log, started at another of its frames and wrapping round. It may have been captured at any
 * moment of play, so a hunt tries its hitches at each. The log moves and not the input, so that the
 * subject's own input shows a find again. */
typedef struct rtk_slide {
    const rtk_pacing *log;
    int64_t first_frame; /* Counted from 0. */
} rtk_slide;

typedef RTK_VECTOR(rtk_slide) rtk_slides;

/* Adds those that put each of the log's few longest frames on the hotspots, and then on each frame
 * from `first_input` on. */
bool rtk_slides_add(rtk_slides *slides, const rtk_pacing *log, const rtk_hotspots *spots,
                    rtk_time first_input, const rtk_grid *grid, rtk_error *err);
rtk_pacing *rtk_slide_render(rtk_slide slide, const rtk_grid *grid, const char *name,
                             rtk_error *err);

typedef struct rtk_candidates {
    const rtk_grid *grid;
    int64_t seed;
    rtk_hotspots spots;
    rtk_slides slides;     /* These come first, */
    rtk_strings suggested; /* and then the pacings that a game's diagnosis points to. */
} rtk_candidates;

typedef enum rtk_candidate_kind {
    RTK_SLID_LOG,
    RTK_SUGGESTED,
    RTK_STEADY_RATE,
    RTK_ONE_HITCH,
    RTK_MIXED,
    RTK_CANDIDATE_KINDS
} rtk_candidate_kind;

rtk_candidate_kind rtk_kind_of_candidate(const rtk_candidates *candidates, size_t index);
rtk_pacing *rtk_candidate(const rtk_candidates *candidates, size_t index, rtk_error *err);
