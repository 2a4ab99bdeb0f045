#include "replay/report/diff_report.h"
#include "replay/report/findings.h"
#include "replay/text/style.h"

static void write_run(rtk_json *json, const rtk_diff_result *result, size_t run) {
    const rtk_diff *diff = &result->diff;
    const rtk_divergence *divergence = &diff->divergences[run];
    const rtk_moment *end = &diff->tapes[run].outcome.end;
    rtk_text headline = {0};
    if (rtk_diff_differs(diff, run))
        rtk_write_run_headline(&headline, result, run);
    rtk_page_write_run(json, &(rtk_page_run){
                                 .name = rtk_pacing_name(diff->pacings[run]),
                                 .verdict = rtk_judgement_names[divergence->verdict],
                                 .headline = headline.items,
                                 .reference = run == 0,
                                 .noticed = rtk_run_is_noticed(result, run),
                                 .unplayed = diff->tapes[run].outcome.unplayed,
                                 .ticks = run ? divergence->compared_ticks : end->tick,
                                 .frames = run ? divergence->compared_frames : end->frame,
                                 .first_at = rtk_diff_first_at(diff, run),
                                 .cause = &divergence->cause,
                                 .widest = rtk_leading_gap(divergence, divergence->cause.path),
                             });
    json->text.failed |= headline.failed;
    rtk_text_free(&headline);
}

/* What a finding's card needs beyond the finding's JSON. */
static void write_card(rtk_json *json, const rtk_diff_result *result, const rtk_finding *finding,
                       const rtk_style *style) {
    const rtk_evidence *evidence = &finding->evidence;
    rtk_json_open(json, NULL, '{');
    rtk_json_open(json, "pair", '[');
    if (isfinite(evidence->reference - evidence->value)) {
        rtk_pair_text pair = rtk_pair_text_of(evidence->reference, evidence->value);
        rtk_json_string(json, NULL, pair.first.text);
        rtk_json_string(json, NULL, pair.second.text);
        rtk_json_string(json, NULL, pair.gap.text);
    }
    rtk_json_close(json, ']');
    rtk_json_open(json, "noticed", '[');
    for (size_t run = 1; run < result->diff.count; run++) {
        if (rtk_finding_is_noticed_in(finding, run))
            rtk_json_string(json, NULL, rtk_pacing_name(result->diff.pacings[run]));
    }
    rtk_json_close(json, ']');
    rtk_text again = {0};
    rtk_write_repeat_command(&again, result, finding, style);
    rtk_json_string(json, "again", rtk_text_string(&again));
    json->text.failed |= again.failed;
    rtk_text_free(&again);
    rtk_json_close(json, '}');
}

static void write_fix_command(rtk_json *json, const rtk_diff *diff, const rtk_style *style) {
    rtk_text command = {0};
    rtk_write_fix_command(&command, diff, style);
    rtk_json_string(json, "fixCommand", rtk_text_string(&command));
    json->text.failed |= command.failed;
    rtk_text_free(&command);
}

bool rtk_html_save_diff(const char *path, const rtk_diff_result *result, const rtk_style *style,
                        const char *preface, rtk_error *err) {
    const rtk_diff *diff = &result->diff;
    rtk_text text = {0};
    rtk_diff_write_text(&text, result, style);

    rtk_json json = {0};
    rtk_json_open(&json, NULL, '[');
    rtk_json_open(&json, NULL, '{');
    rtk_json_string(&json, "title", diff->subject->path);
    rtk_json_string(&json, "verdict", rtk_judgement_names[diff->verdict]);
    rtk_json_string(&json, "preface", preface);
    rtk_json_string(&json, "text", rtk_text_string(&text));
    rtk_json_open(&json, "runs", '[');
    for (size_t run = 0; run < diff->count; run++)
        write_run(&json, result, run);
    rtk_json_close(&json, ']');
    rtk_findings_write_json(&json, result);
    rtk_json_open(&json, "cards", '[');
    for (size_t i = 0; i < result->diagnosis.findings.count; i++)
        write_card(&json, result, &result->diagnosis.findings.items[i], style);
    rtk_json_close(&json, ']');
    if (rtk_diff_fails(result))
        write_fix_command(&json, diff, style);
    rtk_scope_write_json(&json, result);
    rtk_page_write_footage(&json, &result->footage);
    rtk_page_write_plots(&json, &result->page);
    rtk_json_close(&json, '}');
    rtk_json_close(&json, ']');

    bool ok = rtk_page_save(path, diff->subject->path, &text, &json, err);
    rtk_text_free(&json.text);
    rtk_text_free(&text);
    return ok;
}
