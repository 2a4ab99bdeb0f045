/* PresentMon's CSV, which OCAT, FrameView and CapFrameX write too. */
#include "replay/pacing/logs/formats.h"

#include <stdlib.h>

enum { NAME_PARTS = 3 };

typedef struct columns {
    size_t name[NAME_PARTS];
    size_t length, wait; /* Version 2.0 gives a frame's length in two parts. */
    size_t frame_type, multiplier;
    rtk_reading reading;
} columns;

static bool is_header(const rtk_table *table) {
    return rtk_table_has(table, "SwapChainAddress");
}

static bool find_asked_length(rtk_table *table, columns *found) {
    rtk_log_parser *parser = table->parser;
    if (!rtk_table_need_column(table, parser->column, &found->length))
        return false;
    rtk_span name = rtk_table_cell(table, found->length);
    found->reading = rtk_log_parser_reading(parser, found->reading);
    return rtk_span_starts_with(name, "MsBetween") || rtk_span_is(name, "FrameTime") ||
           (found->reading.has_kind && found->reading.has_unit) ||
           rtk_log_parser_fail(parser,
                               "'%s' is not known to hold frame lengths; pass --kind and --unit",
                               rtk_span_excerpt(name).text);
}

static bool find_length(rtk_table *table, columns *found) {
    static const char *const names[] = {"MsBetweenPresents", "FrameTime", "MsBetweenAppStart"};
    if (table->parser->column)
        return find_asked_length(table, found);
    for (size_t i = 0; i < RTK_COUNT(names); i++) {
        found->length = rtk_table_column(table, names[i]);
        if (found->length != RTK_NO_COLUMN)
            return true;
    }
    found->length = rtk_table_column(table, "CPUBusy");
    found->wait = rtk_table_column(table, "CPUWait");
    return (found->length != RTK_NO_COLUMN && found->wait != RTK_NO_COLUMN) ||
           rtk_log_parser_fail(table->parser,
                               "this PresentMon log has no MsBetweenPresents or FrameTime; "
                               "name another column with --column");
}

static bool find_columns(rtk_table *table, columns *found) {
    *found = (columns){.name = {rtk_table_column(table, "Application"),
                                rtk_table_column(table, "ProcessID"),
                                rtk_table_column(table, "SwapChainAddress")},
                       .wait = RTK_NO_COLUMN,
                       .frame_type = rtk_table_column(table, "FrameType"),
                       .multiplier = rtk_table_column(table, "Frame Gen Multiplier"),
                       .reading = {.kind = RTK_LENGTHS, .unit = RTK_MS}};
    if (!find_length(table, found))
        return false;
    const size_t used[] = {found->name[0], found->name[1],    found->name[2],   found->length,
                           found->wait,    found->frame_type, found->multiplier};
    for (size_t i = 0; i < RTK_COUNT(used); i++) {
        if (used[i] != RTK_NO_COLUMN)
            table->wanted = RTK_MAX(table->wanted, used[i] + 1);
    }
    return true;
}

static bool is_generated(const rtk_table *table, const columns *at) {
    rtk_span type = rtk_table_cell(table, at->frame_type);
    rtk_decimal multiplier;
    return (!rtk_cell_is_missing(type) && !rtk_span_is(type, "Application")) ||
           (rtk_cell_number(rtk_table_cell(table, at->multiplier), &multiplier) &&
            rtk_decimal_value(multiplier) > 1);
}

static rtk_stream *stream_of_row(const rtk_table *table, const columns *at, rtk_text *name) {
    rtk_text_truncate(name, 0);
    for (size_t i = 0; i < NAME_PARTS; i++) {
        rtk_span part = rtk_table_cell(table, at->name[i]);
        rtk_text_add(name, ":", i > 0);
        rtk_text_add(name, part.text, part.length);
    }
    if (name->failed) {
        rtk_fail_memory(table->parser->lines.err);
        return NULL;
    }
    return rtk_log_parser_stream(table->parser, (rtk_span){name->items, name->count});
}

static bool read_row(rtk_table *table, const columns *at, rtk_text *name) {
    rtk_log_parser *parser = table->parser;
    rtk_decimal length, wait;
    bool found, in_parts = at->wait != RTK_NO_COLUMN;
    if (!rtk_table_number(table, at->length, &length, &found) ||
        (found && in_parts && !rtk_table_number(table, at->wait, &wait, &found)))
        return false;
    if (!found)
        return true;

    rtk_stream *stream = stream_of_row(table, at, name);
    if (!stream)
        return false;
    stream->last_resort = rtk_span_is(rtk_table_cell(table, at->name[0]), "dwm.exe");
    stream->has_generated |= is_generated(table, at);
    if (!in_parts)
        return rtk_log_parser_add(parser, stream, length, at->reading);
    int64_t busy, idle;
    return rtk_log_parser_nanoseconds(parser, length, at->reading, &busy) &&
           rtk_log_parser_nanoseconds(parser, wait, at->reading, &idle) &&
           rtk_log_parser_add_length(parser, stream, busy + RTK_MIN(idle, INT64_MAX - busy));
}

static bool read_log(rtk_table *table) {
    columns at;
    if (!rtk_table_find_header(table, is_header))
        return rtk_table_fail_header(table, "'SwapChainAddress'");
    rtk_text name = {0};
    bool ok = find_columns(table, &at);
    while (ok && rtk_table_next_row(table))
        ok = read_row(table, &at, &name);
    rtk_text_free(&name);
    return ok;
}

const rtk_log_format rtk_format_presentmon = {
    .name = "presentmon", .claims_line = is_header, .read = read_log, .takes_column = true};
