/* The numbers in a table, however a spreadsheet has spelt them. */
#include "replay/pacing/logs/table.h"

#include "sim/base/hash.h"

#include <string.h>

bool rtk_cell_is_missing(rtk_span cell) {
    return !cell.length || rtk_span_is(cell, "NA");
}

/* Marks between groups of three digits: commas, points, apostrophes or spaces of any width. */
static size_t group_mark_length(rtk_span rest) {
    static const char *const marks[] = {",", ".", "'", " ", "\xC2\xA0", "\xE2\x80\xAF"};
    for (size_t i = 0; i < RTK_COUNT(marks); i++) {
        if (rtk_span_starts_with(rest, marks[i]))
            return strlen(marks[i]);
    }
    return 0;
}

static bool read_grouped(rtk_span cell, rtk_decimal *number) {
    rtk_excerpt written = rtk_span_excerpt(cell), bare = {""};
    const char *at = written.text, *digits = "0123456789";
    size_t used = strspn(at, digits);
    if (used < 1 || used > 3 || *at == '0')
        return false;
    memcpy(bare.text, at, used);
    const char *mark = at += used;
    size_t mark_length = group_mark_length(rtk_span_of(mark));
    for (; mark_length && strncmp(at, mark, mark_length) == 0; at += mark_length + 3, used += 3) {
        if (strspn(at + mark_length, digits) != 3)
            return false;
        memcpy(bare.text + used, at + mark_length, 3);
    }
    memcpy(bare.text + used, at, strlen(at));
    used += strlen(at);
    return rtk_decimal_read(bare.text, used, ',', number) == used;
}

bool rtk_cell_number(rtk_span cell, rtk_decimal *number) {
    return cell.length && (rtk_decimal_read(cell.text, cell.length, ',', number) == cell.length ||
                           read_grouped(cell, number));
}

/* A comma may mark thousands or a fraction, so "1,250" in a column of "16.5" is ambiguous. */
static bool check_point(rtk_table *table, rtk_span cell) {
    size_t end = cell.length;
    while (end && cell.text[end - 1] != '.' && cell.text[end - 1] != ',')
        end--;
    if (end && !table->point)
        table->point = cell.text[end - 1];
    if (!end || cell.text[end - 1] == table->point || cell.length - end != 3)
        return true;
    return rtk_log_parser_fail(
        table->parser,
        "in '%s', the '%c' may mark thousands or decimals; write it like the "
        "numbers above it",
        rtk_span_excerpt(cell).text, cell.text[end - 1]);
}

bool rtk_table_number(rtk_table *table, size_t column, rtk_decimal *number, bool *found) {
    rtk_log_parser *parser = table->parser;
    rtk_span cell = rtk_table_cell(table, column);
    *found = rtk_cell_number(cell, number);
    if (*found)
        return check_point(table, cell);
    if (parser->lines.unterminated && !(rtk_cell_is_missing(cell) && cell.length)) {
        rtk_log_parser_note_cut(parser);
        return true;
    }
    if (column >= table->cells.count)
        return rtk_log_parser_fail(parser, "this row ends before column %zu; mend or delete it",
                                   column + 1);
    return rtk_cell_is_missing(cell) ||
           rtk_hash_bytes(table->line.text, table->line.length) == table->header_hash ||
           rtk_log_parser_fail(parser, "expected a number, found '%s'; mend or delete it",
                               rtk_span_excerpt(cell).text);
}

bool rtk_table_add_column(rtk_table *table, size_t column, rtk_reading reading) {
    rtk_stream *stream = rtk_log_parser_stream(table->parser, rtk_span_of(""));
    table->wanted = column + 1;
    while (stream && rtk_table_next_row(table)) {
        rtk_decimal number;
        bool found;
        if (!rtk_table_number(table, column, &number, &found) ||
            (found && !rtk_log_parser_add(table->parser, stream, number, reading)))
            return false;
    }
    return stream;
}

bool rtk_table_add_uptime(rtk_table *table, size_t column, rtk_stream *stream) {
    rtk_decimal number;
    bool found;
    if (!rtk_table_number(table, column, &number, &found))
        return false;
    /* 0 is a slot that was never used, and the largest integer a frame that is still pending. */
    int64_t stamp;
    if (!found || rtk_decimal_value(number) >= 9e18 ||
        !rtk_decimal_nanoseconds(number, RTK_NS, &stamp) || stamp <= 0)
        return true;
    if (number.exponent > RTK_US)
        return rtk_log_parser_fail(table->parser,
                                   "a spreadsheet has rounded the timestamp '%s'; use the "
                                   "dump as the device wrote it",
                                   rtk_span_excerpt(rtk_table_cell(table, column)).text);
    return rtk_log_parser_add_stamp(table->parser, stream, stamp);
}
