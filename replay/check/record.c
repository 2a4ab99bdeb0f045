#include "replay/check/record.h"

#include "replay/autoplay/autoplay.h"
#include "replay/check/held.h"
#include "replay/check/picture_changes.h"
#include "replay/check/rules.h"
#include "replay/check/verify.h"
#include "replay/game/game.h"
#include "replay/game/secrets.h"
#include "replay/golden/golden.h"
#include "replay/golden/keep.h"
#include "replay/golden/location.h"
#include "replay/os/os.h"
#include "replay/scenario/scenario.h"
#include "replay/text/style.h"

#include <inttypes.h>
#include <stdlib.h>

/* One recording's working set. */
typedef struct recorder {
    rtk_record_result *result;
    const rtk_pacing_set *pacing_set;
    rtk_subject played; /* The subject, under `terms`. */
    rtk_game_terms terms;
    rtk_run_spec *specs;
    rtk_surveys surveys; /* Of a game. */
    rtk_field_names paths;
} recorder;

/* Sets `failed` if a run did. */
static bool check_outcomes(rtk_record_result *r, const rtk_tape *tapes, size_t count,
                           rtk_error *err) {
    for (size_t i = 0; i < count; i++) {
        const rtk_outcome *outcome = &tapes[i].outcome;
        if (outcome->failed) {
            r->failed = true;
            r->failure = outcome->failure;
            return true;
        }
        if (!outcome->has_data)
            return rtk_fail_at(err, r->subject->path, 0,
                               "nothing to record: it has no state or view field");
        r->lost += outcome->end.wall - outcome->end.play;
        if (!rtk_gather_sources(&r->golden.sources, &r->golden, r->subject, outcome, err))
            return false;
    }
    return true;
}

/* Finds what a golden must not rest on: drawing that is never the same twice, and secrets. */
static bool survey_game(recorder *work, size_t count, rtk_error *err) {
    rtk_record_result *r = work->result;
    rtk_game_terms *terms = &work->terms;
    terms->lines = true;
    bool ok = rtk_find_unsteady_drawing(&r->golden.unsteady, &work->surveys, work->specs, count,
                                        terms, r->jobs, err) &&
              rtk_remove_idle_variables(terms, &work->surveys, work->specs, r->jobs, err);
    terms->lines = false;
    return ok && (rtk_strings_merge(&r->golden.held, &work->surveys.held) || rtk_fail_memory(err));
}

/* Refuses a game that stands still until it gets input, as its golden would pass any change to its
 * play. A game that no input moves either is recorded as it is. */
static bool require_started(const recorder *work, rtk_error *err) {
    const rtk_record_result *r = work->result;
    if (!r->subject->game || work->surveys.moved)
        return true;
    rtk_run_spec spec = rtk_spec_of(r->subject, NULL, r->golden.duration), played = *work->specs;
    rtk_autoplay found = {0};
    rtk_surveys surveys = {0};
    played.input = &found.input;
    bool ok = rtk_autoplay_find(&spec, (rtk_autoplay_options){0}, &found, err) &&
              rtk_surveys_take(&surveys, &played, 1, &work->terms, 1, err);
    if (ok && surveys.moved)
        ok = rtk_fail_at(err, r->subject->path, 0,
                         "nothing to record: in %s of play, nothing changed but the clock, as on a "
                         "title screen; get past it with, say, --input '0.5 press Enter', or with "
                         "the input that 'retick diff --autoplay --save-input FILE' finds",
                         rtk_time_text(r->golden.duration).text);
    rtk_surveys_free(&surveys);
    rtk_autoplay_free(&found);
    return ok;
}

static bool play_runs(recorder *work, rtk_error *err) {
    rtk_record_result *r = work->result;
    size_t count = work->pacing_set->pacings.count;
    if (count > RTK_MOST_GOLDEN_RUNS)
        return rtk_fail_at(err, r->golden_path, 0, "would pass the limit of %d runs; record fewer",
                           RTK_MOST_GOLDEN_RUNS);
    rtk_run_spec *specs = work->specs;
    rtk_tape *tapes = calloc(count + 1, sizeof *tapes);
    bool ok = (specs && tapes) || rtk_fail_memory(err);
    for (size_t i = 0; ok && i < count; i++) {
        specs[i] =
            rtk_spec_of(&work->played, work->pacing_set->pacings.items[i], r->golden.duration);
        specs[i].whole_frames = r->whole_frames;
        rtk_spec_checkpoints(&specs[i], r->golden.every);
    }
    rtk_tape_batch batch = {.specs = specs, .count = count, .jobs = r->jobs};
    ok = ok && (!r->subject->game || survey_game(work, count, err)) &&
         rtk_prepare(&specs[0], RTK_TO_RECORD, r->jobs, err) &&
         rtk_tapes_record(&batch, tapes, err) && check_outcomes(r, tapes, count, err) &&
         (r->failed || (require_started(work, err) &&
                        rtk_golden_keep_runs(&r->golden, specs, tapes, count, &work->paths, err)));
    for (size_t i = 0; ok && !r->failed && i < work->surveys.count; i++)
        ok = rtk_keep_drawing_lines(&r->golden.runs.items[i], &work->surveys.runs[i]) ||
             rtk_fail_memory(err);
    for (size_t i = 0; tapes && i < count; i++)
        rtk_tape_free(&tapes[i]);
    free(tapes);
    return ok;
}

static bool keep_settings(rtk_record_result *r, const rtk_pacing_set *pacing_set, rtk_error *err) {
    rtk_golden *golden = &r->golden;
    const rtk_settings *settings = &r->subject->config.settings;
    golden->version = r->subject->game ? RTK_GOLDEN_VERSION : RTK_SCENARIO_GOLDEN_VERSION;
    golden->duration = rtk_choose_duration(r->subject, r->asked_duration, pacing_set->pacings.items,
                                           pacing_set->pacings.count);
    golden->duration_origin = r->asked_duration        ? RTK_BY_FLAG
                              : settings->duration > 0 ? RTK_BY_SCENARIO
                                                       : RTK_BY_DEFAULT;
    golden->every = (int64_t)(ceil(settings->tick_rate) *
                              ceil(rtk_seconds(golden->duration) / RTK_MOST_CHECKPOINTS));
    golden->whole_frames = r->whole_frames;

    bool ok = true;
    if (pacing_set->from_scenario || pacing_set != r->pacing_set)
        ok = (golden->declared_runs = rtk_declared_runs(r->subject)) != NULL;
    for (const char *const *word = r->arguments; ok && word && *word; word++)
        ok = rtk_strings_take(&golden->arguments, rtk_hide_in_argument(*word));
    return ok ? rtk_golden_keep_inputs(golden, r->inputs, err) : rtk_fail_memory(err);
}

static bool refuse_unsteady(const rtk_verify_result *repeat, rtk_error *err) {
    rtk_text story = {0};
    rtk_verification_write_headline(&story, repeat);
    for (size_t i = 0; i < repeat->count; i++) {
        const rtk_edits *fields = &repeat->runs[i].fields;
        if (fields->count) {
            rtk_text_printf(&story, " (%s is %s, then %s)", fields->items[0].path,
                            fields->items[0].before, fields->items[0].after);
            break;
        }
    }
    rtk_error_set_at(err, repeat->subject->path, 0,
                     "differs from itself in a second process, so no golden was written: %s; look "
                     "for # on a table with holes, or a use of addresses or of the real clock",
                     rtk_text_string(&story));
    rtk_text_free(&story);
    return false;
}

/* Workers are forks, so they have this process's addresses, from which Lua seeds its string hashes.
 * These workers start from a deeper stack and another heap. */
static bool repeat_runs(const rtk_record_result *r, const rtk_pacing_set *pacing_set,
                        rtk_error *err) {
    volatile char ballast[4321];
    ballast[0] = 0;
    void *volatile spacer = malloc(54321);
    rtk_verify_result repeat = {.subject = r->subject,
                                .golden = &r->golden,
                                .golden_path = r->golden_path,
                                .pacings = pacing_set->pacings.items,
                                .pacing_count = pacing_set->pacings.count,
                                .asked_duration = r->golden.duration,
                                .jobs = r->jobs};
    bool (*volatile verify)(rtk_verify_result *, rtk_error *) = rtk_check_verify;
    bool ok = verify(&repeat, err) && (repeat.same || refuse_unsteady(&repeat, err));
    rtk_verify_result_free(&repeat);
    free(spacer);
    return ok && !ballast[0];
}

/* A log from standard input has no file, so it gets one, named by its content. */
static bool locate_log(rtk_record_result *r, rtk_golden_run *run, const rtk_pacing_set *pacing_set,
                       const rtk_pacing *pacing, const char *folder, rtk_error *err) {
    bool piped = strcmp(run->name, "-") == 0, ok = true;
    char *path = piped ? rtk_format("%s.%08" PRIx32 ".csv", r->golden_path, (uint32_t)run->log_hash)
                       : rtk_copy(run->name);
    if (path && piped)
        ok = rtk_frame_log_save(pacing, path, err);
    free(run->name);
    run->name = ok && path ? rtk_path_relative(path, folder) : NULL;
    free(path);
    ok = ok && (run->name || rtk_fail_memory(err));

    const rtk_log_options *how = &pacing_set->log_options;
    const char *given[RTK_LOG_OPTIONS] = {how->format, how->stream, how->column, how->unit,
                                          how->kind,   how->from,   how->to};
    for (size_t i = 0; ok && !piped && !pacing_set->from_scenario && i < RTK_LOG_OPTIONS; i++)
        ok = !given[i] || (run->log_options[i] = rtk_copy(given[i])) || rtk_fail_memory(err);
    return ok;
}

static bool locate_files(rtk_record_result *r, const rtk_pacing_set *pacing_set, rtk_error *err) {
    char *folder = rtk_path_folder(r->golden_path);
    bool ok = folder ? rtk_make_folder(folder, err) : rtk_fail_memory(err);
    if (ok) {
        const char *path = rtk_subject_file(r->subject);
        /* A plugin is recorded by its name alone, since its folder differs between machines. */
        r->golden.scenario = r->subject->fileless ? rtk_copy(path)
                             : r->subject->load == rtk_load_plugin
                                 ? rtk_copy(rtk_path_name(path))
                                 : rtk_path_relative(path, folder);
        ok = (r->golden.scenario && rtk_golden_store_inputs(&r->golden, folder) &&
              (!r->cwd || (r->golden.cwd = rtk_path_relative(r->cwd, folder)))) ||
             rtk_fail_memory(err);
    }
    for (size_t i = 0; ok && i < r->golden.runs.count; i++) {
        rtk_golden_run *run = &r->golden.runs.items[i];
        ok = !run->is_log ||
             locate_log(r, run, pacing_set, pacing_set->pacings.items[i], folder, err);
    }
    free(folder);
    return ok;
}

static bool save(rtk_record_result *r, rtk_error *err) {
    rtk_text text = {0}, old = {0};
    rtk_error ignored;
    rtk_golden_write_small(&text, &r->golden);
    r->bytes = text.count;
    r->unchanged = !text.failed && rtk_read_file(r->golden_path, text.count, &old, &ignored) &&
                   strcmp(rtk_text_string(&old), rtk_text_string(&text)) == 0 &&
                   old.count == text.count;
    bool ok = text.count <= RTK_MAX_GOLDEN_BYTES
                  ? r->unchanged || rtk_write_file(r->golden_path, &text, err)
                  : rtk_fail_at(err, r->golden_path, 0,
                                "would pass the limit of %d MB; record fewer runs",
                                RTK_MAX_GOLDEN_BYTES >> 20);
    rtk_text_free(&text);
    rtk_text_free(&old);
    return ok;
}

bool rtk_check_record(rtk_record_result *r, rtk_error *err) {
    rtk_pacing_set usual = {0};
    const rtk_pacing_set *pacing_set = r->pacing_set->pacings.count ? r->pacing_set : &usual;
    bool ok = pacing_set != &usual ||
              rtk_pacing_set_add_usual_pair(&usual, r->subject, r->asked_duration, err);
    recorder work = {r, pacing_set, *r->subject, .terms = rtk_golden_terms(&r->golden.unsteady)};
    work.played.terms = &work.terms;
    rtk_run_spec *specs = work.specs = calloc(pacing_set->pacings.count + 1, sizeof *specs);
    ok = ok && rtk_golden_may_replace(r->golden_path, r->subject, err) &&
         keep_settings(r, pacing_set, err) && play_runs(&work, err);
    if (ok && r->failed)
        rtk_error_append(&r->failure, "\nno golden was written");
    else
        ok = ok && repeat_runs(r, pacing_set, err) &&
             rtk_golden_keep_histories(&r->golden, work.specs, &work.paths, r->jobs, err) &&
             rtk_golden_may_replace(r->golden_path, r->subject, err) && /* Runs take time. */
             locate_files(r, pacing_set, err) && save(r, err);
    rtk_surveys_free(&work.surveys);
    rtk_strings_free(&work.terms.environment);
    free(specs);
    rtk_names_free(&work.paths);
    rtk_pacing_set_free(&usual);
    return ok;
}
