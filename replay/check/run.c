#include "replay/check/run.h"

#include "replay/check/rollback.h"
#include "replay/check/rules.h"
#include "replay/check/session.h"
#include "replay/game/look.h"

#include <inttypes.h>
#include <stdlib.h>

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
              rtk_check_session(spec, &result->tape, err) &&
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
