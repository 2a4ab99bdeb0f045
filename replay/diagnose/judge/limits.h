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
/* Such a field may act only past some limit, so it is also tried this many gaps further on. */
static const double RTK_FAR_GAPS = 1000;
/* A body is kept off the floor by a margin of up to this, and trembles within it. */
static const double RTK_TREMOR = 0.02;
/* Smaller changes are rounding. */
static const double RTK_DUST = 1e-3;
/* A game is held to frames of up to 1/30 s, and a clock may round those up. */
static const rtk_time RTK_LONGEST_PLAIN_FRAME = RTK_SECOND / 30 + RTK_MILLISECOND;

/* ---- Arithmetic ---- */

/* Frame ends are rounded to nanoseconds, so times within this many seconds are one instant. */
static const double RTK_INSTANT = 1e-6;
/* One result, reached in two ways, differs by this share in single precision, and in double. */
static const double RTK_FLOAT_SLACK = 1e-6, RTK_DOUBLE_SLACK = 1e-9;
/* A step of no more than the first, plus the second's share of the value, is rounding error. */
static const double RTK_LEAST_STEP = 1e-10, RTK_LEAST_STEP_SHARE = 1e-14;
/* Some games keep their positions in fixed point, so a multiple of this counts as rounded. */
static const double RTK_FINEST_ROUNDING = 1.0 / 16;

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
/* A field that changes in this share of the frames runs between its jumps, and does not rest. */
static const double RTK_RUNNING_SHARE = 0.75;
/* What is still getting further this many seconds before a take ends has not stopped or turned. */
static const double RTK_STILL_MOVING = 0.15;
/* Values that should be equal, or in an exact ratio, but were worked out by a game. */
static const double RTK_EXACT_SLACK = 0.01;

/* ---- Order: a variable's value in frames of 1, 4, 16 and 32 ms ---- */

/* A place also moves with the frame's length, and a copy feels a nudge by way of what it sets off,
 * but each by less than this share. */
static const double RTK_DEPENDS_SHARE = 0.05;
/* Below a cap, a value keeps this closely to the frame's length. A curve does not. */
static const double RTK_STRAIGHT_SLACK = 1e-4;

/* ---- Presses, chance and meters ---- */

/* One press has this many times its effect if it counts twice, less what came of it meanwhile. */
static const double RTK_DOUBLED = 1.8;
/* A press has this many times its effect in a long frame if it is scaled by the frame's length. */
static const double RTK_SCALED = 1.8;
/* With fair odds, an event keeps its frame in frames 8 times as long in one case out of 8. So this
 * many leave one false alarm in 4,000. */
enum { RTK_SAME_FRAME_EVENTS = 4 };
/* A toss of a coin comes out as before under this many other seeds once in 4,000 times. */
enum { RTK_REROLLS = 12 };
/* A running mean has come this near the rate after two seconds. */
static const double RTK_METER_SLACK = 0.07;
/* A meter reads at most this, in milliseconds, or twice the rate. */
static const double RTK_HIGHEST_READING = 100;
/* A sum of time differs by up to this after two pauses, through rounding alone. */
static const double RTK_PAUSE_DUST = 0.01;

/* ---- Bias against scatter ---- */

/* A gap stands if it has one sign in this many samples, each with another phase and other dice. */
enum { RTK_FIRST_SAMPLES = 3 };
/* If its line shows no fault of its own, it must stand at this many more phases, evenly spread, and
 * from just before it opens, since a brief contact may fall between the frames of only some. */
enum { RTK_MORE_SAMPLES = 4 };

/* ---- When there is a verdict ---- */

/* A copy's keys stay held, so it may lose a game that the original does not. One that has played
 * for this many seconds has answered, however it ends. */
static const double RTK_ANSWERING_SECONDS = 0.5;
/* There is none if more than one copy in so many crashes outside the game's own code. */
enum { RTK_LOST_FORKS_ONE_IN = 4 };
/* A lane's bound on work, in frames: so many at the start, and more for each second of its play. */
enum { RTK_WORK_AT_START = 12000, RTK_WORK_EACH_SECOND = 2400 };
