#include "replay/check/record.h"

#include "replay/compare/judge.h"
#include "replay/report/golden_report.h"
#include "replay/os/os.h"

#include <inttypes.h>
#include <stdlib.h>

int64_t rtk_golden_parts_at(const rtk_golden *golden, size_t run) {
    const rtk_golden_run *other = &golden->runs.items[run];
    bool parts =
        run && other->ticks.count && other->shared_ticks < golden->runs.items[0].ticks.count;
    return parts ? (int64_t)other->shared_ticks + 1 : 0;
}

/* Fast-forwarded game time can outrun the plan; then every other checkpoint goes. */
static void thin_out(rtk_checkpoints *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (i % 2 == 0)
            list->items[kept++] = list->items[i];
        else
            rtk_snapshot_free(&list->items[i].fields);
    }
    list->count = kept;
}

typedef struct keeper {
    rtk_checkpoints *list;
    int64_t offered, stride;
} keeper;

static bool keep_checkpoint(keeper *k, int64_t at, const rtk_fields *fields) {
    if (at != RTK_AT_END) {
        if (k->list->count > RTK_MOST_CHECKPOINTS && k->offered % k->stride == 0) {
            thin_out(k->list);
            k->stride *= 2;
        }
        if (k->offered++ % k->stride != 0)
            return true;
    }
    return RTK_PUSH(k->list, (rtk_checkpoint){.at = at}) &&
           rtk_snapshot_take(&k->list->items[k->list->count - 1].fields, fields);
}

/* A part that never has a field needs no lines. */
static void drop_if_empty(rtk_checkpoints *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].fields.count)
            return;
    }
    list->count = 0;
}

static bool keep_row(rtk_golden_run *run, const rtk_golden_run *reference, const rtk_row *row,
                     keeper *keepers) {
    bool end = row->kind == RTK_ROW_END, own_state = !reference;
    if (row->kind == RTK_ROW_TICK) {
        bool shared = reference && !run->ticks.count &&
                      run->shared_ticks < reference->ticks.count &&
                      reference->ticks.items[run->shared_ticks] == row->hash;
        run->shared_ticks += shared;
        own_state = !shared;
        if (!shared && !RTK_PUSH(&run->ticks, row->hash))
            return false;
    } else if (end) {
        own_state = !reference || reference->end_hash != run->end_hash;
    } else if (!RTK_PUSH(&run->frames, row->hash)) {
        return false;
    }
    if (row->state && own_state &&
        !keep_checkpoint(&keepers[RTK_STATE], end ? RTK_AT_END : row->at.tick, row->state))
        return false;
    return !row->view ||
           keep_checkpoint(&keepers[RTK_VIEW], end ? RTK_AT_END : row->at.frame, row->view);
}

static bool keep_run(rtk_golden *golden, const rtk_pacing *pacing, const rtk_tape *tape,
                     rtk_error *err) {
    const rtk_outcome *outcome = &tape->outcome;
    bool is_log = rtk_pacing_frames(pacing) > 0;
    if (!RTK_PUSH(&golden->runs, (rtk_golden_run){.is_log = is_log,
                                                  .loop = is_log && rtk_pacing_is_endless(pacing),
                                                  .log_hash = is_log ? rtk_pacing_hash(pacing) : 0,
                                                  .play = outcome->end.play,
                                                  .now = outcome->end.now,
                                                  .cues = outcome->cue_ticks.count,
                                                  .end_hash = outcome->end_hash}))
        return rtk_fail_memory(err);
    rtk_golden_run *run = &golden->runs.items[golden->runs.count - 1];
    const rtk_golden_run *reference = golden->runs.count > 1 ? &golden->runs.items[0] : NULL;
    keeper keepers[] = {{.list = &run->checkpoints[RTK_STATE], .stride = 1},
                        {.list = &run->checkpoints[RTK_VIEW], .stride = 1}};

    bool ok = (run->name = rtk_copy(rtk_pacing_name(pacing))) != NULL;
    rtk_reader reader;
    rtk_reader_open(&reader, tape);
    for (const rtk_row *row; ok && (row = rtk_reader_next(&reader));)
        ok = keep_row(run, reference, row, keepers);
    drop_if_empty(keepers[RTK_STATE].list);
    drop_if_empty(keepers[RTK_VIEW].list);
    return rtk_reader_close(&reader, err) && (ok || rtk_fail_memory(err));
}

static bool keep_runs(rtk_recording *r, const rtk_lineup *lineup, const rtk_tape *tapes,
                      rtk_error *err) {
    for (size_t i = 0; i < lineup->pacings.count; i++) {
        const rtk_outcome *outcome = &tapes[i].outcome;
        const rtk_pacing *pacing = lineup->pacings.items[i];
        if (outcome->failed) {
            r->failed = true;
            r->failure = outcome->failure;
            return true;
        }
        if (!outcome->has_data)
            return rtk_fail_at(err, r->subject->path, 0,
                               "nothing to record: it has no state or view field");
        r->lost += outcome->end.wall - outcome->end.play;
        if (!keep_run(&r->golden, pacing, &tapes[i], err) ||
            !rtk_gather_sources(&r->golden.sources, r->subject, outcome, err))
            return false;
    }
    return true;
}

static bool refuse_size(const rtk_recording *r, rtk_error *err) {
    return rtk_fail_at(err, r->golden_path, 0,
                       "would pass the limit of %d MB; record a shorter time or fewer runs",
                       RTK_MAX_GOLDEN_BYTES >> 20);
}

/* Refuses, before anything is played, a golden that could not be read back. */
static bool check_size(const rtk_recording *r, const rtk_lineup *lineup, rtk_error *err) {
    if (lineup->pacings.count > RTK_MOST_GOLDEN_RUNS)
        return rtk_fail_at(err, r->golden_path, 0, "would pass the limit of %d runs; record fewer",
                           RTK_MOST_GOLDEN_RUNS);
    double frames = 0;
    for (size_t i = 0; i < lineup->pacings.count; i++)
        frames += rtk_pacing_frames_for(lineup->pacings.items[i], r->golden.duration,
                                        rtk_script_clamp(&r->subject->script));
    return frames * RTK_HASH_DIGITS <= RTK_MAX_GOLDEN_BYTES || refuse_size(r, err);
}

static bool play_runs(rtk_recording *r, const rtk_lineup *lineup, rtk_error *err) {
    size_t count = lineup->pacings.count;
    rtk_plan *plans = calloc(count + 1, sizeof *plans);
    rtk_tape *tapes = calloc(count + 1, sizeof *tapes);
    bool ok = (plans && tapes) || rtk_fail_memory(err);
    for (size_t i = 0; ok && i < count; i++) {
        plans[i] = (rtk_plan){.pacing = lineup->pacings.items[i],
                              .duration = r->golden.duration,
                              .whole_frames = r->whole_frames};
        rtk_plan_checkpoints(&plans[i], r->golden.every);
    }
    rtk_session session = {.subject = r->subject, .plans = plans, .count = count, .jobs = r->jobs};
    ok = ok && check_size(r, lineup, err) &&
         rtk_prepare(r->subject, &plans[0], RTK_TO_RECORD, r->jobs, err) &&
         rtk_tapes_record(&session, tapes, err) && keep_runs(r, lineup, tapes, err);
    for (size_t i = 0; tapes && i < count; i++)
        rtk_tape_free(&tapes[i]);
    free(plans);
    free(tapes);
    return ok;
}

static bool keep_settings(rtk_recording *r, const rtk_lineup *lineup, rtk_error *err) {
    rtk_golden *golden = &r->golden;
    const rtk_settings *settings = &r->subject->script.settings;
    golden->duration = rtk_choose_duration(r->subject, r->asked_duration, lineup->pacings.items,
                                           lineup->pacings.count);
    golden->duration_origin = r->asked_duration        ? RTK_BY_FLAG
                              : settings->duration > 0 ? RTK_BY_SCENARIO
                                                       : RTK_BY_DEFAULT;
    golden->every = (int64_t)(ceil(settings->tick_rate) *
                              ceil(rtk_seconds(golden->duration) / RTK_MOST_CHECKPOINTS));
    golden->whole_frames = r->whole_frames;

    bool ok = true;
    if (lineup->from_scenario || lineup != r->lineup)
        ok = (golden->declared_runs = rtk_declared_runs(r->subject)) != NULL;
    for (const char *const *input = r->inputs; ok && input && *input; input++)
        ok = rtk_strings_take(&golden->inputs, rtk_copy(*input));
    return ok || rtk_fail_memory(err);
}

static bool refuse_unsteady(const rtk_verification *repeat, rtk_error *err) {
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
static bool repeat_runs(const rtk_recording *r, const rtk_lineup *lineup, rtk_error *err) {
    volatile char ballast[4321];
    ballast[0] = 0;
    void *volatile spacer = malloc(54321);
    rtk_verification repeat = {.subject = r->subject,
                               .golden = &r->golden,
                               .golden_path = r->golden_path,
                               .pacings = lineup->pacings.items,
                               .pacing_count = lineup->pacings.count,
                               .asked_duration = r->golden.duration,
                               .jobs = r->jobs};
    bool (*volatile verify)(rtk_verification *, rtk_error *) = rtk_verify_golden;
    bool ok = verify(&repeat, err) && (repeat.same || refuse_unsteady(&repeat, err));
    rtk_verification_free(&repeat);
    free(spacer);
    return ok && !ballast[0];
}

/* A log from standard input has no file, so it gets one, named by its content. */
static bool locate_log(rtk_recording *r, rtk_golden_run *run, const rtk_lineup *lineup,
                       const rtk_pacing *pacing, const char *folder, rtk_error *err) {
    bool piped = strcmp(run->name, "-") == 0, ok = true;
    char *path = piped ? rtk_format("%s.%08" PRIx32 ".csv", r->golden_path, (uint32_t)run->log_hash)
                       : rtk_copy(run->name);
    if (path && piped)
        ok = rtk_trace_save(pacing, path, err);
    free(run->name);
    run->name = ok && path ? rtk_path_relative(path, folder) : NULL;
    free(path);
    ok = ok && (run->name || rtk_fail_memory(err));

    const rtk_trace_options *how = &lineup->trace;
    const char *given[RTK_LOG_OPTIONS] = {how->format, how->stream, how->column, how->unit,
                                          how->kind,   how->from,   how->to};
    for (size_t i = 0; ok && !piped && !lineup->from_scenario && i < RTK_LOG_OPTIONS; i++)
        ok = !given[i] || (run->log_options[i] = rtk_copy(given[i])) || rtk_fail_memory(err);
    return ok;
}

static bool locate_files(rtk_recording *r, const rtk_lineup *lineup, rtk_error *err) {
    char *folder = rtk_path_folder(r->golden_path);
    bool ok = folder ? rtk_make_folder(folder, err) : rtk_fail_memory(err);
    if (ok) {
        const char *path = r->subject->path;
        r->golden.scenario =
            r->subject->fileless ? rtk_copy(path) : rtk_path_relative(path, folder);
        ok = r->golden.scenario || rtk_fail_memory(err);
    }
    for (size_t i = 0; ok && i < r->golden.runs.count; i++) {
        rtk_golden_run *run = &r->golden.runs.items[i];
        ok = !run->is_log || locate_log(r, run, lineup, lineup->pacings.items[i], folder, err);
    }
    free(folder);
    return ok;
}

static bool save(rtk_recording *r, rtk_error *err) {
    rtk_text text = {0}, old = {0};
    rtk_error ignored;
    rtk_golden_write(&text, &r->golden);
    r->bytes = text.count;
    r->unchanged = !text.failed && rtk_read_file(r->golden_path, text.count, &old, &ignored) &&
                   strcmp(rtk_text_string(&old), rtk_text_string(&text)) == 0 &&
                   old.count == text.count;
    bool ok = text.count <= RTK_MAX_GOLDEN_BYTES
                  ? r->unchanged || rtk_write_file(r->golden_path, &text, err)
                  : refuse_size(r, err);
    rtk_text_free(&text);
    rtk_text_free(&old);
    return ok;
}

bool rtk_record_golden(rtk_recording *r, rtk_error *err) {
    rtk_lineup usual = {0};
    const rtk_lineup *lineup = r->lineup->pacings.count ? r->lineup : &usual;
    bool ok =
        lineup != &usual || rtk_lineup_add_usual_pair(&usual, r->subject, r->asked_duration, err);
    ok = ok && keep_settings(r, lineup, err) && play_runs(r, lineup, err);
    if (ok && r->failed)
        rtk_error_append(&r->failure, "\nno golden was written");
    else
        ok = ok && repeat_runs(r, lineup, err) && locate_files(r, lineup, err) && save(r, err);
    rtk_lineup_free(&usual);
    return ok;
}
