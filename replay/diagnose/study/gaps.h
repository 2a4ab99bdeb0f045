/* A stretch of play that came out differently gives only suspects. These examine them. */
#pragma once

#include "replay/diagnose/study/reach.h"

typedef struct rtk_suspect_field {
    size_t field;
    const rtk_cadence *cadence; /* Under which it differed most, by */
    double share;
    double speed; /* Between its first two looks there, as a share of the reference's; or NaN. */
    uint64_t cadences; /* Bit n: it differed under that one. */
} rtk_suspect_field;

typedef RTK_VECTOR(rtk_suspect_field) rtk_suspect_fields;

/* One way to play a stretch. Chaos and rounding scatter the results from sample to sample as much
 * as from rate to rate. A fault moves them all one way. */
typedef struct rtk_sample_plan {
    rtk_time lead;  /* The reference's frames come first for so long, */
    rtk_time phase; /* and then one of this length. */
    int seed;
    const rtk_followed *followed; /* Or NULL, to watch the picture. */
    bool traced;
    const rtk_nudge *held;
    size_t held_count;
} rtk_sample_plan;

const rtk_take *rtk_play_sample(rtk_study *study, const rtk_sample_plan *plan,
                                const rtk_cadence *cadence);

/* A field, or with `cover` one measure of all that its line draws. */
typedef struct rtk_watched {
    size_t field;
    int cover; /* One more than an rtk_cover; or 0. */
} rtk_watched;

rtk_parting rtk_measure_sample(rtk_study *study, const rtk_sample_plan *plan,
                               const rtk_cadence *cadence, rtk_watched watched,
                               rtk_measure measure);
/* The first sample's gap if every sample has it, and else one with no share. `least` is the
 * smallest share among them. */
rtk_parting rtk_standing_gap(rtk_study *study, const rtk_sample_plan *plan,
                             const rtk_cadence *cadence, rtk_watched watched, rtk_measure measure,
                             double *least);
/* A harder test, for a gap whose line shows no fault of its own: it is not luck, and not a small
 * difference that chaos has blown up. */
bool rtk_gap_holds(rtk_study *study, const rtk_sample_plan *plan, const rtk_cadence *cadence,
                   rtk_watched watched, rtk_parting gap);
/* Measures the case's field under every steady pacing. */
void rtk_weigh_everywhere(rtk_study *study, rtk_case *one, const rtk_sample_plan *plan,
                          const rtk_cadence *first, rtk_watched watched, rtk_parting gap);

/* What the variables of one stretch leave for the picture to explain. */
typedef struct rtk_leftovers {
    const rtk_take *first_look; /* Of the reference. */
    bool tainted;           /* A known fault is at work, so what comes later may be its doing. */
    bool has_newborn;       /* Something moves that was not there to be followed. */
    bool variables_differ;  /* At a first look. */
    bool roots_differ;      /* One has a gap that stands, and grows from the start. */
    rtk_followed faulty;    /* Those that have a case. */
    rtk_followed followers; /* With a gap from the start. */
} rtk_leftovers;

void rtk_examine_variables(rtk_study *study, const rtk_suspect_fields *suspects,
                           rtk_leftovers *left);
void rtk_examine_drawing(rtk_study *study, const rtk_suspect_fields *suspects,
                         const rtk_leftovers *left);
/* Opens a case on a follower that is all there is to show for a gap. False if none will do. */
bool rtk_blame_follower(rtk_study *study, const rtk_leftovers *left, const rtk_cadence *cadence,
                        bool per_frame_only, rtk_case *one);

/* For a case whose line shows no fault of its own, in those traced takes. If it runs at other
 * times, the blame moves to its condition; if it reads a speed that is changed once a frame, or
 * what is set at other times, to the line that does so. */
void rtk_blame_event(rtk_study *study, rtk_case *one, const rtk_write *write,
                     const rtk_take *const takes[2], const rtk_cadence *cadence, rtk_parting gap,
                     const rtk_take *first_look);

/* For a case about a collection's size: whether what its members draw covers anything else. */
bool rtk_cover_differs(rtk_study *study, const rtk_case *one);

/* Does a long frame take it past where the reference stops? `plan` follows it. True if that is an
 * error. */
bool rtk_examine_leap(rtk_study *study, const rtk_sample_plan *plan, size_t field,
                      const rtk_cadence *cadence);
/* Files a crash, a hang or a NaN that the take has, and the reference has not. */
void rtk_examine_breakdown(rtk_study *study, const rtk_cadence *cadence, const rtk_take *take,
                           const rtk_take *reference);
