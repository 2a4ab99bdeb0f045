/* A run's frames as they are played: clamped, cut at input, and each with the events before it.
 * Nothing that the game does changes it, so it can be read ahead of the game. */
#pragma once

#include "replay/run/spec.h"

typedef struct rtk_piece {
    size_t first_event, end_event; /* Among the spec's input. */
    rtk_time length, play;         /* Before and after the clamp. */
    bool cut;                      /* It ends at an event, and more of its frame follows. */
} rtk_piece;

typedef struct rtk_timetable {
    const rtk_run_spec *spec;
    rtk_time play; /* Up to the end of the last piece. */

    rtk_time left, lost; /* The rest is private. */
    size_t next_event, next_cut;
    bool in_frame, may_cut;
} rtk_timetable;

void rtk_timetable_open_frame(rtk_timetable *table, rtk_time length, bool may_cut);
bool rtk_timetable_next(rtk_timetable *table, rtk_piece *piece); /* False once that has ended. */
/* Opens the pacing's next frame. False at the end of the run. */
bool rtk_timetable_follow(rtk_timetable *table, rtk_pacer *pacer);
