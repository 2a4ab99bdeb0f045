/* From the variables whose gaps stand, back to the lines that open them. */
#include "replay/diagnose/study/gaps.h"

#include <stdlib.h>

enum { MOST_ROOTS = 16, MOST_TIMERS = 12, TRIES_OF_A_FOLLOWER = 1, PACINGS_TRIED = 2 };

typedef struct gapped {
    size_t field;
    const rtk_cadence *cadence;
    rtk_parting gap;
    bool fades;
} gapped;

typedef struct examination {
    rtk_study *study;
    rtk_leftovers *left;
    rtk_followed suspects, traced;
    gapped followers[MOST_ROOTS];
    size_t follower_count;
    gapped roots[MOST_ROOTS];
    size_t count;
    double first_parting; /* Of any variable. */
} examination;

static rtk_sample_plan plain_plan(const examination *e, const gapped *one) {
    return (rtk_sample_plan){e->study, one->cadence, one->field, .followed = &e->suspects};
}

static rtk_sample_plan traced_plan(const examination *e, const gapped *one) {
    return (rtk_sample_plan){e->study, one->cadence, one->field, &e->traced, .traced = true};
}

/* Frames cannot follow so quick a rhythm, so only its writes can tell whether it is wrong. */
static bool is_flutter(const examination *e, const gapped *one) {
    return one->gap.measure == RTK_RHYTHM &&
           fmin(one->gap.reference, one->gap.value) <
               RTK_FEWEST_STEPS * rtk_slower_frame(e->study, one->cadence);
}

/* A gap in rhythm or decay is taken at any size, since it points at its line. Among the other
 * measures, the first that shows an error is, or else the first that shows anything. */
static bool choose_gap(examination *e, gapped *one, rtk_measure from) {
    one->gap = (rtk_parting){0};
    for (rtk_measure measure = from; measure < RTK_MEASURES; measure++) {
        /* Beside a known fault, a late event proves nothing. */
        if (e->left->tainted && measure > RTK_DECAY &&
            !rtk_measure_sample(plain_plan(e, one), measure).gradual)
            continue;
        rtk_parting gap = rtk_standing_gap(plain_plan(e, one), measure);
        bool is_large = gap.least >= RTK_ERROR_SHARE;
        if (gap.share && (!one->gap.share || is_large))
            one->gap = gap;
        if (gap.share && !is_flutter(e, one) && (measure <= RTK_DECAY || is_large))
            break;
    }
    return one->gap.share != 0;
}

static bool is_whole(rtk_value value) {
    return value.kind == RTK_NUMBER && value.number == floor(value.number);
}

/* It is nudged once it has begun to move, since a press may set it anew. */
static double share_kept(examination *e, const gapped *one) {
    const rtk_take *plain = rtk_play_sample(plain_plan(e, one), rtk_reference(e->study));
    size_t row = 1;
    while (row < rtk_take_last(plain) &&
           (plain->times.items[row] < one->gap.from || !rtk_step_at(plain, one->field, row)))
        row++;
    row = row < rtk_take_last(plain) ? row : 1;
    /* A whole number is nudged by 1 or more, which would fire a timer that has just started. */
    row += is_whole(rtk_take_value(plain, one->field, row)) &&
           !is_whole(rtk_take_value(plain, one->field, row + 1));
    double step = rtk_step_at(plain, one->field, row + 1),
           last = rtk_step_at(plain, one->field, row);
    /* What has just stopped is nudged onwards, since a time stamp that is set back would fire. */
    rtk_kept kept = {one->field, step ? step : last ? -last : one->gap.size, NAN};
    rtk_measure_kept(e->study, &kept, 1, plain, row);
    return kept.share;
}

/* In the order of the pacings, until one shows an error. */
static gapped find_gap(examination *e, const rtk_suspect_field *suspect) {
    const rtk_cadences *all = &e->study->cadences;
    gapped best = {suspect->field, .cadence = suspect->cadence};
    size_t tried = 0;
    for (size_t i = 1; i < all->count && (all->named || tried < PACINGS_TRIED) &&
                       !(best.gap.least >= RTK_ERROR_SHARE && best.cadence->convicts);
         i++) {
        gapped one = {suspect->field, .cadence = &all->items[i]};
        if (!(suspect->cadences >> i % 64 & 1) || one.cadence->hitch ||
            (best.gap.least && !one.cadence->convicts))
            continue;
        tried++;
        if (!e->left->tainted && rtk_examine_leap(plain_plan(e, &one))) {
            e->left->tainted = true;
            return (gapped){0};
        }
        if (choose_gap(e, &one, 0) && (!best.gap.least || one.gap.least >= RTK_ERROR_SHARE))
            best = one;
    }
    return best;
}

static void sort_out(examination *e, gapped one) {
    rtk_study *study = e->study;
    uint64_t family = rtk_since_new_code(study, rtk_family(study, one.field));
    /* Of what a known fault moves, only a timer, a decay or rounding can be wrong by itself. */
    if (rtk_case_reaching(study, one.field) && one.gap.measure > RTK_DECAY &&
        !is_whole(rtk_value_now(study, one.field)))
        return;
    bool follows = rtk_tries(study, RTK_TRY_ROOT, family) >= TRIES_OF_A_FOLLOWER;
    double kept = follows || e->count == MOST_ROOTS ? 0 : share_kept(e, &one);
    if (!rtk_is_kept(kept)) {
        rtk_may_try(study, RTK_TRY_ROOT, family, TRIES_OF_A_FOLLOWER);
        if (rtk_has_trait(study, one.field, RTK_RESTATES))
            return;
        if (e->follower_count < MOST_ROOTS)
            e->followers[e->follower_count++] = one;
        if (one.gap.gradual || one.gap.measure == RTK_RHYTHM)
            rtk_followed_add(&e->left->followers, one.field);
    } else {
        one.fades = rtk_fades(kept) || !rtk_study_can(study, RTK_CAN_NUDGE);
        if (one.gap.measure == RTK_DECAY && !one.fades && !choose_gap(e, &one, RTK_DECAY + 1))
            return;
        e->roots[e->count++] = one;
        e->left->roots_differ |= one.gap.gradual;
    }
    if (one.gap.measure != RTK_RHYTHM)
        e->first_parting = fmin(e->first_parting, one.gap.from);
}

/* ---- Timers ---- */

/* A timer that is held half-way never fires, so what still does is no timer: a bounce, say. */
static bool fires_though_held(rtk_study *study, const rtk_write *firing, rtk_value half_way) {
    if (!rtk_study_can(study, RTK_CAN_NUDGE))
        return false;
    rtk_nudge held = {firing->field, half_way};
    rtk_leg leg = {.seed = 1,
                   .traced = true,
                   .due_input = true,
                   .nudges = {&held, 1, .held = true},
                   .cadence = rtk_reference(study),
                   .span = RTK_SECOND};
    const rtk_take *take = rtk_follow(study, &(rtk_followed){{firing->field}, 1}, leg);
    size_t fired = 0;
    RTK_EACH_LIKE(write, take, firing) {
        fired += rtk_write_change(write) * rtk_write_change(firing) > 0;
    }
    return fired >= RTK_FEWEST_STEPS;
}

/* A timer of a frame or two is at fault only if something else slows with it, since a sum of
 * time that is spent whole and then cleared loses nothing. */
static bool slows_another(const examination *e, const rtk_case *timer, double share) {
    for (size_t i = 0; i < e->count + e->follower_count; i++) {
        const gapped *other = i < e->count ? &e->roots[i] : &e->followers[i - e->count];
        bool is_reached = !rtk_study_can(e->study, RTK_CAN_NUDGE) ||
                          rtk_case_reaches(timer, rtk_family(e->study, other->field));
        if (other->field != timer->field && is_reached &&
            (other->gap.measure == RTK_RHYTHM || other->gap.measure == RTK_PACE) &&
            rtk_is_near(other->gap.share, share, RTK_RATIO_SLACK))
            return true;
    }
    return false;
}

static void try_timer(examination *e, const gapped *timer) {
    rtk_study *study = e->study;
    const rtk_take *takes[2];
    rtk_play_both(traced_plan(e, timer), takes);
    rtk_parting gap = rtk_measure_sample(traced_plan(e, timer), RTK_RHYTHM);
    rtk_culprit culprit;
    /* A wait that grows by more than its own frames could lose has another cause. */
    double most_lost = RTK_LATE_FRAMES * rtk_slower_frame(study, timer->cadence);
    if (fabs(gap.share) < RTK_WARNING_SHARE || fabs(gap.value - gap.reference) > most_lost ||
        !rtk_judge_timer(takes, timer->field, &culprit) ||
        rtk_line_is_settled(study, culprit.write->site))
        return;
    /* It is held back, so that it never fires; or if it is a stamp, so that it always does. */
    const rtk_write *firing = culprit.write;
    bool brief = gap.reference < (RTK_LATE_FRAMES + 0.5) * rtk_seconds(study->cadences.frame);
    bool is_stamp = culprit.form == RTK_FORM_STAMP;
    bool always = gap.reference < 1.5 * rtk_seconds(study->cadences.frame);
    double back = rtk_write_change(firing) * (always ? RTK_JUMP : brief ? 0 : -0.5);
    rtk_value value = is_stamp ? firing->before : rtk_number_value(firing->after.number + back);
    if (!is_stamp && fires_though_held(study, firing, value))
        return;
    rtk_case one = rtk_case_for(study, timer->field, &culprit);
    rtk_case_weigh_parting(study, &one, timer->cadence, gap);
    rtk_visibility sight = rtk_hold_field(study, &one, value, gap, true);
    if (brief && !slows_another(e, &one, gap.share)) {
        rtk_case_free(&one);
        return;
    }
    rtk_weigh_everywhere(brief ? traced_plan(e, timer) : plain_plan(e, timer), &one, gap);
    rtk_judge_sighting(study, &one, sight);
    rtk_case_file(study, &one);
}

/* ---- Other roots ---- */

/* A gap that opens after another may be its doing, so it needs a line that is wrong by itself. */
static bool may_accuse(examination *e, const gapped *one, const rtk_culprit *culprit) {
    if (culprit->proven)
        return !rtk_line_is_settled(e->study, culprit->write->site);
    if (rtk_case_reaching(e->study, one->field))
        return false;
    if (!one->gap.gradual)
        return !e->left->tainted && one->gap.least >= RTK_ERROR_SHARE &&
               (one->gap.measure == RTK_RHYTHM
                    ? !e->left->roots_differ
                    : one->gap.from <= e->first_parting + rtk_slower_frame(e->study, one->cadence));
    return one->gap.least >= RTK_ERROR_SHARE || !rtk_case_about(e->study, one->field);
}

/* The first that it changes to, so a real one. For a path, that is the other pacing's. */
static rtk_value value_to_hold(const rtk_take *const takes[2], const gapped *one) {
    for (int side = 0; side < 2; side++) {
        for (size_t row = 1; row < takes[side]->times.count; row++) {
            if (rtk_step_at(takes[side], one->field, row) &&
                (side || one->gap.measure != RTK_COURSE))
                return rtk_take_value(takes[side], one->field, row);
        }
    }
    return rtk_take_value(takes[1], one->field, 0);
}

static bool is_reached_by_error(const rtk_cases *cases, uint64_t family) {
    for (const rtk_case *one = cases->items; one < cases->items + cases->count; one++) {
        if (one->finding.severity == RTK_ERROR && rtk_case_reaches(one, family))
            return true;
    }
    return false;
}

/* Reading a frame's locals is the dearest experiment, so it is kept for what a player would see. */
static bool is_seen(rtk_study *study, const gapped *one, const rtk_take *const takes[2]) {
    rtk_case unfiled = rtk_case_for(study, one->field, &(rtk_culprit){0});
    rtk_visibility sight =
        rtk_hold_field(study, &unfiled, value_to_hold(takes, one), one->gap, true);
    rtk_judge_sighting(study, &unfiled, sight);
    rtk_case_free(&unfiled);
    return sight == RTK_SEEN;
}

/* Returns false, with nothing to free, if there is no case. */
static bool open_root(examination *e, const gapped *one, const rtk_cases *earlier,
                      rtk_case *opened) {
    rtk_study *study = e->study;
    const rtk_take *takes[2];
    rtk_play_both(traced_plan(e, one), takes);
    rtk_culprit culprit = rtk_judge_gap(takes, one->field, one->gap, one->fades);
    culprit.write = culprit.write ? culprit.write : &(rtk_write){.field = one->field};
    if (!may_accuse(e, one, &culprit) || !rtk_may_examine(study, 1) ||
        (!culprit.proven &&
         (is_reached_by_error(earlier, rtk_family(study, one->field)) ||
          !rtk_gap_holds(plain_plan(e, one), one->gap) || !is_seen(study, one, takes))))
        return false;
    *opened = rtk_open_case(study, culprit, &e->traced, fabs(one->gap.share), RTK_WALK_AFTER_INPUT);
    if (!opened->proven)
        rtk_blame_event(traced_plan(e, one), opened, culprit.write, one->gap, e->left->first_look);
    rtk_parting gap = one->gap;
    opened->only_warns |= gap.least < RTK_ERROR_SHARE && fabs(gap.share) >= RTK_ERROR_SHARE;
    opened->may_be_symptom |=
        !opened->proven && !gap.gradual && opened->site == culprit.write->site;
    rtk_visibility sight = rtk_hold_field(study, opened, value_to_hold(takes, one), gap, true);
    if (sight == RTK_SEEN || opened->proven)
        rtk_weigh_everywhere(plain_plan(e, one), opened, gap);
    rtk_judge_sighting(study, opened, sight);
    if (rtk_is_size(study, one->field) && opened->finding.severity &&
        !rtk_cover_differs(study, opened))
        opened->finding.severity = RTK_HARMLESS;
    return true;
}

static int by_evidence(const void *a, const void *b) {
    const gapped *first = a, *second = b;
    int order = RTK_ORDER(first->gap.measure > RTK_DECAY, second->gap.measure > RTK_DECAY);
    order = order ? order
                  : RTK_ORDER(second->gap.measure == RTK_HEIGHT, first->gap.measure == RTK_HEIGHT);
    order = order ? order : RTK_ORDER(first->gap.from, second->gap.from);
    return order ? order : RTK_ORDER(first->field, second->field);
}

/* What a root reaches is its symptom. Of two that reach each other, the first is the root. */
static bool is_symptom(const rtk_case *cases, size_t count, size_t index) {
    for (size_t i = 0; i < count; i++) {
        if (i < index && cases[i].finding.severity && cases[index].may_be_symptom)
            return true;
        if (i != index && cases[i].finding.severity &&
            rtk_case_reaches(&cases[i], cases[index].family) &&
            (i < index || !rtk_case_reaches(&cases[index], cases[i].family)) &&
            cases[i].finding.severity >= cases[index].finding.severity)
            return true;
    }
    return false;
}

static void try_roots(examination *e) {
    rtk_cases opened = {0};
    for (size_t i = 0; i < e->count; i++) {
        const rtk_case *known = rtk_case_about(e->study, e->roots[i].field);
        rtk_case one;
        e->left->tainted |= known != NULL;
        if ((known && known->proven) || is_flutter(e, &e->roots[i]) ||
            !open_root(e, &e->roots[i], &opened, &one))
            continue;
        e->left->tainted |= one.proven && one.finding.severity;
        if (one.proven)
            rtk_case_file(e->study, &one);
        else if (!rtk_study_check(e->study, RTK_PUSH(&opened, one)))
            rtk_case_free(&one);
    }
    for (size_t i = opened.count; i-- > 0;) {
        if (is_symptom(opened.items, opened.count, i))
            opened.items[i].finding.severity = RTK_HARMLESS;
    }
    for (size_t i = 0; i < opened.count; i++) {
        e->left->tainted |= opened.items[i].finding.severity != RTK_HARMLESS;
        rtk_case_file(e->study, &opened.items[i]);
    }
    free(opened.items);
}

bool rtk_blame_follower(rtk_study *study, const rtk_leftovers *left, const rtk_cadence *cadence,
                        bool per_frame_only, rtk_case *one) {
    const rtk_take *takes[2];
    if (!left->followers.count || left->tainted || left->roots_differ)
        return false;
    rtk_play_both((rtk_sample_plan){study, cadence, .followed = &left->followers, .traced = true},
                  takes);
    if (!takes[0]->writes.count)
        return false;
    size_t field = takes[0]->writes.items[0].field;
    rtk_parting whole = {.measure = RTK_PACE, .at = rtk_take_length(takes[0])};
    rtk_culprit culprit = rtk_judge_gap(takes, field, whole, false);
    if (!culprit.write || (per_frame_only && culprit.fault != RTK_PER_FRAME_STEP))
        return false;
    /* A timer passes for a follower if a frame ends within its line, which then undoes a nudge. */
    rtk_culprit timer;
    if (!per_frame_only && rtk_judge_timer(takes, field, &timer))
        culprit = timer;
    culprit.proven = false;
    *one = rtk_open_case(study, culprit, &left->followers, 1, RTK_WALK_AFTER_INPUT);
    return true;
}

/* With nothing drawn, a follower that counts frames is all that shows of a hidden count. */
static void try_follower(examination *e, const rtk_cadence *cadence) {
    rtk_case one;
    if (!rtk_blame_follower(e->study, e->left, cadence, true, &one))
        return;
    gapped again = {one.field, .cadence = cadence};
    if (choose_gap(e, &again, 0) && !rtk_is_meter(e->study, one.field, true))
        rtk_weigh_everywhere(plain_plan(e, &again), &one, again.gap);
    rtk_case_file(e->study, &one);
}

void rtk_examine_variables(rtk_study *study, const rtk_suspect_fields *suspects,
                           rtk_leftovers *left) {
    examination e = {study, left, .first_parting = INFINITY};
    size_t count = 0;
    while (count < suspects->count && rtk_followed_add(&e.suspects, suspects->items[count].field))
        count++;
    for (size_t i = 0; i < count; i++) {
        gapped one = find_gap(&e, &suspects->items[i]);
        if (one.gap.least)
            sort_out(&e, one);
    }
    if (e.count) {
        rtk_sort(e.roots, e.count, sizeof *e.roots, by_evidence);
        for (size_t i = 0; i < e.count; i++)
            rtk_followed_add(&e.traced, e.roots[i].field);
        for (size_t i = 0; i < RTK_MIN(study->timers.count, MOST_TIMERS); i++)
            rtk_followed_add(&e.traced, study->timers.items[i]);
        size_t known = study->result->cases.count;
        /* Every field that keeps time is tried, since a timer may fire unseen within each frame. */
        for (size_t i = 0; i < e.traced.count; i++)
            try_timer(
                &e, &(gapped){e.traced.items[i], .cadence = e.roots[i < e.count ? i : 0].cadence});
        left->tainted |= study->result->cases.count > known;
        try_roots(&e);
    }
    for (size_t i = 0; i < e.count; i++) {
        if (rtk_case_about(study, e.roots[i].field))
            rtk_followed_add(&left->faulty, e.roots[i].field);
    }
    if (!study->drew && count)
        try_follower(&e, suspects->items[0].cadence);
}
