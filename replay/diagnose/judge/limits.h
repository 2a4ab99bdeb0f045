/* Every threshold of the diagnosis, with its reason. */
#pragma once

#include "sim/base/time.h"

/* ---- What matters to a player ---- */

/* Of a speed, a distance or a duration. A tenth is felt in play; a fiftieth can be measured. */
static const double RTK_ERROR_SHARE = 0.1, RTK_WARNING_SHARE = 0.02;
/* Rounding a position for the screen moves it by up to one pixel. */
static const double RTK_VISIBLE_PIXELS = 2;
/* Of 255 levels, the eye tells about 64 apart. */
static const double RTK_COLOURS_IN_A_PIXEL = 4;
/* An event waits for the next frame, and what it sets off may wait for one more. */
static const double RTK_LATE_FRAMES = 2;
/* A gap that is still growing after a second is judged by its size after this many. */
static const double RTK_LASTING_SECONDS = 10;
/* A body is kept off the floor by a margin of up to this, and trembles within it. */
static const double RTK_TREMOR = 0.02;
/* Smaller changes are rounding. */
static const double RTK_DUST = 1e-3;
/* A game is held to frames of up to 1/30 s, and a clock may round those up. */
static const rtk_time RTK_LONGEST_PLAIN_FRAME = RTK_SECOND / 30 + RTK_MILLISECOND;

/* ---- Effect: a line's step in frames of h, 2h and 4h ---- */

/* A step in proportion to the frame is a quarter as large at h as at 4h. At this share, its
 * constant part is a twentieth of the step at 60 FPS. */
static const double RTK_CONSTANT_SHARE = 0.35;
/* A clock of whole milliseconds, and a speed that changes meanwhile, blur a ratio by this much. */
static const double RTK_RATIO_SLACK = 0.25;
/* A step that is this many times its neighbours is a wrap or a jump, and no part of a motion. */
static const double RTK_JUMP = 8;

/* ---- Gaps between two tracks ---- */

/* A first look is sparse, and may catch only half of a gap that is worth a warning. */
static const double RTK_SUSPECT_SHARE = 0.01;
/* Fewer steps or events have no shape. */
enum { RTK_FEWEST_STEPS = 3 };
/* A motion is steady while its steps keep this share of the largest. Rounding halves a step. */
static const double RTK_STEADY_SHARE = 0.4;
/* A decay is followed down to this share of its first speed, before rounding takes over. */
static const double RTK_DECAYED_SHARE = 0.05;
/* Values that should be equal, or in an exact ratio, but were worked out by a game. */
static const double RTK_EXACT_SLACK = 0.01;

/* ---- Order: a variable's value in frames of 1, 4, 16 and 32 ms ---- */

/* A place also moves with the frame's length, and a copy feels a nudge by way of what it sets off,
 * but each by less than this share. */
static const double RTK_DEPENDS_SHARE = 0.05;

/* ---- Presses, chance and meters ---- */

/* One press has this many times its effect if it counts twice, less what came of it meanwhile. */
static const double RTK_DOUBLED = 1.8;
/* The two frames of a press are 1 and 50 ms long, and those before them 2 and 1 ms. */
static const double RTK_SCALED = 1.8;
/* With fair odds, an event keeps its frame in frames 8 times as long in one case out of 8. So this
 * many leave one false alarm in 4,000. */
enum { RTK_SAME_FRAME_EVENTS = 4 };
/* A running mean has come this near the rate after two seconds. */
static const double RTK_METER_SLACK = 0.07;

/* ---- Bias against scatter ---- */

/* A gap stands if it has one sign in this many samples, each with another phase and other dice. */
enum { RTK_FIRST_SAMPLES = 3 };
/* If its line shows no fault of its own, it must stand at this many more phases, evenly spread, and
 * from just before it opens. A graze that 60 FPS always catches, 30 catches in half of them. */
enum { RTK_MORE_SAMPLES = 4 };
