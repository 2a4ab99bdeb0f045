#include "replay/report/run_report.h"

#include "replay/text/style.h"

#include <inttypes.h>
#include <stdlib.h>

void rtk_write_losses(rtk_text *out, rtk_time lost, int64_t cuts) {
    if (lost)
        rtk_text_printf(out, ", %s lost to the clamp", rtk_time_text(lost).text);
    if (cuts)
        rtk_text_printf(out, ", %s cut at input", rtk_count_text(cuts, "frame").text);
}

void rtk_note_outcome(const rtk_subject *subject, const rtk_pacing *pacing, rtk_time duration,
                      const rtk_outcome *outcome) {
    const rtk_listener *listener = subject->listener;
    const char *name = rtk_pacing_name(pacing);
    /* A game's branches play whole frames, whatever input cuts in its runs. */
    if (!subject->game &&
        (outcome->longest_cut || outcome->cuts * 10 > outcome->end.frame - outcome->cuts))
        rtk_note(listener,
                 "warning: in run %s, input cut %s, which can hide a fault; try --whole-frames",
                 name, outcome->longest_cut ? "the longest frame" : "over a tenth of the frames");
    if (outcome->unplayed)
        rtk_note(
            listener, "note: the last %s of %s went unplayed, as the run lasts %s; see --duration",
            rtk_count_text(outcome->unplayed, "frame").text, name, rtk_time_text(duration).text);
    if (outcome->end.play < duration && !outcome->failed && !outcome->quit)
        rtk_note(listener, "note: %s ends after %s of the run's %s; --loop repeats it", name,
                 rtk_time_text(outcome->end.play).text, rtk_time_text(duration).text);
}

void rtk_write_pacing_flag(rtk_text *out, const rtk_pacing *pacing) {
    rtk_text_put(out, rtk_pacing_frames(pacing) ? " --trace " : " --fps ");
    rtk_write_shell_word(out, rtk_pacing_name(pacing));
}

static const rtk_fields *fields_of(const rtk_row *row) {
    return row->kind == RTK_ROW_TICK ? row->state : row->view;
}

void rtk_row_write_text(rtk_text *out, const rtk_row *row) {
    const rtk_moment *at = &row->at;
    if (row->kind == RTK_ROW_TICK)
        rtk_text_printf(out, " tick %-6" PRId64 " %016" PRIx64, at->tick, row->hash);
    else
        rtk_text_printf(out, "frame %-6" PRId64 " %016" PRIx64 "  now %.4f  dt %.4f%s%s", at->frame,
                        row->hash, rtk_seconds(at->now), rtk_seconds(at->dt),
                        at->paused ? "  paused" : "", row->cut ? "  cut" : "");
    const rtk_fields *fields = fields_of(row);
    size_t *order = fields ? rtk_fields_sorted(fields) : NULL;
    out->failed |= fields && !order;
    for (size_t i = 0; order && i < fields->count; i++) {
        rtk_text value = {0};
        rtk_value_write(&value, fields->items[order[i]].value);
        rtk_text_put(out, "  ");
        rtk_write_plain(out, rtk_field_path(fields, order[i]));
        rtk_text_put(out, "=");
        rtk_write_plain(out, rtk_text_string(&value));
        out->failed |= value.failed;
        rtk_text_free(&value);
    }
    free(order);
}

void rtk_row_write_json(rtk_json *json, const rtk_row *row) {
    const rtk_moment *at = &row->at;
    rtk_json_open(json, NULL, '{');
    if (row->kind == RTK_ROW_TICK) {
        rtk_json_integer(json, "tick", at->tick);
    } else {
        rtk_json_integer(json, "frame", at->frame);
        rtk_json_integer(json, "ticks", at->tick);
        rtk_json_number(json, "dt", rtk_seconds(at->dt));
        rtk_json_number(json, "now", rtk_seconds(at->now));
        rtk_json_number(json, "unscaledDt", rtk_seconds(at->play_dt));
        rtk_json_number(json, "unscaledNow", rtk_seconds(at->wall));
        rtk_json_boolean(json, "paused", at->paused);
        rtk_json_boolean(json, "cut", row->cut);
    }
    rtk_json_hash(json, "hash", row->hash);
    const rtk_fields *fields = fields_of(row);
    size_t *order = fields ? rtk_fields_sorted(fields) : NULL;
    json->text.failed |= fields && !order;
    rtk_json_open(json, "fields", '{');
    for (size_t i = 0; order && i < fields->count; i++)
        rtk_json_value(json, rtk_field_path(fields, order[i]), fields->items[order[i]].value);
    rtk_json_close(json, '}');
    rtk_json_close(json, '}');
    free(order);
}

void rtk_summary_write_text(rtk_text *out, const char *name, const rtk_outcome *outcome,
                            const rtk_style *style) {
    const rtk_moment *end = &outcome->end;
    if (outcome->failed) {
        rtk_error failure = outcome->failure;
        if (!outcome->desync_tick)
            rtk_error_append_moment(&failure, name, end);
        rtk_write_inked(out, style, RTK_INK_BAD, failure.message);
        rtk_text_put(out, "\n");
    }
    rtk_write_plain(out, name);
    rtk_text_printf(out, ": %s, %s, %s of game time", rtk_count_text(end->frame, "frame").text,
                    rtk_count_text(end->tick, "tick").text, rtk_time_text(end->now).text);
    if (end->wall != end->now)
        rtk_text_printf(out, " in %s", rtk_time_text(end->wall).text);
    rtk_write_losses(out, end->wall - end->play, outcome->cuts);
    rtk_text_printf(out, "%s, hash %016" PRIx64, outcome->quit ? ", then it quit" : "",
                    outcome->hash);
}

void rtk_summary_write_json(rtk_json *json, const rtk_subject *subject, const char *name,
                            const rtk_outcome *outcome) {
    const rtk_moment *end = &outcome->end;
    rtk_json_open(json, NULL, '{');
    rtk_json_open(json, "summary", '{');
    rtk_json_string(json, "name", name);
    rtk_json_integer(json, "frames", end->frame);
    rtk_json_integer(json, "ticks", end->tick);
    rtk_json_number(json, "now", rtk_seconds(end->now));
    rtk_json_number(json, "unscaledNow", rtk_seconds(end->wall));
    rtk_json_number(json, "lost", rtk_seconds(end->wall - end->play));
    rtk_json_integer(json, "cuts", outcome->cuts);
    rtk_json_integer(json, "unplayedFrames", outcome->unplayed);
    rtk_json_hash(json, "hash", outcome->hash);
    rtk_json_string(json, "failure", outcome->failed ? outcome->failure.message : NULL);
    if (outcome->desync_tick)
        rtk_json_integer(json, "firstTick", outcome->desync_tick);
    rtk_stopped_write_json(json, subject);
    rtk_json_close(json, '}');
    rtk_json_close(json, '}');
}

enum { WIDEST_PATH = 50 };

static void write_json(rtk_json *json, const rtk_field_stats *field, const char *ignored) {
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "field", field->path);
    rtk_json_string(json, "part", field->part == RTK_STATE ? "state" : "view");
    rtk_json_value(json, "first", rtk_sample_value(&field->first));
    rtk_json_boolean(json, "changes", field->changed);
    if (field->least <= field->most) {
        rtk_json_number(json, "min", field->least);
        rtk_json_number(json, "max", field->most);
    }
    rtk_json_string(json, "ignored", ignored);
    rtk_json_close(json, '}');
}

static void write_text(rtk_text *out, const rtk_field_stats *field, const char *ignored,
                       int width) {
    rtk_write_plain(out, field->path);
    rtk_text_printf(out, "%*s  %-5s  ", RTK_MAX(width - (int)strlen(field->path), 0), "",
                    field->part == RTK_STATE ? "state" : "view");
    if (field->least < field->most) {
        rtk_text_printf(out, "%.6g to %.6g", field->least, field->most);
    } else {
        rtk_text first = {0};
        rtk_value_write(&first, rtk_sample_value(&field->first));
        rtk_write_plain(out, rtk_text_string(&first));
        rtk_text_put(out, field->changed ? " at first" : "");
        out->failed |= first.failed;
        rtk_text_free(&first);
    }
    if (ignored)
        rtk_text_printf(out, "  (ignored: %s)", ignored);
}

void rtk_write_field_list(rtk_json *out, bool json, const rtk_fields_result *result) {
    const rtk_field_stats *fields = result->stats.fields.items;
    size_t count = result->stats.fields.count, width = 0;
    for (size_t i = 0; i < count; i++)
        width = RTK_MAX(width, RTK_MIN(strlen(fields[i].path), WIDEST_PATH));
    for (size_t i = 0; i < count; i++) {
        if (json)
            write_json(out, &fields[i], result->ignored.items[i]);
        else
            write_text(&out->text, &fields[i], result->ignored.items[i], (int)width);
        rtk_text_put(&out->text, "\n");
    }
}
