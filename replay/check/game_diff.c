#include "replay/check/game_diff.h"

#include "replay/check/game_repeat.h"
#include "replay/compare/tolerances.h"
#include "replay/compare/window.h"
#include "replay/diagnose/game/diagnose.h"
#include "replay/diagnose/whole_runs.h"
#include "replay/game/look.h"
#include "replay/text/style.h"
#include "sim/base/hash.h"

#include <stdlib.h>

/* Only a tolerance gives the gaps a say in the verdict. Without one, a large game is spared the
 * reading of every field in every frame. */
static rtk_time time_between_looks(const rtk_diff_result *result) {
    enum { FIELDS_IN_A_FRAME = 500, MOST_FRAMES = 30 };
    size_t frames = RTK_MIN(result->diagnosis.fields / FIELDS_IN_A_FRAME, MOST_FRAMES);
    if (!result->diagnosis.can_glance || result->diff.subject->config.tolerances.count)
        return 0;
    return (rtk_time)frames * (RTK_SECOND / 60);
}

/* The tape after the last run's is of the reference, played again. With a prior diff, neither play
 * of the reference is needed. */
static bool play_whole_runs(rtk_diff_result *result, bool has_prior, rtk_error *err) {
    rtk_diff *diff = &result->diff;
    rtk_run_spec *specs = calloc(diff->count + 1, sizeof *specs);
    if (!specs)
        return rtk_fail_memory(err);
    for (size_t run = 0; run <= diff->count; run++) {
        specs[run] = rtk_diff_spec(diff, run % diff->count);
        specs[run].state_every = specs[run].view = true;
        specs[run].look_every = run ? time_between_looks(result) : 0;
    }
    rtk_session session = {specs + has_prior, has_prior ? diff->count - 1 : diff->count + 1,
                           .jobs = diff->jobs};
    bool ok = rtk_tapes_record(&session, diff->tapes + has_prior, err);
    free(specs);
    return ok;
}

static bool skip_left_out(rtk_map *skipped, const rtk_diagnosis *diagnosis) {
    bool ok = true;
    for (size_t i = 0; ok && i < diagnosis->left_out.count; i++)
        ok = rtk_map_put(skipped, rtk_hash_string(diagnosis->left_out.items[i].path), 0);
    return ok;
}

/* Copies of one run agree on such a field, but whole runs don't. Takes the paths. */
static bool leave_out_unstable(rtk_diagnosis *diagnosis, rtk_instability *unstable) {
    static const char caveat[] =
        "The game's ticks or its end come at other times when it is played again, so the whole "
        "runs' gaps may not repeat.";
    rtk_map known = {0};
    bool ok = skip_left_out(&known, diagnosis) &&
              (!unstable->timing || rtk_strings_take(&diagnosis->unseen, rtk_copy(caveat)));
    for (size_t i = 0; ok && i < unstable->paths.count; i++) {
        char **path = &unstable->paths.items[i];
        if (rtk_map_get(&known, rtk_hash_string(*path)) != RTK_NOT_FOUND)
            continue;
        ok = RTK_PUSH(&diagnosis->left_out, (rtk_omission){*path, "differs between two plays"});
        *path = ok ? NULL : *path;
    }
    rtk_map_free(&known);
    return ok;
}

static bool check_tolerances(const rtk_diff *diff, rtk_error *err) {
    bool *used = calloc(diff->subject->config.tolerances.count + 1, sizeof *used);
    bool ok = used || rtk_fail_memory(err);
    for (size_t run = 0; ok && run < diff->count; run++)
        ok = rtk_tolerances_mark(&diff->subject->config, &diff->tapes[run], used, err);
    ok = ok && rtk_tolerances_check(diff->subject, diff->tapes, used, err);
    free(used);
    return ok;
}

static bool check_reference(rtk_diff_result *result, rtk_error *err) {
    const rtk_diff *diff = &result->diff;
    rtk_diagnosis *diagnosis = &result->diagnosis;
    rtk_run_spec reference = rtk_diff_spec(diff, 0);
    rtk_instability unstable = {0};
    bool ok =
        rtk_judge_repeat(&reference, diff->tapes, &diff->tapes[diff->count], &unstable, err) &&
        (diagnosis->forked ? leave_out_unstable(diagnosis, &unstable) || rtk_fail_memory(err)
                           : rtk_require_stable(&reference, &unstable, err)) &&
        check_tolerances(diff, err);
    rtk_strings_free(&unstable.paths);
    if (ok && !diagnosis->moved)
        return rtk_fail_at(err, diff->subject->path, 0,
                           "there is nothing to compare: in %s of play, nothing changed but the "
                           "clock, as on a title screen; get past it with, say, --input '0.5 press "
                           "Enter', play longer with --duration, or see what retick watches with: "
                           "retick run --fields",
                           rtk_time_text(diff->tapes[0].outcome.end.now).text);
    return ok;
}

static bool measure(rtk_diff *diff, size_t run, const rtk_tape *reference, const rtk_map *skipped,
                    rtk_error *err) {
    rtk_divergence *divergence = &diff->divergences[run];
    rtk_view_pass pass = {&diff->subject->config, reference, &diff->tapes[run],
                          .axis = RTK_GAME_TIME};
    bool ok = rtk_compare_game_ticks(reference, pass.other, skipped, divergence, err) &&
              rtk_compare_in_windows(&pass, skipped, err);
    divergence->gaps = pass.gaps;
    divergence->compared_frames = pass.frames;
    pass.inexact |=
        reference->outcome.quit != pass.other->outcome.quit ||
        (reference->outcome.quit && reference->outcome.end.now != pass.other->outcome.end.now);
    divergence->verdict = pass.inexact ? RTK_NEAR : RTK_SAME;
    rtk_spool_destroy(diff->tapes[run].spool);
    diff->tapes[run].spool = NULL;
    return ok;
}

static bool compare_whole_runs(rtk_diff_result *result, const rtk_diff_result *prior,
                               rtk_error *err) {
    rtk_diff *diff = &result->diff;
    diff->tapes = calloc(diff->count + 1, sizeof *diff->tapes);
    diff->divergences = calloc(diff->count, sizeof *diff->divergences);
    if (!diff->tapes || !diff->divergences)
        return rtk_fail_memory(err);
    rtk_map skipped = {0};
    bool ok = play_whole_runs(result, prior != NULL, err) &&
              (prior || check_reference(result, err)) &&
              ((skip_left_out(&skipped, &result->diagnosis) &&
                (!prior || skip_left_out(&skipped, &prior->diagnosis))) ||
               rtk_fail_memory(err));
    rtk_tape_free(&diff->tapes[diff->count]);
    for (size_t run = 1; ok && run < diff->count; run++)
        ok = measure(diff, run, prior ? prior->diff.tapes : diff->tapes, &skipped, err);
    rtk_map_free(&skipped);
    return ok;
}

bool rtk_check_game(const rtk_request *request, rtk_diff_result *result, rtk_error *err) {
    rtk_diff *diff = &result->diff;
    rtk_game_question question = {.reference = rtk_diff_spec(diff, 0),
                                  .pacings = diff->pacings,
                                  .count = diff->count,
                                  .named = !request->default_pacings,
                                  .skip_lines = !request->explain,
                                  .pause_key = request->pause_key};
    for (size_t run = 0; run < diff->count; run++) {
        rtk_run_spec spec = rtk_diff_spec(diff, run);
        if (!rtk_spec_check(&spec, err))
            return false;
    }
    return (request->prior || rtk_check_patterns(&question.reference, err)) &&
           rtk_diagnose_game(&question, &result->diagnosis, err) &&
           compare_whole_runs(result, request->prior, err) &&
           rtk_judge_whole_runs(diff, question.skip_lines, &result->diagnosis, err);
}
