/* A diagnosis, for programs. */
#include "replay/report/findings.h"

#include "replay/input/input_event.h"

static const char *or_null(const char *text) {
    return text[0] ? text : NULL;
}

static void write_known(rtk_json *json, const char *key, bool known, double number) {
    rtk_json_value(json, key, known ? rtk_number_value(number) : (rtk_value){0});
}

/* Frees `text`. */
static void write_text(rtk_json *json, const char *key, rtk_text *text) {
    rtk_json_string(json, key, rtk_text_string(text));
    json->text.failed |= text->failed;
    rtk_text_free(text);
}

static void write_strings(rtk_json *json, const char *key, const rtk_strings *strings) {
    rtk_json_open(json, key, '[');
    for (size_t i = 0; i < strings->count; i++)
        rtk_json_string(json, NULL, strings->items[i]);
    rtk_json_close(json, ']');
}

static void write_line(rtk_json *json, const rtk_line *line) {
    rtk_json_string(json, "file", line->file);
    rtk_json_integer(json, "line", line->number);
}

void rtk_cause_write_json(rtk_json *json, const rtk_cause *cause) {
    rtk_json_string(json, "path", or_null(cause->path));
    rtk_json_string(json, "system", or_null(cause->system));
    rtk_json_string(json, "callback", or_null(cause->callback));
    rtk_json_string(json, "file", or_null(cause->file));
    write_known(json, "line", cause->line, cause->line);
    rtk_json_string(json, "kind", cause->kind);
    rtk_json_string(json, "source", or_null(cause->source));
    rtk_json_string(json, "evidence", or_null(cause->evidence));
    rtk_json_string(json, "remedy", or_null(cause->remedy));
}

static void write_measured(rtk_json *json, const rtk_diff *diff, const rtk_evidence *evidence) {
    bool paired = !isnan(evidence->reference) || !isnan(evidence->value);
    rtk_json_open(json, "measured", '{');
    rtk_json_string(json, "run",
                    evidence->run < diff->count ? rtk_pacing_name(diff->pacings[evidence->run])
                                                : NULL);
    rtk_json_number(json, "from", rtk_seconds(evidence->from));
    rtk_json_number(json, "at", rtk_seconds(evidence->at));
    write_known(json, "reference", paired, evidence->reference);
    write_known(json, "value", paired, evidence->value);
    write_known(json, "gap", paired, fabs(evidence->value - evidence->reference));
    rtk_json_string(json, "unit", or_null(evidence->unit));
    write_known(json, "share", evidence->share != 0, evidence->share);
    write_known(json, "pixels", evidence->pixels != 0, evidence->pixels);
    rtk_json_close(json, '}');
}

static void write_finding(rtk_json *json, const rtk_diff *diff, const rtk_finding *finding) {
    rtk_text notice = {0};
    rtk_write_finding_headline(&notice, diff, finding);
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "severity", rtk_severity_names[finding->severity]);
    rtk_cause_write_json(json, &finding->cause);
    write_text(json, "notice", &notice);
    write_measured(json, diff, &finding->evidence);
    rtk_json_open(json, "runs", '[');
    for (size_t run = 0; run < diff->count; run++) {
        if (rtk_finding_shows_in(finding, run))
            rtk_json_string(json, NULL, rtk_pacing_name(diff->pacings[run]));
    }
    rtk_json_close(json, ']');
    rtk_json_open(json, "related", '[');
    for (size_t i = 0; i < finding->related.count; i++) {
        rtk_json_open(json, NULL, '{');
        write_line(json, &finding->related.items[i]);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
    write_strings(json, "symptoms", &finding->symptoms);
    rtk_json_string(json, "key", finding->key);
    rtk_json_boolean(json, "accepted", finding->accepted);
    rtk_json_close(json, '}');
}

void rtk_findings_write_json(rtk_json *json, const rtk_diff_result *result) {
    const rtk_findings *findings = &result->diagnosis.findings;
    rtk_json_open(json, "findings", '[');
    for (size_t i = 0; i < findings->count; i++)
        write_finding(json, &result->diff, &findings->items[i]);
    rtk_json_close(json, ']');
}

static void write_coverage(rtk_json *json, const rtk_input_events *input,
                           const rtk_coverage *coverage) {
    rtk_json_open(json, "coverage", '{');
    rtk_json_open(json, "input", '[');
    for (size_t i = 0; i < input->count; i++) {
        rtk_text event = {0};
        rtk_input_event_write(&event, &input->items[i]);
        write_text(json, NULL, &event);
    }
    rtk_json_close(json, ']');
    rtk_json_integer(json, "autoplayed", (int64_t)coverage->autoplayed);
    write_known(json, "lines", coverage->lines, (double)coverage->lines);
    write_known(json, "ran", coverage->lines, (double)coverage->ran);
    write_known(json, "share", coverage->lines,
                (double)coverage->ran / (double)RTK_MAX(coverage->lines, 1));
    rtk_json_open(json, "idle", '[');
    for (size_t i = 0; i < coverage->idle.count; i++) {
        const rtk_idle_function *function = &coverage->idle.items[i];
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "name", function->name);
        write_line(json, &function->line);
        rtk_json_integer(json, "lines", (int64_t)function->lines);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
}

void rtk_scope_write_json(rtk_json *json, const rtk_diff_result *result) {
    if (result->diff.subject->game)
        write_coverage(json, result->diff.input, &result->diagnosis.coverage);
    else
        rtk_json_string(json, "coverage", NULL);
    write_strings(json, "unseen", &result->diagnosis.unseen);
}

void rtk_changes_write_json(rtk_json *json, const rtk_changes *changes) {
    rtk_json_open(json, "fields", '[');
    for (size_t i = 0; i < changes->count; i++) {
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "path", changes->items[i].path);
        rtk_json_value(json, "reference", changes->items[i].reference);
        rtk_json_value(json, "value", changes->items[i].value);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
}
