/* Is a press counted once? It is given in a frame too short to hold a tick, and in one that holds
 * several. Its effect is what differs from a twin that has the same frames, and no press. A move
 * of the mouse is a press too. */
#include "replay/diagnose/judge/picture.h"
#include "replay/diagnose/study/reach.h"

enum { MOST_PHASES = 5, LONG_FRAME = 52 * RTK_MILLISECOND };
static const rtk_time HELD = RTK_SECOND / 10, AFTERWARDS = RTK_SECOND / 5;

/* The legs of one experiment, before any of which the press may come. A key's callback may see the
 * length of the frame before, and a tick may act on it only in the frame after, so each press has
 * three frames of its kind. */
enum { EARLY = 1, SLOW = 4, LATE = 6, NEVER = RTK_MOST_LEGS };
static const rtk_leg first_legs[] = {{.length = 2 * RTK_MILLISECOND, .frames = 1},
                                     [EARLY] = {.length = RTK_MILLISECOND, .frames = 2},
                                     {.length = 8 * RTK_MILLISECOND, .frames = 5},
                                     {.length = LONG_FRAME, .frames = 1},
                                     [SLOW] = {.length = LONG_FRAME, .frames = 2},
                                     {.length = 2 * RTK_MILLISECOND, .frames = 1},
                                     [LATE] = {.length = RTK_MILLISECOND, .frames = 2}};

typedef struct press_question {
    rtk_study *study;
    const rtk_input *press;
    rtk_input release;
} press_question;

typedef struct twins {
    const rtk_take *pressed, *plain;
} twins;

/* `let_go` is the leg at which it ends. */
static const rtk_take *play_legs(const press_question *q, rtk_experiment experiment, size_t pressed,
                                 size_t let_go) {
    experiment.legs[0].seed = 1;
    if (pressed != NEVER) {
        experiment.legs[pressed].input = q->press;
        experiment.legs[let_go].input = q->release.type == q->press->type ? NULL : &q->release;
    }
    return rtk_study_play(q->study, &experiment);
}

/* Wherever the press comes, it is let go after about the same time. */
static twins play_twins(const press_question *q, size_t when, const rtk_followed *traced) {
    const rtk_cadence *usual = rtk_reference(q->study);
    rtk_experiment experiment = {traced,
                                 .legs = {[LATE + 1] = {.cadence = usual, .span = HELD / 2},
                                          {.cadence = usual, .span = HELD / 2},
                                          {.cadence = usual,
                                           .span = AFTERWARDS,
                                           .detail = traced ? RTK_SEE_FOLLOWED : RTK_SEE_ALL,
                                           .look_every = RTK_LAST_FRAME_ONLY}}};
    memcpy(experiment.legs, first_legs, sizeof first_legs);
    experiment.legs[0].traced = traced != NULL;
    for (size_t i = 0; traced && i <= LATE; i++)
        experiment.legs[i].detail = RTK_SEE_FOLLOWED;
    size_t let_go = when == EARLY ? SLOW : when == SLOW ? LATE + 1 : LATE + 3;
    return (twins){play_legs(q, experiment, when, let_go), play_legs(q, experiment, NEVER, 0)};
}

static double effect_on(twins pair, size_t field) {
    if (pair.pressed->ending != RTK_PLAYED || pair.plain->ending != RTK_PLAYED)
        return NAN;
    return fabs(rtk_step_between(rtk_take_value(pair.plain, field, rtk_take_last(pair.plain)),
                                 rtk_take_value(pair.pressed, field, rtk_take_last(pair.pressed))));
}

/* More than the short frames give, or nothing where they give something: a switch that is thrown
 * twice, or a press that the frame's next tick forgets. */
static bool stands_out(double slow, double early, double late) {
    return (slow > RTK_DUST && slow > RTK_DOUBLED * early && slow > RTK_DOUBLED * late) ||
           (slow == 0 && early >= 1 && late >= 1);
}

static double pixels_of(const press_question *q, twins pair, size_t field) {
    return rtk_pixels_between(rtk_study_field(q->study, field),
                              rtk_take_value(pair.plain, field, 1),
                              rtk_take_value(pair.pressed, field, 1));
}

/* Fields that were left out are listed apart, since a speed can pass for a clock until a press. */
typedef struct odd_fields {
    rtk_followed variables, left_out;
} odd_fields;

/* The later short frame must agree with the earlier: else the press merely came before something
 * was ready. Returns whether a player would see one of them. */
static bool find_odd_effects(const press_question *q, size_t later, odd_fields *odd) {
    rtk_study *study = q->study;
    twins slow = play_twins(q, SLOW, NULL), early = play_twins(q, EARLY, NULL);
    twins late = play_twins(q, later, NULL);
    const rtk_take *const takes[] = {slow.pressed, slow.plain, early.pressed};
    bool seen = !study->drew;
    *odd = (odd_fields){0};
    for (size_t n = 0; n < RTK_COUNT(takes); n++) {
        RTK_EACH_FIELD(field, takes[n]) {
            const rtk_case *known = rtk_case_about(study, field);
            if (!stands_out(effect_on(slow, field), effect_on(early, field),
                            effect_on(late, field)))
                continue;
            if (rtk_is_drawn(rtk_study_field(study, field)))
                seen |= fabs(pixels_of(q, slow, field) - pixels_of(q, early, field)) >=
                        RTK_VISIBLE_PIXELS;
            else if (rtk_exists(study, field) && !(known && known->fault == RTK_PER_FRAME_STEP))
                rtk_followed_add(rtk_has_trait(study, field, RTK_IS_LEFT_OUT) ? &odd->left_out
                                                                              : &odd->variables,
                                 field);
        }
    }
    return seen && odd->variables.count + odd->left_out.count > 0;
}

static ptrdiff_t count_like(const rtk_take *take, const rtk_write *like, bool in_its_frame) {
    ptrdiff_t count = 0;
    RTK_EACH_LIKE(write, take, like) {
        count += !in_its_frame || write->row == like->row;
    }
    return count;
}

static ptrdiff_t own_writes(twins pair, const rtk_write *like, bool in_its_frame) {
    return count_like(pair.pressed, like, in_its_frame) -
           count_like(pair.plain, like, in_its_frame);
}

static const rtk_write *own_write_like(twins pair, const rtk_write *like) {
    const rtk_write *write = rtk_first_own_write(pair.pressed, pair.plain);
    const rtk_write *end = pair.pressed->writes.items + pair.pressed->writes.count;
    while (write && write < end && (write->field != like->field || write->site != like->site))
        write++;
    return write && write < end ? write : NULL;
}

static double own_step(twins pair, const rtk_write *like, size_t row) {
    return rtk_line_step(pair.pressed, like, row) - rtk_line_step(pair.plain, like, row);
}

/* A line that goes on adding for the press, frame after frame, gives no impulse. */
static bool goes_on(twins pair, const rtk_write *first) {
    for (size_t row = first->row + 1; row < pair.pressed->times.count; row++) {
        if (own_step(pair, first, row) / own_step(pair, first, first->row) > 1)
            return true;
    }
    return false;
}

/* If the press made the same write in both, what came of it later is no fault of the press's. */
static rtk_fault name_fault(twins slow, twins early, const rtk_write *write) {
    const rtk_write *twin = own_write_like(early, write);
    if (!twin)
        return RTK_LOST_INPUT;
    ptrdiff_t once = own_writes(early, write, false);
    if (once == 1 && own_writes(slow, write, true) > once)
        return RTK_DOUBLED_INPUT;
    if (once > 1 || goes_on(early, twin) || rtk_value_equal(write->after, twin->after))
        return RTK_UNKNOWN_FAULT;
    bool sets_more = write->after.kind == RTK_NUMBER && twin->after.kind == RTK_NUMBER &&
                     write->after.number / twin->after.number > RTK_SCALED;
    return sets_more || rtk_write_change(write) / rtk_write_change(twin) > RTK_SCALED
               ? RTK_SCALED_IMPULSE
               : RTK_UNKNOWN_FAULT;
}

/* The press comes in the frame after `leads` of them. */
static twins play_at_rate(const press_question *q, const rtk_cadence *cadence, size_t leads) {
    const rtk_cadence *usual = rtk_reference(q->study);
    rtk_time length = cadence->hitch ? cadence->longest : (rtk_time)(RTK_SECOND / cadence->rate);
    size_t frames = 2 * length < HELD ? 2 : 1;
    rtk_time rest = RTK_MAX(HELD - (rtk_time)frames * length, 0);
    rtk_experiment experiment = {
        .legs = {{.length = length, .frames = leads},
                 {.length = length, .frames = frames},
                 {.length = rest / 4, .frames = rest > 4 * RTK_MILLISECOND ? 4 : 0},
                 {.cadence = usual,
                  .span = AFTERWARDS,
                  .detail = RTK_SEE_ALL,
                  .look_every = RTK_LAST_FRAME_ONLY}}};
    return (twins){play_legs(q, experiment, 1, 3), play_legs(q, experiment, NEVER, 0)};
}

static double picture_effect(const press_question *q, twins pair) {
    return q->study->drew ? rtk_picture_gap(q->study, pair.plain, pair.pressed, 1) : INFINITY;
}

/* Whether a frame holds a tick depends on where it falls, so a few in a row are tried. */
static void weigh_under(const press_question *q, rtk_case *one, const rtk_cadence *cadence,
                        twins usual, bool only_misses) {
    double once = effect_on(usual, one->field);
    for (size_t leads = 1;
         leads <= MOST_PHASES && (double)(leads - 1) / cadence->rate < rtk_seconds(LONG_FRAME);
         leads++) {
        twins pair = play_at_rate(q, cadence, leads);
        double effect = effect_on(pair, one->field);
        bool miscounted = effect * RTK_DOUBLED < once || effect > once * sqrt(RTK_DOUBLED);
        rtk_evidence evidence = {.at = HELD + AFTERWARDS,
                                 .reference = once,
                                 .value = effect,
                                 .share = fabs(effect / once - 1),
                                 .pixels = RTK_VISIBLE_PIXELS,
                                 .unit = "from one press"};
        if (!(miscounted ||
              (one->fault == RTK_SCALED_IMPULSE && evidence.share >= RTK_WARNING_SHARE)) ||
            (cadence == rtk_reference(q->study) && one->fault != RTK_LOST_INPUT) ||
            ((only_misses || cadence == rtk_reference(q->study)) && effect > 0) ||
            fmax(picture_effect(q, usual), picture_effect(q, pair)) < RTK_VISIBLE_PIXELS)
            continue;
        /* A press that shows much as usual was not lost, whatever else came of it by chance. */
        if (!effect && q->study->drew && 2 * picture_effect(q, pair) > picture_effect(q, usual))
            continue;
        const char *input = q->release.type == q->press->type ? "a move of the mouse" : "a press";
        rtk_clause more = rtk_clause_of("may get %.2g times as much from %s", effect / once, input);
        rtk_case_weigh(q->study, one, cadence, evidence, effect ? more.text : "may miss a press");
        return;
    }
}

static void weigh(const press_question *q, rtk_case *one) {
    const rtk_cadences *all = &q->study->cadences;
    twins usual = play_twins(q, SLOW, NULL);
    double least = INFINITY;
    for (size_t leads = 1; leads <= RTK_FEWEST_STEPS; leads++) {
        twins pair = play_at_rate(q, all->items, leads);
        double effect = effect_on(pair, one->field);
        if (effect > 0 && effect < least)
            least = effect, usual = pair;
    }
    /* A press that is lost may also be doubled, but the loss is told first. */
    for (size_t n = one->fault == RTK_LOST_INPUT ? 0 : all->count; n < 2 * all->count; n++) {
        const rtk_cadence *cadence = &all->items[n % all->count];
        if ((cadence == all->items || cadence->differs) && (!cadence->hitch || cadence->convicts))
            weigh_under(q, one, cadence, usual, n < all->count);
    }
}

/* Returns whether the press's first write to one of the fields is at fault. */
static bool blame_first_write(const press_question *q, const rtk_followed *fields,
                              bool only_impulses) {
    rtk_study *study = q->study;
    if (!fields->count)
        return false;
    twins slow = play_twins(q, SLOW, fields), early = play_twins(q, EARLY, fields);
    const rtk_write *write = rtk_first_own_write(slow.pressed, slow.plain);
    rtk_fault fault = write ? name_fault(slow, early, write) : RTK_UNKNOWN_FAULT;
    if (!write && (write = rtk_first_own_write(early.pressed, early.plain)))
        fault = RTK_LOST_INPUT;
    if (only_impulses ? fault != RTK_SCALED_IMPULSE : fault == RTK_UNKNOWN_FAULT)
        return false;
    if (rtk_line_is_settled(study, write->site))
        return true;
    rtk_case one =
        rtk_case_for(study, write->field, &(rtk_culprit){fault, .write = write, .proven = true});
    bool is_key = q->press->type == RTK_KEYDOWN;
    rtk_case_explain(
        &one,
        "%s%s changes it by %.4g if it comes in a frame of 1 ms, and by %.4g in one of 52 ms.",
        is_key ? "A press of " : "The mouse", is_key ? q->press->code : "",
        effect_on(early, write->field), effect_on(slow, write->field));
    weigh(q, &one);
    twins all = play_twins(q, SLOW, NULL);
    RTK_EACH_FIELD(field, all.pressed) {
        if (effect_on(all, field) > 0)
            rtk_case_add_reach(study, &one, field);
    }
    rtk_case_file(study, &one);
    return true;
}

void rtk_ask_press(rtk_study *study, const rtk_input *press) {
    press_question q = {study, press, *press};
    q.release.type = rtk_release_type(press);
    odd_fields odd;
    if (find_odd_effects(&q, EARLY, &odd) && find_odd_effects(&q, LATE, &odd) &&
        !blame_first_write(&q, &odd.left_out, true))
        blame_first_write(&q, &odd.variables, false);
}
