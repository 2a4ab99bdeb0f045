/* Findings as SARIF 2.1.0, which code-scanning services and editors show beside the source. */
#include "replay/report/code_host.h"

#include "replay/os/os.h"
#include "replay/os/output.h"
#include "replay/report/findings.h"

#include <retick.h>
#include <stdlib.h>

static void write_text(rtk_json *json, const char *key, const char *text) {
    rtk_json_open(json, key, '{');
    rtk_json_string(json, "text", text);
    rtk_json_close(json, '}');
}

/* A brace would start a placeholder, and "](" a link. */
static void write_message(rtk_json *json, const char *text) {
    rtk_text escaped = {0};
    for (const char *c = text; *c; c++) {
        rtk_text_add(&escaped, c, *c == '{' || *c == '}');
        rtk_text_put(&escaped, c[0] == ']' && c[1] == '(' ? "\\" : "");
        rtk_text_add(&escaped, c, 1);
    }
    write_text(json, "message", rtk_text_string(&escaped));
    json->text.failed |= escaped.failed;
    rtk_text_free(&escaped);
}

static void write_artifact(rtk_sarif *sarif, const char *path) {
    rtk_json *json = &sarif->results;
    char *file = rtk_path_in_repository(path, sarif->workspace);
    if (!file) {
        json->text.failed = true;
        return;
    }
    rtk_text uri = {0};
    rtk_text_put(&uri, file[0] == '/' ? "file://" : "");
    rtk_write_percent_encoded(&uri, file, " \"#:<>?[\\]^`{|}");
    rtk_json_open(json, "artifactLocation", '{');
    rtk_json_string(json, "uri", rtk_text_string(&uri));
    rtk_json_close(json, '}');
    json->text.failed |= uri.failed;
    rtk_text_free(&uri);
    free(file);
}

static void write_location(rtk_sarif *sarif, const char *path, int line) {
    rtk_json *json = &sarif->results;
    rtk_json_open(json, NULL, '{');
    rtk_json_open(json, "physicalLocation", '{');
    write_artifact(sarif, path);
    rtk_json_open(json, "region", '{');
    rtk_json_integer(json, "startLine", RTK_MAX(line, 1));
    rtk_json_close(json, '}');
    rtk_json_close(json, '}');
    rtk_json_close(json, '}');
}

/* A region ends at the start of the next line, unless the file ends first. */
static void write_replacement(rtk_json *json, const rtk_patched_file *file, const rtk_hunk *hunk) {
    bool has_next = !hunk->old_lines || file->script->text.items[hunk->old_end - 1] == '\n';
    rtk_text inserted = {0};
    rtk_text_add(&inserted, file->text.items + hunk->new_start, hunk->new_end - hunk->new_start);
    rtk_json_open(json, NULL, '{');
    rtk_json_open(json, "deletedRegion", '{');
    rtk_json_integer(json, "startLine", hunk->line);
    rtk_json_integer(json, "startColumn", 1);
    rtk_json_integer(json, "endLine", hunk->line + hunk->old_lines - !has_next);
    if (has_next)
        rtk_json_integer(json, "endColumn", 1);
    rtk_json_close(json, '}');
    write_text(json, "insertedContent", rtk_text_string(&inserted));
    rtk_json_close(json, '}');
    json->text.failed |= inserted.failed;
    rtk_text_free(&inserted);
}

static void write_fix(rtk_sarif *sarif, const rtk_patch *patch) {
    rtk_json *json = &sarif->results;
    rtk_json_open(json, "fixes", '[');
    rtk_json_open(json, NULL, '{');
    write_text(json, "description",
               "Apply retick's patch, which was played and proved as a whole.");
    rtk_json_open(json, "artifactChanges", '[');
    for (size_t i = 0; i < patch->files.count; i++) {
        const rtk_patched_file *file = &patch->files.items[i];
        rtk_json_open(json, NULL, '{');
        write_artifact(sarif, file->script->path);
        rtk_json_open(json, "replacements", '[');
        for (size_t n = 0; n < file->hunks.count; n++)
            write_replacement(json, file, &file->hunks.items[n]);
        rtk_json_close(json, ']');
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
    rtk_json_close(json, ']');
}

/* `patch` mends it, or is NULL. */
static void write_result(rtk_sarif *sarif, const rtk_diff *diff, const rtk_finding *finding,
                         const rtk_patch *patch) {
    rtk_json *json = &sarif->results;
    rtk_text message = {0};
    rtk_write_finding_message(&message, diff, finding);
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "ruleId", finding->cause.kind);
    rtk_json_string(json, "level", rtk_severity_names[finding->severity]);
    write_message(json, rtk_text_string(&message));
    rtk_json_open(json, "locations", '[');
    write_location(sarif, rtk_finding_file(diff, finding), finding->cause.line);
    rtk_json_close(json, ']');
    rtk_json_open(json, "relatedLocations", '[');
    for (size_t i = 0; i < finding->related.count; i++)
        write_location(sarif, finding->related.items[i].file, finding->related.items[i].number);
    rtk_json_close(json, ']');
    rtk_json_open(json, "partialFingerprints", '{');
    rtk_json_string(json, "retickKey/v1", finding->key);
    rtk_json_close(json, '}');
    if (patch)
        write_fix(sarif, patch);
    rtk_json_open(json, "suppressions", '[');
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
    json->text.failed |= message.failed;
    rtk_text_free(&message);
}

void rtk_sarif_add(rtk_sarif *sarif, const rtk_diff_result *result) {
    const rtk_findings *findings = &result->diagnosis.findings;
    for (size_t i = 0; i < findings->count; i++) {
        if (!findings->items[i].accepted)
            write_result(sarif, &result->diff, &findings->items[i], NULL);
    }
}

void rtk_sarif_add_mending(rtk_sarif *sarif, const rtk_mend_result *result) {
    const rtk_findings *findings = &result->check.diagnosis.findings;
    for (size_t i = 0; i < findings->count; i++) {
        bool mended = result->fates[i].mended;
        if (!findings->items[i].accepted && !(mended && result->written))
            write_result(sarif, &result->check.diff, &findings->items[i],
                         mended ? &result->patch : NULL);
    }
}

void rtk_sarif_add_trouble(rtk_sarif *sarif, const rtk_error *problem) {
    rtk_json_open(&sarif->troubles, NULL, '{');
    rtk_json_string(&sarif->troubles, "level", "error");
    write_message(&sarif->troubles, problem->message);
    rtk_json_close(&sarif->troubles, '}');
}

static void write_tool(rtk_json *json) {
    rtk_json_open(json, "tool", '{');
    rtk_json_open(json, "driver", '{');
    rtk_json_string(json, "name", "retick");
    rtk_json_string(json, "version", rtk_version());
    rtk_json_open(json, "rules", '[');
    for (size_t fault = 0; fault < RTK_FAULTS; fault++) {
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "id", rtk_faults[fault].name);
        write_text(json, "shortDescription", rtk_faults[fault].meaning);
        write_text(json, "fullDescription", rtk_faults[fault].meaning);
        write_text(json, "help",
                   "The message gives the evidence, and a fix where one is known. To leave the "
                   "line as it is, write `retick: ignore` in a comment on it, or run retick diff "
                   "with --baseline FILE --accept.");
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
    rtk_json_close(json, '}');
}

bool rtk_sarif_save(const rtk_sarif *sarif, const char *path, rtk_error *err) {
    rtk_json json = {0};
    rtk_json_open(&json, NULL, '{');
    rtk_json_string(&json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    rtk_json_string(&json, "version", "2.1.0");
    rtk_json_open(&json, "runs", '[');
    rtk_json_open(&json, NULL, '{');
    write_tool(&json);
    rtk_json_open(&json, "invocations", '[');
    rtk_json_open(&json, NULL, '{');
    rtk_json_boolean(&json, "executionSuccessful", sarif->troubles.text.count == 0);
    rtk_json_array(&json, "toolExecutionNotifications", &sarif->troubles);
    rtk_json_close(&json, '}');
    rtk_json_close(&json, ']');
    rtk_json_array(&json, "results", &sarif->results);
    rtk_text_put(&json.text, "}]");
    bool ok = rtk_output_save(path, RTK_OUTPUT_SARIF, &json.text, err);
    rtk_text_free(&json.text);
    return ok;
}

void rtk_sarif_free(rtk_sarif *sarif) {
    rtk_text_free(&sarif->results.text);
    rtk_text_free(&sarif->troubles.text);
}
