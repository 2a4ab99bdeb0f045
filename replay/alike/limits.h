/* The thresholds of comparing two versions, beside those that it shares with the diagnosis. */
#pragma once

#include "replay/diagnose/judge/limits.h"

/* RTK_LATE_FRAMES, and the frames within that many of one. */
enum { RTK_FRAMES_EITHER_WAY = 2, RTK_WINDOW_FRAMES = 2 * RTK_FRAMES_EITHER_WAY + 1 };
/* The eye follows nothing that goes more pixels than this in a frame. */
static const double RTK_LONGEST_STEP = 100;
/* A thing keeps about its place in its line's list, so only this many others are tried for it. */
enum { RTK_MOST_NEIGHBOURS = 64 };

/* A line's width and a font's size are seen more finely than a place is. */
static const double RTK_VISIBLE_PEN = 0.5;
static const double RTK_FULL_COLOUR = 255;

/* Things of one kind from one line, such as sparks, are in no order that the eye knows. They count
 * as the other way round only after this many frames. */
enum { RTK_KIN_SWAP_FRAMES = 60 };

/* The first difference may cause all the later ones, so none is listed that comes this long after.
 */
static const rtk_time RTK_LISTED_SPAN = RTK_SECOND;

/* What two versions first differ in may have been decided this many frames before it shows. */
enum { RTK_PERTURBATION_LEAD = 6 };
/* A difference stands after this many perturbations to each version, if none has shown any scatter.
 * Where one has, a toss-up falls one way for the old and the other for the new once in 130,000
 * times. */
enum { RTK_FEWEST_PERTURBATIONS = 4, RTK_MOST_PERTURBATIONS = 8 };
/* A thing that a perturbation moves by no more than this many times what goes unseen has not gone
 * its own way. It excuses a miss only up to so many times as wide as that move. */
static const double RTK_SMALL_MOVE = 10, RTK_EXCUSED_MOVES = 3;
/* A gap in a total stands if it has one sign under this many more seeds. */
enum { RTK_MORE_SEEDS = 8 };
