/* Does a second come out the same? It is played under each pacing, and beside a control, which
 * shows how much comes of merely moving the frames. */
#include "replay/diagnose/game/second.h"

#include "replay/diagnose/game/reach.h"

#include <stdlib.h>

enum { TRIES = 4, MOST_REFERENCE_ROWS = 120 };
static const rtk_time BETWEEN_LOOKS = RTK_SECOND / 6;
static const double SUSPECT_SHARE = 0.03, CONTROLS = 3;

typedef struct suspect {
    size_t field;
    const rtk_stretch *stretch;
    double excess; /* Its gap, as a share of its range. */
} suspect;

typedef struct survey {
    rtk_second second;
    rtk_time span;
    const rtk_take *control;      /* Played once there is a gap to set it beside. */
    RTK_VECTOR(suspect) suspects; /* The worst of each family, in a hitch and out of one. */
} survey;

rtk_branch rtk_branch_to_row(const rtk_second *second, size_t field, size_t row) {
    rtk_branch branch = rtk_branch_after(second->study, field);
    if (row > 0)
        rtk_stretch_play(&branch, &second->study->stretches.items[0],
                         (rtk_time)(second->reference->times.items[row] * RTK_SECOND),
                         RTK_SEE_NOTHING, 0);
    return branch;
}

static const rtk_take *play(rtk_study *study, const rtk_stretch *stretch, rtk_time span,
                            rtk_time every) {
    rtk_branch branch = rtk_study_branch(study);
    rtk_branch_due_input(&branch);
    rtk_stretch_play(&branch, stretch, span, RTK_SEE_FIELDS, every);
    return rtk_branch_play(&branch);
}

/* A value may lie anywhere between the reference's frames on either side. After a hitch, it may be
 * any that the reference has had. */
static double gap_in_row(const rtk_take *reference, const rtk_take *take, size_t field, size_t row,
                         bool hitch) {
    double time = take->times.items[row];
    if (time > rtk_take_length(reference) + 1e-6)
        return 0;
    return fabs(
        rtk_outside(rtk_range_of(reference, field, hitch ? 0 : time, hitch ? INFINITY : time),
                    rtk_take_number(take, field, row)));
}

static const rtk_take *control_of(survey *s) {
    rtk_study *study = s->second.study;
    return s->control = s->control ? s->control
                                   : play(study, &study->stretches.control, s->span, BETWEEN_LOOKS);
}

static double excess_of(survey *s, const rtk_stretch *stretch, const rtk_take *take, size_t field) {
    const rtk_take *reference = s->second.reference;
    rtk_range range = rtk_range_of(reference, field, 0, INFINITY);
    double excess = 0;
    for (size_t row = 1; row < take->times.count; row++) {
        double gap = gap_in_row(reference, take, field, row, stretch->hitch), control = 0;
        double share = gap > 1e-6 ? gap / fmax(range.high - range.low, gap) : 0;
        if (share <= fmax(excess, SUSPECT_SHARE))
            continue;
        const rtk_take *shifted = control_of(s);
        for (size_t n = 1;
             n < shifted->times.count && shifted->times.items[n] < take->times.items[row] + 0.05;
             n++)
            control = fmax(control, gap_in_row(reference, shifted, field, n, stretch->hitch));
        excess = gap > CONTROLS * control ? share : excess;
    }
    return excess;
}

/* What is no number has no gap, but may still show that something happens at other times. */
static bool takes_other_turns(const rtk_take *reference, const rtk_take *take, size_t field) {
    size_t last = rtk_take_last(take), row = rtk_take_last(reference);
    while (row > 0 && reference->times.items[row] > rtk_take_length(take) + 1e-6)
        row--;
    return rtk_take_value(take, field, last).kind != RTK_NUMBER &&
           !rtk_value_equal(rtk_take_value(take, field, last),
                            rtk_take_value(reference, field, row));
}

static rtk_memo memo_for(const rtk_stretch *stretch) {
    return stretch->hitch ? RTK_TRIED_LONG : RTK_TRIED_SECOND;
}

/* A pacing that can convict comes first, and then the wider gap. */
static void add_suspect(survey *s, suspect added) {
    rtk_study *study = s->second.study;
    for (size_t i = 0; i < s->suspects.count; i++) {
        suspect *known = &s->suspects.items[i];
        if (rtk_family(study, known->field) != rtk_family(study, added.field) ||
            known->stretch->hitch != added.stretch->hitch)
            continue;
        if (added.excess + added.stretch->convicts > known->excess + known->stretch->convicts)
            *known = added;
        return;
    }
    rtk_study_check(study, RTK_PUSH(&s->suspects, added));
}

/* On the floor, a body's speed is one frame's gravity. In a jump it is more than a restatement,
 * and a nudge can tell. */
static bool only_restates(const survey *s, size_t field) {
    const rtk_study *study = s->second.study;
    if (!rtk_recall(study, RTK_RESTATES, field))
        return false;
    rtk_range range = rtk_range_of(s->second.reference, field, 0, INFINITY);
    return !rtk_trunk_can(&study->trunk, RTK_CAN_NUDGE) ||
           range.high - range.low <= fmin(fabs(range.low), fabs(range.high));
}

static void compare_fields(survey *s, const rtk_stretch *stretch, const rtk_take *take,
                           const rtk_take *among) {
    rtk_study *study = s->second.study;
    for (size_t i = 0; i < among->fields.count; i++) {
        size_t field = among->fields.items[i];
        if ((among != take && rtk_take_changed(take, field)) || only_restates(s, field))
            continue;
        double excess = excess_of(s, stretch, take, field);
        if (!stretch->hitch && (excess || takes_other_turns(s->second.reference, take, field)))
            rtk_study_check(study,
                            rtk_map_put(&s->second.differing, rtk_family(study, field), field));
        if (excess && rtk_value_now(study, field).kind == RTK_NUMBER &&
            !rtk_is_charged(study, field) && !rtk_is_meter(study, field, false) &&
            rtk_recall(study, memo_for(stretch), rtk_family(study, field)) < TRIES)
            add_suspect(s, (suspect){field, stretch, excess});
    }
}

/* A timer is wrong by itself, whatever else reaches it. */
static void examine(rtk_second *second, const suspect *one) {
    rtk_study *study = second->study;
    const rtk_stretch *stretch = one->stretch;
    if (!(stretch->hitch && stretch->convicts))
        rtk_tally(study, memo_for(stretch), rtk_family(study, one->field));
    if (rtk_is_charged(study, one->field) ||
        (!stretch->hitch && rtk_examine_timer(second, one->field, stretch)) ||
        rtk_is_symptom(study, one->field) || rtk_examine_curve(second, one->field, stretch))
        return;
    if ((stretch->hitch || !rtk_examine_speed(second, one->field, stretch)) &&
        !rtk_examine_leap(second, one->field, stretch))
        rtk_examine_event(second, one->field, stretch);
}

static void examine_all(survey *s) {
    for (size_t next = 0, first = 0; first < s->suspects.count; first = next) {
        s->second.closeup = (rtk_closeup){.with_input = true};
        while (next < s->suspects.count &&
               rtk_followed_add(&s->second.closeup.followed, s->suspects.items[next].field))
            next++;
        for (size_t i = first; i < next; i++)
            examine(&s->second, &s->suspects.items[i]);
        rtk_closeup_free(&s->second.closeup);
    }
}

/* Where nothing is new, the default pacings take turns. */
static bool has_turn(const rtk_study *study, size_t index, bool thoroughly) {
    const rtk_stretch *stretch = &study->stretches.items[index];
    if (study->question->named)
        return stretch->differs;
    return stretch->differs && (stretch->run == RTK_LONG_FRAME_RUN || !stretch->hitch) &&
           (thoroughly || (index + study->seconds_asked) % 2 == 0);
}

void rtk_ask_second(rtk_study *study, bool thoroughly) {
    const rtk_stretches *all = &study->stretches;
    survey s = {.second = {.study = study}, .span = RTK_SECOND};
    study->seconds_asked++;
    for (size_t i = 1; i < all->count; i++)
        s.span = RTK_MAX(s.span, has_turn(study, i, thoroughly) ? all->items[i].span : 0);
    s.span += 2 * all->frame;
    s.second.reference =
        play(study, &all->items[0], s.span,
             s.span / all->frame > MOST_REFERENCE_ROWS ? s.span / MOST_REFERENCE_ROWS : 0);
    for (size_t i = 1; i < all->count; i++) {
        const rtk_stretch *stretch = &all->items[i];
        if (!has_turn(study, i, thoroughly))
            continue;
        const rtk_take *take = play(study, stretch, stretch->span, BETWEEN_LOOKS);
        if (rtk_has_broken_down(take))
            rtk_examine_breakdown(study, stretch, take, s.second.reference, control_of(&s));
        compare_fields(&s, stretch, take, take);
        compare_fields(&s, stretch, take, s.second.reference);
    }
    examine_all(&s);
    rtk_map_free(&s.second.differing);
    free(s.suspects.items);
}
