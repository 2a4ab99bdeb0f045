/* Finds what steps on every frame with no variable to drive it: its state lies in a coroutine, an
 * iterator or a surface. Every variable that steps is held still, to see what moves even so. */
#include "replay/diagnose/game/charges.h"
#include "replay/diagnose/game/reach.h"
#include "replay/diagnose/game/strides.h"

enum { MOST_HELD = 300, HELD_ROWS = 10, TRIES = 2, FRAMES_OF_A_COUNT = 7 };
static const rtk_time BETWEEN_COUNTS = 3 * RTK_SECOND;

typedef struct hold {
    rtk_study *study;
    const rtk_indexes *stepping;
    size_t frames; /* In each row. */
    const rtk_take *shortest, *longer;
    const rtk_take *between; /* Played only if the other two agree on something. */
} hold;

typedef bool hidden_test(const hold *h, size_t field);

/* The dice are held too, since a shake that is rolled anew goes nowhere. */
static const rtk_take *play_held(const hold *h, rtk_time length, const rtk_followed *traced) {
    rtk_branch branch = rtk_study_branch(h->study);
    rtk_detail detail = traced ? rtk_follow_all(h->study, &branch, traced) : RTK_SEE_ALL;
    if (traced)
        rtk_branch_trace(&branch);
    rtk_branch_hurry(&branch);
    for (size_t frame = 1; frame <= HELD_ROWS * h->frames; frame++) {
        for (size_t i = 0; i < h->stepping->count; i++)
            rtk_branch_nudge(&branch, h->stepping->items[i],
                             rtk_value_now(h->study, h->stepping->items[i]));
        rtk_branch_reseed(&branch, 1, NULL);
        rtk_branch_frames(&branch, 1, length,
                          frame % h->frames && !traced ? RTK_SEE_NOTHING : detail);
    }
    return rtk_branch_play(&branch);
}

static bool play_both(hold *h) {
    size_t variables = 0;
    for (size_t i = 0; i < h->stepping->count; i++)
        variables += !rtk_is_drawn(rtk_study_field(h->study, h->stepping->items[i]));
    if (variables > (rtk_trunk_can(&h->study->trunk, RTK_CAN_NUDGE) ? MOST_HELD : 0))
        return false;
    h->shortest = play_held(h, rtk_short_lengths[0], NULL);
    h->longer = play_held(h, rtk_short_lengths[1], NULL);
    return h->shortest->ending == RTK_PLAYED && h->longer->ending == RTK_PLAYED;
}

/* It goes on evenly, and in the same way whatever the frames' length. */
static bool moves_by_itself(const hold *h, size_t field) {
    int even = 0;
    for (size_t row = 3; row <= HELD_ROWS; row++) {
        double step = rtk_step_at(h->shortest, field, row),
               last = rtk_step_at(h->shortest, field, row - 1);
        rtk_value value = rtk_take_value(h->shortest, field, row);
        if (value.kind == RTK_NUMBER
                ? fabs(rtk_step_at(h->longer, field, row) - step) > fabs(step) / 4
                : !rtk_value_equal(value, rtk_take_value(h->longer, field, row)))
            return false;
        even += step != 0 && fabs(step - last) <= fabs(step) / 2;
    }
    return even >= HELD_ROWS - 4;
}

/* It changes after the same numbers of frames, which the clock cannot account for. What changes on
 * every frame was left to the shorter test, which tells a shake from a motion. */
static bool counts_frames(const hold *h, size_t field) {
    bool changes = false;
    for (size_t row = 1; row <= HELD_ROWS; row++) {
        if (rtk_step_between(rtk_take_value(h->shortest, field, row),
                             rtk_take_value(h->longer, field, row)))
            return false;
        changes |= row > 1 && rtk_step_at(h->shortest, field, row);
    }
    for (size_t i = 0; i < h->stepping->count; i++)
        changes &= h->stepping->items[i] != field;
    return changes;
}

/* Among thousands of fields that the clock drives, one may look alike at two lengths by luck. */
static bool is_so_at_a_third_length(hold *h, hidden_test *is_hidden, size_t field) {
    if (!h->between)
        h->between = play_held(h, 2 * rtk_short_lengths[0], NULL);
    hold third = *h;
    third.longer = h->between;
    return is_hidden(&third, field);
}

static bool has_settings(const rtk_config *config) {
    return config->tolerances.count || rtk_config_option(config, "watch") ||
           rtk_config_option(config, "ignore");
}

static void charge_field(const hold *h, rtk_closeup *closeup, size_t field,
                         const rtk_write *write) {
    rtk_study *study = h->study;
    rtk_charge charge = rtk_charge_for(RTK_PER_FRAME_STEP, field, write);
    const rtk_charge *known = rtk_charge_at(study, charge.site, charge.fault);
    charge.only_warns |= rtk_is_drawn(rtk_study_field(study, field)) &&
                         has_settings(&study->trunk.spec.subject->config);
    if (rtk_charge_is_settled(study, known) || (known && charge.only_warns))
        return;
    charge.by_itself = h->frames == 1;
    rtk_charge_explain(&charge, "It goes the same way in frames of 1 ms as in frames of 4 ms, and "
                                "no variable that retick can see drives it.");
    rtk_confirm_steps(study, closeup, &charge);
}

/* A count that has started only since the hold began is a root like any other, for a later moment.
 */
static bool has_open_count(const rtk_take *traced, const rtk_followed *variables) {
    for (size_t n = 0; n < variables->count; n++) {
        for (size_t row = 3; row < traced->times.count; row++) {
            size_t field = variables->items[n];
            if (rtk_step_at(traced, field, row) && rtk_step_at(traced, field, row - 1) &&
                rtk_step_at(traced, field, row - 2))
                return true;
        }
    }
    return false;
}

/* A variable that takes such a value may not keep a nudge, so the picture is the evidence, and the
 * first such variable to be written gives the line. */
static void charge_all(hold *h, hidden_test *is_hidden) {
    rtk_study *study = h->study;
    rtk_followed variables = {0}, drawn = {0};
    for (size_t i = 0; i < h->shortest->fields.count; i++) {
        size_t field = h->shortest->fields.items[i];
        if (!is_hidden(h, field) || rtk_is_meter(study, field, false) ||
            !is_so_at_a_third_length(h, is_hidden, field))
            continue;
        if (rtk_is_drawn(rtk_study_field(study, field)))
            rtk_followed_add(&drawn, field);
        else if (rtk_value_now(study, field).kind == RTK_ABSENT || rtk_is_charged(study, field))
            return;
        else
            rtk_followed_add(&variables, field);
    }
    const rtk_take *traced =
        variables.count ? play_held(h, rtk_short_lengths[0], &variables) : NULL;
    if (traced && h->frames > 1 && has_open_count(traced, &variables))
        return;
    const rtk_write *first = traced && traced->writes.count ? traced->writes.items : NULL;
    /* A count that is held on the eve of its firing fires on every frame. */
    if (first && rtk_is_symptom(study, first->field))
        return;
    rtk_closeup closeup = {.followed = drawn};
    if (first && !study->drew && rtk_followed_add(&closeup.followed, first->field))
        charge_field(h, &closeup, first->field, first);
    for (size_t i = 0; i < drawn.count; i++) {
        rtk_write call = {.site = rtk_study_field(study, drawn.items[i])->site};
        charge_field(h, &closeup, drawn.items[i], first ? first : &call);
    }
    rtk_closeup_free(&closeup);
}

void rtk_ask_hidden(rtk_study *study, const rtk_short_takes *takes, const rtk_indexes *stepping) {
    bool news = false;
    for (size_t i = 0; i < stepping->count; i++) {
        size_t field = stepping->items[i];
        rtk_strides strides = rtk_strides_of_field(takes, field);
        if (rtk_usual_stride(&strides, 1) && !rtk_is_charged(study, field) &&
            !rtk_is_symptom(study, field))
            news |= rtk_tally(study, RTK_TRIED_HIDDEN, rtk_family(study, field)) < TRIES;
    }
    hold h = {study, stepping, .frames = 1};
    if (news && play_both(&h))
        charge_all(&h, moves_by_itself);
}

void rtk_ask_hidden_count(rtk_study *study, const rtk_indexes *stepping) {
    if (study->trunk.frame < 2 || study->trunk.now < study->counts_due_at)
        return;
    study->counts_due_at = study->trunk.now + BETWEEN_COUNTS;
    hold h = {study, stepping, .frames = FRAMES_OF_A_COUNT};
    if (play_both(&h))
        charge_all(&h, counts_frames);
}
