/* Takes away the odd frames that a problem does not need, and makes the others mild and round. */
#pragma once

#include "replay/hunt/attempts.h"
#include "replay/hunt/sketch.h"

typedef struct rtk_shrink {
    /* The caller fills these in, and zeroes the rest. */
    rtk_attempts attempts; /* Its reference, spec and jobs. */
    const rtk_grid *grid;
    bool failures_only;
    rtk_problem problem;

    rtk_sketch sketch;    /* What is left, for the caller to free either way. */
    rtk_error error;      /* What it gives, if the problem is an error. */
    size_t frames_before; /* The odd frames that there were at first. */
    bool reproduced; /* Else the sketch means nothing: the problem needs the pacing as it was. */
    bool gave_up;    /* It ran out of attempts, so the sketch may still hold needless frames. */
} rtk_shrink;

/* `pacing` must show the problem. */
bool rtk_shrink_run(rtk_shrink *shrink, const rtk_pacing *pacing, rtk_error *err);
/* Whether `pacing` shows the same problem. */
bool rtk_shrink_confirm(rtk_shrink *shrink, const rtk_pacing *pacing, bool *same, rtk_error *err);
