/* The frames that a pacing would give from the trunk's present moment on. */
#pragma once

#include "replay/diagnose/game/diagnose.h"
#include "replay/game/branch.h"

typedef struct rtk_stretch {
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
} rtk_stretch;

typedef struct rtk_stretches {
    rtk_stretch *items; /* One for each pacing, the reference first; then the long frames. */
    size_t count, capacity;
    rtk_stretch control; /* The reference, shifted by half a frame. */
    rtk_time frame;      /* The reference's usual length. */
} rtk_stretches;

bool rtk_stretches_create(rtk_stretches *all, const rtk_game_question *question);
/* Returns whether any of them now differs from the reference. */
bool rtk_stretches_move(rtk_stretches *all, const rtk_game_question *question, rtk_time now);

rtk_time rtk_stretch_next(rtk_stretch *copy); /* Takes its next frame. */
/* Adds frames for `span`. With `every`, only the frames that pass a multiple of that, and the long
 * ones, have `detail`. */
void rtk_stretch_play(rtk_branch *branch, const rtk_stretch *stretch, rtk_time span,
                      rtk_detail detail, rtk_time every);
