/* Android's `dumpsys SurfaceFlinger --latency LAYER`: the refresh period, then for each frame when
 * it was wanted, shown and ready. */
#include "replay/pacing/logs/formats.h"

#include <ctype.h>

enum { SHOWN = 1, STAMPS = 3 };

/* From 10 to 1000 Hz. */
static bool is_period(double nanoseconds) {
    return nanoseconds >= 1e6 && nanoseconds <= 1e8;
}

static bool is_frame(const rtk_table *table) {
    bool is = table->width == STAMPS;
    for (size_t i = 0; is && i < STAMPS; i++)
        is = rtk_span_is_digits(rtk_table_cell(table, i));
    return is;
}

/* A period that comes alone is not a plain list of one frame. */
static bool is_lone_period(const rtk_table *table) {
    const rtk_log_parser *parser = table->parser;
    return is_period(table->lone_number) && table->lines == 1 &&
           rtk_lines_is_spent(&parser->lines) && !parser->asked.has_unit && !parser->asked.has_kind;
}

static bool claims_line(const rtk_table *table) {
    return (is_frame(table) && is_period(table->lone_number_above)) || is_lone_period(table);
}

/* However a spreadsheet has spelt its numbers. */
static bool has_stamps(const rtk_table *table) {
    rtk_span shown = rtk_table_cell(table, SHOWN);
    return table->width >= STAMPS && table->starts_with_number && shown.length &&
           (isdigit((unsigned char)*shown.text) || *shown.text == '-');
}

/* Capture scripts write labels between dumps, such as a count or the time. The same line between
 * two frames of one dump is a frame that was damaged. */
static bool read_log(rtk_table *table) {
    rtk_log_parser *parser = table->parser;
    rtk_stream *stream = rtk_log_parser_stream(parser, rtk_span_of(""));
    bool started = false;
    int64_t label_line = 0;
    while (stream && rtk_table_next_line(table)) {
        started |= is_period(table->lone_number) || is_frame(table);
        if (!started || is_period(table->lone_number)) {
            label_line = 0;
        } else if (!has_stamps(table)) {
            label_line = label_line ? label_line : parser->lines.line;
            if (table->starts_with_number && rtk_lines_is_spent(&parser->lines))
                rtk_log_parser_note_cut(parser);
        } else if (label_line) {
            return rtk_fail_at(parser->lines.err, parser->lines.name, label_line,
                               "expected a frame's three timestamps; a label may stand only "
                               "between two dumps, before the refresh period");
        } else if (!rtk_table_add_uptime(table, SHOWN, stream)) {
            return false;
        }
    }
    return stream && !parser->lines.failed &&
           (parser->frames ||
            rtk_log_parser_refuse(
                parser, "this SurfaceFlinger dump has a refresh period and no frames; pass "
                        "a layer's whole name, usually the one with (BLAST), and without any "
                        "RequestedLayerState{...} around it, from: dumpsys SurfaceFlinger --list"));
}

const rtk_log_format rtk_format_surfaceflinger = {
    .name = "surfaceflinger", .claims_line = claims_line, .read = read_log, .idles = true};
