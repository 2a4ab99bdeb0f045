#include "replay/report/rows.h"

#include "replay/report/outcome.h"
#include "replay/report/stopped_report.h"

#include <inttypes.h>
#include <stdlib.h>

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
