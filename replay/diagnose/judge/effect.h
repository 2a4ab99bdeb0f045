/* Which line? Its effect on a field should be in proportion to the frame's length. These read the
 * writes in traced takes that start from one state. Of two, the reference's comes first. */
#pragma once

#include "replay/diagnose/finding.h"
#include "replay/diagnose/judge/gap.h"

/* How a faulty line is written, which decides its remedy. */
typedef enum rtk_form {
    RTK_FORM_STEP,     /* It adds to the field. */
    RTK_FORM_SHARE,    /* It keeps a share of it, as friction and easing do. */
    RTK_FORM_COUNT,    /* It counts frames, or flips a flag. */
    RTK_FORM_ROUNDING, /* It rounds the step. */
    RTK_FORM_RESTART,  /* It sets a timer back to a fixed value. */
    RTK_FORM_STAMP,    /* It sets a deadline from the frame's end. */
    RTK_FORM_ONCE,     /* It takes one period off a timer, however many are due. */
    RTK_FORM_FLOOR,    /* It keeps the frame's length above some value, */
    RTK_FORM_CAP,      /* or below. */
    RTK_FORM_FLAT,     /* It takes a flat amount off each frame's slice. */
    RTK_FORM_EXTRA_DT, /* It scales by the frame's length what is scaled again later. */
    RTK_FORM_GUARD,    /* It is a condition that holds at some rates only. */
    RTK_FORM_INPUT     /* It works out a value that follows the frame's length. */
} rtk_form;

typedef struct rtk_culprit {
    rtk_fault fault;
    rtk_form form;
    const rtk_write *write; /* One of the line's; NULL if none was seen. */
    bool proven;            /* The line is wrong by itself, whatever it is fed. */
    char evidence[200];     /* What was measured, as a sentence. */
} rtk_culprit;

/* ---- In short frames ---- */

/* Four frames each of some length, of twice that, and of four times. */
enum { RTK_LENGTHS = 3, RTK_SERIES_FRAMES = 4, RTK_MOST_CULPRITS = 4 };
typedef struct rtk_series {
    const rtk_take *takes[RTK_LENGTHS];
} rtk_series;

/* Whether steps like these, in a frame and in one 4 times as long, are out of proportion. */
bool rtk_steps_look_wrong(double shorter, double longer);
/* The lines whose step is constant, or goes with the square. Returns how many. The size of a
 * collection may stand still while things come and go, so there the line that adds is judged alone.
 */
size_t rtk_judge_steps(const rtk_series *series, size_t field, bool is_size,
                       rtk_culprit culprits[RTK_MOST_CULPRITS]);
double rtk_line_step(const rtk_take *take, const rtk_write *like, size_t row); /* Summed. */

/* ---- In real frames ---- */

/* The last of the rows in which the line writes without a break. */
size_t rtk_last_row_of(const rtk_take *take, const rtk_write *like);

/* What a line that writes in every frame adds for each second, as a share of all that drives the
 * field its way. */
rtk_parting rtk_part_in_effect(const rtk_take *const takes[2], const rtk_write *like);

/* How often a timer fires, counted by its writes, since it may fire unseen within a frame. */
rtk_parting rtk_part_in_firings(const rtk_take *const takes[2], size_t field, double frame);

/* These are false if the writes do not have that fault. */
bool rtk_judge_timer(const rtk_take *const takes[2], size_t field, rtk_culprit *culprit);
bool rtk_judge_rounding(const rtk_take *const takes[2], size_t field, rtk_culprit *culprit);
/* `rates` are those at which it dies away in each take, or NaN. */
bool rtk_judge_decay(const rtk_take *const takes[2], size_t field, const double rates[2],
                     rtk_culprit *culprit);

/* Always finds something: rounding, a decay, or else the line that does most to open the gap. Only
 * a field that `fades`, or slowly forgets a nudge, has a decay of its own. */
rtk_culprit rtk_judge_gap(const rtk_take *const takes[2], size_t field, rtk_parting gap,
                          bool fades);
/* `field` is read by a line whose own field has that gap. True if it differs enough to account for
 * that, through a line that changes it once in each frame for as long as it runs. */
bool rtk_judge_speed(const rtk_take *const takes[2], size_t field, rtk_parting gap,
                     rtk_culprit *culprit);

/* The first of that line's writes for which `twin` has none at much the same time. Or NULL. */
const rtk_write *rtk_first_lone_write(const rtk_take *take, const rtk_take *twin,
                                      const rtk_write *like, double frame);
/* A fixed step writes a field alike at any rate, until something that it reads differs. This is the
 * write to another field, not made in every frame, that only one take has by then. Or NULL. */
const rtk_write *rtk_event_before_parting(const rtk_take *const takes[2], size_t field);

/* The first write in `take` that `twin` does not share, among those of any field. Or NULL. */
const rtk_write *rtk_first_own_write(const rtk_take *take, const rtk_take *twin);

/* What to do about it, in the language of its file. */
void rtk_write_remedy(rtk_cause *cause, rtk_fault fault, rtk_form form, bool reads_length);

/* ---- What is left of a nudge after a frame ---- */

bool rtk_is_kept(double share); /* A follower has forgotten it, and a root has not. */
bool rtk_fades(double share);   /* Most is kept, but not all, as of a speed under friction. */

/* ---- For the judges ---- */

RTK_PRINTF(5, 6)
bool rtk_convict(rtk_culprit *culprit, rtk_fault fault, rtk_form form, const rtk_write *write,
                 const char *evidence, ...); /* Returns true. */

static inline double rtk_write_change(const rtk_write *write) {
    return rtk_step_between(write->before, write->after);
}

bool rtk_is_first_of_its_line(const rtk_take *take, const rtk_write *write);

#define RTK_EACH_WRITE_IF(write, take, condition)                                                  \
    for (size_t write##_at = 0; write##_at < (take)->writes.count; write##_at++)                   \
        for (const rtk_write *(write) = &(take)->writes.items[write##_at]; (write) && (condition); \
             (write) = NULL)

/* The writes to a field; the first such write of each line; and those of one line. */
#define RTK_EACH_WRITE(write, take, of) RTK_EACH_WRITE_IF(write, take, (write)->field == (of))
#define RTK_EACH_LINE(write, take, of)                                                             \
    RTK_EACH_WRITE_IF(write, take, (write)->field == (of) && rtk_is_first_of_its_line(take, write))
#define RTK_EACH_LIKE(write, take, like)                                                           \
    RTK_EACH_WRITE_IF(write, take, (write)->field == (like)->field && (write)->site == (like)->site)
