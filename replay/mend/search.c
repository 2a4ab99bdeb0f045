/* Which candidates are tried, in what order, and when one is good enough. The proof that a patch
 * plays alike costs a play or two, and comes first; the other costs a whole diff. */
#include "replay/mend/mend.h"

#include "replay/mend/prover.h"
#include "replay/mend/rewrite/lengths.h"
#include "replay/mend/sources.h"
#include "replay/os/os.h"
#include "replay/text/style.h"

#include <stdlib.h>

enum {
    MOST_CHECKS = 5,
    MOST_ROUNDS = 3, /* Of one way. Each adds the lines that the last one brought to light. */
    FEW_LINES = 8    /* More are longer to read than a fixed step. */
};

typedef enum way { BY_LINES, BY_STEP, BY_STEP_BESIDE_TICK, BY_WHOLE_FRAME, BY_SOME_LINES } way;

/* A finding of the check, at the same index; or, after those, of a candidate. */
typedef struct target {
    rtk_slip slip;
    bool wanted;    /* It is to be mended. */
    bool rewritten; /* Its line is, in the candidate at hand, */
    rtk_wording wording;
    bool given_up;         /* and is not to be in this way's next. */
    const char *objection; /* To a patch that was played for it. */
    bool is_of_step;       /* That patch had a fixed step. */
    const char *obstacle;  /* To rewriting its line. */
} target;

typedef struct candidate {
    rtk_patch patch;
    bool tried[2], alike; /* By rtk_strictness. */
    bool checked;
    const char *objection;
} candidate;

typedef struct search {
    rtk_mend_result *result;
    rtk_prover prover;
    way way;
    rtk_wording wording;  /* Of a step. */
    const char *obstacle; /* To a step: the first that was met. */
    RTK_VECTOR(target) targets;
    RTK_VECTOR(candidate) candidates;
    size_t current, set_up, best; /* Among those; or RTK_NOT_FOUND. */
    size_t best_score;
    bool is_whole; /* The best leaves no error that a patch could mend. */
    rtk_error *err;
    bool broken;
} search;

static const rtk_findings *findings_of(const search *s) {
    return &s->result->check.diagnosis.findings;
}

static bool fails(const search *s, size_t index) {
    return index < findings_of(s)->count &&
           rtk_finding_fails(&s->result->check, &findings_of(s)->items[index]);
}

/* These do not come from the length of frames, so a step would be played in vain. */
static bool has_no_patch(rtk_fault fault) {
    return fault == RTK_IGNORES_PAUSE || fault == RTK_NOT_REPEATABLE ||
           fault == RTK_UNLISTED_BYTES || fault == RTK_LOST_IN_ROLLBACK;
}

static bool wants_step(const search *s, size_t index) {
    return fails(s, index) && !has_no_patch(s->targets.items[index].slip.fault);
}

static bool holds(search *s, rtk_proof proof) {
    s->broken |= proof == RTK_PROOF_BROKEN;
    return proof == RTK_PROOF_HOLDS;
}

static bool run_short(search *s) {
    s->broken = true;
    return rtk_fail_memory(s->err);
}

static rtk_writer writer_of(const search *s, rtk_patch *patch) {
    return (rtk_writer){&s->result->project, patch, .rate = s->result->rate};
}

static bool is_by_lines(const search *s) {
    return s->way == BY_LINES || s->way == BY_SOME_LINES;
}

static bool write_steps(search *s, rtk_writer *w) {
    static const rtk_extent extents[] = {[BY_STEP] = RTK_UPDATE_ONLY,
                                         [BY_STEP_BESIDE_TICK] = RTK_BESIDE_TICK,
                                         [BY_WHOLE_FRAME] = RTK_WHOLE_FRAME};
    RTK_VECTOR(rtk_slip) slips = {0};
    for (size_t i = 0; i < s->targets.count; i++)
        w->patch->failed |= wants_step(s, i) && !RTK_PUSH(&slips, s->targets.items[i].slip);
    bool ok = rtk_rewrite_as_steps(w, slips.items, slips.count, extents[s->way], s->wording);
    if (!ok && slips.count && !s->obstacle)
        s->obstacle = w->obstacle;
    free(slips.items);
    return ok;
}

/* Makes the candidate that the targets describe the current one. False if it is empty. */
static bool compose(search *s) {
    rtk_patch patch = {0};
    rtk_writer w = writer_of(s, &patch);
    bool ok = is_by_lines(s) || write_steps(s, &w);
    for (size_t i = 0; ok && i < s->targets.count; i++) {
        target *one = &s->targets.items[i];
        w.obstacle = NULL;
        if (one->rewritten && !rtk_rewrite_line(&w, &one->slip, one->wording))
            one->rewritten = false, one->obstacle = w.obstacle;
    }
    if (!rtk_patch_finish(&patch) || w.project->pool.failed)
        ok = run_short(s);
    ok = ok && patch.files.count;
    for (s->current = 0; ok && s->current < s->candidates.count; s->current++) {
        if (rtk_patches_match(&patch, &s->candidates.items[s->current].patch))
            break;
    }
    if (ok && s->current == s->candidates.count) {
        if (RTK_PUSH(&s->candidates, (candidate){.patch = patch}))
            return true;
        ok = run_short(s);
    }
    rtk_patch_free(&patch);
    return ok;
}

static bool set_up(search *s) {
    if (s->set_up != s->current)
        s->set_up =
            holds(s, rtk_prover_set_up(&s->prover, &s->candidates.items[s->current].patch, s->err))
                ? s->current
                : RTK_NOT_FOUND;
    return s->set_up == s->current;
}

/* A step would have mended it all, so what spoilt that says more than the last resort's failure. */
static void object(const search *s, target *one, const char *objection) {
    if (s->way == BY_SOME_LINES && one->is_of_step)
        return;
    one->objection = objection;
    one->is_of_step = !is_by_lines(s);
}

static void note_objection(search *s, const char *objection) {
    for (size_t i = 0; i < s->targets.count; i++) {
        target *one = &s->targets.items[i];
        if (is_by_lines(s) ? one->rewritten : wants_step(s, i))
            object(s, one, objection);
    }
}

static bool plays_alike(search *s, rtk_strictness strictness) {
    if (s->broken || !compose(s))
        return false;
    candidate *one = &s->candidates.items[s->current];
    if (!one->alike && !one->tried[strictness] && !one->tried[RTK_FORGIVE_SCATTER]) {
        bool runs = set_up(s);
        one->alike = runs && holds(s, rtk_prover_alike(&s->prover, strictness, s->err));
        one->objection = s->prover.objection;
        one->tried[runs ? strictness : RTK_FORGIVE_SCATTER] = true;
    }
    if (!one->alike)
        note_objection(s, one->objection);
    return one->alike;
}

static void word_all(search *s, rtk_wording wording) {
    s->wording = wording;
    for (size_t i = 0; i < s->targets.count; i++)
        s->targets.items[i].wording = wording;
}

/* The plain wording is taken only if it plays alike outright. The exact one is the last resort, so
 * it may differ by as much as rounding alone would make it. */
static bool find_wording(search *s) {
    word_all(s, RTK_PLAIN);
    if (plays_alike(s, RTK_FORGIVE_NO_SCATTER))
        return true;
    word_all(s, RTK_EXACT);
    return plays_alike(s, RTK_FORGIVE_SCATTER);
}

/* Keeps those lines that play alike, one by one. Each is meant to change nothing under the
 * reference, so none needs another for that. */
static bool sift_lines(search *s) {
    for (size_t i = 0; i < s->targets.count; i++) {
        s->targets.items[i].given_up |= !s->targets.items[i].rewritten;
        s->targets.items[i].rewritten = false;
    }
    for (size_t i = 0, tried = 0; i < s->targets.count && tried < FEW_LINES; i++) {
        target *one = &s->targets.items[i];
        tried += !one->given_up;
        for (rtk_wording wording = RTK_PLAIN; !one->given_up && !one->rewritten; wording++) {
            one->given_up = wording == RTK_WORDINGS;
            one->wording = wording;
            one->rewritten = !one->given_up;
            one->rewritten = one->rewritten && plays_alike(s, RTK_FORGIVE_NO_SCATTER);
        }
    }
    return plays_alike(s, RTK_FORGIVE_NO_SCATTER);
}

/* The target at a finding's place, which is added if there is none; RTK_NOT_FOUND if that fails.
 * Of several, it is the one of that kind, or else the first. */
static size_t target_at(search *s, const rtk_finding *found) {
    rtk_mend_result *result = s->result;
    rtk_slip slip = rtk_slip_of(result, found, &s->candidates.items[s->current].patch);
    const char *file = rtk_file_of(result, found->cause.file);
    size_t index = RTK_NOT_FOUND;
    for (size_t i = 0; i < s->targets.count; i++) {
        const rtk_slip *known = &s->targets.items[i].slip;
        const rtk_cause *cause = i < findings_of(s)->count ? &findings_of(s)->items[i].cause : NULL;
        bool is_there =
            known->line == slip.line && known->script == slip.script &&
            (slip.script || (cause && strcmp(rtk_file_of(result, cause->file), file) == 0));
        if (is_there && (known->fault == slip.fault || index == RTK_NOT_FOUND))
            index = i;
    }
    if (index != RTK_NOT_FOUND)
        return index;
    return RTK_PUSH(&s->targets, (target){.slip = slip, .wanted = true}) || run_short(s)
               ? s->targets.count - 1
               : RTK_NOT_FOUND;
}

static const char *method_of(search *s) {
    size_t lines = 0;
    for (size_t i = 0; i < s->targets.count; i++)
        lines += s->targets.items[i].rewritten;
    const char *step = is_by_lines(s)             ? ""
                       : s->way == BY_WHOLE_FRAME ? "a fixed step that takes in the drawing"
                                                  : "a fixed step";
    return rtk_pool_format(&s->result->project.pool, "%s%s%s%s", step,
                           *step && lines ? " and " : "", lines ? "rewriting " : "",
                           lines ? rtk_count_text((int64_t)lines, "line").text : "");
}

/* One error that is gone outweighs any warnings. */
static void keep_if_best(search *s, const bool *is_left) {
    size_t count = findings_of(s)->count, score = 0;
    bool is_whole = true, is_worth_it = false;
    for (size_t i = 0; i < count; i++) {
        const target *one = &s->targets.items[i];
        score += is_left[i] ? 0 : fails(s, i) ? count + 1 : one->wanted;
        is_whole &= !(is_left[i] && wants_step(s, i));
        is_worth_it |= !is_left[i] && (fails(s, i) || one->rewritten);
    }
    if (!is_worth_it || score <= s->best_score)
        return;
    s->best = s->current, s->best_score = score, s->is_whole = is_whole;
    s->result->method = method_of(s);
    for (size_t i = 0; i < count; i++)
        s->result->fates[i].mended = !is_left[i] && !findings_of(s)->items[i].accepted;
}

static const char *objection_to(search *s, const rtk_finding *found, size_t index, bool is_new) {
    rtk_pool *pool = &s->result->project.pool;
    if (is_new)
        return rtk_pool_format(pool, "the patch that was tried brought a new finding, %s at %s:%d",
                               found->cause.kind, rtk_path_name(found->cause.file),
                               s->targets.items[index].slip.line);
    return s->result->order.build ? "it is still there with the patch that was tried; check that "
                                    "--build builds the folder that it is run in"
                                  : "it is still there with the patch that was tried";
}

/* A line that is still wrong is rewritten next time if it was not, and left as it was if it was. */
static void judge(search *s, const rtk_findings *found) {
    const rtk_findings *known = findings_of(s);
    bool *is_left = calloc(known->count + 1, sizeof *is_left), is_sound = true;
    RTK_VECTOR(size_t) wrong = {0};
    for (size_t i = 0; is_left && !s->broken && i < found->count; i++) {
        const rtk_finding *finding = &found->items[i];
        size_t index = target_at(s, finding);
        if (s->broken || !(RTK_PUSH(&wrong, index) || run_short(s)))
            break;
        bool is_new = index >= known->count || finding->severity > known->items[index].severity;
        const char *objection = objection_to(s, finding, index, is_new);
        if (is_new)
            note_objection(s, objection);
        else if (s->targets.items[index].rewritten || !is_by_lines(s))
            object(s, &s->targets.items[index], objection);
        is_left[RTK_MIN(index, known->count)] = true;
        is_sound &= !is_new && !s->targets.items[index].rewritten;
    }
    if ((is_left || run_short(s)) && !s->broken && is_sound)
        keep_if_best(s, is_left);
    for (size_t i = 0; i < wrong.count; i++)
        s->targets.items[wrong.items[i]].given_up |= s->targets.items[wrong.items[i]].rewritten;
    for (size_t i = 0; i < wrong.count; i++) {
        target *one = &s->targets.items[wrong.items[i]];
        one->rewritten = one->wanted && !one->given_up;
    }
    free(wrong.items);
    free(is_left);
}

/* False if it was checked before, or there is no verdict. */
static bool check(search *s) {
    candidate *one = &s->candidates.items[s->current];
    if (one->checked || !set_up(s))
        return false;
    one->checked = true;
    s->result->checks++;
    rtk_note(s->result->order.request->subject->listener, "checking a patch by %s", method_of(s));
    rtk_diff_result after;
    bool ok = holds(s, rtk_prover_check(&s->prover, &after, s->err));
    if (ok)
        judge(s, &after.diagnosis.findings);
    else
        note_objection(s, s->prover.objection);
    rtk_diff_result_free(&after);
    return ok;
}

/* Whether each finding that fails, or that a candidate brought, has its line rewritten. */
static bool lines_may_do(search *s) {
    size_t lines = 0;
    bool covers = compose(s);
    for (size_t i = 0; i < s->targets.count; i++) {
        const target *one = &s->targets.items[i];
        lines += one->rewritten;
        covers &= one->rewritten || !(wants_step(s, i) || i >= findings_of(s)->count);
    }
    return covers && lines <= FEW_LINES;
}

static void try_way(search *s, way chosen) {
    s->way = chosen;
    s->targets.count = RTK_MIN(s->targets.count, findings_of(s)->count);
    for (size_t i = 0; i < s->targets.count; i++) {
        target *one = &s->targets.items[i];
        one->given_up = false;
        one->rewritten = one->wanted && is_by_lines(s);
    }
    for (int round = 0;
         round < MOST_ROUNDS && !s->is_whole && !s->broken && s->result->checks < MOST_CHECKS;
         round++) {
        if ((chosen == BY_LINES && !lines_may_do(s)) ||
            !(find_wording(s) || (chosen == BY_SOME_LINES && sift_lines(s))) || !check(s))
            return;
    }
}

/* A long enough frame breaks nearly any game, so that is mended only under --fail-on warning. */
static bool list_targets(search *s) {
    static const rtk_patch none;
    for (size_t i = 0; i < findings_of(s)->count; i++) {
        const rtk_finding *finding = &findings_of(s)->items[i];
        bool is_minor =
            finding->evidence.run == RTK_LONG_FRAME_RUN || rtk_finding_is(finding, RTK_LONG_FRAME);
        target one = {.slip = rtk_slip_of(s->result, finding, &none),
                      .wanted = fails(s, i) || (!finding->accepted && !is_minor)};
        if (!RTK_PUSH(&s->targets, one))
            return run_short(s);
    }
    return true;
}

static const char *why_untried(search *s, const target *one) {
    rtk_pool *pool = &s->result->project.pool;
    const char *line =
        one->obstacle ? rtk_pool_format(pool, "its line cannot be rewritten, as %s", one->obstacle)
                      : "retick knows no rewrite for its line";
    return s->obstacle
               ? rtk_pool_format(pool, "%s; and no fixed step fits, as %s", line, s->obstacle)
               : line;
}

static void give_reasons(search *s, const char *why_none) {
    for (size_t i = 0; i < findings_of(s)->count; i++) {
        const rtk_finding *finding = &findings_of(s)->items[i];
        const target *one = &s->targets.items[i];
        const char *const reasons[] = {
            has_no_patch(one->slip.fault) ? "retick has no patch for this kind of fault" : NULL,
            why_none,
            rtk_why_left_alone(s->result, finding),
            one->wanted ? NULL : "it is only a warning of a long frame; add --fail-on warning",
            s->is_whole && s->best_score > findings_of(s)->count
                ? "it is only a warning; add --fail-on warning"
                : NULL,
            one->objection,
            why_untried(s, one)};
        rtk_fate *fate = &s->result->fates[i];
        for (size_t n = 0; !fate->mended && !finding->accepted && !fate->reason; n++)
            fate->reason = reasons[n];
    }
}

static void film_best(search *s) {
    size_t first = 0;
    while (!s->result->fates[first].mended)
        first++;
    s->current = s->best;
    if (set_up(s))
        s->broken = !rtk_prover_film(&s->prover, &findings_of(s)->items[first], s->err);
}

/* A game that never reads a frame's length counts everything in frames, even in code that was not
 * played, and only a fixed step mends that too. */
bool rtk_search_for_patch(rtk_mend_result *result, rtk_error *err) {
    search s = {.result = result,
                .prover.result = result,
                .set_up = RTK_NOT_FOUND,
                .best = RTK_NOT_FOUND,
                .err = err};
    const char *why_none = rtk_why_none(result);
    rtk_writer reader = writer_of(&s, NULL);
    if (list_targets(&s) && !why_none) {
        if (!result->order.request->subject->game || rtk_uses_length(&reader))
            try_way(&s, BY_LINES);
        for (way next = BY_STEP; next <= BY_SOME_LINES; next++)
            try_way(&s, next);
    }
    if (!s.broken && s.best_score && result->order.film && result->order.request->subject->game)
        film_best(&s);
    if (!s.broken)
        give_reasons(&s, why_none);
    for (size_t i = 0; i < s.candidates.count; i++) {
        if (i == s.best)
            result->patch = s.candidates.items[i].patch;
        else
            rtk_patch_free(&s.candidates.items[i].patch);
    }
    rtk_prover_free(&s.prover);
    free(s.candidates.items);
    free(s.targets.items);
    return !s.broken && (!result->project.pool.failed || rtk_fail_memory(err));
}
