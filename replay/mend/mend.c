#include "replay/mend/mend.h"

#include "replay/mend/sources.h"
#include "replay/os/os.h"

#include <stdlib.h>

/* A reference that is not steady, such as a log, was not what anyone tuned for. */
static double rate_of(const rtk_request *request) {
    rtk_pacer pacer = rtk_pacer_start(request->pacings[0]);
    rtk_time length;
    if (rtk_pacing_is_steady(request->pacings[0]) && rtk_pacer_next(&pacer, &length))
        return round(1000 / rtk_seconds(length)) / 1000;
    return request->cap > 0 && isfinite(request->cap) ? request->cap : 60;
}

/* The copy is made first, so that a file that is edited during the check differs from it. */
static bool copy_subject(rtk_mend_result *result, rtk_error *err) {
    char *top = rtk_find_top(&result->order, err);
    bool ok = top && rtk_work_copy_make(&result->copy, top, err);
    free(top);
    return ok;
}

bool rtk_mend(const rtk_mend_order *order, rtk_mend_result *result, rtk_error *err) {
    *result = (rtk_mend_result){.order = *order, .rate = rate_of(order->request)};
    if (!copy_subject(result, err) || !rtk_check_diff(order->request, &result->check, err) ||
        !order->accept(order->user, &result->check, err))
        return false;
    size_t count = result->check.diagnosis.findings.count;
    if (!(result->fates = calloc(count + 1, sizeof *result->fates)))
        return rtk_fail_memory(err);
    if (count && !rtk_load_sources(result, err))
        return false;
    for (size_t i = 0; i < result->project.scripts.count; i++) {
        if (!rtk_is_unchanged(result->project.scripts.items[i], err))
            return false;
    }
    return !count || rtk_search_for_patch(result, err);
}

static bool may_write(const rtk_script *script, rtk_error *why_not) {
    return rtk_is_unchanged(script, why_not) &&
           (rtk_is_writable(script->path) ||
            rtk_fail_at(why_not, script->path, 0,
                        "it is read-only, so it is left alone; make it writable"));
}

static bool draft(const rtk_patched_file *file, rtk_new_file *new, rtk_error *err) {
    return rtk_new_file_open(new, file->script->path, err) &&
           ((fwrite(file->text.items, 1, file->text.count, new->stream) == file->text.count &&
             fflush(new->stream) == 0) ||
            rtk_fail_at(err, file->script->path, 0, "cannot write it; check the room on its disk"));
}

static bool draft_all(const rtk_patch *patch, rtk_new_file *drafts, rtk_error *why_not) {
    for (size_t i = 0; i < patch->files.count; i++) {
        if (!may_write(patch->files.items[i].script, why_not) ||
            !draft(&patch->files.items[i], &drafts[i], why_not))
            return false;
    }
    return true;
}

/* If one file cannot be replaced, those before it are put back. */
static bool replace_all(const rtk_patch *patch, rtk_new_file *drafts, rtk_error *why_not) {
    const rtk_patched_file *files = patch->files.items;
    rtk_catch_interrupt();
    size_t done = 0;
    while (done < patch->files.count && rtk_new_file_commit(&drafts[done], why_not))
        done++;
    for (size_t i = 0; done < patch->files.count && i < done; i++) {
        if (!rtk_write_file(files[i].script->path, &files[i].script->text, &(rtk_error){0}))
            rtk_error_append(why_not, "; %s has its part of the patch", files[i].script->path);
    }
    return done == patch->files.count;
}

/* Only the whole patch was proved, so every file is drafted before any is replaced. */
bool rtk_mend_write(rtk_mend_result *result, rtk_error *err) {
    const rtk_patch *patch = &result->patch;
    if (!patch->files.count)
        return true;
    rtk_new_file *drafts = calloc(patch->files.count, sizeof *drafts);
    if (!drafts)
        return rtk_fail_memory(err);
    result->written = draft_all(patch, drafts, &result->unwritten) &&
                      replace_all(patch, drafts, &result->unwritten);
    for (size_t i = 0; i < patch->files.count; i++)
        rtk_new_file_discard(&drafts[i]);
    free(drafts);
    if (!result->written || !result->order.build ||
        rtk_run_shell(result->order.build, ".", NULL, err))
        return true;
    rtk_error_append(err, "; the patch has been written");
    return false;
}

void rtk_mend_result_free(rtk_mend_result *result) {
    rtk_footage_free(&result->before);
    rtk_footage_free(&result->after);
    rtk_patch_free(&result->patch);
    rtk_project_free(&result->project);
    rtk_diff_result_free(&result->check);
    rtk_work_copy_free(&result->copy);
    free(result->fates);
}

size_t rtk_count_mended(const rtk_mend_result *result) {
    size_t count = 0;
    for (size_t i = 0; i < result->check.diagnosis.findings.count; i++)
        count += result->fates[i].mended;
    return count;
}

bool rtk_mend_leaves_failure(const rtk_mend_result *result) {
    const rtk_findings *findings = &result->check.diagnosis.findings;
    for (size_t i = 0; i < findings->count; i++) {
        if (!result->fates[i].mended && rtk_finding_fails(&result->check, &findings->items[i]))
            return true;
    }
    return false;
}
