/* Android's `dumpsys gfxinfo PACKAGE framestats`: a block of CSV for each window, amid prose. */
#include "replay/pacing/logs/formats.h"

static bool is_header(const rtk_table *table) {
    return rtk_table_has(table, "Flags") && rtk_table_has(table, "Vsync") &&
           rtk_table_has(table, "IntendedVsync");
}

static bool claims_line(const rtk_table *table) {
    return is_header(table) || rtk_span_find(table->line, "Graphics Acceleration Info") ||
           rtk_span_find(table->line, "** Graphics info for pid");
}

static rtk_span window_name(rtk_span line) {
    const char *end = rtk_span_find(line, "/android.view.ViewRootImpl@");
    line.length = (size_t)((end ? end : rtk_span_find(line, "(visibility")) - line.text);
    for (; line.length && (*line.text == '"' || rtk_is_space(*line.text)); line.length--)
        line.text++;
    return rtk_span_trim(line);
}

static bool read_block(rtk_table *table, rtk_stream *window) {
    size_t column = rtk_table_column(table, "Vsync");
    rtk_table_start(table);
    table->ragged = true; /* The line that ends the block is not a row that was cut short. */
    while (rtk_table_next_row(table) && !rtk_span_find(rtk_table_cell(table, 0), "PROFILEDATA")) {
        if (table->parser->lines.unterminated && table->cells.count <= column + 1)
            rtk_log_parser_note_cut(table->parser);
        else if (!rtk_table_add_uptime(table, column, window))
            return false;
    }
    return true;
}

static bool read_log(rtk_table *table) {
    rtk_log_parser *parser = table->parser;
    rtk_stream *window = rtk_log_parser_stream(parser, rtk_span_of(""));
    bool has_block = false;
    while (window && rtk_table_next_line(table)) {
        if (rtk_span_find(table->line, "(visibility")) {
            window = rtk_log_parser_stream(parser, window_name(table->line));
        } else if (is_header(table)) {
            has_block = true;
            if (!read_block(table, window))
                return false;
        }
    }
    return window && !parser->lines.failed &&
           (has_block ||
            rtk_log_parser_refuse(parser, "this dump holds drawing costs, not frame times; "
                                          "capture with: dumpsys gfxinfo PACKAGE framestats"));
}

const rtk_log_format rtk_format_gfxinfo = {
    .name = "gfxinfo", .claims_line = claims_line, .read = read_log, .idles = true};
