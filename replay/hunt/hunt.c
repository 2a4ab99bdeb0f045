#include "replay/hunt/hunt.h"

#include "replay/compare/compare.h"
#include "replay/hunt/shrink.h"
#include "replay/text/style.h"

#include <stdlib.h>

typedef struct hunter {
    const rtk_hunt *hunt;
    rtk_hunt_result *find;
    rtk_grid grid;
    rtk_tape reference;
    rtk_candidates candidates;
    rtk_attempts attempts;
    size_t plays; /* Of each pacing: 2 if it is also played whole. */
} hunter;

static bool is_synthetic(const rtk_pacing *pacing) {
    return rtk_pacing_frames(pacing) == 0;
}

static double cap_of(const rtk_hunt *hunt) {
    return isfinite(hunt->cap) ? hunt->cap : 0;
}

/* A game that holds itself to a rate never sees a shorter frame than the reference's. */
static bool hold_to_cap(const hunter *h, rtk_attempt *attempt, rtk_error *err) {
    rtk_pacing *held = rtk_pacing_create(rtk_pacing_name(attempt->made), err);
    rtk_pacer pacer = rtk_pacer_start(attempt->made);
    bool ok = held != NULL, too_fast = false;
    for (rtk_time at = 0, length; ok && at < h->grid.duration && rtk_pacer_next(&pacer, &length);
         at += RTK_MAX(length, h->grid.step)) {
        too_fast |= length + 1 < h->grid.step;
        ok = rtk_pacing_append(held, RTK_MAX(length, h->grid.step), 1, err);
    }
    rtk_pacing_destroy(too_fast || !ok ? attempt->made : held);
    if (too_fast || !ok)
        attempt->made = held;
    return ok;
}

static bool make_attempt(void *user, size_t index, rtk_attempt *attempt, rtk_error *err) {
    const hunter *h = user;
    size_t number = index / h->plays, given = h->hunt->given_count;
    attempt->failures_only = index % h->plays == 1;
    if (number >= given)
        attempt->made = rtk_candidate(&h->candidates, number - given, err);
    if (attempt->made && cap_of(h->hunt) && !hold_to_cap(h, attempt, err))
        return false;
    attempt->pacing = number < given ? h->hunt->given[number] : attempt->made;
    return attempt->pacing != NULL;
}

static bool take_unshrunk(hunter *h, const rtk_pacing *pacing, rtk_error *err) {
    rtk_hunt_result *find = h->find;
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

/* Finds a name for the sketch that --fps takes. A name rounds the times, so it is kept only if it
 * still shows the problem. */
static bool find_name(rtk_hunt_result *find, rtk_shrink *shrink, rtk_error *err) {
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
    rtk_hunt_result *find = h->find;
    find->odd_frames_before = shrink->frames_before;
    find->odd_frames = shrink->sketch.count;
    find->gave_up = shrink->gave_up;
    find->error = shrink->error;
    rtk_sketch_describe(&find->description, &shrink->sketch, &h->grid);
    find->list = rtk_sketch_render(&shrink->sketch, &h->grid, h->hunt->list_name, err);
    return find->list && find_name(find, shrink, err);
}

static bool take_shrunk(hunter *h, const rtk_attempt *attempt, rtk_problem problem,
                        rtk_error *err) {
    rtk_shrink shrink = {.attempts = h->attempts,
                         .grid = &h->grid,
                         .failures_only = attempt->failures_only,
                         .problem = problem};
    bool ok = rtk_shrink_run(&shrink, attempt->pacing, err);
    if (ok && !shrink.reproduced && problem.kind == RTK_PROBLEM_ERROR) {
        /* An error outside the subject, such as a full disk, is not blamed on the pacing. */
        *err = h->find->error;
        ok = false;
    }
    ok = ok && (shrink.reproduced ? take_sketch(h, &shrink, err)
                                  : take_unshrunk(h, attempt->pacing, err));
    free(shrink.sketch.items);
    return ok;
}

static void count_tried(hunter *h, size_t attempts_played) {
    rtk_hunt_result *find = h->find;
    find->tried = (attempts_played + h->plays - 1) / h->plays;
    find->tried_given = RTK_MIN(find->tried, h->hunt->given_count);
    for (size_t i = 0; i < find->tried - find->tried_given; i++)
        find->tried_of[rtk_kind_of_candidate(&h->candidates, i)]++;
}

/* Negative if there is none. */
static rtk_time first_input(const rtk_run_spec *spec) {
    const rtk_config *config = &spec->subject->config;
    rtk_time first = spec->input->count ? spec->input->items[0].at : spec->duration;
    if (config->ticked.count)
        first = RTK_MIN(first, rtk_beat_time(rtk_ratio_of(config->settings.tick_rate),
                                             config->ticked.items[0].tick - 1));
    return first < spec->duration ? first : -1;
}

static bool choose_candidates(hunter *h, rtk_error *err) {
    const rtk_hunt *hunt = h->hunt;
    rtk_candidates *candidates = &h->candidates;
    rtk_time input = first_input(&h->attempts.spec);
    bool more = hunt->runs > hunt->given_count && (!hunt->only_given || input >= 0);
    bool ok = !more || rtk_hotspots_find(&candidates->spots, &h->attempts.spec, &h->grid, err);
    for (size_t i = 0; ok && more && input >= 0 && i < hunt->given_count; i++)
        ok = is_synthetic(hunt->given[i]) ||
             rtk_slides_add(&candidates->slides, hunt->given[i], &candidates->spots, input,
                            &h->grid, err);
    size_t most = hunt->only_given ? hunt->given_count + candidates->slides.count : hunt->runs;
    h->attempts.count = RTK_MIN(hunt->runs, most) * h->plays;
    return ok;
}

static bool search(hunter *h, rtk_error *err) {
    rtk_hunt_result *find = h->find;
    rtk_attempts_result result;
    if (!choose_candidates(h, err) || !rtk_attempts_run(&h->attempts, &result, err))
        return false;
    count_tried(h, result.played);
    find->problem = result.problem.kind;
    find->error = result.error;

    rtk_attempt last = {0};
    if (!make_attempt(h, result.played - 1, &last, err))
        return false;
    bool found = find->problem != RTK_PROBLEM_NONE;
    size_t made = find->tried - find->tried_given;
    if (found && made && made <= h->candidates.slides.count)
        find->slide = h->candidates.slides.items[made - 1];
    find->whole_frames |= found && last.failures_only;
    bool ok = found && !rtk_pacing_is_steady(last.pacing)
                  ? take_shrunk(h, &last, result.problem, err)
                  : take_unshrunk(h, last.pacing, err);
    rtk_pacing_destroy(last.made);
    return ok;
}

static bool has_cuts(const rtk_input_events *timed) {
    for (size_t i = 0; i < timed->count; i++) {
        if (rtk_input_cuts(&timed->items[i].input))
            return true;
    }
    return false;
}

/* Refuses a scenario that cannot be compared, before the search blames a pacing for that. */
static bool check_reference(const hunter *h, rtk_error *err) {
    const rtk_subject *subject = h->hunt->subject;
    bool *used = calloc(subject->config.tolerances.count + 1, sizeof *used);
    rtk_divergence divergence = {0};
    bool ok = (used || rtk_fail_memory(err)) &&
              rtk_tolerances_mark(&subject->config, &h->reference, used, err) &&
              rtk_tolerances_check(subject, &h->reference, used, err) &&
              rtk_compare(subject, &h->reference, &h->reference, &divergence, err);
    rtk_divergence_free(&divergence);
    free(used);
    return ok;
}

rtk_time rtk_hunt_cut_log_length(const rtk_hunt *hunt, const rtk_pacing *log) {
    rtk_time total = rtk_pacing_total(log, rtk_config_clamp(&hunt->subject->config));
    return total > hunt->duration + RTK_SECOND / 10 ? rtk_pacing_total(log, 0) : 0;
}

static bool diff_first(hunter *h, rtk_error *err) {
    const rtk_hunt *hunt = h->hunt;
    rtk_first_diff *first_diff = &h->find->first_diff;
    rtk_request request = {.subject = hunt->subject,
                           .duration = hunt->duration,
                           .whole_frames = hunt->whole_frames,
                           .jobs = hunt->jobs};
    bool searches = hunt->runs > hunt->given_count && !hunt->only_given;
    if (!rtk_first_diff_run(first_diff, request, hunt->reference, searches ? NULL : hunt->given[0],
                            cap_of(hunt), err))
        return false;
    h->attempts.first_diff = &first_diff->result;
    h->attempts.spec.input_waits = first_diff->result.diff.input_waits;
    h->plays = h->attempts.spec.input_waits ? 1 : h->plays;
    h->attempts.reference = first_diff->result.diff.tapes;
    return !searches || rtk_first_diff_suggested(first_diff, &h->candidates.suggested) ||
           rtk_fail_memory(err);
}

static bool run(hunter *h, rtk_error *err) {
    const rtk_hunt *hunt = h->hunt;
    if (hunt->subject->game)
        return diff_first(h, err) && search(h, err);
    if (!rtk_tape_record(&h->attempts.spec, &h->reference, err))
        return false;
    if (h->reference.outcome.failed) {
        h->find->problem = RTK_PROBLEM_FAILURE;
        return take_unshrunk(h, hunt->reference, err);
    }
    return check_reference(h, err) && search(h, err);
}

bool rtk_hunt_run(const rtk_hunt *hunt, rtk_hunt_result *find, rtk_error *err) {
    const rtk_config *config = &hunt->subject->config;
    *find = (rtk_hunt_result){.whole_frames = hunt->whole_frames};
    hunter h = {.hunt = hunt,
                .find = find,
                .grid = {.rate = rtk_pacing_name(hunt->reference),
                         .clamp = rtk_config_clamp(config),
                         .duration = hunt->duration,
                         .from = hunt->subject->from},
                .candidates = {.grid = &h.grid, .seed = hunt->seed},
                .plays = !hunt->whole_frames && has_cuts(&config->timed) ? 2 : 1};
    rtk_pacer pacer = rtk_pacer_start(hunt->reference);
    rtk_pacer_next(&pacer, &h.grid.step);
    h.attempts = (rtk_attempts){.reference = &h.reference,
                                .spec = rtk_spec_of(hunt->subject, hunt->reference, hunt->duration),
                                .jobs = hunt->jobs,
                                .task = "hunting",
                                .seconds = hunt->seconds,
                                .user = &h,
                                .make = make_attempt};
    h.attempts.spec.whole_frames = hunt->whole_frames;
    h.attempts.spec.view = true;

    bool ok = run(&h, err) && (!find->description.failed || rtk_fail_memory(err));
    rtk_progress(hunt->subject->listener, NULL, 0);
    rtk_tape_free(&h.reference);
    free(h.candidates.spots.items);
    free(h.candidates.slides.items);
    rtk_strings_free(&h.candidates.suggested);
    bool by_list = !find->named || (hunt->list_is_saved && find->problem != RTK_PROBLEM_NONE);
    find->pair[0] = hunt->reference;
    find->pair[1] = !ok ? NULL : by_list ? find->list : find->named;
    return ok;
}

bool rtk_hunt_replay(const rtk_hunt *hunt, rtk_hunt_result *find, bool plot_worst, rtk_error *err) {
    rtk_request request = {.subject = hunt->subject,
                           .pacings = find->pair,
                           .count = RTK_COUNT(find->pair),
                           .duration = hunt->duration,
                           .whole_frames = find->whole_frames,
                           .jobs = hunt->jobs,
                           .explain = true,
                           .cap = hunt->cap,
                           .plot_worst = plot_worst};
    if (!rtk_check_diff(&request, &find->replay, err))
        return false;
    return (find->problem != RTK_PROBLEM_NONE) == (find->replay.diff.verdict == RTK_APART) ||
           rtk_fail_at(err, hunt->subject->path, 0,
                       "%s gave another result when it was played again; the scenario does not "
                       "repeat, so look for a use of the real clock or of unseeded chance",
                       rtk_text_string(&find->description));
}

void rtk_hunt_result_free(rtk_hunt_result *find) {
    rtk_diff_result_free(&find->replay);
    rtk_first_diff_free(&find->first_diff);
    rtk_pacing_destroy(find->list);
    rtk_pacing_destroy(find->named);
    rtk_text_free(&find->description);
}
