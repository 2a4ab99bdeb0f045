/* Is a press counted once? It is given in a frame too short to hold a tick, and in one that holds
 * several. Its effect is what differs from a twin that has the same frames, and no press. */
#include "replay/diagnose/game/charges.h"
#include "replay/diagnose/game/closeup.h"
#include "replay/diagnose/game/reach.h"

#include <stdio.h>

static const rtk_time HELD = RTK_SECOND / 10, WHOLE = RTK_SECOND * 3 / 10;
static const double TWICE = 1.8, SCALED = 3;
enum { MOST_PHASES = 5, LONG_FRAME = 52 * RTK_MILLISECOND, LEAD = 2 * RTK_MILLISECOND };

/* When the press comes: after `leads` frames of `lead`, in a frame of `length`. */
typedef struct timing {
    size_t leads;
    rtk_time lead, length;
} timing;

/* The leads are short too, since a key's callback may see the dt of the frame before. */
static const timing EARLY = {1, LEAD, RTK_MILLISECOND}, SLOW = {0, 0, LONG_FRAME},
                    LATE = {LONG_FRAME / LEAD, LEAD, RTK_MILLISECOND};

/* A jump's speed may have passed for a clock or a restatement, so those are kept, but apart. */
typedef struct odd_fields {
    rtk_followed variables, left_out;
} odd_fields;

typedef struct twins {
    const rtk_take *pressed, *plain;
} twins;

typedef struct inquiry {
    rtk_study *study;
    const rtk_input *press;
    twins early, late, slow; /* The slow frame spans the instants of the two short ones. */
} inquiry;

static void play_until(rtk_study *study, rtk_branch *branch, rtk_time end, rtk_detail detail) {
    while (branch->length + study->stretches.frame * 3 / 2 < end)
        rtk_branch_frames(branch, 1, study->stretches.frame, RTK_SEE_NOTHING);
    rtk_branch_frames(branch, 1, RTK_MAX(end - branch->length, study->stretches.frame / 2), detail);
}

static twins play_twins(const inquiry *q, timing when, const rtk_followed *followed, bool traced) {
    const rtk_take *takes[2];
    for (int plain = 0; plain < 2; plain++) {
        rtk_branch branch = rtk_study_branch(q->study);
        rtk_detail detail = followed ? rtk_follow_all(q->study, &branch, followed) : RTK_SEE_ALL;
        rtk_input release = *q->press;
        release.type = rtk_release_type(q->press);
        rtk_branch_frames(&branch, when.leads, when.lead, RTK_SEE_NOTHING);
        rtk_time start = branch.length;
        if (traced)
            rtk_branch_trace(&branch);
        if (!plain)
            rtk_branch_input(&branch, q->press);
        rtk_branch_frames(&branch, 1, when.length, RTK_SEE_NOTHING);
        play_until(q->study, &branch, start + HELD, RTK_SEE_NOTHING);
        if (!plain)
            rtk_branch_input(&branch, &release);
        play_until(q->study, &branch, start + WHOLE, detail);
        takes[plain] = rtk_branch_play(&branch);
    }
    return (twins){takes[0], takes[1]};
}

static double effect_on(twins pair, size_t field) {
    if (pair.pressed->ending != RTK_PLAYED || pair.plain->ending != RTK_PLAYED)
        return NAN;
    return fabs(rtk_step_between(rtk_take_value(pair.plain, field, 1),
                                 rtk_take_value(pair.pressed, field, 1)));
}

/* More than the short frames give, or nothing where they give something: a switch, thrown twice. */
static bool stands_out(double slow, double early, double late) {
    return (slow > 1e-3 && slow > TWICE * early && slow > TWICE * late) ||
           (slow == 0 && early >= 1 && early == late);
}

/* With `bracketed`, the later short frame must agree with the earlier: else the press merely came
 * before something was ready. Returns whether a player would see one of them. */
static bool find_odd_effects(const inquiry *q, bool bracketed, odd_fields *odd) {
    *odd = (odd_fields){0};
    rtk_study *study = q->study;
    const rtk_take *const takes[] = {q->slow.pressed, q->slow.plain, q->early.pressed};
    bool seen = !study->drew;
    for (size_t n = 0; n < RTK_COUNT(takes); n++) {
        for (size_t i = 0; i < takes[n]->fields.count; i++) {
            size_t field = takes[n]->fields.items[i];
            double slow = effect_on(q->slow, field), early = effect_on(q->early, field);
            if (!stands_out(slow, early, bracketed ? effect_on(q->late, field) : early))
                continue;
            if (rtk_is_drawn(rtk_study_field(study, field)))
                seen |= fabs(slow - early) >= 1;
            else if (rtk_value_now(study, field).kind != RTK_ABSENT &&
                     !rtk_recall(study, RTK_PER_FRAME, rtk_family(study, field)))
                rtk_followed_add(rtk_recall(study, RTK_IS_LEFT_OUT, field) ? &odd->left_out
                                                                           : &odd->variables,
                                 field);
        }
    }
    return seen && odd->variables.count + odd->left_out.count > 0;
}

static size_t own_writes(twins pair, const rtk_write *like) {
    ptrdiff_t count = 0;
    const rtk_take *const takes[] = {pair.pressed, pair.plain};
    for (size_t n = 0; n < RTK_COUNT(takes); n++) {
        for (size_t i = 0; i < takes[n]->writes.count; i++) {
            const rtk_write *write = &takes[n]->writes.items[i];
            count += (write->field == like->field && write->site == like->site) * (n ? -1 : 1);
        }
    }
    return (size_t)RTK_MAX(count, 0);
}

static const rtk_write *own_write_like(twins pair, const rtk_write *like) {
    const rtk_write *write = rtk_first_own_write(pair.pressed, pair.plain);
    const rtk_write *end = pair.pressed->writes.items + pair.pressed->writes.count;
    while (write && write < end && (write->field != like->field || write->site != like->site))
        write++;
    return write && write < end ? write : NULL;
}

/* If the press made the same write in both, what came of it later is no fault of the press's. */
static rtk_fault name_fault(twins in_slow, twins in_early, const rtk_write *write) {
    const rtk_write *early = own_write_like(in_early, write);
    if (!early)
        return RTK_LOST_INPUT;
    size_t once = own_writes(in_early, write);
    if (once == 1 && own_writes(in_slow, write) > once)
        return RTK_DOUBLED_INPUT;
    if (once > 1 || rtk_value_equal(write->after, early->after))
        return RTK_UNKNOWN_FAULT;
    double added = rtk_step_between(write->before, write->after) /
                   rtk_step_between(early->before, early->after);
    bool sets_more = write->after.kind == RTK_NUMBER && early->after.kind == RTK_NUMBER &&
                     write->after.number / early->after.number > SCALED;
    return added > SCALED || sets_more ? RTK_SCALED_IMPULSE : RTK_UNKNOWN_FAULT;
}

/* Whether a frame holds a tick depends on where it falls, so a few in a row are tried. */
static size_t effects_under(const inquiry *q, const rtk_stretch *stretch, size_t field,
                            double *effects) {
    rtk_followed followed = {{field}, 1};
    rtk_time length = stretch->hitch ? stretch->longest : (rtk_time)(RTK_SECOND / stretch->rate);
    size_t count = 0;
    for (; count < MOST_PHASES && (rtk_time)count * length < LONG_FRAME; count++)
        effects[count] =
            effect_on(play_twins(q, (timing){count, length, length}, &followed, false), field);
    return count;
}

static void confirm(const inquiry *q, rtk_charge *charge) {
    rtk_study *study = q->study;
    double effects[MOST_PHASES], usual = INFINITY;
    for (size_t i = 0; i < study->stretches.count; i++) {
        const rtk_stretch *stretch = &study->stretches.items[i];
        if ((i > 0 && !stretch->differs) || (stretch->hitch && !stretch->convicts))
            continue;
        size_t count = effects_under(q, stretch, charge->field, effects);
        for (size_t n = 0; i == 0 && n < count; n++)
            usual = effects[n] > 0 ? fmin(usual, effects[n]) : usual;
        usual = isfinite(usual) ? usual : effect_on(q->slow, charge->field);
        for (size_t n = 0; n < count; n++) {
            rtk_evidence evidence = {
                .at = WHOLE, .reference = usual, .value = effects[n], .pixels = RTK_VISIBLE_PIXELS};
            snprintf(evidence.unit, sizeof evidence.unit, "from one press");
            bool miscounted = effects[n] * TWICE < usual || effects[n] > 1.4 * usual;
            if (miscounted || charge->fault == RTK_SCALED_IMPULSE)
                evidence.share = fabs(effects[n] / usual - 1);
            if (i == 0 && effects[n] > 0)
                continue;
            if (effects[n] == 0)
                rtk_charge_weigh(study, charge, stretch, evidence, "may miss a press");
            else
                rtk_charge_weigh(study, charge, stretch, evidence,
                                 "may get %.2g times as much from a press", effects[n] / usual);
        }
    }
}

/* Returns whether the press's first write to one of the fields is at fault. */
static bool charge_first_write(const inquiry *q, const rtk_followed *fields, bool only_impulses) {
    rtk_study *study = q->study;
    if (!fields->count)
        return false;
    twins in_slow = play_twins(q, SLOW, fields, true),
          in_early = play_twins(q, EARLY, fields, true);
    const rtk_write *write = rtk_first_own_write(in_slow.pressed, in_slow.plain);
    rtk_fault fault = write ? name_fault(in_slow, in_early, write) : RTK_UNKNOWN_FAULT;
    if (only_impulses ? fault != RTK_SCALED_IMPULSE : fault == RTK_UNKNOWN_FAULT)
        return false;
    if (rtk_charge_is_settled(study, rtk_charge_at(study, write->site, fault)))
        return true;
    rtk_charge charge = rtk_charge_for(fault, write->field, write);
    charge.by_itself = fault != RTK_SCALED_IMPULSE;
    rtk_charge_explain(&charge,
                       "A press of %s changes it by %.4g if it comes in a frame of 1 ms, and by "
                       "%.4g in one of 52 ms.",
                       q->press->type == RTK_KEYDOWN ? q->press->code : "the pointer",
                       effect_on(q->early, write->field), effect_on(q->slow, write->field));
    confirm(q, &charge);
    if (fault == RTK_SCALED_IMPULSE && charge.finding.severity) /* Or it passes for a symptom. */
        rtk_note_reach(study, &charge, rtk_step_between(write->before, write->after));
    rtk_charge_file(study, &charge);
    return true;
}

void rtk_ask_press(rtk_study *study, const rtk_input *press) {
    inquiry q = {study, press, .early = {0}};
    q.early = play_twins(&q, EARLY, NULL, false);
    q.slow = play_twins(&q, SLOW, NULL, false);
    odd_fields odd;
    if (!find_odd_effects(&q, false, &odd))
        return;
    q.late = play_twins(&q, LATE, NULL, false);
    if (find_odd_effects(&q, true, &odd) && !charge_first_write(&q, &odd.left_out, true))
        charge_first_write(&q, &odd.variables, false);
}
