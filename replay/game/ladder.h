/* Tells a step error, which shrinks with the frames, from a fault, which does not. It does so with
 * extra pairs of runs, played when they are first needed and then remembered. */
#pragma once

#include "replay/compare/compare.h"

typedef struct rtk_ladder rtk_ladder;

rtk_ladder *rtk_ladder_create(void);         /* NULL if memory runs out. */
void rtk_ladder_destroy(rtk_ladder *ladder); /* Accepts NULL. */

/* Sets how the extra runs are played. With `now`, plays them. */
bool rtk_ladder_prepare(const rtk_subject *subject, rtk_time duration, int jobs, bool now,
                        rtk_error *err);
/* Passes a failing gap if it is small and shrinks with the step. `longest` is the longest frame of
 * the two runs. */
bool rtk_ladder_judge(const rtk_subject *subject, rtk_time longest, rtk_gap *gap, rtk_error *err);
