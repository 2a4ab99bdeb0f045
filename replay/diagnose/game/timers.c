/* A timer that loses a little each time that it fires, so that the slips add up: it starts again
 * from a fixed value, or from the frame's end; or it fires once in a frame that owed it more. */
#include "replay/diagnose/game/reach.h"
#include "replay/diagnose/game/second.h"

#include <stdio.h>

enum { FEWEST_FIRINGS = 3, FIRINGS_WANTED = 8, PARTS_OF_A_PERIOD = 24 };
static const rtk_time LONGEST_WATCH = RTK_SECOND * 5 / 2;

typedef struct timer {
    size_t field;
    double way;     /* Of the jump with which it starts again. */
    bool stamp;     /* It holds a time, and stands still between jumps. */
    double period;  /* Roughly, in seconds; 0 if it fires in each frame. */
    rtk_time watch; /* Long enough for several. */
} timer;

typedef struct firings {
    const rtk_write *first, *last;
    const rtk_write *fullest; /* The first of those that leave it the longest way to go. */
    size_t count;
    double period;
    rtk_range waits; /* The shortest and the longest. */
} firings;

static bool is_jump(const timer *t, const rtk_write *write) {
    return write->after.kind == RTK_NUMBER && write->before.kind == RTK_NUMBER &&
           rtk_step_between(write->before, write->after) * t->way > 0;
}

static firings firings_in(const timer *t, const rtk_take *take) {
    firings found = {.waits = {INFINITY, 0}};
    for (size_t i = 0; i < take->writes.count; i++) {
        const rtk_write *write = &take->writes.items[i];
        if (!is_jump(t, write) || (found.first && write->site != found.first->site))
            continue;
        if (found.last) {
            double wait = take->times.items[write->row] - take->times.items[found.last->row];
            found.waits = (rtk_range){fmin(found.waits.low, wait), fmax(found.waits.high, wait)};
        }
        found.first = found.first ? found.first : write;
        found.last = write;
        if (!found.fullest ||
            (!t->stamp && (write->after.number - found.fullest->after.number) * t->way > 0))
            found.fullest = write;
        found.count++;
    }
    if (found.count > 1)
        found.period = (take->times.items[found.last->row] - take->times.items[found.first->row]) /
                       (double)(found.count - 1);
    return found;
}

/* Tracing is slow, so a first play finds the frames in which it jumps. A jump does not show in a
 * frame that is about as long as the period. */
static const rtk_take *watch(rtk_study *study, const timer *t, const rtk_stretch *stretch) {
    bool at_once = t->period < 3 * rtk_seconds(stretch->longest) ||
                   !rtk_trunk_can(&study->trunk, RTK_CAN_BRANCH | RTK_CAN_TRACE);
    rtk_branch branch = rtk_branch_after(study, t->field);
    if (at_once)
        rtk_branch_trace(&branch);
    rtk_stretch_play(&branch, stretch, t->watch, RTK_SEE_FOLLOWED, 0);
    const rtk_take *first = rtk_branch_play(&branch);
    if (at_once)
        return first;
    branch = rtk_branch_after(study, t->field);
    rtk_stretch frames = *stretch;
    for (size_t row = 1; row < first->times.count; row++) {
        bool jumps = rtk_step_at(first, t->field, row) * t->way > 0;
        (jumps ? rtk_branch_trace : rtk_branch_untrace)(&branch);
        rtk_branch_frames(&branch, 1, rtk_stretch_next(&frames), RTK_SEE_FOLLOWED);
    }
    return rtk_branch_play(&branch);
}

/* One that fires in every other frame goes up as often as down. Short frames show which way it
 * runs.
 */
static double way_of_jump(rtk_study *study, size_t field, size_t rises, size_t falls) {
    double step = 0;
    if (rises <= falls + 1 && falls <= rises + 1) {
        rtk_branch branch = rtk_branch_after(study, field);
        rtk_branch_hurry(&branch);
        rtk_branch_frames(&branch, 3, RTK_MILLISECOND, RTK_SEE_FOLLOWED);
        const rtk_take *take = rtk_branch_play(&branch);
        if (rtk_step_at(take, field, 2) * rtk_step_at(take, field, 3) > 0)
            step = rtk_step_at(take, field, 3);
    }
    return (step ? step < 0 : rises < falls) ? 1 : -1;
}

/* Reads the shape from the faster take. False if the field neither runs and jumps back, nor jumps
 * on now and then. */
static bool has_shape(rtk_study *study, timer *t, const rtk_take *take) {
    size_t rises = 0, falls = 0, runs_on = 0, frames = rtk_take_last(take);
    for (size_t row = 1; row <= frames; row++) {
        double step = rtk_step_at(take, t->field, row);
        rises += step > 0;
        falls += step < 0;
        runs_on += row > 1 && step * rtk_step_at(take, t->field, row - 1) > 0;
    }
    size_t jumps = rises && falls ? RTK_MIN(rises, falls) : rises;
    t->stamp = !falls;
    if (!jumps || (t->stamp ? 4 * jumps > 3 * frames
                            : jumps * 3 < frames && 2 * runs_on < RTK_MAX(rises, falls)))
        return false;
    t->way = t->stamp ? 1 : way_of_jump(study, t->field, rises, falls);
    t->period = rtk_take_length(take) / (double)jumps;
    t->watch = RTK_MAX(RTK_SECOND / 2,
                       RTK_MIN(LONGEST_WATCH, (rtk_time)(FIRINGS_WANTED * t->period * RTK_SECOND)));
    return true;
}

/* In slow frames it runs on and on, far past all that it reaches in the reference. */
static bool piles_up(timer *t, const rtk_take *reference, const rtk_take *slower) {
    rtk_range range = rtk_range_of(reference, t->field, 0, INFINITY);
    double excess = rtk_outside(range, rtk_take_number(slower, t->field, rtk_take_last(slower)));
    t->way = excess > 0 ? -1 : 1;
    t->watch = RTK_SECOND / 2;
    return fabs(excess) > 2 * (range.high - range.low) &&
           rtk_first_stroke(slower, t->field).steps * 2 > rtk_take_last(slower);
}

/* A stamp is set by the clock; a timer, to the same values whatever the frames. */
static bool forgets_overshoot(const timer *t, const rtk_take *a, const rtk_take *b) {
    firings first = firings_in(t, a), second = firings_in(t, b);
    if (!t->stamp)
        return !rtk_step_between(first.first->after, second.first->after) &&
               !rtk_step_between(first.last->after, second.last->after);
    double unit = (first.last->after.number - first.first->after.number) /
                  (first.period * (double)(first.count - 1));
    double other = (second.last->after.number - second.first->after.number) /
                   (second.period * (double)(second.count - 1));
    return fabs(other / unit - 1) < 0.01 && fabs(remainder(log10(unit), 3)) < 0.01;
}

static bool falls_behind(const timer *t, const rtk_take *take) {
    firings all = firings_in(t, take);
    return all.count + 1 >= rtk_take_last(take) &&
           (t->stamp || (all.last->after.number - all.first->after.number) * t->way < 0);
}

/* The first firing in short frames, from a row of the reference's watch on. */
static const rtk_write *next_firing(rtk_study *study, const timer *t, const rtk_take *plain,
                                    size_t row, rtk_value start) {
    double period = firings_in(t, plain).period,
           part = ceil(1000 * period / PARTS_OF_A_PERIOD) / 1000;
    rtk_branch branch = rtk_branch_after(study, t->field);
    rtk_stretch_play(&branch, &study->stretches.items[0],
                     (rtk_time)(plain->times.items[row] * RTK_SECOND), RTK_SEE_NOTHING, 0);
    rtk_branch_nudge(&branch, t->field, start);
    rtk_branch_hurry(&branch);
    rtk_branch_trace(&branch);
    rtk_branch_frames(&branch, (size_t)(1.5 * period / part) + 2,
                      (rtk_time)round(part * 1000) * RTK_MILLISECOND, RTK_SEE_FOLLOWED);
    return firings_in(t, rtk_branch_play(&branch)).first;
}

/* A bounce also jumps back at times that slip. But only a timer, when it is moved half-way on,
 * fires sooner and yet on the same value. It is not set back, as it may be unsigned. */
static bool fires_itself(rtk_study *study, const timer *t, const rtk_take *plain) {
    if (!rtk_trunk_can(&study->trunk, RTK_CAN_NUDGE))
        return true;
    const rtk_write *fullest = firings_in(t, plain).fullest;
    const rtk_write *due = next_firing(study, t, plain, fullest->row, (rtk_value){0});
    if (!due)
        return false;
    double start = rtk_take_number(plain, t->field, fullest->row);
    double run = t->stamp ? start - due->after.number : due->before.number - start;
    const rtk_write *early =
        next_firing(study, t, plain, fullest->row, rtk_number_value(start + run / 2));
    return early && early->row > 1 && 4 * early->row <= 3 * due->row &&
           (t->stamp ||
            fabs(early->before.number - due->before.number) <= fabs(run) / (double)due->row);
}

/* What other events set off comes at uneven times, whose mean says nothing. */
static bool is_regular(firings all, const rtk_stretch *stretch) {
    return all.count >= FEWEST_FIRINGS && all.period > 0 &&
           all.waits.high - all.waits.low < 2.05 * rtk_seconds(stretch->longest);
}

static void weigh(rtk_study *study, rtk_charge *charge, const rtk_stretch *stretch, firings own,
                  firings reference) {
    double slip =
        fabs(own.period - reference.period) * (double)(RTK_MIN(own.count, reference.count) - 1);
    rtk_evidence evidence = {.at = (rtk_time)(own.period * (double)own.count * RTK_SECOND),
                             .reference = reference.period,
                             .value = own.period,
                             .share = fabs(own.period / reference.period - 1)};
    snprintf(evidence.unit, sizeof evidence.unit, "s between firings");
    if (is_regular(own, stretch) &&
        slip > 1.05 * rtk_seconds(RTK_MAX(stretch->longest, study->stretches.frame)))
        rtk_charge_weigh(study, charge, stretch, evidence, "fires %.0f%% %s often",
                         100 * fabs(reference.period / own.period - 1),
                         own.period > reference.period ? "less" : "more");
}

/* A sum of time that is spent whole, and then cleared, loses nothing. */
static bool has_effect(const rtk_second *second, const rtk_charge *charge) {
    const rtk_study *study = second->study;
    for (size_t i = 0; i < second->reference->fields.count; i++) {
        size_t field = second->reference->fields.items[i];
        if (field != charge->field && !rtk_recall(study, RTK_IS_LEFT_OUT, field) &&
            rtk_map_get(&second->differing, rtk_family(study, field)) != RTK_NOT_FOUND)
            return true;
    }
    return false;
}

static double after_short_frame(const rtk_second *second, size_t field, size_t row,
                                rtk_value start) {
    rtk_branch branch = rtk_branch_to_row(second, field, row);
    rtk_branch_nudge(&branch, field, start);
    rtk_branch_hurry(&branch);
    rtk_branch_frames(&branch, 1, RTK_MILLISECOND, RTK_SEE_FOLLOWED);
    return rtk_take_number(rtk_branch_play(&branch), field, 1);
}

/* Much that is worked out anew in each frame also runs and jumps, and a watch is dear. A timer
 * keeps a nudge one way or the other, though it may fire. */
static bool is_follower(const rtk_second *second, size_t field) {
    size_t row = rtk_first_stroke(second->reference, field).first;
    if (!row || !rtk_trunk_can(&second->study->trunk, RTK_CAN_BRANCH | RTK_CAN_NUDGE))
        return false;
    rtk_value value = rtk_take_value(second->reference, field, row);
    double plain = after_short_frame(second, field, row, (rtk_value){0});
    double size = fabs(rtk_step_at(second->reference, field, row)) / 4;
    return after_short_frame(second, field, row, rtk_nudged(value, size)) == plain &&
           after_short_frame(second, field, row, rtk_nudged(value, -size)) == plain;
}

bool rtk_examine_timer(rtk_second *second, size_t field, const rtk_stretch *stretch) {
    rtk_study *study = second->study;
    const rtk_stretch *usual = &study->stretches.items[0];
    timer t = {.field = field};
    const rtk_take *close = rtk_closeup_take(study, &second->closeup, stretch);
    if (!(stretch->rate < usual->rate && piles_up(&t, second->reference, close)) &&
        !has_shape(study, &t, stretch->rate > usual->rate ? close : second->reference))
        return false;
    if (rtk_recall(study, RTK_PER_FRAME, rtk_family(study, field)) || is_follower(second, field))
        return false;
    const rtk_take *plain = watch(study, &t, usual);
    firings reference = firings_in(&t, plain);
    if (!is_regular(reference, usual))
        return false;
    const rtk_take *other = watch(study, &t, stretch);
    firings own = firings_in(&t, other);
    if (!is_regular(own, stretch))
        return false;
    bool forgets = forgets_overshoot(&t, plain, other);
    if (!forgets && !(stretch->convicts && falls_behind(&t, other)))
        return false;
    rtk_charge charge = rtk_charge_for(RTK_DROPPED_REMAINDER, field, reference.first);
    weigh(study, &charge, stretch, own, reference);
    for (size_t i = 1; i < study->stretches.count; i++) {
        const rtk_stretch *more = &study->stretches.items[i];
        if (more != stretch && more->differs && !more->hitch && (forgets || more->convicts))
            weigh(study, &charge, more, firings_in(&t, watch(study, &t, more)), reference);
    }
    bool brief = reference.period < 2.5 * rtk_seconds(study->stretches.frame);
    if (!charge.finding.severity || (brief && !has_effect(second, &charge)) ||
        !fires_itself(study, &t, plain)) {
        rtk_charge_free(&charge);
        return false;
    }
    charge.by_itself = charge.lasting = true;
    rtk_charge_explain(
        &charge, "%s",
        !forgets ? "It fires once in a frame, however much time has piled up."
        : t.stamp
            ? "Each wait counts from the end of a frame, and not from when the last one was up."
            : "It starts again from the same value, however far the frame overshot.");
    double jump = fabs(rtk_step_between(reference.last->before, reference.last->after));
    rtk_note_reach(study, &charge, -t.way * 100 * jump); /* So that it fires at once. */
    rtk_charge_try(study, &charge, study->drew ? jump * 0.6 : fmax(jump, RTK_VISIBLE_PIXELS));
    return true;
}
