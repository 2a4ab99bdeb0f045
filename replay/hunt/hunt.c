#include "replay/hunt/hunt.h"

#include "replay/compare/compare.h"
#include "replay/compare/judge.h"
#include "replay/compare/tolerances.h"
#include "replay/hunt/shrink.h"
#include "replay/text/style.h"

#include <stdlib.h>

typedef struct hunter {
    const rtk_hunt *hunt;
    rtk_find *find;
    rtk_grid grid;
    rtk_tape reference;
    rtk_candidates candidates;
    rtk_trials trials;
    size_t plays; /* Of each pacing: 2 if it is also played whole. */
} hunter;

static bool is_synthetic(const rtk_pacing *pacing) {
    return rtk_pacing_frames(pacing) == 0;
}

bool rtk_pacing_is_steady(const rtk_pacing *pacing) {
    return is_synthetic(pacing) && !strchr(rtk_pacing_name(pacing), '+');
}

/* A game that holds itself to a rate never sees a shorter frame than the reference's. */
static bool hold_to_cap(const hunter *h, rtk_trial *trial, rtk_error *err) {
    rtk_pacing *held = rtk_pacing_create(rtk_pacing_name(trial->made), err);
    rtk_pacer pacer = rtk_pacer_start(trial->made);
    bool ok = held != NULL, too_fast = false;
    for (rtk_time at = 0, length; ok && at < h->grid.duration && rtk_pacer_next(&pacer, &length);
         at += RTK_MAX(length, h->grid.step)) {
        too_fast |= length + 1 < h->grid.step;
        ok = rtk_pacing_append(held, RTK_MAX(length, h->grid.step), 1, err);
    }
    rtk_pacing_destroy(too_fast || !ok ? trial->made : held);
    if (too_fast || !ok)
        trial->made = held;
    return ok;
}

static bool make_trial(void *user, size_t index, rtk_trial *trial, rtk_error *err) {
    const hunter *h = user;
    size_t number = index / h->plays, given = h->hunt->given_count;
    trial->failures_only = index % h->plays == 1;
    if (number >= given)
        trial->made = rtk_candidate(&h->candidates, number - given, err);
    if (trial->made && h->hunt->capped && !hold_to_cap(h, trial, err))
        return false;
    trial->pacing = number < given ? h->hunt->given[number] : trial->made;
    return trial->pacing != NULL;
}

static bool take_unshrunk(hunter *h, const rtk_pacing *pacing, rtk_error *err) {
    rtk_find *find = h->find;
    const char *name = rtk_pacing_name(pacing);
    rtk_text_printf(&find->description, rtk_pacing_is_steady(pacing) ? "a steady %s FPS" : "%s",
                    name);
    if (is_synthetic(pacing)) {
        find->named = rtk_pacing_parse(name, err);
        if (!find->named)
            return false;
    }
    find->list = rtk_pacing_create(h->hunt->list_name, err);
    rtk_pacer pacer = rtk_pacer_start(pacing);
    bool ok = find->list != NULL;
    for (rtk_time at = 0, length; ok && at < h->grid.duration && rtk_pacer_next(&pacer, &length);
         at += rtk_grid_play(&h->grid, length))
        ok = rtk_pacing_append(find->list, length, 1, err);
    return ok;
}

/* A name rounds what the list holds exactly, so it must earn its place in a trial. */
static bool find_name(rtk_find *find, rtk_shrink *shrink, rtk_error *err) {
    rtk_text name = {0};
    bool ok = true, same = false;
    if (rtk_sketch_name(&name, &shrink->sketch, shrink->grid)) {
        rtk_error refusal;
        find->named = rtk_pacing_parse(rtk_text_string(&name), &refusal);
        if (name.failed)
            ok = rtk_fail_memory(err);
        else if (find->named)
            ok = rtk_shrink_confirm(shrink, find->named, &same, err);
    }
    if (!same) {
        rtk_pacing_destroy(find->named);
        find->named = NULL;
    }
    rtk_text_free(&name);
    return ok;
}

static bool take_sketch(hunter *h, rtk_shrink *shrink, rtk_error *err) {
    rtk_find *find = h->find;
    find->odd_frames_before = shrink->frames_before;
    find->odd_frames = shrink->sketch.count;
    find->gave_up = shrink->gave_up;
    find->error = shrink->error;
    rtk_sketch_describe(&find->description, &shrink->sketch, &h->grid);
    find->list = rtk_sketch_render(&shrink->sketch, &h->grid, h->hunt->list_name, err);
    return find->list && find_name(find, shrink, err);
}

static bool take_shrunk(hunter *h, const rtk_trial *trial, rtk_fault fault, rtk_error *err) {
    rtk_shrink shrink = {.trials = h->trials,
                         .grid = &h->grid,
                         .failures_only = trial->failures_only,
                         .fault = fault};
    bool ok = rtk_shrink_run(&shrink, trial->pacing, err);
    if (ok && !shrink.reproduced && fault.kind == RTK_FAULT_ERROR) {
        *err = h->find->error; /* Such as a full disk, which is not the pacing's doing. */
        ok = false;
    }
    ok = ok &&
         (shrink.reproduced ? take_sketch(h, &shrink, err) : take_unshrunk(h, trial->pacing, err));
    free(shrink.sketch.items);
    return ok;
}

static void count_tried(hunter *h, size_t trials_played) {
    rtk_find *find = h->find;
    find->tried = (trials_played + h->plays - 1) / h->plays;
    find->tried_given = RTK_MIN(find->tried, h->hunt->given_count);
    for (size_t i = 0; i < find->tried - find->tried_given; i++)
        find->tried_of[rtk_candidate_family(&h->candidates, i)]++;
}

static bool search(hunter *h, rtk_error *err) {
    const rtk_hunt *hunt = h->hunt;
    rtk_find *find = h->find;
    if (hunt->runs > hunt->given_count &&
        !rtk_hotspots_find(&h->candidates.spots, hunt->subject, &h->trials.plan, &h->grid, err))
        return false;
    rtk_trials_result result;
    if (!rtk_trials_run(&h->trials, &result, err))
        return false;
    count_tried(h, result.played);
    find->fault = result.fault.kind;
    find->error = result.error;

    rtk_trial last = {0};
    if (!make_trial(h, result.played - 1, &last, err))
        return false;
    bool found = find->fault != RTK_FAULT_NONE;
    find->whole_frames |= found && last.failures_only;
    bool ok = found && !rtk_pacing_is_steady(last.pacing) ? take_shrunk(h, &last, result.fault, err)
                                                          : take_unshrunk(h, last.pacing, err);
    rtk_pacing_destroy(last.made);
    return ok;
}

static bool has_cuts(const rtk_cues *timed) {
    for (size_t i = 0; i < timed->count; i++) {
        if (timed->items[i].input.type != RTK_POINTERMOVE)
            return true;
    }
    return false;
}

/* A fault in the scenario itself would otherwise be found under every pacing. */
static bool check_reference(const hunter *h, rtk_error *err) {
    const rtk_subject *subject = h->hunt->subject;
    bool *used = calloc(subject->script.tolerances.count + 1, sizeof *used);
    rtk_comparison comparison = {0};
    bool ok = (used || rtk_fail_memory(err)) &&
              rtk_tolerances_mark(&subject->script, &h->reference, used, err) &&
              rtk_tolerances_check(subject, &h->reference, used, err) &&
              rtk_compare(subject, &h->reference, &h->reference, &comparison, err);
    rtk_comparison_free(&comparison);
    free(used);
    return ok;
}

static void note_long_logs(const hunter *h) {
    for (size_t i = 0; i < h->hunt->given_count; i++) {
        const rtk_pacing *log = h->hunt->given[i];
        rtk_time total = rtk_pacing_total(log, h->grid.clamp);
        if (total > h->grid.duration + RTK_SECOND / 10)
            rtk_note(h->hunt->subject->listener,
                     "note: only the first %s of the %s in %s are played; see --duration",
                     rtk_time_text(h->grid.duration).text, rtk_time_text(total).text,
                     rtk_pacing_name(log));
    }
}

static bool run(hunter *h, rtk_error *err) {
    const rtk_hunt *hunt = h->hunt;
    if (!rtk_prepare(hunt->subject, &h->trials.plan, RTK_TO_HUNT, hunt->jobs, err) ||
        !rtk_tape_record(hunt->subject, &h->trials.plan, &h->reference, err))
        return false;
    if (h->reference.outcome.failed) {
        h->find->fault = RTK_FAULT_FAILURE;
        return take_unshrunk(h, hunt->reference, err);
    }
    note_long_logs(h);
    return check_reference(h, err) && search(h, err);
}

bool rtk_hunt_run(const rtk_hunt *hunt, rtk_find *find, rtk_error *err) {
    const rtk_script *script = &hunt->subject->script;
    *find = (rtk_find){.whole_frames = hunt->whole_frames};
    hunter h = {.hunt = hunt,
                .find = find,
                .grid = {.rate = rtk_pacing_name(hunt->reference),
                         .clamp = rtk_script_clamp(script),
                         .duration = hunt->duration},
                .candidates = {.grid = &h.grid, .seed = hunt->seed},
                .plays = !hunt->whole_frames && has_cuts(&script->timed) ? 2 : 1};
    rtk_pacer pacer = rtk_pacer_start(hunt->reference);
    rtk_pacer_next(&pacer, &h.grid.step);
    h.trials = (rtk_trials){.subject = hunt->subject,
                            .reference = &h.reference,
                            .plan = {.pacing = hunt->reference,
                                     .duration = hunt->duration,
                                     .whole_frames = hunt->whole_frames,
                                     .view = true},
                            .jobs = hunt->jobs,
                            .task = "hunting",
                            .count = hunt->runs * h.plays,
                            .seconds = hunt->seconds,
                            .user = &h,
                            .make = make_trial};

    bool ok = run(&h, err) && (!find->description.failed || rtk_fail_memory(err));
    rtk_progress(hunt->subject->listener, NULL, 0);
    rtk_tape_free(&h.reference);
    free(h.candidates.spots.items);
    return ok;
}

void rtk_find_free(rtk_find *find) {
    rtk_pacing_destroy(find->list);
    rtk_pacing_destroy(find->named);
    rtk_text_free(&find->description);
}
