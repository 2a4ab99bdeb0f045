/* A pacing told as its odd frames: all other frames are the reference's. Each odd frame keeps its
 * place in play time, whatever is taken away before it. */
#pragma once

#include "replay/pacing/pacing.h"
#include "sim/base/text.h"

/* What every pacing of one hunt shares. */
typedef struct rtk_grid {
    const char *rate; /* The reference's, as in "60", */
    rtk_time step;    /* and the length of its frames. */
    rtk_time clamp, duration;
    rtk_time from; /* Until then, every run has the same frames. */
} rtk_grid;

static inline rtk_time rtk_grid_play(const rtk_grid *grid, rtk_time length) {
    return RTK_MIN(length, grid->clamp);
}

typedef struct rtk_odd_frame {
    rtk_time at, length; /* `at` is the play time at its start. */
} rtk_odd_frame;

typedef RTK_VECTOR(rtk_odd_frame) rtk_sketch;

/* Replaces `sketch` with the odd frames that a run under `pacing` would play. */
bool rtk_sketch_read(rtk_sketch *sketch, const rtk_grid *grid, const rtk_pacing *pacing,
                     rtk_error *err);
/* A list that lasts the whole duration. Where a gap is no whole number of the reference's frames,
 * its first frame makes up the difference. */
rtk_pacing *rtk_sketch_render(const rtk_sketch *sketch, const rtk_grid *grid, const char *name,
                              rtk_error *err);

/* "60 FPS with one 38 ms frame at 1.2 s" */
void rtk_sketch_describe(rtk_text *out, const rtk_sketch *sketch, const rtk_grid *grid);
/* "60+hitch=38ms@1.2s". False if there are too many frames to name. */
bool rtk_sketch_name(rtk_text *out, const rtk_sketch *sketch, const rtk_grid *grid);
