#include "replay/check/run.h"

#include "replay/check/rollback.h"
#include "replay/check/rules.h"
#include "replay/game/look.h"
#include "replay/run/tape.h"

#include <inttypes.h>
#include <stdlib.h>

/* ---- A replay against the tick hashes that a live session saved ---- */

/* Under other frames, a game that follows the frame rate differs for that reason alone. */
static bool has_the_same_frames(const rtk_pacing *pacing, const rtk_saved_ticks *session) {
    if (rtk_pacing_is_endless(pacing))
        return false;
    rtk_pacer pacer = rtk_pacer_start(pacing);
    rtk_time wall = 0, length;
    for (size_t i = 0; i < session->count; i++) {
        while (wall < session->items[i].wall && rtk_pacer_next(&pacer, &length))
            wall += length;
        if (wall != session->items[i].wall)
            return i > 0 && wall < session->items[i].wall; /* The log was cut short. */
    }
    return true;
}

static void fail_at_tick(const rtk_run_spec *spec, rtk_outcome *outcome, int64_t tick,
                         const char *how) {
    outcome->failed = true;
    outcome->desync_tick = tick;
    rtk_error_set_at(
        &outcome->failure, spec->subject->path, 0,
        "tick %" PRId64 " is the first that differs from the saved session: %s; if "
        "the game and the input are the same, this build or machine computes otherwise",
        tick, how);
}

/* A tick that differs fails the tape's outcome. Says on the listener what was checked. */
static bool check_session(const rtk_run_spec *spec, rtk_tape *tape, rtk_error *err) {
    const rtk_saved_ticks *session = &spec->subject->config.session;
    const rtk_listener *listener = spec->subject->listener;
    if (!session->count)
        return true;
    if (!has_the_same_frames(spec->pacing, session)) {
        rtk_note(listener,
                 "note: the session's hashes were not checked, as that takes its own --trace");
        return true;
    }
    rtk_reader reader;
    rtk_reader_open(&reader, tape);
    const rtk_saved_tick *saved = session->items, *end = saved + session->count;
    const rtk_row *row = NULL;
    while (saved < end && (row = rtk_reader_find(&reader, RTK_ROW_TICK)) &&
           (row->at.tick < saved->tick || row->hash == saved->hash))
        saved += row->at.tick == saved->tick;

    rtk_outcome *outcome = &tape->outcome;
    if (saved < end && row)
        fail_at_tick(spec, outcome, saved->tick, "its state has another hash");
    else if (saved < end && !outcome->failed && saved->wall <= outcome->end.wall)
        fail_at_tick(spec, outcome, saved->tick, "the replay never reaches it");
    else
        rtk_note(listener, "note: %zu of the session's %zu tick hashes were checked, and agree",
                 (size_t)(saved - session->items), session->count);
    return rtk_reader_close(&reader, err);
}

/* ---- The run ---- */

static bool check_rollback(const rtk_run_spec *spec, int64_t ticks, rtk_outcome *outcome,
                           rtk_error *err) {
    rtk_rollback rollback;
    rtk_text fields = {0};
    bool ok = rtk_roll_back(spec, ticks, &rollback, err);
    if (ok && rollback.tick) {
        rtk_rollback_describe(&fields, &rollback);
        outcome->failed = true;
        outcome->desync_tick = rollback.tick;
        rtk_error_set_at(&outcome->failure, spec->subject->path, 0,
                         "with rollbacks of %" PRId64 ", tick %" PRId64
                         " differs: %.700s; " RTK_ROLLBACK_REMEDY,
                         ticks, rollback.tick, rtk_text_string(&fields));
    }
    ok = ok && (!fields.failed || rtk_fail_memory(err));
    rtk_text_free(&fields);
    rtk_changes_free(&rollback.changes);
    return ok;
}

bool rtk_check_run(const rtk_run_spec *spec, int64_t rollback, rtk_run_result *result,
                   rtk_error *err) {
    *result = (rtk_run_result){.spec = *spec};
    rtk_outcome *outcome = &result->tape.outcome;
    bool ok = (!rollback || rtk_can_roll_back(spec->subject, err)) &&
              rtk_prepare(spec, RTK_TO_RUN, 1, err) && rtk_tape_record(spec, &result->tape, err) &&
              rtk_survived(spec->subject, outcome, err) &&
              check_session(spec, &result->tape, err) &&
              (!rollback || outcome->failed || check_rollback(spec, rollback, outcome, err));
    for (size_t i = 0; ok && i < outcome->unlisted.count; i++) {
        char sentence[256];
        rtk_unlisted_describe(&outcome->unlisted.items[i], sentence, sizeof sentence);
        rtk_note(spec->subject->listener, "warning: %s; " RTK_UNLISTED_REMEDY, sentence);
    }
    return ok;
}

static const char *why_ignored(const rtk_subject *subject, const rtk_field_stats *field) {
    const rtk_tolerance *tolerance = rtk_config_tolerance(&subject->config, field->path);
    if (!rtk_is_watched(&subject->config, field->path))
        return "by `watch` or `ignore`";
    return field->part == RTK_VIEW && tolerance && isinf(tolerance->amount) ? "by `tolerance`"
                                                                            : NULL;
}

static int by_path(const void *a, const void *b) {
    return rtk_path_order(((const rtk_field_stats *)a)->path, ((const rtk_field_stats *)b)->path);
}

bool rtk_check_fields(const rtk_run_spec *spec, rtk_fields_result *result, rtk_error *err) {
    *result = (rtk_fields_result){0};
    rtk_subject open;
    rtk_run_spec full = rtk_spec_bare(spec);
    full.subject = &open;
    full.view = true;
    full.state_every = 1;
    rtk_tape tape = {0};
    bool ok = rtk_unfiltered(&open, spec->subject, false, err) &&
              rtk_tape_record(&full, &tape, err) && rtk_stats_gather(&result->stats, &tape, err);
    RTK_SORT(&result->stats.fields, by_path);
    for (size_t i = 0; ok && i < result->stats.fields.count; i++)
        ok = RTK_PUSH(&result->ignored,
                      why_ignored(spec->subject, &result->stats.fields.items[i])) ||
             rtk_fail_memory(err);
    rtk_tape_free(&tape);
    free(open.config.options.items);
    return ok;
}

void rtk_fields_result_free(rtk_fields_result *result) {
    rtk_stats_free(&result->stats);
    free(result->ignored.items);
}
