#include "replay/report/against_report.h"

#include "replay/report/findings.h"
#include "replay/report/golden_fields.h"
#include "replay/report/run_report.h"

#include <inttypes.h>

static const char *const side_names[] = {"old", "new"};
static const char *const row_names[] = {"tick", "frame"};

static int64_t row_of(const rtk_version_parting *parting, rtk_part part) {
    return part == RTK_STATE ? parting->at.tick : parting->at.frame;
}

static void write_parting(rtk_text *out, const rtk_version_parting *parting, rtk_part part) {
    if (!parting->changes.count)
        return;
    rtk_text_printf(out, "  %s first differs ", part == RTK_STATE ? "state" : "the view");
    if (parting->at_end)
        rtk_text_printf(out, "at the end, after %s %" PRId64 ":\n", row_names[part],
                        row_of(parting, part));
    else if (row_of(parting, part) == 0)
        rtk_text_put(out, "at the start, after set-up:\n");
    else
        rtk_text_printf(out, "at %s %" PRId64 " (%s):\n", row_names[part], row_of(parting, part),
                        rtk_time_text(parting->at.now).text);
    rtk_write_changes(out, &parting->changes, side_names[RTK_OLD], side_names[RTK_NEW]);
}

static void write_cause(rtk_text *out, const rtk_against_result *r) {
    const rtk_cause *cause = &r->cause;
    if (!cause->line && !cause->callback[0])
        return;
    rtk_text_put(out, "  ");
    rtk_write_plain(out, cause->path);
    rtk_text_put(out, r->cause_version == RTK_OLD ? " changes only in the old version, "
                                                  : " is written ");
    if (cause->line) {
        rtk_text_put(out, "at ");
        rtk_write_plain(out, cause->file);
        rtk_text_printf(out, ":%d:\n    ", cause->line);
        rtk_write_plain(out, cause->source);
    } else {
        rtk_text_put(out, "in ");
        rtk_write_plain(out, cause->system);
        rtk_text_put(out, cause->system[0] ? "'s " : "");
        rtk_write_plain(out, cause->callback);
    }
    rtk_text_put(out, "\n");
}

static void write_length(rtk_text *out, const rtk_moment *end) {
    rtk_text_printf(out, "%s, %s", rtk_count_text(end->tick, "tick").text,
                    rtk_count_text(end->frame, "frame").text);
}

static void write_ends(rtk_text *out, const rtk_against_result *r) {
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        const rtk_outcome *outcome = &r->versions[side].outcome;
        if (!outcome->failed && !r->ends_apart)
            continue;
        rtk_text_printf(out, "  the %s version %s after ", side_names[side],
                        outcome->failed ? "fails" : "ends");
        write_length(out, &outcome->end);
        rtk_text_put(out, "\n");
        if (outcome->failed)
            rtk_write_lines(out, outcome->failure.message);
    }
}

static void write_differences(rtk_text *out, const rtk_against_result *r) {
    size_t start = out->count;
    rtk_part later = r->first_part == RTK_STATE ? RTK_VIEW : RTK_STATE;
    rtk_field_names_write_text(out, "added", &r->added);
    rtk_field_names_write_text(out, "removed", &r->removed);
    write_parting(out, &r->partings[r->first_part], r->first_part);
    write_cause(out, r);
    write_parting(out, &r->partings[later], later);
    rtk_text_put(out, r->only_shape ? "  no other field changed\n" : "");
    write_ends(out, r);
    if (out->count == start)
        rtk_text_put(out, RTK_NO_FIELD_CHANGED);
}

void rtk_against_write_text(rtk_text *out, const rtk_against_result *r, const char *old_name,
                            const rtk_style *style) {
    const rtk_version *now = &r->versions[RTK_NEW];
    rtk_write_plain(out, now->spec.subject->path);
    rtk_text_put(out, ": ");
    rtk_write_inked(out, style, r->same ? RTK_INK_GOOD : RTK_INK_BAD,
                    r->same ? "identical" : "different");
    rtk_text_put(out, r->same ? " to " : " from ");
    rtk_write_plain(out, old_name);
    rtk_text_put(out, " (run ");
    rtk_write_plain(out, rtk_pacing_name(now->spec.pacing));
    rtk_text_put(out, ", ");
    write_length(out, &now->outcome.end);
    rtk_text_put(out, ")\n");
    if (!r->same)
        write_differences(out, r);
    rtk_notes_write_text(out, &r->unseen);
    rtk_stopped_write_text(out, now->spec.subject);
}

static void write_parting_json(rtk_json *json, const char *key, const rtk_against_result *r,
                               rtk_part part) {
    const rtk_version_parting *parting = &r->partings[part];
    if (!parting->changes.count) {
        rtk_json_string(json, key, NULL);
        return;
    }
    rtk_json_open(json, key, '{');
    rtk_json_integer(json, row_names[part], row_of(parting, part));
    rtk_json_number(json, "at", rtk_seconds(parting->at.now));
    rtk_json_boolean(json, "atEnd", parting->at_end);
    rtk_changes_write_json(json, &parting->changes);
    rtk_json_close(json, '}');
}

static void write_run_json(rtk_json *json, const rtk_against_result *r, int side) {
    const rtk_outcome *outcome = &r->versions[side].outcome;
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "name", rtk_pacing_name(r->versions[side].spec.pacing));
    rtk_json_string(json, "version", side_names[side]);
    rtk_json_integer(json, "ticks", outcome->end.tick);
    rtk_json_integer(json, "frames", outcome->end.frame);
    rtk_json_string(json, "failure", outcome->failed ? outcome->failure.message : NULL);
    if (side == RTK_NEW) {
        rtk_json_string(json, "verdict", r->same ? "identical" : "different");
        write_parting_json(json, "firstTick", r, RTK_STATE);
        write_parting_json(json, "firstFrame", r, RTK_VIEW);
    }
    if (side == RTK_NEW && r->cause.kind[0]) {
        rtk_json_open(json, "cause", '{');
        rtk_cause_write_json(json, &r->cause);
        rtk_json_string(json, "version", side_names[r->cause_version]);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, '}');
}

void rtk_against_write_json(rtk_json *json, const rtk_against_result *r, const char *old_name) {
    const rtk_run_spec *spec = &r->versions[RTK_NEW].spec;
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "verdict", r->same ? "identical" : "different");
    rtk_json_string(json, "scenario", spec->subject->path);
    rtk_json_string(json, "against", old_name);
    rtk_json_number(json, "duration", rtk_seconds(spec->duration));
    rtk_json_open(json, "fields", '{');
    rtk_field_names_write_json(json, "added", &r->added);
    rtk_field_names_write_json(json, "removed", &r->removed);
    rtk_json_close(json, '}');
    rtk_notes_write_json(json, &r->unseen);
    rtk_stopped_write_json(json, spec->subject);
    rtk_json_open(json, "runs", '[');
    write_run_json(json, r, RTK_OLD);
    write_run_json(json, r, RTK_NEW);
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
}
