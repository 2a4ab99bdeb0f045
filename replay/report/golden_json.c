#include "replay/report/golden_report.h"

#include "replay/report/golden_fields.h"

#include <stdlib.h>

/* A golden holds values as Lua writes them; JSON gets their types back. */
static void write_value(rtk_json *json, const char *key, const char *written) {
    char *end;
    double number = strtod(written, &end);
    rtk_text text = {0};
    const char *rest = written;
    if (strcmp(written, "nil") == 0)
        rtk_json_string(json, key, NULL);
    else if (strcmp(written, "true") == 0 || strcmp(written, "false") == 0)
        rtk_json_boolean(json, key, *written == 't');
    else if (strcmp(rtk_number_text(number).text, written) == 0)
        rtk_json_number(json, key, number);
    else if (*written == '"' && rtk_read_word(&rest, &text) && !*rest)
        rtk_json_value(json, key, rtk_text_value(rtk_text_string(&text), text.count));
    else
        rtk_json_string(json, key, written);
    json->text.failed |= text.failed;
    rtk_text_free(&text);
}

static void write_parting(rtk_json *json, const char *key, const char *row,
                          const rtk_parting *parting) {
    if (!parting->differing) {
        rtk_json_string(json, key, NULL);
        return;
    }
    rtk_json_open(json, key, '{');
    rtk_json_integer(json, row, parting->first);
    rtk_json_integer(json, "latest", parting->latest);
    rtk_json_integer(json, "last", parting->last);
    rtk_json_integer(json, "differing", parting->differing);
    rtk_json_close(json, '}');
}

static void write_checkpoint(rtk_json *json, const rtk_run_match *check) {
    if (!check->fields.count) {
        rtk_json_string(json, "checkpoint", NULL);
        return;
    }
    const rtk_moment *end = &check->tape.outcome.end;
    bool state = check->fields_part == RTK_STATE, last = check->fields_at == RTK_AT_END;
    rtk_json_open(json, "checkpoint", '{');
    rtk_json_integer(json, state ? "tick" : "frame",
                     !last   ? check->fields_at
                     : state ? end->tick
                             : end->frame);
    rtk_json_open(json, "fields", '[');
    for (size_t i = 0; i < check->fields.count; i++) {
        const rtk_edit *edit = &check->fields.items[i];
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "path", edit->path);
        write_value(json, "reference", edit->before);
        write_value(json, "value", edit->after);
        if (edit->group)
            rtk_json_boolean(json, "group", true);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
}

static void write_run(rtk_json *json, const rtk_run_match *check) {
    static const char *const bases[] = {"hashes", "fields", "checkpoints"};
    const rtk_outcome *outcome = &check->tape.outcome;
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "name", rtk_pacing_name(check->pacing));
    rtk_json_string(json, "verdict", check->same ? "identical" : "different");
    rtk_json_string(json, "basis", bases[check->basis]);
    rtk_json_boolean(json, "recorded", !check->ticks_only);
    rtk_json_integer(json, "comparedTicks", check->ticks.compared);
    rtk_json_integer(json, "comparedFrames", check->frames.compared);
    rtk_json_number(json, "lost", rtk_seconds(outcome->end.wall - outcome->end.play));
    rtk_json_integer(json, "cuts", outcome->cuts);
    rtk_json_string(json, "failure", outcome->failed ? outcome->failure.message : NULL);
    write_parting(json, "firstTick", "tick", &check->ticks);
    write_parting(json, "firstFrame", "frame", &check->frames);
    write_checkpoint(json, check);
    rtk_json_close(json, '}');
}

void rtk_verification_write_json(rtk_json *json, const rtk_verify_result *v) {
    static const char *const kinds[] = {"scenario", "clip", "trace", "setting", "input"};
    rtk_json_string(json, "verdict", v->same ? "identical" : "different");
    rtk_json_open(json, "changed", '[');
    for (size_t i = 0; i < v->drifts.count; i++) {
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "kind", kinds[v->drifts.items[i].kind]);
        rtk_json_string(json, "what", v->drifts.items[i].what);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
    rtk_json_integer(json, "format", v->golden->version);
    rtk_field_changes_write_json(json, v);
    rtk_json_open(json, "drawnAt", '[');
    for (size_t i = 0; i < v->drawing_lines.count; i++)
        rtk_json_string(json, NULL, v->drawing_lines.items[i]);
    rtk_json_close(json, ']');
    rtk_notes_write_json(json, &v->unseen);
    rtk_json_open(json, "runs", '[');
    for (size_t i = 0; i < v->count; i++)
        write_run(json, &v->runs[i]);
    rtk_json_close(json, ']');
}

void rtk_recording_write_json(rtk_json *json, const rtk_record_result *r) {
    rtk_json_string(json, "verdict", r->failed ? "failed" : "recorded");
    if (r->failed) {
        rtk_json_string(json, "failure", r->failure.message);
        return;
    }
    rtk_json_boolean(json, "unchanged", r->unchanged);
    rtk_json_integer(json, "bytes", (int64_t)r->bytes);
    rtk_json_number(json, "lost", rtk_seconds(r->lost));
    rtk_json_open(json, "runs", '[');
    for (size_t i = 0; i < r->golden.runs.count; i++) {
        const rtk_golden_run *run = &r->golden.runs.items[i];
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "name", run->name);
        rtk_json_integer(json, "ticks", run->tick_count);
        rtk_json_integer(json, "frames", run->frame_count);
        rtk_json_boolean(json, "ticksAgree", !rtk_golden_parts_at(&r->golden, i));
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
}
