/* The endless series of pacings that a hunt tries, simple ones first. Each depends only on the seed
 * and its index. */
#pragma once

#include "replay/hunt/slides.h"

typedef struct rtk_candidates {
    const rtk_grid *grid;
    int64_t seed;
    rtk_hotspots spots;
    rtk_slides slides; /* These come first, */
    rtk_strings leads; /* and then the pacings that a game's diagnosis points to. */
} rtk_candidates;

typedef enum rtk_candidate_kind {
    RTK_SLID_LOG,
    RTK_LEAD,
    RTK_STEADY_RATE,
    RTK_ONE_HITCH,
    RTK_MIXED,
    RTK_CANDIDATE_KINDS
} rtk_candidate_kind;

rtk_candidate_kind rtk_kind_of_candidate(const rtk_candidates *candidates, size_t index);
rtk_pacing *rtk_candidate(const rtk_candidates *candidates, size_t index, rtk_error *err);
