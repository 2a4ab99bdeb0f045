#include "replay/check/verify.h"

#include "replay/check/held.h"
#include "replay/check/picture_changes.h"
#include "replay/check/rules.h"
#include "replay/game/game.h"
#include "replay/golden/golden.h"
#include "replay/golden/match.h"
#include "replay/os/os.h"
#include "replay/text/style.h"

#include <stdlib.h>

/* Takes `what`. */
static bool add_drift(rtk_verify_result *v, rtk_drift_kind kind, char *what, rtk_error *err) {
    if (what && RTK_PUSH(&v->drifts, (rtk_drift){kind, what}))
        return true;
    free(what);
    return rtk_fail_memory(err);
}

static rtk_pacing *load_log(const rtk_verify_result *v, const rtk_golden_run *run, rtk_error *err) {
    char *const *given = run->log_options;
    rtk_log_options options = {given[0], given[1], given[2], given[3],
                               given[4], given[5], given[6], run->loop};
    char *path = rtk_path_beside(v->golden_path, run->name);
    char *shown = path ? rtk_path_relative(path, ".") : NULL;
    rtk_pacing *pacing = NULL;
    if (shown)
        pacing = rtk_frame_log_load(shown, &options, NULL, err);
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

static bool load_pacings(rtk_verify_result *v, rtk_error *err) {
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
            return run->tick_count > 0;
    }
    return false;
}

static bool match_pacing(const rtk_verify_result *v, rtk_run_match *check, rtk_error *err) {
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

static bool choose_runs(rtk_verify_result *v, rtk_error *err) {
    if (!v->pacing_count && !load_pacings(v, err))
        return false;
    size_t count = v->pacing_count ? v->pacing_count : v->golden->runs.count;
    if (!(v->runs = calloc(count + 1, sizeof *v->runs)))
        return rtk_fail_memory(err);
    v->count = count;

    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        rtk_run_match *check = &v->runs[i];
        check->withholds = rtk_golden_may_hold_secrets(v->golden, v->subject);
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
            ok = add_drift(v, RTK_DRIFT_LOG, rtk_copy(rtk_pacing_name(check->pacing)), err);
    }
    return ok;
}

static rtk_time current_duration(const rtk_verify_result *v) {
    rtk_origin origin = v->golden->duration_origin;
    if (v->asked_duration)
        return v->asked_duration;
    if (origin == RTK_BY_FLAG ||
        (origin == RTK_BY_DEFAULT && v->subject->config.settings.duration == 0))
        return v->golden->duration;
    return rtk_choose_duration(v->subject, 0, v->loaded.pacings.items, v->loaded.pacings.count);
}

/* The runs are repeated as recorded, so a scenario that now asks for others would pass unchecked.
 */
static bool check_settings(rtk_verify_result *v, rtk_error *err) {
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

rtk_run_spec rtk_verification_spec(const rtk_verify_result *v, size_t run) {
    rtk_run_spec spec = rtk_spec_of(&v->played, v->runs[run].pacing, v->duration);
    spec.whole_frames = v->whole_frames || v->golden->whole_frames;
    spec.keep_clock_stopped = v->golden->version == 1;
    return spec;
}

/* For the caller to free. NULL if memory runs out. */
static rtk_run_spec *list_specs(const rtk_verify_result *v) {
    rtk_run_spec *specs = calloc(v->count + 1, sizeof *specs);
    for (size_t i = 0; specs && i < v->count; i++)
        specs[i] = rtk_verification_spec(v, i);
    return specs;
}

static bool play_runs(rtk_verify_result *v, rtk_error *err) {
    rtk_run_spec *specs = list_specs(v);
    rtk_tape *tapes = calloc(v->count + 1, sizeof *tapes);
    bool ok = (specs && tapes) || rtk_fail_memory(err);
    if (ok) {
        rtk_tape_batch batch = {.specs = specs, .count = v->count, .jobs = v->jobs};
        ok = rtk_tapes_record(&batch, tapes, err);
        for (size_t i = 0; i < v->count; i++)
            v->runs[i].tape = tapes[i];
    }
    free(specs);
    free(tapes);
    return ok;
}

/* Listing fields is slow, so only a run that differs pays for it, in a replay. */
static bool name_values(const rtk_verify_result *v, size_t run, const rtk_field_names *skipped,
                        rtk_error *err) {
    rtk_run_spec spec = rtk_verification_spec(v, run);
    rtk_spec_checkpoints(&spec, v->golden->every);
    rtk_tape tape = {0};
    bool ok = rtk_tape_record(&spec, &tape, err) &&
              rtk_match_fields(v->golden, &v->runs[run], &tape, skipped, err);
    rtk_tape_free(&tape);
    return ok;
}

static bool add_names(rtk_field_names *names, const rtk_field_names *more) {
    bool ok = true;
    for (size_t i = 0; ok && i < more->count; i++)
        ok = rtk_names_add(names, more->items[i].path, more->items[i].part, more->items[i].group);
    return ok;
}

static bool find_field_changes(rtk_verify_result *v, rtk_error *err) {
    rtk_run_spec *specs = list_specs(v);
    bool ok = specs ? rtk_field_changes_find(&v->fields, v->golden, v->runs, specs, v->count,
                                             v->jobs, err)
                    : rtk_fail_memory(err);
    free(specs);
    return ok;
}

/* Added and removed fields are skipped here. They differ at the first checkpoint, and would hide
 * the later one at which values changed. */
static bool name_fields(rtk_verify_result *v, rtk_error *err) {
    rtk_field_names skipped = {0};
    bool ok = true;
    if (v->fields.changed.count)
        ok = (add_names(&skipped, &v->fields.added) && add_names(&skipped, &v->fields.removed)) ||
             rtk_fail_memory(err);
    for (size_t i = 0; ok && i < v->count; i++)
        ok = v->runs[i].same || v->runs[i].fields.count || name_values(v, i, &skipped, err);
    rtk_names_free(&skipped);
    return ok;
}

static bool check_run(rtk_verify_result *v, size_t run, rtk_error *err) {
    rtk_run_match *check = &v->runs[run];
    const rtk_settings *settings = &v->subject->config.settings;
    if ((run == 0 && !rtk_survived(v->subject, &check->tape.outcome, err)) ||
        !rtk_match_hashes(v->golden, settings, check, err))
        return false;
    check->parted_at = v->of_game
                           ? check->ticks.at
                           : rtk_beat_time(rtk_ratio_of(settings->tick_rate), check->ticks.first);
    rtk_spool_destroy(check->tape.spool);
    check->tape.spool = NULL;
    if (!rtk_strings_merge(&v->unseen, &check->tape.outcome.notes))
        return rtk_fail_memory(err);
    if (check->finish_differs && v->golden->version == 1 &&
        !name_values(v, run, &(rtk_field_names){0}, err))
        return false;
    rtk_run_spec spec = rtk_verification_spec(v, run);
    if (rtk_is_older_golden(v->golden, v->subject) &&
        !rtk_match_older(v->golden, check, &spec, &v->unheld, err))
        return false;
    if (!check->same)
        return true;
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

static bool find_drifts(rtk_verify_result *v, rtk_error *err) {
    rtk_sources sources = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < v->count; i++)
        ok = rtk_gather_sources(&sources, v->golden, v->subject, &v->runs[i].tape.outcome, err);
    for (size_t i = 0; ok && i < sources.count; i++) {
        const rtk_source *source = &sources.items[i];
        if (!has_source(&v->golden->sources, source))
            ok = add_drift(v, source->clip ? RTK_DRIFT_CLIP : RTK_DRIFT_SCENARIO,
                           rtk_path_beside(rtk_subject_file(v->subject), source->path), err);
    }
    rtk_sources_free(&sources);
    rtk_strings inputs = {0};
    ok = ok && (v->other_input || rtk_golden_changed_inputs(v->golden, &inputs, err));
    for (size_t i = 0; ok && i < inputs.count; i++)
        ok = add_drift(v, RTK_DRIFT_INPUT, rtk_copy(inputs.items[i]), err);
    rtk_strings_free(&inputs);
    if (ok && v->other_input)
        ok = add_drift(v, RTK_DRIFT_SETTING, rtk_copy("the --input flags"), err);
    if (ok && v->whole_frames && !v->golden->whole_frames)
        ok = add_drift(v, RTK_DRIFT_SETTING, rtk_copy("the --whole-frames flag"), err);
    return ok;
}

static bool runs_agree(const rtk_verify_result *v) {
    for (size_t i = 0; i < v->count; i++) {
        if (!v->runs[i].same)
            return false;
    }
    return true;
}

/* Forgets what an earlier call found. */
static bool judge_runs(rtk_verify_result *v, rtk_error *err) {
    rtk_strings_free(&v->unseen);
    rtk_names_free(&v->unheld);
    for (rtk_run_match *check = v->runs; check < v->runs + v->count; check++) {
        rtk_tape_free(&check->tape);
        rtk_edits_free(&check->fields);
        *check = (rtk_run_match){check->pacing, check->recorded, check->ticks_only,
                                 check->withholds, .log_changed = check->log_changed};
    }
    bool ok = play_runs(v, err);
    for (size_t i = 0; ok && i < v->count; i++)
        ok = check_run(v, i, err);
    return ok;
}

/* A game that cannot start with a stand-in does more than hold it, so that is no error. */
static bool only_holds(const rtk_verify_result *v, const rtk_run_spec *specs,
                       const rtk_surveys *as_given, const rtk_game_terms *changed) {
    rtk_surveys surveys;
    rtk_error ignored;
    bool alike = rtk_surveys_take(&surveys, specs, v->count, changed, v->jobs, &ignored) &&
                 rtk_alike_but_for_secrets(as_given, &surveys);
    rtk_surveys_free(&surveys);
    return alike;
}

static bool judge_with(rtk_verify_result *v, const rtk_strings *environment, rtk_error *err) {
    rtk_strings_free(&v->terms.environment);
    return (rtk_strings_merge(&v->terms.environment, environment) || rtk_fail_memory(err)) &&
           judge_runs(v, err);
}

/* A secret may be set now and not when the golden was recorded, or the other way round. If the game
 * only holds it, the runs are judged again with the environment as it was then. */
static bool allow_for_secrets(rtk_verify_result *v, rtk_error *err) {
    rtk_run_spec *specs = list_specs(v);
    rtk_game_terms changed[RTK_STAND_INS] = {v->terms, v->terms};
    rtk_surveys as_given = {0};
    bool ok = specs ? rtk_surveys_take(&as_given, specs, v->count, &v->terms, v->jobs, err)
                    : rtk_fail_memory(err);
    const rtk_strings unchanged = {0}, *to_report = &unchanged, *judged = &unchanged;
    for (rtk_stand_in kind = 0; ok && kind < RTK_STAND_INS && !runs_agree(v); kind++) {
        rtk_strings *changes = &changed[kind].environment;
        ok = rtk_list_stand_ins(changes, &as_given.held, &v->golden->held, kind) ||
             rtk_fail_memory(err);
        if (!ok || !changes->count || !only_holds(v, specs, &as_given, &changed[kind]))
            continue;
        ok = judge_with(v, judged = changes, err);
        /* An older golden does not say what it was recorded with. */
        if (to_report == &unchanged && v->golden->version > 2)
            to_report = changes;
    }
    if (ok && !runs_agree(v) && judged != to_report)
        ok = judge_with(v, to_report, err);
    for (size_t kind = 0; kind < RTK_STAND_INS; kind++)
        rtk_strings_free(&changed[kind].environment);
    rtk_surveys_free(&as_given);
    free(specs);
    return ok;
}

/* A game may refuse to start without a variable that it then only holds. */
static bool start_with_stand_ins(rtk_verify_result *v) {
    rtk_strings present = {0};
    bool ok = true, started = false;
    for (size_t i = 0; ok && i < v->golden->held.count; i++) {
        const char *name = v->golden->held.items[i], *value = getenv(name);
        ok = !value || !*value || rtk_strings_take(&present, rtk_copy(name));
    }
    for (rtk_stand_in kind = 0; ok && !started && kind < RTK_STAND_INS; kind++) {
        rtk_strings changes = {0};
        rtk_error ignored;
        ok = rtk_list_stand_ins(&changes, &present, &v->golden->held, kind) && changes.count;
        started = ok && judge_with(v, &changes, &ignored);
        rtk_strings_free(&changes);
    }
    rtk_strings_free(&present);
    return started;
}

static bool judge(rtk_verify_result *v, rtk_error *err) {
    if (!judge_runs(v, err))
        return !v->runs->tape.outcome.failed && start_with_stand_ins(v);
    return !v->of_game || runs_agree(v) || allow_for_secrets(v, err);
}

static bool name_drawing_lines(rtk_verify_result *v, rtk_error *err) {
    for (size_t i = 0; v->terms.picture && i < v->count; i++) {
        const rtk_run_match *check = &v->runs[i];
        if (check->frames.differing && !check->ends_apart && !check->tape.outcome.failed) {
            rtk_run_spec spec = rtk_verification_spec(v, i);
            return rtk_find_changed_drawing(&v->drawing_lines, check->recorded, &spec, err);
        }
    }
    return true;
}

/* A golden of an earlier format has no picture, which would show what its fields do not. */
static bool may_be_refactored(const rtk_verify_result *v) {
    bool may = v->of_game && v->terms.picture && !v->outdated && !v->fields.changed.count;
    for (const rtk_run_match *run = v->runs; run < v->runs + v->count; run++)
        may &=
            !run->ticks_only && !run->log_changed && !run->ends_apart && !run->tape.outcome.failed;
    return may;
}

static bool allow_for_refactor(rtk_verify_result *v, rtk_error *err) {
    if (!may_be_refactored(v))
        return true;
    rtk_run_spec *specs = list_specs(v);
    bool ok =
        specs ? rtk_refactor_find(&v->refactor, v->golden, v->runs, specs, v->count, v->jobs, err)
              : rtk_fail_memory(err);
    free(specs);
    v->same = v->refactor.is_innocent;
    for (rtk_run_match *run = v->runs; v->same && run < v->runs + v->count; run++) {
        run->basis = run->same ? run->basis : RTK_BY_FIELDS;
        run->same = true;
        run->ticks.differing = run->frames.differing = 0;
    }
    return ok;
}

bool rtk_check_verify(rtk_verify_result *v, rtk_error *err) {
    v->of_game = v->subject->game != NULL;
    v->played = *v->subject;
    v->terms = v->golden->version > 2 ? rtk_golden_terms(&v->golden->unsteady)
                                      : (rtk_game_terms){.hashes_secrets = true};
    v->played.terms = &v->terms;
    if (!choose_runs(v, err) || !check_settings(v, err) || !judge(v, err))
        return false;
    if (!rtk_note_unsteady_drawing(&v->unseen, &v->golden->unsteady))
        return rtk_fail_memory(err);
    v->same = !v->outdated && runs_agree(v);
    if (!v->same && v->golden->names.count &&
        !(find_field_changes(v, err) && allow_for_refactor(v, err)))
        return false;
    return v->same || (name_fields(v, err) && (!v->of_game || name_drawing_lines(v, err)) &&
                       find_drifts(v, err));
}

void rtk_verify_result_free(rtk_verify_result *v) {
    for (size_t i = 0; i < v->count; i++) {
        rtk_tape_free(&v->runs[i].tape);
        rtk_edits_free(&v->runs[i].fields);
    }
    for (size_t i = 0; i < v->drifts.count; i++)
        free(v->drifts.items[i].what);
    free(v->drifts.items);
    free(v->runs);
    rtk_field_changes_free(&v->fields);
    rtk_refactor_free(&v->refactor);
    rtk_strings_free(&v->unseen);
    rtk_names_free(&v->unheld);
    rtk_strings_free(&v->drawing_lines);
    rtk_strings_free(&v->terms.environment);
    rtk_pacing_set_free(&v->loaded);
    *v = (rtk_verify_result){0};
}

void rtk_verification_write_headline(rtk_text *out, const rtk_verify_result *v) {
    for (size_t i = 0; i < v->count; i++) {
        if (!v->runs[i].same) {
            rtk_text_put(out, "in run ");
            rtk_write_plain(out, rtk_pacing_name(v->runs[i].pacing));
            rtk_text_put(out, ", ");
            rtk_match_describe(out, &v->runs[i]);
            return;
        }
    }
    rtk_text_put(out, "the golden was recorded with another duration or other runs");
}
