/* A field's steps in four frames each of 1, 4 and 16 ms, and what their shape says. */
#pragma once

#include "replay/diagnose/game/closeup.h"

enum { RTK_LENGTHS = 3, RTK_SHORT_FRAMES = 4 };
extern const rtk_time rtk_short_lengths[RTK_LENGTHS];

typedef struct rtk_short_takes {
    const rtk_take *of[RTK_LENGTHS];
    size_t start[RTK_LENGTHS]; /* The row that the four follow, as one take may have them all. */
} rtk_short_takes;

/* By length, for frames 2 to 4. The first may still use the length of the frame before it. */
typedef struct rtk_strides {
    double steps[RTK_LENGTHS][RTK_SHORT_FRAMES - 1];
} rtk_strides;

rtk_strides rtk_strides_of_field(const rtk_short_takes *takes, size_t field);
rtk_strides rtk_strides_of_line(const rtk_short_takes *takes, size_t field, size_t site);

double rtk_usual_stride(const rtk_strides *strides,
                        int length); /* 0 unless it moves in each frame. */

bool rtk_may_ignore_length(
    const rtk_strides *strides);                     /* Too large a step in the shortest frames. */
bool rtk_ignores_length(const rtk_strides *strides); /* And no curve accounts for that. */
bool rtk_goes_with_square(const rtk_strides *strides);
bool rtk_is_setting_off(const rtk_strides *strides); /* Its shortest steps grow from nothing. */
bool rtk_stalls(
    const rtk_strides *strides); /* It moves steadily in the longest, and not the least. */
bool rtk_climbs_stairs(const rtk_strides *strides); /* By whole numbers, more in longer frames. */

/* ---- Shared by steps.c and its neighbours ---- */

/* Measures the charge's field at real rates, and tries it. */
void rtk_confirm_steps(rtk_study *study, rtk_closeup *closeup, rtk_charge *charge);
/* Of the fields that step on every frame, charges any that no root accounts for. */
void rtk_ask_hidden(rtk_study *study, const rtk_short_takes *takes, const rtk_indexes *stepping);
/* Charges what happens after so many frames, with no variable that counts them. */
void rtk_ask_hidden_count(rtk_study *study, const rtk_indexes *stepping);
/* Notes the copies of the clock, the remainders and the restatements, and whether anything is drawn
 * that moves. */
void rtk_note_bystanders(rtk_study *study, const rtk_short_takes *takes);
