/* A field that came out differently over a second is only a suspect. Each of these looks for one
 * way in which it can be at fault, and returns whether it found that. */
#pragma once

#include "replay/diagnose/game/charges.h"
#include "replay/diagnose/game/closeup.h"

typedef struct rtk_second {
    rtk_study *study;
    const rtk_take *reference; /* With every field in every frame. */
    rtk_closeup closeup;       /* Of the suspects. */
    rtk_map differing;         /* Every family that came out differently under a steady pacing. */
} rtk_second;

bool rtk_examine_timer(rtk_second *second, size_t field, const rtk_stretch *stretch);
bool rtk_examine_curve(rtk_second *second, size_t field, const rtk_stretch *stretch);
bool rtk_examine_speed(rtk_second *second, size_t field, const rtk_stretch *stretch);
bool rtk_examine_leap(rtk_second *second, size_t field, const rtk_stretch *stretch);
bool rtk_examine_event(rtk_second *second, size_t field, const rtk_stretch *stretch);

bool rtk_has_broken_down(const rtk_take *take);
/* Charges a crash, a hang or a NaN that the take has, and neither of the two others. */
void rtk_examine_breakdown(rtk_study *study, const rtk_stretch *stretch, const rtk_take *take,
                           const rtk_take *reference, const rtk_take *control);

/* Follows the field, and goes as far as the reference's row. */
rtk_branch rtk_branch_to_row(const rtk_second *second, size_t field, size_t row);
