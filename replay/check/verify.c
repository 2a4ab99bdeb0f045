#include "replay/check/verify.h"

#include "replay/os/os.h"
#include "replay/text/style.h"

#include <stdlib.h>

/* Takes `what`. */
static bool add_drift(rtk_verification *v, rtk_drift_kind kind, char *what, rtk_error *err) {
    if (what && RTK_PUSH(&v->drifts, (rtk_drift){kind, what}))
        return true;
    free(what);
    return rtk_fail_memory(err);
}

static rtk_pacing *load_log(const rtk_verification *v, const rtk_golden_run *run, rtk_error *err) {
    char *const *given = run->log_options;
    rtk_trace_options options = {given[0], given[1], given[2], given[3],
                                 given[4], given[5], given[6], run->loop};
    char *path = rtk_path_beside(v->golden_path, run->name);
    char *shown = path ? rtk_path_relative(path, ".") : NULL;
    rtk_pacing *pacing = NULL;
    if (shown)
        pacing = rtk_trace_load(shown, &options, NULL, err);
    else if (path && !rtk_file_exists(path))
        rtk_error_set_at(err, v->golden_path, 0,
                         "the log '%s' that it was recorded with is missing; put it back, or run "
                         "'retick record'",
                         path);
    else
        rtk_error_set(err, "out of memory");
    free(path);
    free(shown);
    return pacing;
}

static bool load_pacings(rtk_verification *v, rtk_error *err) {
    for (size_t i = 0; i < v->golden->runs.count; i++) {
        const rtk_golden_run *run = &v->golden->runs.items[i];
        rtk_pacing *pacing = run->is_log ? load_log(v, run, err) : rtk_pacing_parse(run->name, err);
        if (!pacing)
            return false;
        if (!RTK_PUSH(&v->loaded.pacings, pacing)) {
            rtk_pacing_destroy(pacing);
            return rtk_fail_memory(err);
        }
    }
    return true;
}

static bool was_recorded_under(const rtk_golden_run *run, const rtk_pacing *pacing) {
    if (rtk_pacing_frames(pacing) == 0)
        return !run->is_log && strcmp(run->name, rtk_pacing_name(pacing)) == 0;
    return run->is_log && run->log_hash == rtk_pacing_hash(pacing) &&
           run->loop == rtk_pacing_is_endless(pacing);
}

static bool has_state(const rtk_golden_run *run) {
    const rtk_checkpoints *state = &run->checkpoints[RTK_STATE];
    for (size_t i = 0; i < state->count; i++) {
        if (state->items[i].fields.count)
            return rtk_golden_ticks(run) > 0;
    }
    return false;
}

static bool match_pacing(const rtk_verification *v, rtk_run_check *check, rtk_error *err) {
    for (size_t i = 0; i < v->golden->runs.count; i++) {
        check->recorded = &v->golden->runs.items[i];
        if (was_recorded_under(check->recorded, check->pacing))
            return true;
    }
    check->recorded = &v->golden->runs.items[0];
    check->ticks_only = true;
    return has_state(check->recorded) ||
           rtk_fail_at(err, v->golden_path, 0,
                       "nothing to compare: run %s was never recorded, so only its state could be "
                       "checked, and there is none; record that pacing, or use 'retick diff'",
                       rtk_pacing_name(check->pacing));
}

static bool choose_runs(rtk_verification *v, rtk_error *err) {
    if (!v->pacing_count && !load_pacings(v, err))
        return false;
    size_t count = v->pacing_count ? v->pacing_count : v->golden->runs.count;
    if (!(v->runs = calloc(count + 1, sizeof *v->runs)))
        return rtk_fail_memory(err);
    v->count = count;

    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        rtk_run_check *check = &v->runs[i];
        if (v->pacing_count) {
            check->pacing = v->pacings[i];
            ok = match_pacing(v, check, err);
            continue;
        }
        check->pacing = v->loaded.pacings.items[i];
        check->recorded = &v->golden->runs.items[i];
        check->log_changed =
            check->recorded->is_log && check->recorded->log_hash != rtk_pacing_hash(check->pacing);
        if (check->log_changed)
            ok = add_drift(v, RTK_DRIFT_TRACE, rtk_copy(rtk_pacing_name(check->pacing)), err);
    }
    return ok;
}

static rtk_time current_duration(const rtk_verification *v) {
    rtk_origin origin = v->golden->duration_origin;
    if (v->asked_duration)
        return v->asked_duration;
    if (origin == RTK_BY_FLAG ||
        (origin == RTK_BY_DEFAULT && v->subject->script.settings.duration == 0))
        return v->golden->duration;
    return rtk_choose_duration(v->subject, 0, v->loaded.pacings.items, v->loaded.pacings.count);
}

/* The runs are repeated as recorded, so a scenario that now asks for others would pass unchecked.
 */
static bool check_settings(rtk_verification *v, rtk_error *err) {
    const rtk_golden *golden = v->golden;
    rtk_time duration = current_duration(v);
    v->duration = golden->duration;
    v->outdated = duration != golden->duration;
    if (v->outdated &&
        !add_drift(v, RTK_DRIFT_SETTING,
                   rtk_format("the duration, from %s to %s", rtk_time_text(golden->duration).text,
                              rtk_time_text(duration).text),
                   err))
        return false;
    if (v->pacing_count || !golden->declared_runs)
        return true;

    char *runs = rtk_declared_runs(v->subject);
    bool ok = runs || rtk_fail_memory(err);
    if (ok && strcmp(runs, golden->declared_runs) != 0) {
        v->outdated = true;
        ok = add_drift(v, RTK_DRIFT_SETTING,
                       rtk_format("the runs, from {%s} to {%s}", golden->declared_runs, runs), err);
    }
    free(runs);
    return ok;
}

rtk_plan rtk_verification_plan(const rtk_verification *v, size_t run) {
    return (rtk_plan){.pacing = v->runs[run].pacing,
                      .duration = v->duration,
                      .whole_frames = v->whole_frames || v->golden->whole_frames};
}

static bool play_runs(rtk_verification *v, rtk_error *err) {
    rtk_plan *plans = calloc(v->count + 1, sizeof *plans);
    rtk_tape *tapes = calloc(v->count + 1, sizeof *tapes);
    bool ok = (plans && tapes) || rtk_fail_memory(err);
    if (ok) {
        for (size_t i = 0; i < v->count; i++) {
            plans[i] = rtk_verification_plan(v, i);
            plans[i].view = v->keep_tapes;
        }
        rtk_session session = {
            .subject = v->subject, .plans = plans, .count = v->count, .jobs = v->jobs};
        ok = rtk_tapes_record(&session, tapes, err);
        for (size_t i = 0; i < v->count; i++)
            v->runs[i].tape = tapes[i];
    }
    free(plans);
    free(tapes);
    return ok;
}

/* Listing fields is slow, so only a run that differs pays for it, in a replay. */
static bool name_fields(const rtk_verification *v, size_t run, rtk_error *err) {
    rtk_plan plan = rtk_verification_plan(v, run);
    rtk_plan_checkpoints(&plan, v->golden->every);
    rtk_tape tape = {0};
    bool ok = rtk_tape_record(v->subject, &plan, &tape, err) &&
              rtk_check_fields(v->golden, &v->runs[run], &tape, err);
    rtk_tape_free(&tape);
    return ok;
}

static bool check_run(rtk_verification *v, size_t run, rtk_error *err) {
    rtk_run_check *check = &v->runs[run];
    if (v->subject->judge && run == 0 && check->tape.outcome.failed) {
        *err = check->tape.outcome.failure; /* A game that crashes under any pacing. */
        return false;
    }
    if (!rtk_check_hashes(v->golden, &v->subject->script.settings, check, err))
        return false;
    if (!v->keep_tapes) {
        rtk_spool_destroy(check->tape.spool);
        check->tape.spool = NULL;
    }
    if (!check->same)
        return name_fields(v, run, err);
    if (!check->tape.outcome.has_data || (check->ticks_only && !check->ticks.compared))
        return rtk_fail_at(err, v->subject->path, 0, "nothing to compare: run %s has no %s",
                           rtk_pacing_name(check->pacing),
                           check->ticks_only ? "tick" : "state or view field");
    return true;
}

static bool has_source(const rtk_sources *sources, const rtk_source *source) {
    for (size_t i = 0; i < sources->count; i++) {
        if (sources->items[i].hash == source->hash && sources->items[i].clip == source->clip)
            return true;
    }
    return false;
}

static bool find_drifts(rtk_verification *v, rtk_error *err) {
    rtk_sources sources = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < v->count; i++)
        ok = rtk_gather_sources(&sources, v->subject, &v->runs[i].tape.outcome, err);
    for (size_t i = 0; ok && i < sources.count; i++) {
        const rtk_source *source = &sources.items[i];
        if (!has_source(&v->golden->sources, source))
            ok = add_drift(v, source->clip ? RTK_DRIFT_CLIP : RTK_DRIFT_SCENARIO,
                           rtk_path_beside(v->subject->path, source->path), err);
    }
    rtk_sources_free(&sources);
    if (ok && v->other_input)
        ok = add_drift(v, RTK_DRIFT_SETTING, rtk_copy("the --input flags"), err);
    if (ok && v->whole_frames && !v->golden->whole_frames)
        ok = add_drift(v, RTK_DRIFT_SETTING, rtk_copy("the --whole-frames flag"), err);
    return ok;
}

bool rtk_verify_golden(rtk_verification *v, rtk_error *err) {
    if (!choose_runs(v, err) || !check_settings(v, err) || !play_runs(v, err))
        return false;
    bool same = !v->outdated;
    for (size_t i = 0; i < v->count; i++) {
        if (!check_run(v, i, err))
            return false;
        same &= v->runs[i].same;
    }
    v->same = same;
    return same || find_drifts(v, err);
}

void rtk_verification_free(rtk_verification *v) {
    for (size_t i = 0; i < v->count; i++) {
        rtk_tape_free(&v->runs[i].tape);
        rtk_edits_free(&v->runs[i].fields);
    }
    for (size_t i = 0; i < v->drifts.count; i++)
        free(v->drifts.items[i].what);
    free(v->drifts.items);
    free(v->runs);
    rtk_lineup_free(&v->loaded);
    *v = (rtk_verification){0};
}
