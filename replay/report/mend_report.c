/* What `fix` found and did. */
#include "replay/report/diff_report.h"

#include "replay/mend/source/patch.h"
#include "replay/os/os.h"
#include "replay/report/findings.h"
#include "replay/report/html_page.h"
#include "replay/text/style.h"

#include <stdlib.h>

/* ---- A patch as a unified diff ---- */

enum { CONTEXT = 3 };

/* As git does: in C's quotes if it must be, and with a tab after a name that has a space. */
static void write_name(rtk_text *out, const char *lead, const char *side, const char *path) {
    bool is_quoted = false;
    for (const char *c = path; *c; c++)
        is_quoted |= (unsigned char)*c < ' ' || *c == '"' || *c == '\\';
    rtk_text_printf(out, "%s %s%s/", lead, is_quoted ? "\"" : "", side);
    for (const char *c = path; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == '"' || *c == '\\')
            rtk_text_printf(out, "\\%03o", (unsigned char)*c);
        else
            rtk_text_add(out, c, 1);
    }
    rtk_text_put(out, is_quoted ? "\"\n" : strchr(path, ' ') ? "\t\n" : "\n");
}

static void write_for_terminal(rtk_text *out, char mark, const char *bytes, size_t length,
                               const rtk_style *style) {
    rtk_text line = {0};
    rtk_text_add(&line, &mark, 1);
    for (size_t i = 0; i < length && !strchr("\r\n", bytes[i]); i++)
        rtk_text_add(&line, bytes[i] == '\t' ? "    " : bytes + i, bytes[i] == '\t' ? 4 : 1);
    if (mark == ' ')
        rtk_write_plain(out, rtk_text_string(&line));
    else
        rtk_write_inked(out, style, mark == '+' ? RTK_INK_GOOD : RTK_INK_BAD,
                        rtk_text_string(&line));
    rtk_text_put(out, "\n");
    out->failed |= line.failed;
    rtk_text_free(&line);
}

/* Returns how many there were. */
static int write_lines(rtk_text *out, char mark, const rtk_text *text, size_t start, size_t end,
                       const rtk_style *style) {
    int count = 0;
    for (size_t next; start < end; start = next, count++) {
        next = rtk_line_end(text, start);
        if (style->terminal) {
            write_for_terminal(out, mark, text->items + start, next - start, style);
            continue;
        }
        rtk_text_add(out, &mark, 1);
        rtk_text_add(out, text->items + start, next - start);
        rtk_text_put(out, text->items[next - 1] == '\n' ? "" : "\n\\ No newline at end of file\n");
    }
    return count;
}

/* Hunks whose context would meet are told as one. Returns how many lines they add. */
static int write_group(rtk_text *out, const rtk_patched_file *file, const rtk_hunk *first,
                       const rtk_hunk *last, int added_before, const rtk_style *style) {
    const rtk_text *old = &file->script->text;
    size_t start = first->old_start, end = last->old_end;
    int line = first->line, kept = 0, taken = 0, given = 0;
    for (; start && line > first->line - CONTEXT; line--)
        start = rtk_line_start(old, start - 1);
    for (int i = 0; i < CONTEXT; i++)
        end = rtk_line_end(old, end);
    rtk_text body = {0};
    for (const rtk_hunk *hunk = first; hunk <= last; start = hunk++->old_end) {
        kept += write_lines(&body, ' ', old, start, hunk->old_start, style);
        taken += write_lines(&body, '-', old, hunk->old_start, hunk->old_end, style);
        given += write_lines(&body, '+', &file->text, hunk->new_start, hunk->new_end, style);
    }
    kept += write_lines(&body, ' ', old, start, end, style);
    rtk_text_printf(out, "@@ -%d,%d +%d,%d @@\n%s", line, kept + taken, line + added_before,
                    kept + given, rtk_text_string(&body));
    out->failed |= body.failed;
    rtk_text_free(&body);
    return given - taken;
}

static void write_file(rtk_text *out, const rtk_patched_file *file, const rtk_style *style) {
    const rtk_hunk *hunks = file->hunks.items;
    int added = 0;
    for (size_t first = 0, last = 0; first < file->hunks.count; first = ++last) {
        while (last + 1 < file->hunks.count &&
               hunks[last + 1].line - hunks[last].line - hunks[last].old_lines <= 2 * CONTEXT)
            last++;
        added += write_group(out, file, hunks + first, hunks + last, added, style);
    }
}

/* Its paths are from `folder`. For a terminal, control characters are spelt out; otherwise every
 * byte is the file's own, as `git apply` and `patch` need. */
static void write_unified_diff(rtk_text *out, const rtk_patch *patch, const char *folder,
                               const rtk_style *style) {
    for (size_t i = 0; i < patch->files.count; i++) {
        const rtk_patched_file *file = &patch->files.items[i];
        char *path = rtk_path_relative(file->script->path, folder);
        write_name(out, "---", "a", path ? path : file->script->path);
        write_name(out, "+++", "b", path ? path : file->script->path);
        write_file(out, file, style);
        free(path);
    }
}

/* ---- The report ---- */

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
    write_unified_diff(out, &result->patch, folder_of_patch(result), style);
}

void rtk_mend_write_json(rtk_json *json, const rtk_mend_result *result) {
    const rtk_findings *findings = &result->check.diagnosis.findings;
    rtk_text patch = {0};
    write_unified_diff(&patch, &result->patch, folder_of_patch(result), &(rtk_style){0});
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
    write_unified_diff(&text, &result->patch, folder_of_patch(result), style);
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
