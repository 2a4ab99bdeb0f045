/* Unreal's CSV profiler. It adds columns as it goes, and names them all in a closing header. */
#include "replay/pacing/logs/formats.h"

static bool is_header(const rtk_table *table) {
    return table->width > 1 &&
           (rtk_span_is(rtk_table_cell(table, 0), "EVENTS") ||
            (rtk_table_has(table, "EVENTS") && rtk_table_has(table, "FrameTime")));
}

static bool next_frame(rtk_table *table) {
    return rtk_table_next_row(table) && !is_header(table) &&
           !rtk_span_is(rtk_table_cell(table, 0), "[HasHeaderRowAtEnd]");
}

/* The column of FrameTime in the header that ended the frames, or `otherwise` if none did. */
static size_t closing_column(const rtk_table *table, size_t otherwise) {
    bool whole = !table->parser->lines.unterminated || rtk_table_has(table, "FrameTime");
    return whole && is_header(table) ? rtk_table_column(table, "FrameTime") : otherwise;
}

static bool find_header(rtk_table *table) {
    table->ragged = true;
    return rtk_table_find_header(table, is_header) || rtk_table_fail_header(table, "'EVENTS'");
}

/* A row is never narrower than the one before it, unless a crash cut it. */
static bool read_frames(rtk_table *table, size_t column) {
    const rtk_reading reading = {.kind = RTK_LENGTHS, .unit = RTK_MS};
    rtk_log_parser *parser = table->parser;
    rtk_stream *stream = rtk_log_parser_stream(parser, rtk_span_of(""));
    for (size_t width = 0; stream && next_frame(table); width = table->cells.count) {
        rtk_decimal length;
        bool found = false;
        if (parser->lines.unterminated && table->cells.count < width)
            rtk_log_parser_note_cut(parser);
        else if ((parser->frames || column < table->cells.count) &&
                 !rtk_table_number(table, column, &length, &found))
            return false;
        if (found && !rtk_log_parser_add(parser, stream, length, reading))
            return false;
    }
    return stream && !parser->lines.failed;
}

static bool read_log(rtk_table *table) {
    rtk_lines *lines = &table->parser->lines;
    if (!find_header(table))
        return false;
    size_t column = rtk_table_column(table, "FrameTime");
    if (rtk_lines_can_read_twice(lines)) {
        while (next_frame(table))
            continue;
        column = lines->failed ? column : closing_column(table, column);
        if (!rtk_lines_rewind(lines) || !find_header(table))
            return false;
        if (column == RTK_NO_COLUMN)
            return rtk_log_parser_fail(table->parser,
                                       "no 'FrameTime' column; name another with --column");
    }
    return read_frames(table, column) &&
           ((column != RTK_NO_COLUMN && closing_column(table, column) == column) ||
            rtk_log_parser_refuse(table->parser,
                                  "only the closing header places 'FrameTime', and a pipe "
                                  "cannot be read twice; save the log to a file"));
}

const rtk_log_format rtk_format_unreal = {
    .name = "unreal", .claims_line = is_header, .read = read_log};
