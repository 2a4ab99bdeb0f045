/* Finds the calls of a frame that lie on one another, and so whose order shows. */
#pragma once

#include "replay/game/layers.h"
#include "sim/base/vector.h"

typedef struct rtk_layered_call {
    rtk_coat coat;
    double box[4];
    uint64_t look; /* Calls that share it give the same in either order. */
    size_t line;   /* The caller's own. */
    size_t depth;  /* The calls before it. */
    struct {       /* What it lies on, by whether the pair has a large thing in it. */
        uint64_t sum;
        int64_t count;
    } covers[2];
} rtk_layered_call;

/* Fills in each call's `covers`, which start zeroed, and changes the order of the list. */
void rtk_find_overlaps(rtk_layered_call *calls, size_t count);
