/* Is chance fair? A line that rolls on every frame gets dice of its own, so that whatever varies
 * from seed to seed is its doing. Then the means are compared between rates. */
#include "replay/diagnose/game/charges.h"
#include "replay/diagnose/game/reach.h"
#include "sim/base/hash.h"

#include <ctype.h>
#include <stdio.h>

enum { BATCH = 8, MOST_SCREENED = 48, MOST_SEEDS = 256, TRIES = 2 };
static const rtk_time SCREENING = 256 * RTK_MILLISECOND, PLAY = 2 * RTK_SECOND;

/* In standard errors. The second leaves one false alarm in 2,000, or 1% with every look counted. */
static const double FAIR = 1.5, UNFAIR = 3.5;

typedef struct tally {
    double count, sum, squares;
} tally;

static void add_outcome(tally *t, const rtk_take *take, size_t field) {
    if (take->ending != RTK_PLAYED)
        return;
    double change =
        rtk_step_between(rtk_take_value(take, field, 0), rtk_take_value(take, field, 1));
    *t = (tally){t->count + 1, t->sum + change, t->squares + change * change};
}

static double mean_of(tally t) {
    return t.sum / t.count;
}

static double squared_error(tally t) {
    double spread = t.squares - t.sum * mean_of(t);
    return t.count > 1 && spread > 1e-9 * t.squares ? spread / (t.count - 1) / t.count : 0;
}

/* Welch's statistic; NaN where the dice made no difference. */
static double errors_apart(tally a, tally b) {
    double error = sqrt(squared_error(a) + squared_error(b));
    return error > 0 ? fabs(mean_of(a) - mean_of(b)) / error : NAN;
}

static const rtk_take *screen(rtk_study *study, const rtk_roll *roll, int seed, rtk_time length) {
    rtk_branch branch = rtk_study_branch(study);
    rtk_branch_hurry(&branch);
    rtk_branch_reseed(&branch, seed, roll);
    rtk_branch_frames(&branch, (size_t)(SCREENING / length) - 1, length, RTK_SEE_NOTHING);
    rtk_branch_frames(&branch, 1, length, RTK_SEE_ALL);
    return rtk_branch_play(&branch);
}

typedef struct screening {
    const rtk_take *fast[MOST_SCREENED], *slow[MOST_SCREENED];
    int count;
    size_t field; /* The one whose means are furthest apart, or RTK_NOT_FOUND if none varies. */
    double errors;
} screening;

/* A count tells a player more than a position does, if it is as sure. */
static void consider(const rtk_study *study, screening *s, size_t field) {
    if (rtk_value_now(study, field).kind == RTK_ABSENT ||
        rtk_recall(study, RTK_PER_FRAME, rtk_family(study, field)))
        return;
    tally fast = {0}, slow = {0};
    for (int i = 0; i < s->count; i++) {
        add_outcome(&fast, s->fast[i], field);
        add_outcome(&slow, s->slow[i], field);
    }
    double errors = errors_apart(fast, slow) * (fast.sum == floor(fast.sum) ? 1 : 0.8);
    if (errors > s->errors || (errors >= 0 && s->field == RTK_NOT_FOUND)) {
        s->errors = errors;
        s->field = field;
    }
}

/* Frames of 1 ms make a chance for each frame sixteen times as likely as frames of 16 do. */
static bool looks_unfair(rtk_study *study, const rtk_roll *roll, screening *s) {
    while (s->count < MOST_SCREENED) {
        for (int i = 0; i < BATCH; i++, s->count++) {
            s->fast[s->count] = screen(study, roll, s->count + 1, RTK_MILLISECOND);
            s->slow[s->count] =
                screen(study, roll, s->count + 1 + MOST_SCREENED, 16 * RTK_MILLISECOND);
        }
        s->field = RTK_NOT_FOUND;
        s->errors = 0;
        for (int n = 0; n < s->count; n++) {
            for (size_t i = 0; i < s->fast[n]->fields.count; i++) {
                if (n == 0 || !rtk_take_changed(s->fast[n - 1], s->fast[n]->fields.items[i]))
                    consider(study, s, s->fast[n]->fields.items[i]);
            }
        }
        if (s->errors > UNFAIR || (s->count > BATCH && s->errors < FAIR))
            break;
    }
    return s->errors > UNFAIR;
}

static const rtk_stretch *furthest_rate(const rtk_stretches *all) {
    const rtk_stretch *furthest = NULL;
    for (size_t i = 1; i < all->count; i++) {
        const rtk_stretch *stretch = &all->items[i];
        if (stretch->convicts && stretch->differs &&
            (!furthest || fabs(log(stretch->rate / all->items[0].rate)) >
                              fabs(log(furthest->rate / all->items[0].rate))))
            furthest = stretch;
    }
    return furthest;
}

static void confirm(rtk_study *study, rtk_charge *charge, const rtk_roll *roll,
                    const rtk_stretch *stretch) {
    const rtk_stretch *const pair[] = {&study->stretches.items[0], stretch};
    tally tallies[2] = {0};
    int seeds = 0;
    for (; seeds < MOST_SEEDS &&
           (seeds % (2 * BATCH) || !(errors_apart(tallies[0], tallies[1]) > UNFAIR));
         seeds++) {
        for (int side = 0; side < 2; side++) {
            rtk_branch branch = rtk_study_branch(study);
            rtk_branch_follow(&branch, charge->field);
            rtk_branch_reseed(&branch, 1000 + 2 * seeds + side, roll);
            rtk_stretch_play(&branch, pair[side], PLAY, RTK_SEE_FOLLOWED, 2 * PLAY);
            add_outcome(&tallies[side], rtk_branch_play(&branch), charge->field);
        }
    }
    if (!(errors_apart(tallies[0], tallies[1]) > UNFAIR))
        return;
    rtk_evidence evidence = {.at = PLAY,
                             .reference = mean_of(tallies[0]),
                             .value = mean_of(tallies[1]),
                             .pixels = RTK_VISIBLE_PIXELS};
    evidence.share = fabs(evidence.value - evidence.reference) /
                     fmax(fabs(evidence.reference), fabs(evidence.value));
    snprintf(evidence.unit, sizeof evidence.unit, "of change, on average");
    rtk_charge_explain(charge,
                       "It rolls once in each frame, with the same odds however long the frame is. "
                       "Over %d seeds, the "
                       "two means differ with 99%% confidence.",
                       seeds);
    for (size_t i = 0; i < study->stretches.count; i++) {
        const rtk_stretch *more = i ? &study->stretches.items[i] : stretch;
        if (more == stretch ||
            (!more->hitch && fabs(more->rate / pair[0]->rate - 1) >= RTK_ERROR_SHARE))
            rtk_charge_weigh(study, charge, more, evidence, "meets its chance %s often",
                             more->rate > pair[0]->rate ? "more" : "less");
    }
}

static bool compares_with_number(const char *text) {
    for (; (text = strpbrk(text, "<>=")); text++) {
        if (isdigit((unsigned char)text[1 + strspn(text + 1, " .")]))
            return true;
    }
    return false;
}

/* A line that hands a roll back, or holds it against odds that it was given, has no say in them. */
static bool only_passes_on(rtk_study *study, size_t site) {
    rtk_line line = rtk_line_of(study, site);
    rtk_cause quoted = {.line = line.number};
    snprintf(quoted.file, sizeof quoted.file, "%s", line.file);
    rtk_study_check(study, rtk_cause_quote(&quoted, &(rtk_error){0}));
    const char *arrow = strstr(quoted.source, "=>");
    const char *result = arrow ? arrow + strlen("=>") : strstr(quoted.source, "return ");
    return result && !compares_with_number(result);
}

void rtk_ask_chance(rtk_study *study, const rtk_roll *roll) {
    uint64_t key = rtk_hash_pair(roll->site, roll->caller);
    const rtk_stretch *stretch = furthest_rate(&study->stretches);
    size_t tries = rtk_recall(study, RTK_TRIED_DICE, key);
    if (!stretch || fabs(stretch->rate / study->stretches.items[0].rate - 1) < RTK_ERROR_SHARE ||
        !rtk_trunk_can(&study->trunk, RTK_CAN_DICE | RTK_CAN_BRANCH) || tries >= TRIES ||
        study->trunk.now < (rtk_time)tries * study->trunk.spec.duration / TRIES)
        return;
    rtk_tally(study, RTK_TRIED_DICE, key);
    size_t site = roll->caller && only_passes_on(study, roll->site) ? roll->caller : roll->site;
    if (rtk_charge_at(study, site, RTK_PER_FRAME_STEP) ||
        rtk_charge_at(study, site, RTK_RANDOM_PER_FRAME))
        return;
    screening s = {0};
    if (!looks_unfair(study, roll, &s)) {
        if (s.field != RTK_NOT_FOUND)
            rtk_tally(study, RTK_TRIED_DICE, key);
        return;
    }
    rtk_charge charge = rtk_charge_for(RTK_RANDOM_PER_FRAME, s.field,
                                       &(rtk_write){.site = site, .caller = roll->site});
    charge.by_itself = true;
    charge.only_warns = study->drew;
    for (int i = 1; i < s.count; i++)
        charge.only_warns &= rtk_picture_gap(study, s.fast[0], s.fast[i], 1) < RTK_VISIBLE_PIXELS;
    confirm(study, &charge, roll, stretch);
    rtk_charge_file(study, &charge);
}
