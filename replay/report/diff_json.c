#include "replay/report/diff_report.h"

static const char *or_null(const char *text) {
    return text[0] ? text : NULL;
}

static void write_first_tick(rtk_json *json, const rtk_comparison *comparison) {
    if (!comparison->state_differs) {
        rtk_json_string(json, "firstTick", NULL);
        return;
    }
    rtk_json_open(json, "firstTick", '{');
    rtk_json_integer(json, "tick", comparison->first_tick);
    rtk_json_number(json, "at", rtk_seconds(comparison->first_tick_at));
    rtk_json_boolean(json, "atEnd", comparison->at_end);
    rtk_json_open(json, "fields", '[');
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const rtk_change *change = &comparison->changes.items[i];
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "path", change->path);
        rtk_json_value(json, "reference", change->reference);
        rtk_json_value(json, "value", change->value);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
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
    if (gap->step_error)
        rtk_json_boolean(json, "stepError", true);
    rtk_json_close(json, '}');
}

static void write_cause(rtk_json *json, const rtk_cause *cause) {
    rtk_json_open(json, "cause", '{');
    rtk_json_string(json, "path", or_null(cause->path));
    rtk_json_string(json, "system", or_null(cause->system));
    rtk_json_string(json, "callback", or_null(cause->callback));
    rtk_json_string(json, "file", or_null(cause->file));
    rtk_json_value(json, "line", cause->line ? rtk_integer_value(cause->line) : (rtk_value){0});
    rtk_json_string(json, "kind", cause->kind);
    rtk_json_string(json, "source", or_null(cause->source));
    rtk_json_string(json, "evidence", or_null(cause->evidence));
    rtk_json_string(json, "remedy", or_null(cause->remedy));
    rtk_json_close(json, '}');
}

static void write_comparison(rtk_json *json, const rtk_comparison *comparison) {
    rtk_json_string(json, "verdict", rtk_judgement_names[comparison->verdict]);
    rtk_json_integer(json, "comparedTicks", comparison->compared_ticks);
    rtk_json_integer(json, "comparedFrames", comparison->compared_frames);
    rtk_json_boolean(json, "froze", comparison->froze);
    write_first_tick(json, comparison);
    rtk_json_open(json, "gaps", '[');
    for (size_t i = 0; i < comparison->gaps.count; i++)
        write_gap(json, &comparison->gaps.items[i]);
    rtk_json_close(json, ']');
    rtk_json_open(json, "leftOut", '[');
    for (size_t i = 0; i < comparison->omissions.count; i++) {
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "path", comparison->omissions.items[i].path);
        rtk_json_string(json, "reason", comparison->omissions.items[i].reason);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
}

void rtk_diff_write_json(rtk_json *json, const rtk_diff *diff) {
    rtk_json_string(json, "verdict", rtk_judgement_names[diff->verdict]);
    rtk_json_string(json, "scenario", diff->subject->path);
    rtk_json_number(json, "duration", rtk_seconds(diff->duration));
    rtk_json_open(json, "runs", '[');
    for (size_t run = 0; run < diff->count; run++) {
        const rtk_outcome *outcome = &diff->tapes[run].outcome;
        const rtk_comparison *comparison = &diff->comparisons[run];
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "name", rtk_pacing_name(diff->pacings[run]));
        rtk_json_integer(json, "ticks", outcome->end.tick);
        rtk_json_integer(json, "frames", outcome->end.frame);
        rtk_json_number(json, "lost", rtk_seconds(outcome->end.wall - outcome->end.play));
        rtk_json_integer(json, "cuts", outcome->cuts);
        rtk_json_string(json, "failure", outcome->failed ? outcome->failure.message : NULL);
        if (run > 0)
            write_comparison(json, comparison);
        if (comparison->cause.kind[0])
            write_cause(json, &comparison->cause);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
}
