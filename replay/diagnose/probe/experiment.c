#include "replay/diagnose/probe/experiment.h"

#include "replay/game/branch.h"

bool rtk_followed_add(rtk_followed *followed, size_t field) {
    for (size_t i = 0; i < followed->count; i++) {
        if (followed->items[i] == field)
            return true;
    }
    if (followed->count == RTK_MOST_FOLLOWED)
        return false;
    followed->items[followed->count++] = field;
    return true;
}

rtk_value rtk_nudged(rtk_value value, double by) {
    if (value.kind != RTK_NUMBER)
        return rtk_boolean_value(!value.bits);
    bool whole = value.number == floor(value.number);
    return rtk_number_value(value.number + (whole ? copysign(ceil(fabs(by)), by) : by));
}

static void start_leg(rtk_branch *branch, const rtk_leg *leg) {
    if (leg->starts_clock)
        rtk_branch_start_clock(branch);
    if (leg->seed)
        rtk_branch_reseed(branch, leg->seed, leg->roll);
    if (leg->traced)
        rtk_branch_trace(branch);
    if (leg->inspected)
        rtk_branch_inspect(branch);
    if (leg->covered)
        rtk_branch_cover(branch, true);
    if (leg->due_input)
        rtk_branch_due_input(branch);
    if (leg->input)
        rtk_branch_input(branch, leg->input);
}

static void add_leg(rtk_branch *branch, const rtk_leg *leg) {
    start_leg(branch, leg);
    rtk_cadence frames = leg->cadence ? *leg->cadence : (rtk_cadence){0};
    rtk_time at = RTK_MICROSECOND; /* So that rounding adds no frame. */
    for (size_t count = 0; count < leg->frames || at < leg->span;) {
        for (size_t i = 0; (leg->nudges.held || !count) && i < leg->nudges.count; i++)
            rtk_branch_nudge(branch, leg->nudges.items[i].field, leg->nudges.items[i].value);
        rtk_time length = leg->cadence ? rtk_cadence_next(&frames) : leg->length, end = at + length;
        bool last = ++count >= leg->frames && end >= leg->span;
        bool seen =
            last || !leg->look_every || end / leg->look_every > at / leg->look_every ||
            (frames.hitch && length == frames.longest && leg->look_every != RTK_LAST_FRAME_ONLY);
        rtk_branch_frames(branch, 1, length, seen ? leg->detail : RTK_SEE_NOTHING);
        at = end;
    }
}

const rtk_take *rtk_experiment_play(const rtk_experiment *experiment, rtk_trunk *trunk) {
    rtk_branch branch = {.trunk = trunk, .glance = experiment->glance};
    for (size_t i = 0; experiment->followed && i < experiment->followed->count; i++)
        rtk_branch_follow(&branch, experiment->followed->items[i]);
    if (experiment->hurried)
        rtk_branch_hurry(&branch);
    for (size_t i = 0; i < RTK_MOST_LEGS; i++)
        add_leg(&branch, &experiment->legs[i]);
    return rtk_branch_play(&branch);
}
