/* A fixed step, in the form that each kind of frame takes.
 *
 * A step is due once half of it has passed. At the reference rate, frames then end far from where
 * a step falls due, so each has just one, whatever their jitter. The *lag* is the time that has
 * passed and is yet to be stepped. */
#pragma once

#include "replay/mend/rewrite/arithmetic.h"
#include "replay/mend/rewrite/frames.h"
#include "replay/mend/rewrite/passage.h"

typedef struct rtk_stepping {
    rtk_writer *writer;
    const rtk_idioms *idioms;
    const rtk_node *frame;
    const rtk_language *in;
    rtk_wording wording;
    const char *step;    /* The constant's name, */
    double unit;         /* and its unit, which each form chooses. */
    rtk_passage stepped; /* What runs in each step. */
    /* The first code outside the frame that is given one of the step's names; or NULL. */
    const rtk_node *first_user;
} rtk_stepping;

/* The forms. Each is false if the frame has another shape, and may then have made some edits. */

/* The engine has a fixed step of its own. */
bool rtk_move_to_tick(const rtk_stepping *s, const char *tick_name);
/* The update keeps its body under another name, so that its lines stay as they are. */
bool rtk_split_update(rtk_stepping *s);
/* The game gets a main loop of its own, which updates and draws in each step. */
bool rtk_replace_loop(rtk_stepping *s);
/* A loop goes round the statements that update. */
bool rtk_wrap_update(rtk_stepping *s, const rtk_reach *to_slips);
/* Each pass of the game's loop is a step, and it stops to show a frame only once it has caught up.
 */
bool rtk_skip_waits(rtk_stepping *s);
/* The game asks for steps where it asked for frames, of a function that the idioms give. */
bool rtk_request_steps(rtk_stepping *s);

/* What the forms share. */

/* The constant, above `home`. `more` is further lines, each after a line feed. */
void rtk_declare_step(const rtk_stepping *s, const rtk_node *home, const char *more);
const char *rtk_step_value(const rtk_stepping *s, double unit); /* "1000 / 60" */
const char *rtk_step_in(const rtk_stepping *s, double unit);    /* The constant, or else that. */
const char *rtk_lag_name(const rtk_stepping *s);
/* For a lag that is fed before its first step. The first frame has one step however short it is,
 * since a game may not be able to draw before it has updated. `feeding` gets the lines that add a
 * frame's `length`. */
rtk_kept rtk_keep_fed_lag(const rtk_stepping *s, const rtk_node *site, const char *length,
                          const char **feeding);
const char *rtk_longest_lag(const rtk_stepping *s);
const char *rtk_dropping_stall(const rtk_stepping *s, const char *lag, const char *statement);
const char *rtk_feeding(const rtk_stepping *s, const char *lag, const char *length);
const char *rtk_loop_head(const rtk_stepping *s, const char *test, const char *first_line);
/* The head of a loop of steps. `more` follows its test. */
const char *rtk_draining(const rtk_stepping *s, const char *lag, const char *more);
const char *rtk_joined(rtk_writer *w, json_t *lines);

/* Gives the step to the stepped code, and to what it calls, wherever that asks the engine how long
 * the frame is. False if some such code also runs outside the steps. */
bool rtk_pin_lengths(rtk_stepping *s);

/* Flags that hold each press until a step has seen it. Each member is lines of code, or "". */
typedef struct rtk_latches {
    const char *declarations, *setting, *clearing;
} rtk_latches;

/* Puts a flag in place of each press that the steps ask about. False if one cannot have a flag. */
bool rtk_latch_presses(rtk_stepping *s, rtk_latches *latches);

/* A statement that gives the frame's length: to `target`, or to nothing if that is NULL. */
typedef struct rtk_timing {
    const rtk_node *statement, *target, *value;
    double unit;
} rtk_timing;

rtk_timing rtk_timing_in(const rtk_stepping *s, const rtk_node *statement); /* Or a zeroed one. */
