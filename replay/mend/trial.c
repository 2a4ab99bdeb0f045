#include "replay/mend/trial.h"

#include "replay/check/rules.h"
#include "replay/game/stepper.h"
#include "replay/os/os.h"
#include "replay/text/style.h"

#include <stdlib.h>

static rtk_pool *pool_of(const rtk_trial *trial) {
    return &trial->result->project.pool;
}

/* The first line, with the user's own paths for the copy's. */
static const char *cleaned(const rtk_trial *trial, const char *text) {
    const char *root = trial->result->copy.root;
    rtk_text line = {0};
    while (*text && *text != '\n') {
        text += rtk_starts_with(text, root) ? strlen(root) : 0;
        rtk_text_add(&line, text, *text != '\0');
        text += *text != '\0';
    }
    return rtk_pool_take(pool_of(trial), &line);
}

static rtk_proof object(rtk_trial *trial, const char *lead, const rtk_error *err) {
    if (rtk_is_shortage(err))
        return RTK_PROOF_BROKEN;
    trial->objection = rtk_pool_format(pool_of(trial), "%s%s", lead, cleaned(trial, err->message));
    return RTK_PROOF_FAILS;
}

static bool put(rtk_trial *trial, const rtk_script *script, const rtk_text *text, rtk_error *err) {
    const char *path =
        rtk_pool_format(pool_of(trial), "%s%s", trial->result->copy.root, script->path);
    return *path ? rtk_write_file(path, text, err) : rtk_fail_memory(err);
}

static bool put_patch(rtk_trial *trial, const rtk_patch *patch, rtk_error *err) {
    for (; trial->patched.count; trial->patched.count--) {
        const rtk_script *script = trial->patched.items[trial->patched.count - 1]->script;
        if (!put(trial, script, &script->text, err))
            return false;
    }
    for (size_t i = 0; i < patch->files.count; i++) {
        const rtk_patched_file *file = &patch->files.items[i];
        if (!RTK_PUSH(&trial->patched, file->script->root))
            return rtk_fail_memory(err);
        if (!put(trial, file->script, &file->text, err))
            return false;
    }
    return true;
}

/* Behind the wall, a build that knows the user's folder by its path still cannot change it. */
static bool build(const rtk_trial *trial, rtk_error *err) {
    const rtk_mend_result *result = trial->result;
    rtk_wall_plan wall = {.openings = result->order.request->subject->openings};
    wall.openings.folders = (const char *[]){result->copy.root, NULL};
    char *folder = rtk_work_copy_inside(&result->copy, ".");
    bool ok =
        folder ? rtk_run_shell(result->order.build, folder, &wall, err) : rtk_fail_memory(err);
    free(folder);
    return ok;
}

/* It is played just as the original was, and tells the user nothing. */
static bool open_patched(rtk_trial *trial, rtk_error *err) {
    const rtk_mend_order *order = &trial->result->order;
    const rtk_subject *old = order->request->subject;
    rtk_subject *new = &trial->subject;
    trial->is_open = true;
    if (!order->open(order->user, &trial->result->copy, new, err))
        return false;
    new->listener = NULL;
    new->lead = old->lead;
    new->config.timed.count = 0;
    for (size_t i = 0; i < old->config.timed.count; i++) {
        if (!RTK_PUSH(&new->config.timed, old->config.timed.items[i]))
            return rtk_fail_memory(err);
    }
    return true;
}

static void close_patched(rtk_trial *trial) {
    if (trial->is_open)
        rtk_subject_free(&trial->subject);
    trial->is_open = false;
}

rtk_proof rtk_trial_set_up(rtk_trial *trial, const rtk_patch *patch, rtk_error *err) {
    close_patched(trial);
    if (!put_patch(trial, patch, err))
        return RTK_PROOF_BROKEN;
    if (trial->result->order.build && !build(trial, err))
        return object(trial, "with the patch that was tried, ", err);
    return open_patched(trial, err) ? RTK_PROOF_HOLDS
                                    : object(trial, "the patch that was tried does not run: ", err);
}

rtk_proof rtk_trial_alike(rtk_trial *trial, rtk_strictness strictness, rtk_error *err) {
    if (!trial->original &&
        !(trial->original = rtk_original_play(trial->result->order.request, err)))
        return object(trial, "no patch can be held against the original: ", err);
    rtk_alike_result alike;
    rtk_proof proof = rtk_check_alike(trial->original, &trial->subject, strictness, &alike, err)
                          ? RTK_PROOF_HOLDS
                          : object(trial, "the patch that was tried could not be compared: ", err);
    if (proof == RTK_PROOF_HOLDS && !alike.alike) {
        const rtk_difference *first = alike.differences.items;
        trial->objection = rtk_pool_format(
            pool_of(trial), "the patch that was tried plays differently at %g FPS, from %s on",
            trial->result->rate, rtk_time_text(first->at).text);
        proof = RTK_PROOF_FAILS;
    }
    rtk_alike_result_free(&alike);
    return proof;
}

rtk_proof rtk_trial_check(rtk_trial *trial, rtk_diff_result *check, rtk_error *err) {
    rtk_request request = *trial->result->order.request;
    request.subject = &trial->subject;
    request.duration = trial->result->check.diff.duration;
    return rtk_check_diff(&request, check, err)
               ? RTK_PROOF_HOLDS
               : object(trial, "the patch that was tried got no verdict: ", err);
}

bool rtk_trial_film(rtk_trial *trial, rtk_finding *finding, rtk_error *err) {
    enum { FILM_BYTES = 1500000 }; /* As base64, two are under 5 MB with the rest of a page. */
    rtk_mend_result *result = trial->result;
    const rtk_diff *diff = &result->check.diff;
    rtk_diagnosis one = result->check.diagnosis;
    one.findings = (rtk_findings){finding, .count = 1};
    rtk_game_question before = {rtk_diff_spec(diff, 0), diff->pacings, .count = diff->count,
                                .pause_key = result->check.pause_key};
    rtk_game_question after = before;
    after.reference.subject = &trial->subject;
    return rtk_film_findings(&before, &one, FILM_BYTES, &result->before, err) &&
           rtk_film_findings(&after, &one, FILM_BYTES, &result->after, err);
}

void rtk_trial_free(rtk_trial *trial) {
    close_patched(trial);
    rtk_original_destroy(trial->original);
    free(trial->patched.items);
}
