/* Does a long frame break it? Losing time is right. Getting past the place where the reference
 * stopped or turned, and staying there, is not. */
#include "replay/diagnose/study/gaps.h"
#include "sim/base/hash.h"

enum { PHASES = RTK_MORE_SAMPLES, TRIES = 3 };
static const rtk_time AFTERWARDS = RTK_SECOND * 4 / 10;

typedef struct leap {
    rtk_study *study;
    rtk_followed followed;
    size_t field;
    const rtk_take *reference;
    rtk_range range;   /* All that the reference covers. */
    double way, bound; /* The side on which it was left, */
    size_t bound_row;  /* and where the reference got there. */
} leap;

static double beyond(const leap *l, const rtk_take *take, size_t row) {
    return rtk_outside(l->range, rtk_take_number(take, l->field, row)) * l->way;
}

/* The row in which the take leaves the range for good, or 0. */
static size_t row_of_leaving(const leap *l, const rtk_take *take) {
    size_t row = rtk_take_last(take);
    double end = beyond(l, take, row), furthest = end;
    while (row > 1 && beyond(l, take, row - 1) > 0)
        furthest = fmax(furthest, beyond(l, take, --row));
    bool stays = end > RTK_ERROR_SHARE * (l->range.high - l->range.low) &&
                 end > (1 - RTK_ERROR_SHARE) * furthest;
    return stays && row + 2 < take->times.count ? row : 0;
}

static bool find_bound(leap *l, const rtk_take *take) {
    rtk_track track;
    rtk_track_read(&track, l->reference, l->field);
    l->range = rtk_track_range(&track, 0, INFINITY);
    l->way =
        copysign(1, rtk_outside(l->range, rtk_take_number(take, l->field, rtk_take_last(take))));
    l->bound = l->way > 0 ? l->range.high : l->range.low;
    while (l->bound_row < rtk_take_last(l->reference) &&
           rtk_take_number(l->reference, l->field, l->bound_row) != l->bound)
        l->bound_row++;
    return l->reference->ending == RTK_PLAYED && !track.discrete &&
           l->reference->times.items[l->bound_row] <
               rtk_take_length(l->reference) - RTK_STILL_MOVING;
}

/* Its first two legs go with the reference until a frame of `length` would cross the bound. */
static rtk_experiment approach(const leap *l, rtk_time length, int phase) {
    const double *times = l->reference->times.items;
    double start = times[l->bound_row] - rtk_seconds(length) * (phase + 0.5) / PHASES;
    size_t row = l->bound_row;
    while (row > 0 && times[row] > start)
        row--;
    rtk_time rest = (rtk_time)((start - times[row]) * 1000) * RTK_MILLISECOND;
    return (rtk_experiment){
        &l->followed,
        .legs = {{.seed = 1, .due_input = true, .cadence = rtk_reference(l->study), .frames = row},
                 {.length = rest, .frames = rest > 0},
                 {.length = length, .frames = 1, .detail = RTK_SEE_FOLLOWED}}};
}

/* Stops once it has counted `enough`. */
static int phases_that_leave(const leap *l, rtk_time length, int enough, int *last) {
    int count = 0;
    for (int phase = 0; phase < PHASES && count < enough; phase++) {
        rtk_experiment experiment = approach(l, length, phase);
        experiment.legs[3] = (rtk_leg){
            .cadence = rtk_reference(l->study), .span = AFTERWARDS, .detail = RTK_SEE_FOLLOWED};
        if (row_of_leaving(l, rtk_study_play(l->study, &experiment))) {
            count++;
            *last = phase;
        }
    }
    return count;
}

/* Plays the leap again with its frame traced, then perhaps puts the field back, and looks. */
static const rtk_take *replay_leap(const leap *l, rtk_experiment experiment, bool put_back) {
    experiment.legs[2].traced = true;
    rtk_nudge back = {l->field, rtk_number_value(l->bound)};
    experiment.legs[3] = (rtk_leg){.nudges = {&back, .count = put_back},
                                   .length = RTK_MILLISECOND,
                                   .frames = 1,
                                   .detail = RTK_SEE_ALL};
    return rtk_study_play(l->study, &experiment);
}

/* Only a position can leap, and a position is a field that moves the picture at once. */
static double pixels_at_once(const leap *l, const rtk_take *plain, const rtk_take *put_back) {
    double widest = 0;
    RTK_EACH_FIELD(field, put_back) {
        int part = rtk_study_field(l->study, field)->part;
        double now = rtk_take_number(plain, field, 2), then = rtk_take_number(put_back, field, 2);
        if (part == RTK_CALL_LEFT || part == RTK_CALL_TOP)
            widest =
                fmax(widest, isnan(now) && !isnan(then) ? RTK_VISIBLE_PIXELS : fabs(now - then));
    }
    return widest;
}

/* The write that takes a place across the bound, if that is what happens. */
static const rtk_write *leaping_write(const leap *l, const rtk_experiment *experiment,
                                      double *pixels) {
    const rtk_take *plain = replay_leap(l, *experiment, false);
    const rtk_write *found = NULL;
    RTK_EACH_WRITE(write, plain, l->field) {
        if (!found && write->row == 1 && rtk_outside(l->range, write->after.number) * l->way > 0)
            found = write;
    }
    /* A leap is longer than the reference's step to the bound, and is no step of a clock. */
    if (!found ||
        fabs(rtk_write_change(found)) <=
            fabs(rtk_step_at(l->reference, l->field, RTK_MAX(l->bound_row, 1))) ||
        rtk_is_time_unit(rtk_write_change(found) / rtk_seconds(experiment->legs[2].length)))
        return NULL;
    if (!rtk_study_can(l->study, RTK_CAN_NUDGE))
        return found;
    const rtk_take *put_back = replay_leap(l, *experiment, true);
    *pixels = l->study->drew ? pixels_at_once(l, plain, put_back) : *pixels;
    return rtk_step_between(rtk_take_value(plain, l->field, 2),
                            rtk_take_value(put_back, l->field, 2))
               ? found
               : NULL;
}

bool rtk_examine_leap(rtk_sample_plan plan) {
    rtk_study *study = plan.study;
    const rtk_cadence *cadence = plan.cadence;
    size_t field = plan.field;
    rtk_time frame = study->cadences.frame;
    if (cadence->longest < frame * 3 / 2)
        return false;
    rtk_cadence usual = *rtk_reference(study);
    usual.span = cadence->convicts ? RTK_MAX(usual.span, cadence->span) : usual.span;
    const rtk_take *take = rtk_play_sample(plan, cadence);
    leap l = {study, {{field}, 1}, field, rtk_play_sample(plan, &usual), .way = 0};
    size_t row = rtk_take_last(l.reference) && find_bound(&l, take) ? row_of_leaving(&l, take) : 0;
    bool is_named_hitch = cadence->hitch && cadence->convicts;
    uint64_t key = rtk_hash_pair(rtk_family(study, field), cadence->hitch);
    if (!row || rtk_row_length(take, row) < rtk_seconds(frame) * (1 + RTK_RATIO_SLACK) ||
        !(is_named_hitch || rtk_may_try(study, RTK_TRY_LEAP, key, TRIES)))
        return false;
    rtk_experiment experiment = {
        &l.followed, .legs = {{.seed = 1, .due_input = true, .cadence = cadence, .frames = row - 1},
                              {0},
                              {.length = (rtk_time)(rtk_row_length(take, row) * RTK_SECOND + 0.5),
                               .frames = 1,
                               .detail = RTK_SEE_FOLLOWED}}};
    int phase = 0, ignored;
    int phases = cadence->hitch ? PHASES : phases_that_leave(&l, cadence->longest, PHASES, &phase);
    if (!cadence->hitch)
        experiment = approach(&l, cadence->longest, phase);
    double end = rtk_take_number(take, field, rtk_take_last(take)), pixels = fabs(end - l.bound);
    const rtk_write *write = phases ? leaping_write(&l, &experiment, &pixels) : NULL;
    if (!write || pixels < RTK_VISIBLE_PIXELS || phases_that_leave(&l, frame, 1, &ignored))
        return false;

    rtk_case one = rtk_case_for(study, field, &(rtk_culprit){RTK_LONG_FRAME, .write = write});
    rtk_case_explain(
        &one, "One frame takes it from %.6g to %.6g. In shorter frames it never gets past %.6g.",
        write->before.number, write->after.number, l.bound);
    /* Any rate clips a corner now and then, so an error needs half of the phases. */
    one.only_warns = !study->question->named && phases < PHASES / 2;
    rtk_case_weigh(study, &one, cadence,
                   (rtk_evidence){.at = (rtk_time)(rtk_take_length(take) * RTK_SECOND),
                                  .reference = l.bound,
                                  .value = end,
                                  .share = 1,
                                  .pixels = pixels},
                   "goes past where it would have stopped");
    bool convicts = one.finding.severity == RTK_ERROR && !one.only_warns;
    rtk_case_file(study, &one);
    return convicts;
}
