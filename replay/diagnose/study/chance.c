/* Is chance fair? A line that rolls on every frame gets dice of its own, and the same numbers in
 * short frames and in long ones. If its odds are fixed, what it sets off comes in the same frame of
 * both, however much time that is. If they follow the frame's length, it comes in an earlier one of
 * the long frames. That takes a few seeds, where comparing means would take hundreds. */
#include "replay/diagnose/study/reach.h"
#include "sim/base/hash.h"

enum { FRAMES = 192, MOST_SEEDS = 10, MOST_OUTCOMES = 16, TRIES = 2, EVERY_FRAME = 3 };
static const rtk_time SHORT = RTK_MILLISECOND, LONG = 8 * RTK_MILLISECOND;

typedef struct chance_question {
    rtk_study *study;
    const rtk_roll *roll;
    rtk_followed outcomes;
} chance_question;

/* Two seeds that part in one frame, whatever its length. */
typedef struct event {
    size_t field, row;
    int seeds[2];
} event;

static const rtk_take *play(const chance_question *q, int seed, const rtk_followed *followed,
                            rtk_leg leg) {
    leg.seed = seed + 1;
    leg.roll = q->roll;
    return RTK_PLAY(q->study, followed, .hurried = !leg.cadence, .legs = {{.seed = 1}, leg});
}

static const rtk_take *follow(const chance_question *q, int seed, rtk_time length, size_t frames) {
    return play(q, seed, &q->outcomes,
                (rtk_leg){.length = length, .frames = frames, .detail = RTK_SEE_FOLLOWED});
}

/* An outcome comes later than the first frame. What differs at once is rolled anew in each. */
static void find_outcomes(chance_question *q) {
    const rtk_take *takes[2];
    for (int seed = 0; seed < 2; seed++) {
        rtk_leg leg = {.length = SHORT, .frames = 1, .detail = RTK_SEE_FIELDS};
        takes[seed] = RTK_PLAY(q->study, .hurried = true,
                               .legs = {{.seed = 1},
                                        {.seed = seed + 1, .roll = q->roll},
                                        leg,
                                        leg,
                                        {.length = SHORT,
                                         .frames = FRAMES - 2,
                                         .detail = RTK_SEE_FIELDS,
                                         .look_every = FRAMES * SHORT / 3}});
    }
    for (int seed = 0; seed < 2; seed++) {
        RTK_EACH_FIELD(field, takes[seed]) {
            size_t row = rtk_row_of_parting(takes[0], takes[1], field);
            bool shakes =
                rtk_step_at(takes[0], field, 2) && rtk_step_at(takes[1], field, 2) && row <= 2;
            if (row && !shakes && q->outcomes.count < MOST_OUTCOMES && rtk_exists(q->study, field))
                rtk_followed_add(&q->outcomes, field);
        }
    }
}

typedef struct tally {
    bool fair;
    size_t rows[RTK_SAME_FRAME_EVENTS], count;
    event best; /* To measure. */
} tally;

static void compare_seeds(const chance_question *q, tally *t, event one) {
    one.row = rtk_row_of_parting(follow(q, one.seeds[0], SHORT, FRAMES),
                                 follow(q, one.seeds[1], SHORT, FRAMES), one.field);
    bool known = one.row < 2 || t->fair || t->count == RTK_SAME_FRAME_EVENTS;
    for (size_t i = 0; i < t->count; i++)
        known |= t->rows[i] == one.row;
    if (known)
        return;
    size_t frames = one.row <= FRAMES / 4 ? FRAMES / 4 : FRAMES;
    size_t row = rtk_row_of_parting(follow(q, one.seeds[0], LONG, frames),
                                    follow(q, one.seeds[1], LONG, frames), one.field);
    t->fair = row && row < one.row;
    if (row != one.row)
        return;
    t->rows[t->count++] = row;
    /* A very early event is blurred by its frame, and a late one is dear to play. */
    if (!t->best.row || (t->best.row < FRAMES / 16) == (row > t->best.row))
        t->best = one;
}

static bool find_unfair_event(const chance_question *q, event *found) {
    tally tallies[MOST_OUTCOMES] = {0};
    bool open = true;
    for (int seed = 1; seed < MOST_SEEDS && open; seed++) {
        open = false;
        for (size_t i = 0; i < q->outcomes.count; i++) {
            for (int other = 0; other < seed; other++)
                compare_seeds(q, &tallies[i], (event){q->outcomes.items[i], 0, {other, seed}});
            *found = tallies[i].best;
            if (tallies[i].count == RTK_SAME_FRAME_EVENTS && !tallies[i].fair)
                return true;
            open |= !tallies[i].fair && (tallies[i].count || seed < RTK_FEWEST_STEPS);
        }
    }
    return false;
}

static double time_of_event(const chance_question *q, const event *one,
                            const rtk_cadence *cadence) {
    rtk_leg leg = {.cadence = cadence, .frames = one->row + 1, .detail = RTK_SEE_FOLLOWED};
    const rtk_take *take = play(q, one->seeds[0], &q->outcomes, leg);
    size_t row = rtk_row_of_parting(take, play(q, one->seeds[1], &q->outcomes, leg), one->field);
    return row ? take->times.items[row] : NAN;
}

static void weigh(const chance_question *q, rtk_case *opened, const event *one) {
    const rtk_cadences *all = &q->study->cadences;
    double usual = time_of_event(q, one, all->items);
    for (size_t i = 1; i < all->count; i++) {
        const rtk_cadence *cadence = &all->items[i];
        if (cadence->hitch || rtk_is_near(cadence->rate, all->items->rate, RTK_WARNING_SHARE))
            continue;
        double time = time_of_event(q, one, cadence);
        rtk_evidence evidence = {.at = (rtk_time)(fmax(0, time) * RTK_SECOND),
                                 .reference = usual,
                                 .value = time,
                                 .share = fabs(usual / time - 1),
                                 .pixels = RTK_VISIBLE_PIXELS,
                                 .unit = "s until the same roll"};
        rtk_clause notice = rtk_clause_of("meets its chance %.0f%% %s often", 100 * evidence.share,
                                          time < usual ? "more" : "less");
        rtk_case_weigh(q->study, opened, cadence, evidence, notice.text);
    }
}

static bool is_seen(const chance_question *q, rtk_case *opened, const event *one) {
    rtk_study *study = q->study;
    rtk_time span = (rtk_time)one->row * study->cadences.frame + RTK_SECOND / 2;
    rtk_leg leg = {.cadence = rtk_reference(study),
                   .span = span,
                   .detail = RTK_SEE_ALL,
                   .look_every = RTK_SECOND / 6};
    const rtk_take *a = play(q, one->seeds[0], NULL, leg), *b = play(q, one->seeds[1], NULL, leg);
    RTK_EACH_FIELD(field, a) {
        if (rtk_row_of_parting(a, b, field))
            rtk_case_add_reach(study, opened, field);
    }
    return !study->drew || rtk_pictures_differ(study, a, b);
}

static void ask_about(rtk_study *study, const rtk_roll *roll) {
    chance_question q = {study, roll, .outcomes = {.count = 0}};
    event one;
    find_outcomes(&q);
    if (!q.outcomes.count || !find_unfair_event(&q, &one))
        return;
    rtk_leg leg = {.traced = true, .length = SHORT, .frames = one.row, .detail = RTK_SEE_FOLLOWED};
    const rtk_followed field = {{one.field}, 1};
    const rtk_take *a = play(&q, one.seeds[0], &field, leg),
                   *b = play(&q, one.seeds[1], &field, leg);
    const rtk_write *outcome = rtk_first_own_write(a, b);
    outcome = outcome ? outcome : rtk_first_own_write(b, a);
    rtk_write place = {.site = rtk_line_of_roll(study, roll, outcome), .caller = roll->site};
    rtk_case opened = rtk_case_for(
        study, one.field, &(rtk_culprit){RTK_RANDOM_PER_FRAME, .write = &place, .proven = true});
    rtk_case_explain(
        &opened, "It rolls once in each frame, with the same odds however long the frame is: the "
                 "same dice set it off in the same frame, in frames of 1 ms and of 8 ms.");
    weigh(&q, &opened, &one);
    rtk_judge_sighting(study, &opened, is_seen(&q, &opened, &one) ? RTK_SEEN : RTK_UNSEEN);
    rtk_case_file(study, &opened);
}

static bool rolls_in_every_frame(const rtk_take *take, const rtk_roll *roll) {
    size_t rows = 0;
    for (const rtk_roll *other = roll; other < take->rolled.items + take->rolled.count; other++)
        rows += other->site == roll->site && other->caller == roll->caller;
    return rows == EVERY_FRAME;
}

void rtk_ask_chance(rtk_study *study) {
    uint64_t period = (uint64_t)(study->trunk.now * TRIES / study->trunk.spec.duration);
    if (!rtk_study_can(study, RTK_CAN_DICE | RTK_CAN_BRANCH) ||
        !rtk_may_try(study, RTK_TRY_DICE, rtk_since_new_code(study, period), 1))
        return;
    const rtk_take *take =
        RTK_PLAY(study, .hurried = true,
                 .legs = {{.length = SHORT, .frames = EVERY_FRAME, .detail = RTK_SEE_ALL}});
    for (size_t i = 0; i < take->rolled.count; i++) {
        const rtk_roll *roll = &take->rolled.items[i];
        uint64_t key = rtk_hash_pair(rtk_hash_pair(roll->site, roll->caller), period);
        if (rolls_in_every_frame(take, roll) && !rtk_case_at(study, roll->site) &&
            !rtk_case_at(study, roll->caller) && !rtk_tries(study, RTK_TRY_DICE, key) &&
            rtk_may_examine(study, 1) && rtk_may_try(study, RTK_TRY_DICE, key, 1))
            ask_about(study, roll);
    }
}
