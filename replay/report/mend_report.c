#include "replay/report/mend_report.h"

#include "replay/os/os.h"
#include "replay/report/diff_report.h"
#include "replay/report/finding_text.h"
#include "replay/report/html_page.h"
#include "replay/report/patch_text.h"
#include "replay/report/scope_text.h"

#include <stdlib.h>

/* git takes no path that leads out of the folder that it is run in. */
static const char *folder_of_patch(const rtk_mend_result *result) {
    char *here = rtk_path_resolve(".");
    bool is_within = here;
    for (size_t i = 0; is_within && i < result->patch.files.count; i++)
        is_within = rtk_is_within(result->patch.files.items[i].script->path, here);
    free(here);
    return is_within ? "." : result->copy.top;
}

static size_t count_open(const rtk_mend_result *result) {
    size_t count = 0;
    for (size_t i = 0; i < result->check.diagnosis.findings.count; i++)
        count += result->fates[i].reason != NULL;
    return count;
}

static const char *verdict_of(const rtk_mend_result *result) {
    return !result->method   ? count_open(result) ? "no patch" : "nothing to mend"
           : result->written ? "mended"
                             : "can be mended";
}

static void write_verdict(rtk_text *out, const rtk_mend_result *result, const rtk_style *style) {
    size_t mended = rtk_count_mended(result), all = mended + count_open(result);
    rtk_write_inked(out, style, rtk_mend_leaves_failure(result) ? RTK_INK_BAD : RTK_INK_GOOD,
                    verdict_of(result));
    if (mended && mended < all)
        rtk_text_printf(out, ": %zu of %zu findings", mended, all);
    else
        rtk_text_printf(out, ": %s%s", mended || !all ? "" : "for ",
                        all ? rtk_count_text((int64_t)all, "finding").text : "no finding is open");
    rtk_text_printf(out, "%s%s\n", mended ? ", by " : "", mended ? result->method : "");
}

static void write_fates(rtk_text *out, const rtk_mend_result *result, const rtk_style *style) {
    const rtk_findings *findings = &result->check.diagnosis.findings;
    for (size_t i = 0; i < findings->count; i++) {
        const rtk_finding *finding = &findings->items[i];
        if (!result->fates[i].mended)
            continue;
        rtk_text_put(out, "  ");
        rtk_write_plain(out, rtk_finding_file(&result->check.diff, finding));
        rtk_text_printf(out, ":%d: %s%s", finding->cause.line, finding->cause.kind,
                        finding->cause.path[0] ? ": " : "");
        rtk_write_plain(out, finding->cause.path);
        rtk_text_put(out, "\n");
    }
    for (size_t i = 0; i < findings->count; i++) {
        if (!result->fates[i].reason)
            continue;
        rtk_text_put(out, "\n");
        rtk_write_finding(out, &result->check, &findings->items[i], style);
        rtk_write_paragraph(out, "  Not mended: ", result->fates[i].reason);
    }
}

static void write_next_step(rtk_text *out, const rtk_mend_result *result) {
    const char *folder = folder_of_patch(result);
    rtk_text_printf(
        out,
        "Proved:        what it mends is gone, nothing is new, and it plays alike at %g "
        "FPS\n",
        result->rate);
    if (result->written) {
        rtk_text_printf(out, "Written:       %s\n",
                        rtk_count_text((int64_t)result->patch.files.count, "file").text);
        return;
    }
    rtk_text_put(out, "To apply it:   add --write, or give this to git apply");
    if (strcmp(folder, ".") != 0) {
        rtk_text_put(out, " in ");
        rtk_write_plain(out, folder);
    }
    rtk_text_put(out, "\n");
}

static void write_summary(rtk_text *out, const rtk_mend_result *result, const rtk_style *style) {
    write_verdict(out, result, style);
    write_fates(out, result, style);
    rtk_text_put(out, result->method || count_open(result) ? "\n" : "");
    rtk_write_scope(out, &result->check);
    if (result->method)
        write_next_step(out, result);
}

void rtk_mend_write_text(rtk_text *out, const rtk_mend_result *result, const rtk_style *style) {
    write_summary(out, result, style);
    rtk_text_put(out, result->method ? "\n" : "");
    rtk_patch_write(out, &result->patch, folder_of_patch(result), style);
}

void rtk_mend_write_json(rtk_json *json, const rtk_mend_result *result) {
    const rtk_findings *findings = &result->check.diagnosis.findings;
    rtk_text patch = {0};
    rtk_patch_write(&patch, &result->patch, folder_of_patch(result), &(rtk_style){0});
    rtk_diff_write_json(json, &result->check);
    rtk_json_open(json, "fix", '{');
    rtk_json_string(json, "verdict", verdict_of(result));
    rtk_json_string(json, "method", result->method);
    rtk_json_string(json, "patch", result->method ? rtk_text_string(&patch) : NULL);
    rtk_json_string(json, "folder", folder_of_patch(result));
    rtk_json_number(json, "rate", result->rate);
    rtk_json_boolean(json, "written", result->written);
    rtk_json_string(json, "unwritten",
                    *result->unwritten.message ? result->unwritten.message : NULL);
    rtk_json_integer(json, "checks", result->checks);
    rtk_json_open(json, "findings", '[');
    for (size_t i = 0; i < findings->count; i++) {
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "key", findings->items[i].key);
        rtk_json_boolean(json, "mended", result->fates[i].mended);
        rtk_json_string(json, "reason", result->fates[i].reason);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
    json->text.failed |= patch.failed;
    rtk_text_free(&patch);
}

static void write_footage(rtk_json *json, const char *key, const rtk_footage *footage) {
    rtk_json_open(json, key, '{');
    rtk_page_write_footage(json, footage);
    rtk_json_close(json, '}');
}

bool rtk_html_save_mend(const char *path, const rtk_mend_result *result, const rtk_style *style,
                        rtk_error *err) {
    const char *title = result->check.diff.subject->path;
    rtk_text text = {0};
    write_summary(&text, result, style);
    rtk_json json = {0};
    rtk_json_open(&json, NULL, '[');
    rtk_json_open(&json, NULL, '{');
    rtk_json_string(&json, "title", title);
    rtk_json_string(&json, "verdict", verdict_of(result));
    rtk_json_string(&json, "text", rtk_text_string(&text));
    size_t summary_end = text.count;
    rtk_patch_write(&text, &result->patch, folder_of_patch(result), style);
    rtk_json_string(&json, "patch", rtk_text_string(&text) + summary_end);
    write_footage(&json, "before", &result->before);
    write_footage(&json, "after", &result->after);
    rtk_json_close(&json, '}');
    rtk_json_close(&json, ']');
    bool ok = rtk_page_save(path, title, &text, &json, err);
    rtk_text_free(&json.text);
    rtk_text_free(&text);
    return ok;
}
