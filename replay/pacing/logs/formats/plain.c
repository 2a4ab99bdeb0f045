/* One number a line, or a JSON array of numbers. */
#include "replay/pacing/logs/formats.h"
#include "replay/pacing/logs/json_walk.h"
#include "replay/pacing/logs/number_column.h"

#include <math.h>
#include <string.h>

/* A title in brackets, such as "[2026-03-01] boss", is no array. */
static bool claims_json(rtk_span head) {
    if (!rtk_span_starts_with(head, "["))
        return false;
    rtk_span rest = rtk_span_trim((rtk_span){head.text + 1, head.length - 1});
    rtk_decimal first;
    size_t used = rtk_decimal_read(rest.text, rest.length, '.', &first);
    rest = rtk_span_trim((rtk_span){rest.text + used, rest.length - used});
    return rtk_span_starts_with(rest, ",") || rtk_span_is(rest, "]") ||
           rtk_span_starts_with(rest, "null") || rtk_span_starts_with(rest, "NaN") ||
           rtk_span_starts_with(rest, "\"");
}

static bool visit_number(rtk_json_walk *walk, const char *key) {
    (void)key;
    rtk_decimal number;
    return rtk_json_take_number(walk, &number) && rtk_number_column_add(walk->user, number);
}

static bool visit_array(rtk_json_walk *walk, const char *key) {
    (void)key;
    return rtk_json_each(walk, visit_number);
}

static bool read_array(rtk_log_parser *parser) {
    rtk_number_column numbers = {.parser = parser, .reading = parser->asked};
    return rtk_number_column_finish(
        &numbers,
        rtk_json_walk_all(&(rtk_json_walk){.parser = parser, .user = &numbers}, visit_array));
}

/* Makes the line one cell, less the quotes and empty cells that a spreadsheet adds. */
static rtk_span take_whole_line(rtk_table *table) {
    rtk_span cell = rtk_span_trim(table->line);
    while (cell.length && strchr(",;\t\"", cell.text[cell.length - 1]))
        cell.length--;
    for (; cell.length && *cell.text == '"'; cell.length--)
        cell.text++;
    table->cells.items[0] = cell = rtk_span_trim(cell);
    table->cells.count = 1;
    return cell;
}

static bool is_value(rtk_span cell) {
    rtk_decimal number;
    return rtk_cell_number(cell, &number) || rtk_span_is(cell, "nan") || rtk_span_is(cell, "inf");
}

/* "1,16", "2,17", "3,16" are numbered rows rather than decimal commas. */
static bool has_numbered_rows(const rtk_number_column *numbers) {
    const rtk_held_number *held = numbers->held.items;
    for (size_t i = 1; i < numbers->held.count; i++) {
        double before = rtk_decimal_value(held[i - 1].number),
               now = rtk_decimal_value(held[i].number);
        if (floor(now) != floor(before) + 1)
            return false;
    }
    return numbers->held.count > 3 && rtk_decimal_value(held[0].number) < 2;
}

static bool read_values(rtk_table *table, rtk_number_column *numbers) {
    bool ok = true,
         commas = table->separator == ',' && memchr(table->line.text, ',', table->line.length);
    table->separator = ';';
    do {
        rtk_decimal number;
        bool found = false;
        ok = !take_whole_line(table).length || rtk_table_number(table, 0, &number, &found);
        ok = ok && (!found || rtk_number_column_add(numbers, number));
    } while (ok && rtk_table_next_row(table));
    if (ok && commas && !table->parser->insisted && has_numbered_rows(numbers))
        return rtk_log_parser_refuse(table->parser,
                                     "its commas may part two columns or mark decimals; pass "
                                     "--column 2 or --format plain");
    return ok;
}

/* The current line is the first value, and `header` whatever stood above it. */
static bool read_list(rtk_table *table, rtk_span header) {
    rtk_log_parser *parser = table->parser;
    rtk_number_column numbers = {parser, .reading = rtk_number_column_reading(parser, header)};
    if (!rtk_number_column_check_header(&numbers, header))
        return false;
    if (header.length && !rtk_number_column_knows_header(header))
        rtk_note(parser->lines.listener, "%s: took '%s' for a title", parser->lines.name,
                 header.text);
    table->header_cells = table->narrowest = 1;
    return rtk_number_column_finish(&numbers, read_values(table, &numbers));
}

static bool read_log(rtk_table *table) {
    rtk_log_parser *parser = table->parser;
    if (claims_json(rtk_span_trim(rtk_lines_peek(&parser->lines, 1))))
        return read_array(parser);

    rtk_excerpt header = {""};
    size_t header_width = 0;
    for (int i = 0; i < RTK_LONGEST_PREAMBLE && rtk_lines_in_head(&parser->lines) &&
                    rtk_table_next_line(table);) {
        size_t width = table->separator == ' ' ? 1 : table->width;
        bool two_columns =
            table->separator == ',' && width == 2 && header_width == 2 && !parser->insisted;
        rtk_span cell = take_whole_line(table);
        if (rtk_cell_is_comment(cell))
            continue;
        bool expected =
            header_width == 1 && rtk_number_column_knows_header(rtk_span_of(header.text));
        if (expected || (is_value(cell) && !two_columns))
            return read_list(table, rtk_span_of(header.text));
        if (width > 1 && table->starts_with_number)
            break;
        header = rtk_span_excerpt(cell);
        header_width = width;
        i++;
    }
    /* Not a list. The CSV reader gives the better error, with the flag to pass. */
    return rtk_lines_rewind(&parser->lines) && rtk_format_csv.read(table);
}

const rtk_log_format rtk_format_plain = {
    .name = "plain", .claims_json = claims_json, .read = read_log, .takes_reading = true};
