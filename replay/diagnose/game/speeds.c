/* A steady motion whose speed depends on the frame rate, in whatever way. It must differ from its
 * very first frames, and from two starts, so that no early or late event can be the cause. */
#include "replay/diagnose/game/reach.h"
#include "replay/diagnose/game/second.h"

enum { SEEDS = 3 };
static const rtk_time WINDOW = RTK_SECOND / 4;

typedef struct pace {
    double speed;
    bool whole; /* It moves by whole numbers. */
} pace;

/* The speed is NaN unless it is much the same in both halves, with no turn. */
static pace pace_of(const rtk_take *take, size_t field) {
    size_t last = rtk_take_last(take), middle = (last + 1) / 2;
    rtk_stroke stroke = rtk_first_stroke(take, field);
    if (last < 3 || stroke.end < last || take->ending != RTK_PLAYED)
        return (pace){.speed = NAN};
    const double *times = take->times.items;
    double start = rtk_take_number(take, field, 1), half = rtk_take_number(take, field, middle);
    double end = rtk_take_number(take, field, last), length = times[last] - times[1];
    double first = (half - start) / (times[middle] - times[1]),
           second = (end - half) / (times[last] - times[middle]);
    bool even = fabs(first - second) <= 0.25 * fabs(first + second) / 2 +
                                            2 * stroke.widest / length * (stroke.steps + 1 < last);
    return (pace){even ? (end - start) / length : NAN,
                  stroke.widest == floor(stroke.widest) && end - start == floor(end - start)};
}

static rtk_time window_of(const rtk_stretch *stretch) {
    return RTK_MAX(WINDOW, 4 * stretch->longest);
}

static const rtk_take *play_from(const rtk_second *second, size_t field, size_t row,
                                 const rtk_stretch *stretch, bool traced) {
    rtk_branch branch = rtk_branch_to_row(second, field, row);
    if (traced)
        rtk_branch_trace(&branch);
    rtk_stretch_play(&branch, stretch, window_of(stretch), RTK_SEE_FOLLOWED, 0);
    return rtk_branch_play(&branch);
}

/* How much faster it is under the pacing, from that row of the reference on; or 0. */
static double excess_from(const rtk_second *second, size_t field, size_t row,
                          const rtk_stretch *stretch) {
    pace usual =
        pace_of(play_from(second, field, row, &second->study->stretches.items[0], false), field);
    if (isnan(usual.speed))
        return 0;
    double excess =
        pace_of(play_from(second, field, row, stretch, false), field).speed - usual.speed;
    return fabs(excess) > RTK_WARNING_SHARE * fabs(usual.speed) ? excess : 0;
}

/* What the dice drive has another speed on every try. */
static bool is_luck(const rtk_second *second, size_t field, size_t row, double excess) {
    const rtk_stretch *usual = &second->study->stretches.items[0];
    if (!second->reference->rolls)
        return false;
    double speed = pace_of(play_from(second, field, row, usual, false), field).speed;
    for (int seed = 1; seed <= SEEDS; seed++) {
        rtk_branch branch = rtk_branch_to_row(second, field, row);
        rtk_branch_reseed(&branch, seed, NULL);
        rtk_stretch_play(&branch, usual, window_of(usual), RTK_SEE_FOLLOWED, 0);
        if (!(fabs(pace_of(rtk_branch_play(&branch), field).speed - speed) < fabs(excess) / 3))
            return true;
    }
    return false;
}

/* Under a clamp, a longer frame moves it no further. */
static bool is_clamped(const rtk_second *second, size_t field, size_t row, rtk_time length) {
    double moved[2];
    for (int i = 0; i < 2; i++) {
        rtk_branch branch = rtk_branch_to_row(second, field, row);
        rtk_branch_frames(&branch, 3, length << i, RTK_SEE_FOLLOWED);
        const rtk_take *take = rtk_branch_play(&branch);
        moved[i] = rtk_take_number(take, field, 3) - rtk_take_number(take, field, 1);
    }
    return moved[0] != 0 && fabs(moved[1] / moved[0] - 1) < 1e-3;
}

/* The gap must go on growing: one that a smoothed dt leaves behind does not. */
static void weigh(rtk_second *second, rtk_charge *charge, const rtk_stretch *stretch) {
    rtk_study *study = second->study;
    const rtk_take *take = rtk_closeup_take(study, &second->closeup, stretch);
    rtk_parting parting = rtk_part_of(second->reference, take, charge->field, false);
    rtk_stroke stroke = rtk_first_stroke(second->reference, charge->field);
    double half = (second->reference->times.items[stroke.first] + parting.at) / 2;
    double earlier = fabs(rtk_number_when(take, charge->field, half) -
                          rtk_number_when(second->reference, charge->field, half));
    if (!parting.totals && parting.gap > 2 * stroke.widest && parting.gap > 1.4 * earlier)
        rtk_charge_weigh_speed(study, charge, stretch, parting);
}

bool rtk_examine_speed(rtk_second *second, size_t field, const rtk_stretch *stretch) {
    rtk_study *study = second->study;
    const rtk_take *close = rtk_closeup_take(study, &second->closeup, stretch);
    rtk_stroke usual = rtk_first_stroke(second->reference, field),
               own = rtk_first_stroke(close, field);
    rtk_charge charge = rtk_charge_for(RTK_UNEVEN_SPEED, field, NULL);
    weigh(second, &charge, stretch);
    size_t row = RTK_MAX(usual.first, 1), later = row + 3;
    double excess = 0;
    if (charge.finding.severity && RTK_MAX(usual.steps, own.steps) >= 8 &&
        later < rtk_take_last(second->reference))
        excess = excess_from(second, field, row, stretch);
    const rtk_write *write = NULL;
    if (excess && fabs(excess_from(second, field, later, stretch) / excess - 1) < 0.75 &&
        !is_luck(second, field, row, excess) &&
        rtk_is_kept(rtk_nudge_kept(study, field, fmax(usual.widest, own.widest), 3,
                                   RTK_MAX(stretch->longest, study->stretches.frame), NULL)))
        write = rtk_differing_write(play_from(second, field, row, &study->stretches.items[0], true),
                                    play_from(second, field, row, stretch, true), field);
    bool clamped = write && stretch->longest > study->stretches.frame &&
                   is_clamped(second, field, row, stretch->longest);
    if (!write ||
        (clamped && (stretch->longest > RTK_SECOND / 29 || rtk_tally(study, RTK_TRIED_CLAMP, 0)))) {
        rtk_charge_free(&charge);
        return clamped;
    }
    for (size_t i = 1; i < study->stretches.count && !clamped; i++) {
        const rtk_stretch *more = &study->stretches.items[i];
        if (more != stretch && more->differs && !more->hitch &&
            excess_from(second, field, row, more))
            weigh(second, &charge, more);
    }
    bool rounded = !clamped && pace_of(close, field).whole;
    charge.fault = rounded ? RTK_DROPPED_REMAINDER : RTK_UNEVEN_SPEED;
    charge.site = write->site;
    charge.caller = write->caller;
    charge.only_warns = clamped;
    rtk_charge_explain(
        &charge, "%s",
        clamped   ? "A longer frame moves it no further, so the game slows down, as under a clamp."
        : rounded ? "It moves by whole numbers, and the rest of each step is lost."
                  : "From one and the same state, it keeps up another speed.");
    rtk_charge_try(study, &charge, charge.gap);
    return true;
}
