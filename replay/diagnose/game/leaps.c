/* Does a long frame break it? Losing time is right. Getting past the place where the reference
 * stopped or turned, and staying there, is not. */
#include "replay/diagnose/game/reach.h"
#include "replay/diagnose/game/second.h"

enum { PHASES = 4 };
static const rtk_time AFTERWARDS = RTK_SECOND * 4 / 10;
static const double STILL_MOVING = 0.15; /* Seconds from the reference's end. */

typedef struct leap {
    rtk_second *second;
    size_t field;
    rtk_range range;   /* All that the reference covers. */
    double way, bound; /* The side on which it was left, */
    size_t bound_row;  /* and where the reference got there. */
} leap;

/* The row in which the take leaves the range for good, or 0. */
static size_t row_of_leaving(const leap *l, const rtk_take *take) {
    size_t row = rtk_take_last(take);
    double end = rtk_outside(l->range, rtk_take_number(take, l->field, row)) * l->way,
           furthest = end;
    while (row > 1 && rtk_outside(l->range, rtk_take_number(take, l->field, row - 1)) * l->way > 0)
        furthest =
            fmax(furthest, rtk_outside(l->range, rtk_take_number(take, l->field, --row)) * l->way);
    bool stays = end > RTK_ERROR_SHARE * (l->range.high - l->range.low) && end > 0.9 * furthest;
    return stays && row + 2 < take->times.count ? row : 0;
}

static bool find_bound(leap *l, const rtk_take *take) {
    const rtk_take *reference = l->second->reference;
    l->range = rtk_range_of(reference, l->field, 0, INFINITY);
    l->way =
        copysign(1, rtk_outside(l->range, rtk_take_number(take, l->field, rtk_take_last(take))));
    l->bound = l->way > 0 ? l->range.high : l->range.low;
    while (l->bound_row < rtk_take_last(reference) &&
           rtk_take_number(reference, l->field, l->bound_row) != l->bound)
        l->bound_row++;
    return reference->ending == RTK_PLAYED &&
           reference->times.items[l->bound_row] < rtk_take_length(reference) - STILL_MOVING;
}

/* Goes with the reference until a frame of `length` would take it across the bound. */
static rtk_branch approach(const leap *l, rtk_time length, int phase) {
    const rtk_take *reference = l->second->reference;
    double start =
        reference->times.items[l->bound_row] - rtk_seconds(length) * (phase + 0.5) / PHASES;
    size_t row = l->bound_row;
    while (row > 0 && reference->times.items[row] > start)
        row--;
    rtk_branch branch = rtk_branch_to_row(l->second, l->field, row);
    rtk_time rest = (rtk_time)((start - reference->times.items[row]) * 1000) * RTK_MILLISECOND;
    if (rest > 0)
        rtk_branch_frames(&branch, 1, rest, RTK_SEE_NOTHING);
    return branch;
}

static int phases_that_leave(const leap *l, rtk_time length, int *last) {
    const rtk_stretch *usual = &l->second->study->stretches.items[0];
    int count = 0;
    for (int phase = 0; phase < PHASES; phase++) {
        rtk_branch branch = approach(l, length, phase);
        rtk_branch_frames(&branch, 1, length, RTK_SEE_FOLLOWED);
        rtk_stretch_play(&branch, usual, AFTERWARDS, RTK_SEE_FOLLOWED, 0);
        if (row_of_leaving(l, rtk_branch_play(&branch))) {
            count++;
            *last = phase;
        }
    }
    return count;
}

/* Plays the leap again, with its last frame traced. */
static rtk_branch replay_leap(const leap *l, const rtk_stretch *stretch, const rtk_take *take,
                              size_t row, int phase) {
    rtk_branch branch = phase < 0 ? rtk_branch_after(l->second->study, l->field)
                                  : approach(l, stretch->longest, phase);
    if (phase < 0)
        rtk_stretch_play(&branch, stretch, (rtk_time)(take->times.items[row - 1] * RTK_SECOND),
                         RTK_SEE_NOTHING, 0);
    rtk_branch_trace(&branch);
    rtk_branch_frames(
        &branch, 1,
        phase < 0
            ? (rtk_time)((take->times.items[row] - take->times.items[row - 1]) * RTK_SECOND + 0.5)
            : stretch->longest,
        RTK_SEE_FOLLOWED);
    return branch;
}

/* A speed or a timer also ends up out of its range. A place is what moves the picture at once. */
static double pixels_at_once(const leap *l, const rtk_take *plain, const rtk_take *put_back) {
    const rtk_study *study = l->second->study;
    double widest = 0;
    for (size_t i = 0; i < put_back->fields.count; i++) {
        size_t field = put_back->fields.items[i];
        int part = rtk_study_field(study, field)->part;
        double now = rtk_take_number(plain, field, 2), then = rtk_take_number(put_back, field, 2);
        if (part == RTK_CALL_LEFT || part == RTK_CALL_TOP)
            widest =
                fmax(widest, isnan(now) && !isnan(then) ? RTK_VISIBLE_PIXELS : fabs(now - then));
    }
    return widest;
}

static bool runs_with_clock(const rtk_write *write, rtk_time length) {
    double rate = fabs(rtk_step_between(write->before, write->after)) / rtk_seconds(length);
    return fabs(remainder(log10(rate), 3)) < 0.01;
}

bool rtk_examine_leap(rtk_second *second, size_t field, const rtk_stretch *stretch) {
    rtk_study *study = second->study;
    if (stretch->longest < study->stretches.frame * 3 / 2)
        return false;
    const rtk_take *take = rtk_closeup_take(study, &second->closeup, stretch);
    leap l = {second, field, .way = 0};
    size_t row = find_bound(&l, take) ? row_of_leaving(&l, take) : 0;
    if (!row || take->times.items[row] - take->times.items[row - 1] <
                    1.4 * rtk_seconds(study->stretches.frame))
        return false;
    int phase = -1, ignored,
        phases = stretch->hitch ? PHASES : phases_that_leave(&l, stretch->longest, &phase);
    if (!phases || phases_that_leave(&l, study->stretches.frame, &ignored))
        return false;

    rtk_branch branches[2] = {replay_leap(&l, stretch, take, row, phase),
                              replay_leap(&l, stretch, take, row, phase)};
    rtk_branch_nudge(&branches[1], field, rtk_number_value(l.bound));
    const rtk_take *takes[2];
    for (size_t i = 0; i < RTK_COUNT(takes); i++) {
        rtk_branch_frames(&branches[i], 1, RTK_MILLISECOND, RTK_SEE_ALL);
        takes[i] = rtk_branch_play(&branches[i]);
    }
    const rtk_write *write = NULL;
    for (size_t i = takes[0]->writes.count; i-- > 0;) {
        const rtk_write *one = &takes[0]->writes.items[i];
        write = one->row == 1 && rtk_outside(l.range, one->after.number) * l.way > 0 ? one : write;
    }
    bool nudges = rtk_trunk_can(&study->trunk, RTK_CAN_NUDGE);
    double end = rtk_take_number(take, field, rtk_take_last(take));
    double pixels =
        study->drew && nudges ? pixels_at_once(&l, takes[0], takes[1]) : fabs(end - l.bound);
    if (!write || runs_with_clock(write, stretch->longest) || pixels < RTK_VISIBLE_PIXELS ||
        (nudges &&
         !rtk_step_between(rtk_take_value(takes[0], field, 2), rtk_take_value(takes[1], field, 2))))
        return false;

    /* A corner is clipped at any rate, now and then. */
    rtk_charge charge = rtk_charge_for(RTK_LONG_FRAME, field, write);
    charge.only_warns = !study->question->named && phases < PHASES / 2;
    rtk_evidence evidence = {.at = (rtk_time)(rtk_take_length(take) * RTK_SECOND),
                             .reference = l.bound,
                             .value = end,
                             .share = 1,
                             .pixels = pixels};
    rtk_charge_weigh(study, &charge, stretch, evidence, "goes past where it would have stopped");
    rtk_charge_explain(
        &charge, "One frame takes it from %.6g to %.6g. In shorter frames it never gets past %.6g.",
        write->before.number, write->after.number, l.bound);
    rtk_charge_file(study, &charge);
    return true;
}
