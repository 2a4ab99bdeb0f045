/* A steady motion whose speed depends on the frame rate, in whatever way. It must differ from its
 * very first frames, and from two starts, so that no early or late event can be the cause. */
#include "replay/diagnose/game/reach.h"
#include "replay/diagnose/game/second.h"

enum { SEEDS = 3, TRIES_OF_A_SOURCE = 8 };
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

/* For each second, and past the first frame, as in pace_of. */
static double mean_of(const rtk_take *take, size_t field) {
    const double *times = take->times.items;
    double sum = 0;
    for (size_t row = 2; row < take->times.count; row++)
        sum += rtk_take_number(take, field, row) * (times[row] - times[row - 1]);
    return sum == 0 ? 0 : sum / (rtk_take_length(take) - times[1]);
}

/* Made smaller, so that no limit undoes it, the source stays so, and the field moves otherwise. */
static bool drives(const rtk_second *second, size_t source, size_t field, size_t row) {
    const rtk_take *takes[2];
    for (int i = 0; i < 2; i++) {
        rtk_branch branch = rtk_branch_to_row(second, field, row);
        rtk_value value = rtk_take_value(second->reference, source, row);
        rtk_branch_follow(&branch, source);
        rtk_branch_nudge(&branch, source, i ? rtk_nudged(value, -value.number / 4) : value);
        rtk_branch_frames(&branch, 2, second->study->stretches.frame, RTK_SEE_FOLLOWED);
        takes[i] = rtk_branch_play(&branch);
    }
    return fabs(rtk_take_number(takes[0], source, 2) - rtk_take_number(takes[1], source, 2)) > 0 &&
           fabs(rtk_step_at(takes[1], field, 2)) < fabs(rtk_step_at(takes[0], field, 2));
}

/* A right line may be given a wrong speed. This is the variable that drives the field, and is off
 * by about the same share; or else the field itself. */
static size_t source_of_speed(const rtk_second *second, size_t field, size_t row,
                              const rtk_stretch *stretch) {
    const rtk_study *study = second->study;
    if (!rtk_trunk_can(&study->trunk, RTK_CAN_NUDGE))
        return field;
    const rtk_take *takes[2];
    for (int i = 0; i < 2; i++) {
        const rtk_stretch *own = i ? stretch : &study->stretches.items[0];
        rtk_branch branch = rtk_branch_to_row(second, field, row);
        rtk_stretch_play(&branch, own, window_of(own), RTK_SEE_FIELDS, 0);
        takes[i] = rtk_branch_play(&branch);
    }
    double share = pace_of(takes[1], field).speed / pace_of(takes[0], field).speed - 1;
    for (size_t i = 0, tries = 0; i < takes[1]->fields.count && tries < TRIES_OF_A_SOURCE; i++) {
        size_t other = takes[1]->fields.items[i];
        double part = (mean_of(takes[1], other) / mean_of(takes[0], other) - 1) / share;
        if (other == field || !(part > 0.5 && part < 2))
            continue;
        if (drives(second, other, field, row))
            return other;
        tries++;
    }
    return field;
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

static const rtk_write *line_of(const rtk_second *second, size_t field, size_t row,
                                const rtk_stretch *stretch) {
    const rtk_take *usual = play_from(second, field, row, &second->study->stretches.items[0], true);
    return rtk_differing_write(usual, play_from(second, field, row, stretch, true), field);
}

static void explain(rtk_charge *charge, bool clamped, const char *source) {
    if (clamped)
        rtk_charge_explain(
            charge,
            "A longer frame moves it no further, so the game slows down, as under a clamp.");
    else if (charge->at_source)
        rtk_charge_explain(charge, "It moves by %s, which this line keeps at another level.",
                           source);
    else if (charge->fault == RTK_DROPPED_REMAINDER)
        rtk_charge_explain(charge, "It moves by whole numbers, and the rest of each step is lost.");
    else
        rtk_charge_explain(charge, "From one and the same state, it keeps up another speed.");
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
    bool uneven =
        excess && fabs(excess_from(second, field, later, stretch) / excess - 1) < 0.75 &&
        !is_luck(second, field, row, excess) &&
        rtk_is_kept(rtk_nudge_kept(study, field, fmax(usual.widest, own.widest), 3,
                                   RTK_MAX(stretch->longest, study->stretches.frame), NULL));
    bool clamped = uneven && stretch->longest > study->stretches.frame &&
                   is_clamped(second, field, row, stretch->longest);
    size_t source = uneven && !clamped ? source_of_speed(second, field, row, stretch) : field;
    const rtk_write *write = uneven ? line_of(second, source, row, stretch) : NULL;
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
    bool rounded = !clamped && source == field && pace_of(close, field).whole;
    charge.fault = rounded ? RTK_DROPPED_REMAINDER : RTK_UNEVEN_SPEED;
    charge.site = write->site;
    charge.caller = write->caller;
    charge.only_warns = clamped;
    charge.at_source = source != field;
    explain(&charge, clamped, rtk_study_field(study, source)->path);
    rtk_charge_try(study, &charge, charge.gap);
    return true;
}
