/* A few moves, to be made one after another. */
#pragma once

#include "replay/autoplay/moves.h"

enum { RTK_MOST_PLANNED = 8 };

typedef struct rtk_plan {
    rtk_move moves[RTK_MOST_PLANNED];
    size_t count;
    rtk_ending ending; /* Of the trial of these moves and the next. */
} rtk_plan;

/* Of the first `count` moves. */
static inline size_t rtk_plan_frames(const rtk_plan *plan, size_t count) {
    size_t frames = 0;
    for (size_t i = 0; i < count; i++)
        frames += plan->moves[i].frames;
    return frames;
}
