/* What a change to a field does: whether the field keeps it, and whether a player would see it. */
#pragma once

#include "replay/diagnose/study/cases.h"

typedef struct rtk_kept {
    size_t field;
    double step;  /* That it takes; the nudge is about as large. */
    double share; /* Of the nudge, that is left a short frame later; 1 if it cannot be nudged. */
} rtk_kept;

/* Fills in the shares of up to RTK_MOST_FOLLOWED. The nudges come after that row of `plain`, which
 * has the reference's frames; or for row 0 now, and `plain` has short ones. */
void rtk_measure_kept(rtk_study *study, rtk_kept *fields, size_t count, const rtk_take *plain,
                      size_t row);

typedef enum rtk_visibility {
    RTK_SEEN,
    RTK_TOO_SMALL,  /* It is drawn, but this gap moves nothing far enough. */
    RTK_UNSEEN,     /* No change to it changed the picture. */
    RTK_ONLY_METERS /* It is one, or feeds nothing else that is drawn. */
} rtk_visibility;

/* Holds the case's field at `value` for a second. Notes in the case what that moves, by how many
 * pixels the gap does, and whether the field stays there. */
rtk_visibility rtk_hold_field(rtk_study *study, rtk_case *one, rtk_value value, rtk_parting gap,
                              bool with_input);
/* Clears the case, or makes it a warning, if a player would not see it. */
void rtk_judge_sighting(rtk_study *study, rtk_case *one, rtk_visibility sight);

/* The widest gap in pixels between the pictures in a row of two takes. Meters are left out. */
double rtk_picture_gap(rtk_study *study, const rtk_take *a, const rtk_take *b, size_t row);
bool rtk_pictures_differ(rtk_study *study, const rtk_take *a, const rtk_take *b); /* Visibly. */

/* Whether it settles at the frame rate, or at the frame's length. With `look`, a field that has not
 * been seen yet is measured now. */
bool rtk_is_meter(rtk_study *study, size_t field, bool look);

typedef enum rtk_walk {
    RTK_WALK_CALLERS, /* Only past helpers, which takes one frame and not four. */
    RTK_WALK_ALL,
    RTK_WALK_AFTER_INPUT
} rtk_walk;

/* Moves the culprit's blame to the line that is truly at fault, and opens a case there. */
rtk_case rtk_open_case(rtk_study *study, rtk_culprit culprit, const rtk_followed *followed,
                       double share, rtk_walk walk);
bool rtk_line_names_field(rtk_study *study, size_t site, size_t field);
size_t rtk_line_of_roll(rtk_study *study, const rtk_roll *roll, const rtk_write *outcome);
