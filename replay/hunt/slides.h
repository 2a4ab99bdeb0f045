/* A hitch in a captured log matters only if it lands on the jump, and the log may have been
 * captured at any moment of play. So a hunt slides the two against each other. It is the log that
 * moves, which gives the same meetings, and leaves a find that the scenario's own input shows
 * again. */
#pragma once

#include "replay/hunt/hotspots.h"

/* The log, started at another of its frames, and wrapping round. */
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
