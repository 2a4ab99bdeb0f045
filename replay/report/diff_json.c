#include "replay/report/diff_report.h"
#include "replay/report/findings.h"
#include "replay/report/run_report.h"

static void write_first_tick(rtk_json *json, const rtk_divergence *divergence) {
    if (!divergence->state_differs) {
        rtk_json_string(json, "firstTick", NULL);
        return;
    }
    rtk_json_open(json, "firstTick", '{');
    rtk_json_integer(json, "tick", divergence->first_tick);
    rtk_json_number(json, "at", rtk_seconds(divergence->first_tick_at));
    rtk_json_boolean(json, "atEnd", divergence->at_end);
    rtk_changes_write_json(json, &divergence->changes);
    rtk_json_close(json, '}');
}

static void write_gap(rtk_json *json, const rtk_gap *gap) {
    static const char *const clocks[] = {"game", "play", "wall"};
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "path", gap->path);
    rtk_json_number(json, "gap", gap->gap);
    rtk_json_number(json, "at", rtk_seconds(gap->at));
    rtk_json_string(json, "clock", clocks[gap->axis]);
    rtk_json_value(json, "reference", rtk_sample_value(&gap->reference));
    rtk_json_value(json, "value", rtk_sample_value(&gap->value));
    rtk_json_number(json, "range", gap->range);
    rtk_json_boolean(json, "passes", gap->passes);
    rtk_json_close(json, '}');
}

static void write_divergence(rtk_json *json, const rtk_divergence *divergence,
                             const rtk_diagnosis *diagnosis) {
    rtk_json_string(json, "verdict", rtk_judgement_names[divergence->verdict]);
    rtk_json_integer(json, "comparedTicks", divergence->compared_ticks);
    rtk_json_integer(json, "comparedFrames", divergence->compared_frames);
    rtk_json_boolean(json, "froze", divergence->froze);
    write_first_tick(json, divergence);
    rtk_json_open(json, "gaps", '[');
    for (size_t i = 0; i < divergence->gaps.count; i++)
        write_gap(json, &divergence->gaps.items[i]);
    rtk_json_close(json, ']');
    rtk_json_open(json, "leftOut", '[');
    for (size_t i = 0; i < diagnosis->left_out.count; i++) {
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "path", diagnosis->left_out.items[i].path);
        rtk_json_string(json, "reason", diagnosis->left_out.items[i].reason);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
}

void rtk_diff_write_json(rtk_json *json, const rtk_diff_result *result) {
    const rtk_diff *diff = &result->diff;
    rtk_json_string(json, "verdict", rtk_judgement_names[diff->verdict]);
    rtk_json_string(json, "scenario", diff->subject->path);
    rtk_json_number(json, "duration", rtk_seconds(diff->duration));
    if (diff->subject->from)
        rtk_json_number(json, "from", rtk_seconds(diff->subject->from));
    rtk_json_boolean(json, "passed", !rtk_diff_fails(result));
    rtk_findings_write_json(json, result);
    rtk_scope_write_json(json, result);
    rtk_stopped_write_json(json, diff->subject);
    rtk_json_open(json, "runs", '[');
    for (size_t run = 0; run < diff->count; run++) {
        const rtk_outcome *outcome = &diff->tapes[run].outcome;
        const rtk_divergence *divergence = &diff->divergences[run];
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "name", rtk_pacing_name(diff->pacings[run]));
        rtk_json_integer(json, "ticks", outcome->end.tick);
        rtk_json_integer(json, "frames", outcome->end.frame);
        rtk_json_number(json, "lost", rtk_seconds(outcome->end.wall - outcome->end.play));
        rtk_json_integer(json, "cuts", outcome->cuts);
        rtk_json_string(json, "failure", outcome->failed ? outcome->failure.message : NULL);
        if (run > 0)
            write_divergence(json, divergence, &result->diagnosis);
        if (divergence->cause.kind[0]) {
            rtk_json_open(json, "cause", '{');
            rtk_cause_write_json(json, &divergence->cause);
            rtk_json_close(json, '}');
        }
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
}
