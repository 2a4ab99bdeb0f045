/* The page for `verify`: one section a scenario, within one limit on size. */
#include "replay/report/golden_report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void write_run(rtk_json *json, const rtk_run_match *check) {
    bool by_frame = check->frame_first || !check->ticks.differing;
    const rtk_parting *parting = by_frame ? &check->frames : &check->ticks;
    char parted[64];
    snprintf(parted, sizeof parted, "parts from the golden at %s%s %" PRId64,
             parting->first < parting->latest ? "or after " : "", by_frame ? "frame" : "tick",
             parting->first);
    const rtk_outcome *outcome = &check->tape.outcome;
    rtk_page_write_run(
        json, &(rtk_page_run){.name = rtk_pacing_name(check->pacing),
                              .verdict = rtk_judgement_names[check->same ? RTK_SAME : RTK_APART],
                              .headline = outcome->failed      ? outcome->failure.message
                                          : parting->differing ? parted
                                                               : NULL,
                              .ticks = check->ticks.compared,
                              .frames = check->frames.compared,
                              .first_at = rtk_match_first_at(check)});
}

static void write_dot(rtk_json *json, const rtk_checkpoint *checkpoint, double time,
                      const char *path, bool withholds) {
    for (size_t i = 0; i < checkpoint->fields.count; i++) {
        const rtk_entry *entry = &checkpoint->fields.items[i];
        if (entry->group || strcmp(entry->path, path) != 0 ||
            (withholds && rtk_could_be_secret(entry->value)))
            continue;
        char *end;
        double number = strtod(entry->value, &end);
        rtk_json_number(json, NULL, round(time * 1e5) / 1e5);
        if (!*end && isfinite(number))
            rtk_json_number(json, NULL, number);
        else
            rtk_json_string(json, NULL, entry->value);
    }
}

static void write_dots(rtk_json *json, const rtk_verify_result *v, const rtk_run_match *check,
                       const char *path) {
    const rtk_golden_run *run = check->recorded, *first = &v->golden->runs.items[0];
    double tick = 1 / v->subject->config.settings.tick_rate, end = rtk_seconds(run->now);
    rtk_json_open(json, NULL, '[');
    for (size_t i = 0; run != first && i < first->checkpoints[RTK_STATE].count; i++) {
        const rtk_checkpoint *shared = &first->checkpoints[RTK_STATE].items[i];
        if (shared->at <= run->shared_ticks)
            write_dot(json, shared, (double)shared->at * tick, path, check->withholds);
        else if (shared->at == RTK_AT_END && run->end_hash == first->end_hash)
            write_dot(json, shared, end, path, check->withholds);
    }
    for (size_t i = 0; i < run->checkpoints[RTK_STATE].count; i++) {
        const rtk_checkpoint *own = &run->checkpoints[RTK_STATE].items[i];
        write_dot(json, own, own->at == RTK_AT_END ? end : (double)own->at * tick, path,
                  check->withholds);
    }
    /* A golden has no time for a frame: each of these is drawn at the tick that called for it. */
    for (size_t i = 0; !check->ticks_only && i < run->checkpoints[RTK_VIEW].count; i++) {
        const rtk_checkpoint *own = &run->checkpoints[RTK_VIEW].items[i];
        write_dot(json, own,
                  own->at == RTK_AT_END ? end : (double)i * (double)v->golden->every * tick, path,
                  check->withholds);
    }
    rtk_json_close(json, ']');
}

static void write_golden(rtk_json *json, const rtk_verify_result *v, const rtk_plots *plots) {
    rtk_json_open(json, "golden", '[');
    for (size_t run = 0; run < plots->count; run++) {
        rtk_json_open(json, NULL, '[');
        for (size_t i = 0; i < plots->fields.plotted; i++)
            write_dots(json, v, &v->runs[plots->runs[run]], plots->fields.paths.items[i]);
        rtk_json_close(json, ']');
    }
    rtk_json_close(json, ']');
}

void rtk_html_write_verification(rtk_json *details, const rtk_verify_result *v,
                                 const rtk_plots *plots) {
    rtk_json_open(details, "runs", '[');
    for (size_t i = 0; i < v->count; i++)
        write_run(details, &v->runs[i]);
    rtk_json_close(details, ']');
    if (plots->count) {
        rtk_page_write_plots(details, plots);
        write_golden(details, v, plots);
    }
}

void rtk_html_suite_add(rtk_html_suite *suite, const char *scenario, const char *verdict,
                        const char *text, const rtk_json *details) {
    rtk_json *json = &suite->sections;
    if (!json->text.count)
        rtk_json_open(json, NULL, '[');
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "title", scenario);
    rtk_json_string(json, "verdict", verdict);
    rtk_json_string(json, "text", text);
    if (details->text.count && json->text.count + details->text.count <= RTK_PAGE_BYTES)
        rtk_text_printf(&json->text, ",%s", rtk_text_string(&details->text));
    rtk_json_close(json, '}');
    rtk_text_printf(&suite->text, "%s\n", text);
}

bool rtk_html_suite_save(rtk_html_suite *suite, const char *path, rtk_error *err) {
    if (!suite->sections.text.count)
        rtk_json_open(&suite->sections, NULL, '[');
    rtk_json_close(&suite->sections, ']');
    return rtk_page_save(path, "verify", &suite->text, &suite->sections, err);
}

void rtk_html_suite_free(rtk_html_suite *suite) {
    rtk_text_free(&suite->sections.text);
    rtk_text_free(&suite->text);
}
