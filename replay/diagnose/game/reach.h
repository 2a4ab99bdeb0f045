/* What a nudge to a field does: whether the field keeps it, and whether a player would see it. */
#pragma once

#include "replay/diagnose/game/study.h"

/* A whole number may be an index, so it stays one. */
rtk_value rtk_nudged(rtk_value value, double by);

/* The share of a nudge of about `size` that is left after those frames. A follower has forgotten
 * it, and a root has not. Where the adapter cannot nudge, every field is a root. `plain` has those
 * frames with no nudge, or is NULL. */
double rtk_nudge_kept(rtk_study *study, size_t field, double size, size_t frames, rtk_time length,
                      const rtk_take *plain);

static inline bool rtk_is_kept(double share) {
    return fabs(share) > 1e-4;
}

/* Of the variables that a nudge moves within a few frames, the one that it moves most. Or
 * RTK_NOT_FOUND. */
size_t rtk_witness_of(rtk_study *study, size_t field, double size);

/* How far apart two values of a part of the picture are, in pixels. */
double rtk_pixels_between(const rtk_known_field *field, rtk_value a, rtk_value b);
/* The widest such gap in a row of two takes. Meters are left out. */
double rtk_picture_gap(rtk_study *study, const rtk_take *a, const rtk_take *b, size_t row);

typedef enum rtk_visibility {
    RTK_SEEN,
    RTK_TOO_SMALL,  /* It is drawn, but this gap moves nothing far enough. */
    RTK_UNSEEN,     /* No nudge changed the picture. */
    RTK_ONLY_METERS /* It is one, or feeds nothing else that is drawn. */
} rtk_visibility;

typedef struct rtk_sighting {
    rtk_visibility sight;
    double pixels;
} rtk_sighting;

/* Nudges the charge's field by its gap, and by more. Notes in the charge what that moves. */
rtk_sighting rtk_reach(rtk_study *study, rtk_charge *charge, double gap);

/* Only notes what one nudge moves. */
void rtk_note_reach(rtk_study *study, rtk_charge *charge, double nudge);

/* Whether it settles at the frame rate, or at the frame's length. With `look`, a field that has not
 * been seen yet is measured now. */
bool rtk_is_meter(rtk_study *study, size_t field, bool look);
