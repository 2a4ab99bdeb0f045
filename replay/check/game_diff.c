/* A game's diff: the diagnosis by experiment, and then a whole run under each pacing. */
#include "replay/check/diff_steps.h"

#include "replay/check/autoplay.h"
#include "replay/check/judgeable.h"
#include "replay/compare/compare.h"
#include "replay/compare/views.h"
#include "replay/diagnose/study/diagnose.h"
#include "replay/diagnose/whole_runs.h"
#include "replay/game/look.h"
#include "replay/os/os.h"
#include "replay/text/style.h"
#include "sim/base/hash.h"

#include <stdlib.h>

enum { FEW_FIELDS = 100, FIELDS_IN_A_FRAME = 500, MOST_FRAMES_UNSEEN = 30 };

/* Only ticks and tolerances give the whole runs' fields a say in the verdict. They also need every
 * run to get its input at the same instant, and so frames that are cut. */
static bool settings_rule(const rtk_config *config) {
    return config->tolerances.count || rtk_config_option(config, "tick");
}

/* The runs are then played for little but their endings. */
static bool is_cursory(const rtk_request *request, const rtk_diff_result *result) {
    return request->default_pacings && result->diff.input_waits && result->diagnosis.forked;
}

/* The reference's frames that another run's may be held against: see rtk_compare_in_windows. */
static rtk_time widest_window(const rtk_diff *diff) {
    rtk_time longest = 0;
    for (size_t run = 0; run < diff->count; run++) {
        rtk_pacer pacer = rtk_pacer_start(diff->pacings[run]);
        rtk_time length = 0;
        rtk_pacer_next(&pacer, &length);
        longest = RTK_MAX(longest, length);
    }
    return 2 * longest;
}

/* To save time, a large game's fields are not read in every frame. Once a second will do for a
 * cursory run of two seconds or more, as the default hitch then lies between two readings. */
static void choose_looks(rtk_run_spec *spec, const rtk_diff_result *result, bool is_reference,
                         bool cursory) {
    size_t fields = result->diagnosis.fields;
    spec->state_every = spec->view = true;
    if (!result->diagnosis.can_glance || spec->subject->config.tolerances.count)
        return;
    if (cursory && fields > FEW_FIELDS && spec->duration >= 2 * RTK_SECOND) {
        spec->look_every = RTK_SECOND;
        spec->look_around = is_reference ? widest_window(&result->diff) : 0;
    } else if (!is_reference) {
        spec->look_every =
            (rtk_time)RTK_MIN(fields / FIELDS_IN_A_FRAME, MOST_FRAMES_UNSEEN) * (RTK_SECOND / 60);
    }
}

/* From run `first`, and short of `end`. The one after the last is the reference, played again. */
static bool play_runs(rtk_diff_result *result, size_t first, size_t end, bool cursory,
                      rtk_error *err) {
    rtk_diff *diff = &result->diff;
    rtk_run_spec *specs = calloc(end, sizeof *specs);
    if (!specs)
        return rtk_fail_memory(err);
    for (size_t run = first; run < end; run++) {
        rtk_tape_free(&diff->tapes[run]);
        specs[run] = rtk_diff_spec(diff, run % diff->count);
        specs[run].interruptible = true;
        choose_looks(&specs[run], result, run == 0, cursory);
    }
    rtk_tape_batch batch = {specs + first, end - first, .jobs = diff->jobs};
    bool ok = rtk_tapes_record(&batch, diff->tapes + first, err);
    free(specs);
    return ok;
}

/* With a prior diff, neither play of the reference is needed. Among cursory runs the second is
 * needed only to tell a crash that the pacing brings from one that comes by chance. */
static bool play_whole_runs(const rtk_request *request, rtk_diff_result *result, rtk_error *err) {
    rtk_diff *diff = &result->diff;
    if (request->prior)
        return play_runs(result, 1, diff->count, false, err);
    bool cursory = is_cursory(request, result), failed = false;
    if (!play_runs(result, 0, diff->count + !cursory, cursory, err))
        return false;
    if (diff->input_waits && diff->tapes[0].outcome.end.tick) { /* It tells of ticks unasked. */
        diff->input_waits = false;
        return (!cursory && !diff->input->count) ||
               play_runs(result, 0, diff->count + 1, false, err);
    }
    for (size_t run = 1; run < diff->count; run++)
        failed |= diff->tapes[run].outcome.failed;
    return !cursory || !failed || play_runs(result, diff->count, diff->count + 1, cursory, err);
}

static bool skip_left_out(rtk_map *skipped, const rtk_diagnosis *diagnosis) {
    bool ok = true;
    for (size_t i = 0; ok && i < diagnosis->left_out.count; i++)
        ok = rtk_map_put(skipped, rtk_hash_string(diagnosis->left_out.items[i].path), 0);
    return ok;
}

/* Leaves out the fields that differ between two plays of the reference, although branches of one
 * play agree on them. Takes the paths. */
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
    const rtk_tape *again = diff->tapes[diff->count].spool ? &diff->tapes[diff->count] : NULL;
    bool ok = rtk_judge_repeat(&reference, diff->tapes, again, &unstable, err) &&
              (diagnosis->forked ? leave_out_unstable(diagnosis, &unstable) || rtk_fail_memory(err)
                                 : rtk_require_stable(&reference, &unstable, err)) &&
              check_tolerances(diff, err) && rtk_require_way_in(diff->subject, diagnosis, err);
    rtk_strings_free(&unstable.paths);
    rtk_time end = diff->tapes[0].outcome.end.now;
    if (ok && diff->subject->from && end <= diff->subject->from)
        return rtk_fail_at(err, diff->subject->path, 0,
                           "the run is over after %s, so there is nothing to judge; give an "
                           "earlier --from",
                           rtk_time_text(end).text);
    if (ok && !diagnosis->moved)
        return rtk_fail_at(err, diff->subject->path, 0,
                           "there is nothing to compare: in %s of play, nothing changed but the "
                           "clock, as on a title screen; get past it with, say, --input '0.5 press "
                           "Enter', play longer with --duration, or see what retick watches with: "
                           "retick run --fields",
                           rtk_time_text(end - diff->subject->from).text);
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

static bool compare_whole_runs(const rtk_request *request, rtk_diff_result *result,
                               rtk_error *err) {
    const rtk_diff_result *prior = request->prior;
    rtk_diff *diff = &result->diff;
    diff->input_waits = prior ? prior->diff.input_waits : !settings_rule(&diff->subject->config);
    diff->tapes = calloc(diff->count + 1, sizeof *diff->tapes);
    diff->divergences = calloc(diff->count, sizeof *diff->divergences);
    if (!diff->tapes || !diff->divergences)
        return rtk_fail_memory(err);
    rtk_map skipped = {0};
    bool ok = play_whole_runs(request, result, err) && (prior || check_reference(result, err)) &&
              ((skip_left_out(&skipped, &result->diagnosis) &&
                (!prior || skip_left_out(&skipped, &prior->diagnosis))) ||
               rtk_fail_memory(err));
    rtk_tape_free(&diff->tapes[diff->count]);
    for (size_t run = 1; ok && run < diff->count; run++)
        ok = measure(diff, run, prior ? prior->diff.tapes : diff->tapes, &skipped, err);
    rtk_map_free(&skipped);
    return ok;
}

/* No run has been compared, so none is said to agree. */
static bool keep_findings_so_far(rtk_diff_result *result, rtk_error *err) {
    rtk_diff *diff = &result->diff;
    rtk_diagnosis *diagnosis = &result->diagnosis;
    diagnosis->stopped_at = diagnosis->stopped_at ? diagnosis->stopped_at : diff->duration;
    diff->tapes = diff->tapes ? diff->tapes : calloc(diff->count + 1, sizeof *diff->tapes);
    diff->divergences =
        diff->divergences ? diff->divergences : calloc(diff->count, sizeof *diff->divergences);
    if (!diff->tapes || !diff->divergences ||
        !rtk_strings_take(&diagnosis->unseen,
                          rtk_copy("the check was interrupted, so there may be more to find")))
        return rtk_fail_memory(err);
    diff->tapes[0].outcome.end.now = diagnosis->stopped_at;
    diff->verdict = RTK_APART;
    for (size_t run = 1; run < diff->count; run++)
        diff->divergences[run].verdict =
            rtk_findings_first_in(&diagnosis->findings, run) ? RTK_APART : RTK_NEAR;
    return true;
}

bool rtk_check_game(const rtk_request *request, rtk_diff_result *result, rtk_error *err) {
    rtk_diff *diff = &result->diff;
    rtk_game_question question = {.reference = rtk_diff_spec(diff, 0),
                                  .pacings = diff->pacings,
                                  .count = diff->count,
                                  .named = !request->default_pacings,
                                  .skip_lines = !request->explain,
                                  .jobs = request->jobs,
                                  .in_one_lane = request->prior != NULL,
                                  .pause_key = request->pause_key};
    for (size_t run = 0; run < diff->count; run++) {
        rtk_run_spec spec = rtk_diff_spec(diff, run);
        if (!rtk_spec_check(&spec, err))
            return false;
    }
    if (!(request->prior || rtk_check_patterns(&question.reference, err)) ||
        !rtk_diagnose_game(&question, &result->diagnosis, err))
        return false;
    bool ok = !rtk_was_interrupted() && compare_whole_runs(request, result, err) &&
              !rtk_was_interrupted() &&
              rtk_judge_whole_runs(diff, question.skip_lines, &result->diagnosis, err);
    return ok || (rtk_was_interrupted() && keep_findings_so_far(result, err));
}
