/* Is there a gap? From one state, a stretch of play should look the same however it is cut into
 * frames. These measure how far two tracks break that law, without asking why. */
#pragma once

#include "replay/diagnose/judge/track.h"

/* In the order in which they say most. Each allows for events that wait for a frame. */
typedef enum rtk_measure {
    RTK_RHYTHM, /* How often it jumps. */
    RTK_DECAY,  /* How fast its motion dies away. */
    RTK_HEIGHT, /* How far it gets before it turns back. */
    RTK_PACE,   /* The speed of a steady motion. */
    RTK_COURSE, /* Its value at each time. */
    RTK_MEASURES
} rtk_measure;

typedef struct rtk_parting {
    rtk_measure measure;
    double share;            /* By which the other is off the reference, with its sign; or 0. */
    double reference, value; /* What was measured of each. */
    double size;             /* The gap that this makes in the field's values. */
    double from, at;         /* When it opens, and when it was measured. */
    double least;            /* Of a gap that stands: its smallest share in any sample. */
    bool lasting;            /* It is still growing at the end. */
    bool overshoots;         /* A decay does; the two values are then how far each gets. */
    bool gradual; /* It grows from the start, and so no earlier event can have made it. */
} rtk_parting;

/* `frame` is the longer of the two takes' frames, in seconds. */
rtk_parting rtk_part_by(rtk_measure measure, const rtk_track *reference, const rtk_track *other,
                        double frame);

/* How early or late anything may be by then. It widens, since drift has measures of its own. */
double rtk_window_at(double time, double frame);
/* Whether two spans of time differ by more than where the frames happened to fall. */
bool rtk_slips(double reference, double other, double frame);

/* For a first look at a sparse track: its widest distance from the reference's points on either
 * side, in `size` and `share`. After a `hitch`, it may be anywhere that the reference ever is. */
rtk_parting rtk_part_roughly(const rtk_track *reference, const rtk_track *other, bool hitch);
