#include "cli/diff_reports.h"

#include "replay/report/diff_report.h"
#include "replay/report/run_report.h"

#include <inttypes.h>
#include <stdlib.h>

/* The runner reads both streams, and JSON must have standard output to itself. */
static bool annotate(const diff_reports *reports, rtk_error *err) {
    const char *actions = getenv("GITHUB_ACTIONS");
    rtk_text lines = {0};
    if (actions && strcmp(actions, "true") == 0)
        rtk_annotations_write(&lines, &reports->annotations);
    if (reports->options->run.json && !lines.failed) {
        fputs(rtk_text_string(&lines), stderr);
        rtk_text_truncate(&lines, 0);
    }
    bool ok = print(&lines, err);
    rtk_text_free(&lines);
    return ok;
}

static bool print_text(const diff_reports *reports, const rtk_diff_result *result,
                       const char *flags, rtk_error *err) {
    rtk_style style = console_style();
    style.flags = flags;
    rtk_text out = {0};
    if (reports->several) {
        rtk_write_inked(&out, &style, RTK_INK_STRONG, result->diff.subject->path);
        rtk_text_put(&out, ": ");
    }
    rtk_diff_write_text(&out, result, &style);
    rtk_text_put(&out, reports->several && result->diagnosis.findings.count ? "\n" : "");
    bool ok = print(&out, err);
    rtk_text_free(&out);
    return ok;
}

static void add_json(diff_reports *reports, const rtk_diff_result *result) {
    rtk_json_open(&reports->json, NULL, '{');
    rtk_diff_write_json(&reports->json, result);
    if (reports->several)
        rtk_json_close(&reports->json, '}');
}

bool apply_baseline(diff_reports *reports, rtk_diff_result *result, rtk_error *err) {
    return !reports->baseline.path ||
           rtk_baseline_apply(&reports->baseline, result, reports->accept, err);
}

bool report_result(diff_reports *reports, rtk_diff_result *result, rtk_error *err) {
    const suite_options *options = reports->options;
    const rtk_diff *diff = &result->diff;
    bool stopped = result->diagnosis.stopped_at != 0;
    reports->is_partial |= stopped;
    for (size_t run = 0; run < diff->count && !stopped; run++)
        rtk_note_outcome(diff->subject, diff->pacings[run], diff->duration,
                         &diff->tapes[run].outcome);
    rtk_text flags = {0};
    write_shared_flags(&flags, &options->run);
    const rtk_style plain = {.flags = rtk_text_string(&flags)};
    bool ok = (!flags.failed || rtk_fail_memory(err)) && apply_baseline(reports, result, err) &&
              (options->run.json || print_text(reports, result, plain.flags, err)) &&
              (!stopped || rtk_diff_fails(result) ||
               rtk_fail_at(err, diff->subject->path, 0,
                           "interrupted, with no error found so far; that is no verdict")) &&
              (!options->html || stopped ||
               (rtk_diff_illustrate(result, rtk_page_plots_size, err) &&
                rtk_html_save_diff(options->html, result, &plain, NULL, err)));
    reports->sarif.workspace = reports->annotations.workspace = getenv("GITHUB_WORKSPACE");
    rtk_annotations_add(&reports->annotations, result);
    if (ok) {
        reports->counts[rtk_diff_fails(result) ? RTK_CASE_FAILED : RTK_CASE_PASSED]++;
        reports->worst = RTK_MAX(reports->worst, diff->verdict);
        if (options->run.json)
            add_json(reports, result);
        if (options->junit)
            rtk_diff_write_junit(&reports->junit, result, &plain);
        if (reports->sarif_path)
            rtk_sarif_add(&reports->sarif, result);
    }
    rtk_text_free(&flags);
    return ok;
}

/* A file left by an earlier run must not stand for this one, so each has the trouble too. */
void report_trouble(diff_reports *reports, const char *subject, const rtk_error *problem) {
    rtk_error placed = *problem;
    if (reports->several && !problem->file[0])
        rtk_error_set_at(&placed, subject, 0, "%s", problem->message);
    complain(&placed);
    reports->counts[RTK_CASE_BROKEN]++;
    rtk_junit_add(&reports->junit, &(rtk_junit_case){.group = subject,
                                                     .name = "diff",
                                                     .status = RTK_CASE_BROKEN,
                                                     .message = placed.message,
                                                     .file = placed.file[0] ? placed.file : subject,
                                                     .line = placed.line});
    rtk_sarif_add_trouble(&reports->sarif, &placed);
    if (!reports->several)
        return;
    rtk_json_open(&reports->json, NULL, '{');
    rtk_json_string(&reports->json, "verdict", "error");
    rtk_json_string(&reports->json, "scenario", subject);
    rtk_json_boolean(&reports->json, "passed", false);
    rtk_json_string(&reports->json, "error", placed.message);
    rtk_json_close(&reports->json, '}');
}

static bool settle_baseline(diff_reports *reports, rtk_error *err) {
    rtk_baseline *baseline = &reports->baseline;
    const size_t *counts = reports->counts;
    if (!rtk_baseline_conclude(
            baseline, !reports->options->shards && !reports->is_partial && !counts[RTK_CASE_BROKEN],
            err))
        return false;
    size_t stale = 0;
    for (size_t i = 0; i < baseline->entries.count; i++) {
        const rtk_baseline_entry *entry = &baseline->entries.items[i];
        stale += rtk_is_stale(entry);
        if (rtk_is_stale(entry) && !reports->accept)
            rtk_note(&console,
                     "%s:%" PRId64 ": note: %s no longer occurs; delete this line, or "
                     "add --accept",
                     baseline->path, entry->line, entry->key);
    }
    if (!reports->accept)
        return true;
    bool ok = rtk_baseline_save(baseline, err);
    if (ok)
        rtk_note(&console, "%s: %s accepted, %zu that no longer occur dropped", baseline->path,
                 rtk_count_text((int64_t)baseline->added_count, "new finding").text, stale);
    return ok;
}

static bool print_all_json(diff_reports *reports, rtk_error *err) {
    const size_t *counts = reports->counts;
    rtk_json all = {0}, *json = reports->several ? &all : &reports->json;
    if (reports->several) {
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "verdict",
                        counts[RTK_CASE_BROKEN] ? "error" : rtk_judgement_names[reports->worst]);
        rtk_json_boolean(json, "passed", !counts[RTK_CASE_BROKEN] && !counts[RTK_CASE_FAILED]);
        rtk_json_array(json, "scenarios", &reports->json);
    }
    rtk_json_open(json, "stale", '[');
    for (size_t i = 0; i < reports->baseline.entries.count; i++) {
        if (rtk_is_stale(&reports->baseline.entries.items[i]))
            rtk_json_string(json, NULL, reports->baseline.entries.items[i].key);
    }
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
    bool ok = print_json(json, err);
    rtk_text_free(&all.text);
    return ok;
}

int finish_reports(diff_reports *reports) {
    const suite_options *options = reports->options;
    const size_t *counts = reports->counts;
    bool judged = counts[RTK_CASE_PASSED] || counts[RTK_CASE_FAILED];
    rtk_error err;
    if (!annotate(reports, &err))
        report_trouble(reports, options->paths[0], &err);
    if (judged && reports->baseline.path && !settle_baseline(reports, &err))
        report_trouble(reports, reports->baseline.path, &err);
    if ((judged || reports->several) &&
        !(options->run.json ? print_all_json(reports, &err)
                            : !reports->several || print_counts(counts, "passed", "failed", &err)))
        report_trouble(reports, options->paths[0], &err);
    int code = counts[RTK_CASE_BROKEN]   ? EXIT_TROUBLE
               : counts[RTK_CASE_FAILED] ? EXIT_DIFFERENT
                                         : EXIT_SAME;
    if (options->junit && !rtk_junit_save(&reports->junit, "diff", options->junit, &err))
        code = complain(&err);
    if (reports->sarif_path && !rtk_sarif_save(&reports->sarif, reports->sarif_path, &err))
        code = complain(&err);
    rtk_text_free(&reports->json.text);
    rtk_junit_free(&reports->junit);
    rtk_annotations_free(&reports->annotations);
    rtk_sarif_free(&reports->sarif);
    rtk_baseline_free(&reports->baseline);
    return code;
}
