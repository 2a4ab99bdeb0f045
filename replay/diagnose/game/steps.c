/* Does a step follow the frame's length? Short frames make any fault in a step loud, and leave no
 * time for two branches to part over anything else. */
#include "replay/diagnose/game/charges.h"
#include "replay/diagnose/game/reach.h"
#include "replay/diagnose/game/strides.h"
#include "sim/base/hash.h"

#include <stdlib.h>

enum { FIELDS_OF_A_FAMILY = 6, LATE_FRAMES = 48 };
enum { TRIES_OF_A_LINE = 5, TRIES_OF_A_STALL = 3, TRIES_OF_A_START = 2 };

typedef struct inquiry {
    rtk_study *study;
    rtk_short_takes plain, traced;
    rtk_indexes stepping; /* The fields that may step on every frame, drawn ones too. */
    rtk_closeup closeup;  /* The variables that are traced. */
    const rtk_take *stall;
    bool too_early;
} inquiry;

/* A branch is dear, so the first look has all three lengths in one. */
static rtk_short_takes glance(rtk_study *study) {
    rtk_branch branch = rtk_study_branch(study);
    branch.glance = true;
    rtk_branch_hurry(&branch);
    for (int i = 0; i < RTK_LENGTHS; i++)
        rtk_branch_frames(&branch, RTK_SHORT_FRAMES, rtk_short_lengths[i], RTK_SEE_ALL);
    const rtk_take *take = rtk_branch_play(&branch);
    study->drew |= take->drew;
    return (rtk_short_takes){{take, take, take},
                             {0, RTK_SHORT_FRAMES, 2 * (size_t)RTK_SHORT_FRAMES}};
}

static rtk_short_takes trace(rtk_study *study, const rtk_followed *traced) {
    rtk_short_takes takes = {0};
    for (int i = 0; i < RTK_LENGTHS; i++) {
        rtk_branch branch = rtk_study_branch(study);
        rtk_detail detail = rtk_follow_all(study, &branch, traced);
        rtk_branch_trace(&branch);
        rtk_branch_hurry(&branch);
        rtk_branch_frames(&branch, RTK_SHORT_FRAMES, rtk_short_lengths[i], detail);
        takes.of[i] = rtk_branch_play(&branch);
    }
    return takes;
}

/* However fast it changes, a function of time is the same after four frames as after one that is
 * as long as they. */
static bool follows_time(const rtk_short_takes *takes, size_t field) {
    rtk_value four = rtk_take_value(takes->of[0], field, RTK_SHORT_FRAMES);
    rtk_value one = rtk_take_value(takes->of[1], field, 1);
    return fabs(rtk_step_between(four, one)) <= 1e-3 * fabs(rtk_step_at(takes->of[0], field, 2));
}

/* A fixed step or a kept remainder also stands still for four short frames, but not for as long as
 * the longest took. */
static bool is_rounded_away(inquiry *q, size_t field) {
    rtk_study *study = q->study;
    if (!q->stall) {
        rtk_branch branch = rtk_study_branch(study);
        branch.glance = true;
        rtk_branch_hurry(&branch);
        rtk_branch_frames(&branch, 1, RTK_MILLISECOND, RTK_SEE_FIELDS);
        rtk_branch_frames(&branch, 16 * RTK_SHORT_FRAMES - 2, RTK_MILLISECOND, RTK_SEE_NOTHING);
        rtk_branch_frames(&branch, 1, RTK_MILLISECOND, RTK_SEE_FIELDS);
        q->stall = rtk_branch_play(&branch);
    }
    return q->stall->ending == RTK_PLAYED && rtk_step_at(q->stall, field, 2) == 0 &&
           rtk_step_at(q->plain.of[RTK_LENGTHS - 1], field, q->plain.start[RTK_LENGTHS - 1] + 1) !=
               0;
}

static uint64_t since_new_code(const rtk_study *study, uint64_t key) {
    return rtk_hash_pair(key, study->lines_run);
}

static bool faces_hitch(const rtk_study *study) {
    for (size_t i = 0; i < study->stretches.count; i++) {
        if (study->stretches.items[i].hitch && study->stretches.items[i].convicts)
            return true;
    }
    return false;
}

/* One family may have several lines, for its several classes or states. So a few of its fields are
 * traced, and again when new code has run, or when one of them has turned round. */
static void consider(inquiry *q, size_t field, double step) {
    rtk_study *study = q->study;
    uint64_t own = since_new_code(study, rtk_hash_pair(field, step > 0));
    uint64_t family = since_new_code(study, rtk_family(study, field));
    uint64_t period =
        (uint64_t)(study->trunk.now / (faces_hitch(study) ? RTK_SECOND / 2 : 3 * RTK_SECOND));
    own = rtk_hash_pair(own, period), family = rtk_hash_pair(family, period);
    if (rtk_value_now(study, field).kind == RTK_ABSENT || rtk_recall(study, RTK_TRACED, own) ||
        rtk_recall(study, RTK_TRACED, family) >= FIELDS_OF_A_FAMILY ||
        !rtk_followed_add(&q->closeup.followed, field))
        return;
    rtk_tally(study, RTK_TRACED, own);
    rtk_tally(study, RTK_TRACED, family);
}

/* An accumulator wraps in the longer frames, which would make its short steps look large. */
static bool keeps_time(const rtk_strides *strides) {
    double shortest = rtk_usual_stride(strides, 0);
    return fabs(shortest - rtk_seconds(rtk_short_lengths[0])) < 1e-6 &&
           fabs(rtk_usual_stride(strides, 1) - shortest) > 1e-6;
}

static void find_suspects(inquiry *q) {
    rtk_study *study = q->study;
    for (size_t i = 0; i < q->plain.of[0]->fields.count; i++) {
        size_t field = q->plain.of[0]->fields.items[i];
        rtk_strides strides = rtk_strides_of_field(&q->plain, field);
        bool stepping = rtk_may_ignore_length(&strides) && !keeps_time(&strides);
        rtk_study_check(study, !stepping || RTK_PUSH(&q->stepping, field));
        if ((stepping || rtk_goes_with_square(&strides)) && !rtk_is_meter(study, field, false))
            consider(q, field, rtk_usual_stride(&strides, 0));
        /* A share that grows from 0 looks like one that follows the frame, until it has grown. */
        if (rtk_is_setting_off(&strides))
            q->too_early |=
                rtk_tally(study, RTK_TRIED_START, since_new_code(study, rtk_family(study, field))) <
                TRIES_OF_A_START;
    }
    const rtk_take *longest = q->plain.of[RTK_LENGTHS - 1];
    for (size_t i = 0; i < longest->fields.count; i++) {
        size_t field = longest->fields.items[i];
        rtk_strides strides = rtk_strides_of_field(&q->plain, field);
        uint64_t family = since_new_code(study, rtk_family(study, field));
        if (rtk_value_now(study, field).kind != RTK_NUMBER || !rtk_stalls(&strides) ||
            rtk_recall(study, RTK_TRIED_STALL, family) >= TRIES_OF_A_STALL)
            continue;
        if (is_rounded_away(q, field))
            consider(q, field, strides.steps[RTK_LENGTHS - 1][0]);
        else
            rtk_tally(study, RTK_TRIED_STALL, family);
    }
}

void rtk_confirm_steps(rtk_study *study, rtk_closeup *closeup, rtk_charge *charge) {
    const rtk_take *reference = rtk_closeup_take(study, closeup, &study->stretches.items[0]);
    for (size_t i = 1; i < study->stretches.count; i++) {
        const rtk_stretch *stretch = &study->stretches.items[i];
        if (charge->only_warns && charge->finding.severity)
            break;
        if (!stretch->differs || (stretch->hitch && !stretch->convicts))
            continue;
        bool early = charge->fault == RTK_PER_FRAME_STEP &&
                     fabs(log(stretch->rate / study->stretches.items[0].rate)) > RTK_ERROR_SHARE;
        rtk_charge_weigh_speed(study, charge, stretch,
                               rtk_part_of(reference, rtk_closeup_take(study, closeup, stretch),
                                           charge->field, early));
    }
    rtk_charge_try(study, charge, charge->gap);
}

/* A force that piles up between ticks is gone by the end of most real frames, so it is measured by
 * what it moves. */
static void confirm_on_witness(rtk_study *study, rtk_charge *charge, double step) {
    rtk_closeup closeup = {0};
    charge->field = rtk_witness_of(study, charge->field, step);
    if (charge->field != RTK_NOT_FOUND && rtk_followed_add(&closeup.followed, charge->field))
        rtk_confirm_steps(study, &closeup, charge);
    rtk_closeup_free(&closeup);
}

static double late_step(rtk_study *study, size_t field, rtk_time length) {
    rtk_branch branch = rtk_study_branch(study);
    rtk_branch_follow(&branch, field);
    rtk_branch_hurry(&branch);
    rtk_branch_frames(&branch, LATE_FRAMES, length, RTK_SEE_FOLLOWED);
    return rtk_step_at(rtk_branch_play(&branch), field, LATE_FRAMES);
}

/* An engine may smooth its dt over many frames. A step that uses it follows the frame in the end.
 */
static bool follows_smoothed_time(rtk_study *study, size_t field, const rtk_strides *strides) {
    if (strides->steps[0][2] == strides->steps[1][2])
        return false;
    double shortest = late_step(study, field, rtk_short_lengths[0]);
    if (!(fabs(shortest) < fabs(strides->steps[0][0]) / 4))
        return false;
    return fabs(late_step(study, field, rtk_short_lengths[1]) / shortest - 4) < 1;
}

static void explain(rtk_charge *charge, const rtk_strides *strides) {
    double shortest = rtk_usual_stride(strides, 0),
           longest = rtk_usual_stride(strides, RTK_LENGTHS - 1);
    rtk_charge_explain(charge,
                       "It changes by %.4g in a frame of 1 ms, and by %.4g in one of 16 ms%s.",
                       shortest, longest,
                       charge->fault == RTK_DROPPED_REMAINDER ? ", as each step is rounded"
                       : charge->fault == RTK_DT_TWICE        ? ", which goes with the square"
                                                              : "");
}

/* With no nudges, a field that moves just as one that is written before it is taken for a copy. */
static bool copies_another(const inquiry *q, size_t field) {
    rtk_strides own = rtk_strides_of_field(&q->traced, field);
    for (size_t i = 0; q->closeup.followed.items[i] != field; i++) {
        rtk_strides other = rtk_strides_of_field(&q->traced, q->closeup.followed.items[i]);
        if (fabs(rtk_usual_stride(&own, 0) / rtk_usual_stride(&other, 0) - 1) < 1e-6)
            return true;
    }
    return false;
}

static bool is_worth_trying(const inquiry *q, rtk_fault fault, const rtk_write *write) {
    rtk_study *study = q->study;
    const rtk_charge *known = rtk_charge_at(study, write->site, fault);
    uint64_t line = rtk_hash_pair(write->site, rtk_family(study, write->field));
    if (known ? rtk_charge_is_settled(study, known)
              : write->site == RTK_NO_SITE && rtk_is_charged(study, write->field))
        return false;
    if (!rtk_trunk_can(&study->trunk, RTK_CAN_NUDGE) && copies_another(q, write->field))
        return false;
    return rtk_recall(study, RTK_FOLLOWS, line) < 2 &&
           (rtk_tally(study, RTK_TRIED_LINE, line) < TRIES_OF_A_LINE || faces_hitch(study));
}

/* It steps in every short frame, and yet real frames mostly leave it as it was. */
static bool is_spent_by_ticks(inquiry *q, size_t field) {
    const rtk_take *take = rtk_closeup_take(q->study, &q->closeup, &q->study->stretches.items[0]);
    int still = 0;
    for (size_t row = 1; row <= RTK_SHORT_FRAMES; row++)
        still += rtk_take_number(take, field, row) ==
                     rtk_take_number(take, field, RTK_SHORT_FRAMES + 1) ||
                 rtk_take_number(take, field, row) == 0;
    return still > RTK_SHORT_FRAMES / 2 && rtk_trunk_can(&q->study->trunk, RTK_CAN_NUDGE) &&
           !rtk_is_kept(rtk_nudge_kept(q->study, field, rtk_step_at(q->traced.of[0], field, 2), 3,
                                       q->study->stretches.frame, NULL));
}

/* With no nudges, what jumps about while the dice roll may be rolled anew each time, which is
 * right. */
static bool may_be_rolled(const inquiry *q, const rtk_strides *strides) {
    const double *steps = strides->steps[0];
    return !rtk_trunk_can(&q->study->trunk, RTK_CAN_NUDGE) &&
           q->traced.of[0]->rolls >= RTK_SHORT_FRAMES &&
           fabs(steps[2] - steps[1]) + fabs(steps[1] - steps[0]) >
               fabs(rtk_usual_stride(strides, 0)) / 2;
}

static void charge_line(inquiry *q, rtk_fault fault, const rtk_write *write,
                        const rtk_strides *strides) {
    rtk_study *study = q->study;
    size_t field = write->field;
    if (!is_worth_trying(q, fault, write))
        return;
    double step =
        fmax(fabs(rtk_usual_stride(strides, 0)), fabs(rtk_usual_stride(strides, RTK_LENGTHS - 1)));
    int length = rtk_stalls(strides) ? RTK_LENGTHS - 1 : 0;
    double kept = rtk_nudge_kept(study, field, step, length ? 2 : 1, rtk_short_lengths[length],
                                 q->traced.of[length]);
    bool whole = fault == RTK_PER_FRAME_STEP && fabs(kept - 1) < 1e-3;
    if (!rtk_is_kept(kept))
        rtk_tally(study, RTK_FOLLOWS, rtk_hash_pair(write->site, rtk_family(study, field)));
    if (!rtk_is_kept(kept) || (whole && follows_smoothed_time(study, field, strides)))
        return;
    rtk_charge charge =
        rtk_charge_for(may_be_rolled(q, strides) ? RTK_RANDOM_PER_FRAME : fault, field, write);
    if (charge.fault == RTK_RANDOM_PER_FRAME) {
        const rtk_take *take = rtk_closeup_take(study, &q->closeup, &study->stretches.items[0]);
        charge.only_warns = rtk_first_stroke(take, field).steps * 2 < rtk_take_last(take);
    }
    charge.by_itself = true;
    explain(&charge, strides);
    if (whole && is_spent_by_ticks(q, field))
        confirm_on_witness(study, &charge, step);
    else
        rtk_confirm_steps(study, &q->closeup, &charge);
}

static bool is_first_of_its_line(const rtk_take *take, const rtk_write *write) {
    for (const rtk_write *other = take->writes.items; other < write; other++) {
        if (other->field == write->field && other->site == write->site)
            return false;
    }
    return true;
}

/* A probe goes a pixel down and comes back; and what is made on each frame is also removed so. */
static bool is_undone_or_undoes(const inquiry *q, const rtk_write *write, double step) {
    const rtk_take *take = q->traced.of[0];
    bool shrinks =
        step < 0 && rtk_ends_with(rtk_study_field(q->study, write->field)->path, ".length");
    for (size_t i = 0; i < take->writes.count; i++) {
        const rtk_write *other = &take->writes.items[i];
        if (other->field != write->field || other->row != 2)
            continue;
        rtk_strides strides = rtk_strides_of_line(&q->traced, other->field, other->site);
        double opposite = -rtk_usual_stride(&strides, 0) / step;
        if (fabs(opposite - 1) < 1e-6 || (shrinks && opposite > 0))
            return true;
    }
    return false;
}

static void judge_lines(inquiry *q, size_t field) {
    const rtk_take *take = q->traced.of[0];
    rtk_strides whole = rtk_strides_of_field(&q->traced, field);
    bool stepping = rtk_may_ignore_length(&whole) && !follows_time(&q->traced, field);
    if (stepping && rtk_ignores_length(&whole))
        rtk_tally(q->study, RTK_PER_FRAME, rtk_family(q->study, field));
    if (rtk_stalls(&whole) || (stepping && rtk_climbs_stairs(&whole))) {
        const rtk_write *write = rtk_differing_write(take, q->traced.of[RTK_LENGTHS - 1], field);
        if (write)
            charge_line(q, RTK_DROPPED_REMAINDER, write, &whole);
        return;
    }
    for (size_t i = 0; i < take->writes.count; i++) {
        const rtk_write *write = &take->writes.items[i];
        if (write->field != field || !is_first_of_its_line(take, write))
            continue;
        rtk_strides strides = rtk_strides_of_line(&q->traced, field, write->site);
        if (rtk_goes_with_square(&whole) && rtk_goes_with_square(&strides))
            charge_line(q, RTK_DT_TWICE, write, &strides);
        else if (stepping && rtk_ignores_length(&strides) &&
                 !is_undone_or_undoes(q, write, rtk_usual_stride(&strides, 0)))
            charge_line(q, RTK_PER_FRAME_STEP, write, &strides);
    }
}

static void ask_about_dice(rtk_study *study, const rtk_take *take) {
    for (size_t i = 0; i < take->rolled.count; i++) {
        const rtk_roll *roll = &take->rolled.items[i];
        size_t rows = 0;
        for (const rtk_roll *other = roll; other < take->rolled.items + take->rolled.count; other++)
            rows += other->site == roll->site && other->caller == roll->caller &&
                    other->row <= RTK_SHORT_FRAMES;
        if (rows == RTK_SHORT_FRAMES)
            rtk_ask_chance(study, roll);
    }
}

bool rtk_ask_steps(rtk_study *study) {
    inquiry q = {study, glance(study), .stall = NULL};
    rtk_note_bystanders(study, &q.plain);
    find_suspects(&q);
    if (q.closeup.followed.count)
        q.traced = trace(study, &q.closeup.followed);
    for (size_t i = 0; i < q.closeup.followed.count; i++)
        judge_lines(&q, q.closeup.followed.items[i]);
    rtk_ask_hidden(study, &q.plain, &q.stepping);
    rtk_ask_hidden_count(study, &q.stepping);
    ask_about_dice(study, q.plain.of[0]);
    rtk_closeup_free(&q.closeup);
    free(q.stepping.items);
    return !q.too_early;
}
