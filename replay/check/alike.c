#include "replay/check/alike.h"

#include "replay/alike/judge.h"
#include "replay/alike/perturb.h"
#include "replay/alike/tally.h"
#include "replay/check/judgeable.h"
#include "replay/check/rules.h"
#include "replay/game/stepper.h"

#include <stdio.h>
#include <stdlib.h>

struct rtk_original {
    rtk_run_spec spec;
    int jobs;
    rtk_frame_lengths lengths;
    rtk_mark_tape picture, fields; /* Each has a spool only if it is of use. */
};

/* One new version, held against one of the original's tapes. */
typedef struct comparison {
    const rtk_original *original;
    rtk_alike_result *result;
    rtk_both_plays plays;
    rtk_mark_tape plain, twins[RTK_MOST_PERTURBATIONS][RTK_VERSIONS];
    rtk_likeness likeness;
} comparison;

static bool play(const rtk_original *original, const rtk_run_spec *specs, size_t count,
                 rtk_perturbation_plan plan, bool of_fields, rtk_mark_tape *tapes, rtk_error *err) {
    rtk_perturbed_play perturbed;
    bool ok = rtk_perturb_play(&original->spec, &original->lengths, plan, &perturbed, err);
    rtk_run_spec own[RTK_VERSIONS];
    for (size_t i = 0; i < count; i++) {
        own[i] = specs[i];
        own[i].pacing = perturbed.pacing;
        own[i].input = &perturbed.input;
        own[i].duration = perturbed.duration;
    }
    ok = ok && rtk_mark_tapes_record(own, count, of_fields, original->jobs, tapes, err);
    rtk_perturbed_play_free(&perturbed);
    return ok;
}

static bool play_plain(const rtk_original *original, const rtk_run_spec *spec, bool of_fields,
                       rtk_mark_tape *tape, rtk_error *err) {
    return play(original, spec, 1, (rtk_perturbation_plan){.until = original->lengths.count},
                of_fields, tape, err);
}

static bool play_original(rtk_original *original, bool of_fields, rtk_error *err) {
    const rtk_run_spec *spec = &original->spec;
    rtk_mark_tape *tape = of_fields ? &original->fields : &original->picture;
    return play_plain(original, spec, of_fields, tape, err) &&
           rtk_survived(spec->subject, &tape->outcome, err) &&
           rtk_require_played(spec, &tape->outcome, err);
}

rtk_original *rtk_original_play(const rtk_request *request, rtk_error *err) {
    rtk_original *original = calloc(1, sizeof *original);
    if (!original) {
        rtk_fail_memory(err);
        return NULL;
    }
    original->spec = rtk_request_spec(request);
    /* A frame that is cut in two is one more step for a version that counts frames. */
    original->spec.input_waits = true;
    original->jobs = request->jobs;
    if (rtk_list_frames(&original->spec, &original->lengths, err) &&
        (!request->subject->game || play_original(original, false, err)) &&
        (original->picture.last_change > request->subject->from ||
         play_original(original, true, err)))
        return original;
    rtk_original_destroy(original);
    return NULL;
}

void rtk_original_destroy(rtk_original *original) {
    if (!original)
        return;
    free(original->lengths.items);
    rtk_mark_tape_free(&original->picture);
    rtk_mark_tape_free(&original->fields);
    free(original);
}

static double rate_of(const rtk_original *original) {
    return (double)original->lengths.count / rtk_seconds(original->spec.duration);
}

/* The last frames are not judged: the other version may show the same just after the end. */
static int64_t end_of_judging(size_t frames_played) {
    return (int64_t)frames_played + 1 - RTK_FRAMES_EITHER_WAY;
}

static bool play_both(comparison *c, rtk_perturbation_plan plan, int64_t more_seed,
                      rtk_mark_tape *tapes, rtk_error *err) {
    rtk_run_spec specs[] = {c->result->specs[RTK_OLD], c->result->specs[RTK_NEW]};
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        specs[side].seed ^= more_seed;
        rtk_mark_tape_free(&tapes[side]);
    }
    c->result->plays += RTK_VERSIONS;
    return play(c->original, specs, RTK_VERSIONS, plan, c->plain.of_fields, tapes, err);
}

static size_t twins_wanted(const rtk_likeness *likeness) {
    bool follows_scatter =
        likeness->scatter >= 0 && likeness->scatter <= likeness->differences.items[0].at;
    return follows_scatter ? RTK_MOST_PERTURBATIONS : RTK_FEWEST_PERTURBATIONS;
}

/* Adds twins until no difference stands, or until one has stood for long enough. */
static bool judge_with_twins(comparison *c, rtk_perturbation_plan plan, rtk_error *err) {
    c->plays.end = end_of_judging(plan.until);
    c->plays.twins = 0;
    do {
        rtk_mark_tape *twins = c->twins[c->plays.twins];
        for (int side = RTK_OLD; side <= RTK_NEW; side++)
            c->plays.sides[side].twins[c->plays.twins] = &twins[side];
        plan.perturbation = ++c->plays.twins;
        if (!play_both(c, plan, 0, twins, err) || !rtk_judge_likeness(&c->plays, &c->likeness, err))
            return false;
    } while (c->likeness.differences.count && c->plays.twins < twins_wanted(&c->likeness));
    return true;
}

static bool add_to_tally(comparison *c, rtk_tally *tally, const rtk_mark_tape *old,
                         const rtk_mark_tape *now, rtk_error *err) {
    const rtk_plays *sides = c->plays.sides;
    return rtk_tally_add(tally, (const rtk_mark_tape *[]){old, now},
                         (const rtk_legend *[]){&sides[RTK_OLD].legend, &sides[RTK_NEW].legend},
                         c->plays.from, err);
}

static bool judge_totals(comparison *c, rtk_error *err) {
    rtk_tally tally = {.scattered = &c->likeness.missed_kinds};
    bool ok = add_to_tally(c, &tally, c->plays.sides[RTK_OLD].plain, &c->plain, err);
    for (size_t i = 0; ok && tally.suspects.count && i < c->plays.twins; i++)
        ok = add_to_tally(c, &tally, &c->twins[i][RTK_OLD], &c->twins[i][RTK_NEW], err);
    rtk_mark_tape *tapes = c->twins[0];
    for (size_t seed = 1; ok && tally.suspects.count && seed <= RTK_MORE_SEEDS; seed++) {
        rtk_perturbation_plan plan = {RTK_MOST_PERTURBATIONS + seed,
                                      .until = c->original->lengths.count};
        ok = play_both(c, plan, (int64_t)seed, tapes, err) &&
             add_to_tally(c, &tally, &tapes[RTK_OLD], &tapes[RTK_NEW], err);
    }
    for (size_t i = 0; ok && i < tally.suspects.count; i++) {
        tally.suspects.items[i].difference.at = c->likeness.scatter;
        rtk_differences_add(&c->likeness.differences, tally.suspects.items[i].difference);
    }
    free(tally.suspects.items);
    return ok;
}

/* Rounding can excuse nothing before the versions differ at all, so the perturbations start only
 * then. A difference is most often a true one, so it is first tried in short plays. */
static bool forgive_scatter(comparison *c, rtk_error *err) {
    size_t frames = c->original->lengths.count;
    size_t soon = (size_t)c->likeness.first_apart + RTK_WINDOW_FRAMES +
                  (size_t)(rtk_seconds(RTK_LISTED_SPAN) * rate_of(c->original));
    rtk_perturbation_plan plan = {
        .from = (size_t)RTK_MAX(c->likeness.first_inexact - RTK_PERTURBATION_LEAD, 0),
        .until = RTK_MIN(soon, frames)};
    if (!judge_with_twins(c, plan, err))
        return false;
    bool is_whole = plan.until == frames;
    plan.until = frames;
    if (!c->likeness.differences.count && !is_whole && !judge_with_twins(c, plan, err))
        return false;
    return c->likeness.differences.count || judge_totals(c, err);
}

static void add_whole_measure(rtk_differences *differences, const char *measure, const char *unit,
                              rtk_time at, double old, double now) {
    rtk_differences_add(differences,
                        (rtk_difference){RTK_DIFFERS_OVERALL,
                                         at,
                                         {{"the game", .value = old}, {"the game", .value = now}},
                                         measure,
                                         unit,
                                         .widest = fabs(old - now)});
}

/* The differences that no frame shows. A lower rate cap is one: retick paces both plays alike, but
 * a player would get the cap. */
static bool compare_outcomes(comparison *c, const rtk_mark_tape *old) {
    rtk_alike_result *result = c->result;
    const rtk_outcome *outcome = &c->plain.outcome;
    double rate = old->cap ? fmin(old->cap, rate_of(c->original)) : rate_of(c->original);
    if (c->plain.cap && c->plain.cap < rate * (1 - RTK_WARNING_SHARE))
        add_whole_measure(&result->differences, "frame rate", "FPS", 0, rate, c->plain.cap);
    if (outcome->failed && !old->outcome.failed) {
        result->failure = outcome->failure;
        rtk_differences_add(&result->differences,
                            (rtk_difference){RTK_DIFFERS_BY_FAILING, .at = outcome->end.play});
    }
    bool may_run_faster =
        old->cap && (!c->plain.cap || c->plain.cap > old->cap * (1 + RTK_WARNING_SHARE));
    char caveat[120], *text = caveat;
    snprintf(caveat, sizeof caveat,
             "the new version no longer holds itself to %.4g FPS; 'retick diff' checks it at other "
             "rates",
             old->cap);
    return !may_run_faster || rtk_strings_merge(&result->unseen, &(rtk_strings){&text, 1, 1});
}

/* After a game's end, all that the other draws is a difference. The end says it better. */
static void list_differences(comparison *c, const rtk_mark_tape *old) {
    const rtk_differences *found = &c->likeness.differences;
    rtk_time ends[] = {old->outcome.end.play, c->plain.outcome.end.play};
    rtk_time end = RTK_MIN(ends[RTK_OLD], ends[RTK_NEW]);
    size_t before_end = 0;
    while (before_end < found->count &&
           (found->items[before_end].at <= end || ends[RTK_OLD] == ends[RTK_NEW]))
        rtk_differences_add(&c->result->differences, found->items[before_end++]);
    if (before_end < found->count && !c->result->failure.message[0])
        add_whole_measure(&c->result->differences, "length", "s", end, rtk_seconds(ends[RTK_OLD]),
                          rtk_seconds(ends[RTK_NEW]));
}

static bool judge(comparison *c, const rtk_mark_tape *old, rtk_strictness strictness,
                  rtk_error *err) {
    rtk_alike_result *result = c->result;
    rtk_legend legends[RTK_VERSIONS] = {0};
    bool ok = !old->of_fields || rtk_legends_make((const rtk_mark_tape *[]){old, &c->plain},
                                                  rate_of(c->original), legends);
    c->plays = (rtk_both_plays){
        {{old, .legend = legends[RTK_OLD]}, {&c->plain, .legend = legends[RTK_NEW]}},
        .from = c->original->spec.subject->from,
        .end = end_of_judging(c->original->lengths.count)};
    if (!ok || !rtk_strings_merge(&result->unseen, &old->outcome.notes) ||
        !rtk_strings_merge(&result->unseen, &c->plain.outcome.notes) || !compare_outcomes(c, old))
        return rtk_fail_memory(err);
    if (!rtk_judge_likeness(&c->plays, &c->likeness, err))
        return false;
    bool may_be_scatter = c->likeness.differences.count && !result->differences.count &&
                          c->likeness.first_inexact >= 0;
    if (may_be_scatter && strictness == RTK_FORGIVE_SCATTER && !forgive_scatter(c, err))
        return false;
    list_differences(c, old);
    result->scatter = c->likeness.scatter >= 0 ? c->likeness.scatter : result->scatter;
    return true;
}

static bool compare(const rtk_original *original, const rtk_mark_tape *old,
                    rtk_strictness strictness, rtk_alike_result *result, rtk_error *err) {
    comparison *c = calloc(1, sizeof *c);
    if (!c)
        return rtk_fail_memory(err);
    c->original = original;
    c->result = result;
    result->plays++;
    result->by_fields = old->of_fields;
    result->frames = old->outcome.end.frame;
    bool ok = play_plain(original, &result->specs[RTK_NEW], old->of_fields, &c->plain, err) &&
              judge(c, old, strictness, err);
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        rtk_legend_free(&c->plays.sides[side].legend);
        for (size_t i = 0; i < RTK_MOST_PERTURBATIONS; i++)
            rtk_mark_tape_free(&c->twins[i][side]);
    }
    rtk_mark_tape_free(&c->plain);
    rtk_map_free(&c->likeness.missed_kinds);
    free(c);
    return ok;
}

bool rtk_check_alike(rtk_original *original, const rtk_subject *subject, rtk_strictness strictness,
                     rtk_alike_result *result, rtk_error *err) {
    const rtk_subject *old = original->spec.subject;
    *result = (rtk_alike_result){{original->spec, original->spec}, .scatter = -1};
    result->specs[RTK_NEW].subject = subject;
    if (!old->game != !subject->game)
        return rtk_fail_at(err, old->path, 0,
                           "only one of the two versions is a game in its own process, so they "
                           "have nothing in common");
    if ((original->picture.spool &&
         !compare(original, &original->picture, strictness, result, err)) ||
        (original->fields.spool && !result->differences.count &&
         !compare(original, &original->fields, strictness, result, err)))
        return false;
    result->alike = !result->differences.count;
    const rtk_mark_tape *judged = result->by_fields ? &original->fields : &original->picture;
    if (result->alike && judged->last_change <= old->from)
        return rtk_fail_at(err, old->path, 0,
                           "there is nothing to compare: nothing that is drawn ever changes%s, and "
                           "no field does; give it --input that gets it going",
                           old->from ? " after --from" : "");
    return true;
}

void rtk_alike_result_free(rtk_alike_result *result) {
    rtk_strings_free(&result->unseen);
    rtk_footage_free(&result->footage);
}
