/* A stretch of play that came out differently gives only suspects. These examine them. */
#pragma once

#include "replay/diagnose/study/reach.h"

typedef struct rtk_suspect_field {
    size_t field;
    const rtk_cadence *cadence; /* Under which it differed most. */
    double share;               /* By how much. */
    double speed; /* Between its first two looks there, as a share of the reference's; or NaN. */
    uint64_t cadences; /* Bit n: it differed under that one. */
} rtk_suspect_field;

typedef RTK_VECTOR(rtk_suspect_field) rtk_suspect_fields;

/* One way to play a stretch, and what to measure of it. Chaos and rounding scatter the results from
 * sample to sample as much as from rate to rate. A fault moves them all one way. */
typedef struct rtk_sample_plan {
    rtk_study *study;
    const rtk_cadence *cadence; /* It is held against the reference. */
    size_t field;
    const rtk_followed *followed; /* Or NULL, to watch the picture. */
    bool traced;
    int cover; /* If set, one more than the measure of all that the field's line draws. */
    rtk_nudges nudges;
    rtk_time lead;  /* The reference's frames come first for so long, */
    rtk_time phase; /* and then one of this length. */
    int seed;
} rtk_sample_plan;

const rtk_take *rtk_play_sample(rtk_sample_plan plan, const rtk_cadence *cadence);
void rtk_play_both(rtk_sample_plan plan, const rtk_take *takes[2]); /* The reference's first. */
rtk_parting rtk_measure_sample(rtk_sample_plan plan, rtk_measure measure);
/* The first sample's gap if every sample has it, and else one with no share. */
rtk_parting rtk_standing_gap(rtk_sample_plan plan, rtk_measure measure);
/* A harder test, for a gap whose line shows no fault of its own: it is not luck, and not a small
 * difference that chaos has blown up. */
bool rtk_gap_holds(rtk_sample_plan plan, rtk_parting gap);
/* Weighs the plan's gap, and then measures the field under every other steady pacing. */
void rtk_weigh_everywhere(rtk_sample_plan plan, rtk_case *one, rtk_parting gap);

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

/* For a case whose line shows no fault of its own, in that traced plan. If it runs at other
 * times, the blame moves to its condition; if it reads a speed that is changed once a frame, or
 * what is set at other times, to the line that does so. */
void rtk_blame_event(rtk_sample_plan traced, rtk_case *one, const rtk_write *write, rtk_parting gap,
                     const rtk_take *first_look);

/* For a case about a collection's size: whether what its members draw covers anything else. */
bool rtk_cover_differs(rtk_study *study, const rtk_case *one);

/* Does a long frame take the field past where the reference stops? True if that is an error. */
bool rtk_examine_leap(rtk_sample_plan plan);
/* Files a crash, a hang or a NaN that the take has, and the reference has not. */
void rtk_examine_breakdown(rtk_study *study, const rtk_cadence *cadence, const rtk_take *take,
                           const rtk_take *reference);
