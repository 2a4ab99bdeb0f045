#include "replay/mend/prover.h"

#include "replay/check/rules.h"
#include "replay/game/stepper.h"
#include "replay/os/os.h"
#include "replay/text/style.h"

#include <stdlib.h>

static rtk_pool *pool_of(const rtk_prover *prover) {
    return &prover->result->project.pool;
}

/* The first line, with the user's own paths for the copy's. */
static const char *cleaned(const rtk_prover *prover, const char *text) {
    const char *root = prover->result->copy.root;
    rtk_text line = {0};
    while (*text && *text != '\n') {
        text += rtk_starts_with(text, root) ? strlen(root) : 0;
        rtk_text_add(&line, text, *text != '\0');
        text += *text != '\0';
    }
    return rtk_pool_take(pool_of(prover), &line);
}

static rtk_proof object(rtk_prover *prover, const char *lead, const rtk_error *err) {
    if (rtk_is_shortage(err))
        return RTK_PROOF_BROKEN;
    prover->objection =
        rtk_pool_format(pool_of(prover), "%s%s", lead, cleaned(prover, err->message));
    return RTK_PROOF_FAILS;
}

static bool put(rtk_prover *prover, const rtk_script *script, const rtk_text *text,
                rtk_error *err) {
    const char *path =
        rtk_pool_format(pool_of(prover), "%s%s", prover->result->copy.root, script->path);
    return *path ? rtk_write_file(path, text, err) : rtk_fail_memory(err);
}

static bool put_patch(rtk_prover *prover, const rtk_patch *patch, rtk_error *err) {
    for (; prover->patched.count; prover->patched.count--) {
        const rtk_script *script = prover->patched.items[prover->patched.count - 1]->script;
        if (!put(prover, script, &script->text, err))
            return false;
    }
    for (size_t i = 0; i < patch->files.count; i++) {
        const rtk_patched_file *file = &patch->files.items[i];
        if (!RTK_PUSH(&prover->patched, file->script->root))
            return rtk_fail_memory(err);
        if (!put(prover, file->script, &file->text, err))
            return false;
    }
    return true;
}

/* Behind the wall, a build that knows the user's folder by its path still cannot change it. */
static bool build(const rtk_prover *prover, rtk_error *err) {
    const rtk_mend_result *result = prover->result;
    rtk_wall_plan wall = {.openings = result->order.request->subject->openings};
    wall.openings.folders = (const char *[]){result->copy.root, NULL};
    char *folder = rtk_work_copy_inside(&result->copy, ".");
    bool ok =
        folder ? rtk_run_shell(result->order.build, folder, &wall, err) : rtk_fail_memory(err);
    free(folder);
    return ok;
}

/* It is played just as the original was, and tells the user nothing. */
static bool open_patched(rtk_prover *prover, rtk_error *err) {
    const rtk_mend_order *order = &prover->result->order;
    const rtk_subject *old = order->request->subject;
    rtk_subject *new = &prover->subject;
    prover->is_open = true;
    if (!order->open(order->user, &prover->result->copy, new, err))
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

static void close_patched(rtk_prover *prover) {
    if (prover->is_open)
        rtk_subject_free(&prover->subject);
    prover->is_open = false;
}

rtk_proof rtk_prover_set_up(rtk_prover *prover, const rtk_patch *patch, rtk_error *err) {
    close_patched(prover);
    if (!put_patch(prover, patch, err))
        return RTK_PROOF_BROKEN;
    if (prover->result->order.build && !build(prover, err))
        return object(prover, "with the patch that was tried, ", err);
    return open_patched(prover, err)
               ? RTK_PROOF_HOLDS
               : object(prover, "the patch that was tried does not run: ", err);
}

rtk_proof rtk_prover_alike(rtk_prover *prover, rtk_strictness strictness, rtk_error *err) {
    if (!prover->original &&
        !(prover->original = rtk_original_play(prover->result->order.request, err)))
        return object(prover, "no patch can be held against the original: ", err);
    rtk_alike_result alike;
    rtk_proof proof = rtk_check_alike(prover->original, &prover->subject, strictness, &alike, err)
                          ? RTK_PROOF_HOLDS
                          : object(prover, "the patch that was tried could not be compared: ", err);
    if (proof == RTK_PROOF_HOLDS && !alike.alike) {
        const rtk_difference *first = alike.differences.items;
        prover->objection = rtk_pool_format(
            pool_of(prover), "the patch that was tried plays differently at %g FPS, from %s on",
            prover->result->rate, rtk_time_text(first->at).text);
        proof = RTK_PROOF_FAILS;
    }
    rtk_alike_result_free(&alike);
    return proof;
}

rtk_proof rtk_prover_check(rtk_prover *prover, rtk_diff_result *check, rtk_error *err) {
    rtk_request request = *prover->result->order.request;
    request.subject = &prover->subject;
    request.duration = prover->result->check.diff.duration;
    return rtk_check_diff(&request, check, err)
               ? RTK_PROOF_HOLDS
               : object(prover, "the patch that was tried got no verdict: ", err);
}

bool rtk_prover_film(rtk_prover *prover, rtk_finding *finding, rtk_error *err) {
    enum { FILM_BYTES = 1500000 }; /* As base64, two are under 5 MB with the rest of a page. */
    rtk_mend_result *result = prover->result;
    const rtk_diff *diff = &result->check.diff;
    rtk_diagnosis one = result->check.diagnosis;
    one.findings = (rtk_findings){finding, .count = 1};
    rtk_game_question before = {rtk_diff_spec(diff, 0), diff->pacings, .count = diff->count,
                                .pause_key = result->check.pause_key};
    rtk_game_question after = before;
    after.reference.subject = &prover->subject;
    return rtk_film_findings(&before, &one, FILM_BYTES, &result->before, err) &&
           rtk_film_findings(&after, &one, FILM_BYTES, &result->after, err);
}

void rtk_prover_free(rtk_prover *prover) {
    close_patched(prover);
    rtk_original_destroy(prover->original);
    free(prover->patched.items);
}
