/* The frames that a pacing would give from the trunk's present moment on. */
#pragma once

#include "replay/diagnose/finding.h"

typedef struct rtk_cadence {
    size_t run;             /* Or RTK_LONG_FRAME_RUN. */
    char name[96];          /* "at 30 FPS" */
    rtk_time longest, span; /* It is played for `span`: a second, or until well after a hitch. */
    double rate;            /* Frames in that time, for each second. */
    bool hitch;             /* One frame stands out, so losing time is right. */
    bool convicts;          /* What shows under it is an error, and not only a warning. */
    bool differs;           /* From the reference. */

    rtk_time first, usual; /* The rest is private: a frame before the pacer's, and those after. */
    rtk_pacer pacer;
    rtk_time pacer_at;
} rtk_cadence;

typedef struct rtk_cadences {
    rtk_cadence *items; /* One for each pacing, the reference first; then any long frames. */
    size_t count, capacity;
    rtk_time frame; /* The reference's usual length. */
    bool named;     /* The user chose the pacings. If not, long frames are tried too. */
} rtk_cadences;

bool rtk_cadences_create(rtk_cadences *all, rtk_pacing *const *pacings, size_t count, bool named);
/* Returns whether any of them now differs from the reference. */
bool rtk_cadences_move(rtk_cadences *all, rtk_time now);

rtk_time rtk_cadence_next(rtk_cadence *copy); /* Takes its next frame. */
