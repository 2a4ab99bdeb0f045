/* Any table, once the user has named a column. */
#include "replay/pacing/logs/formats.h"
#include "replay/pacing/logs/number_column.h"

static bool has_number(const rtk_table *table) {
    rtk_decimal number;
    for (size_t i = 0; i < table->width; i++) {
        if (rtk_cell_number(rtk_table_cell(table, i), &number))
            return true;
    }
    return false;
}

static bool is_data(const rtk_table *table) {
    return has_number(table) && (table->separator != ' ' || table->starts_with_number);
}

static bool names_the_column(const rtk_table *table) {
    const char *name = table->parser->column;
    return name && !rtk_span_is_digits(rtk_span_of(name)) && rtk_table_has(table, name);
}

/* With no name to go by, the header is the line above the first row of numbers, if that is as wide.
 * Failing that, this stops on the first row itself, and sets `headless`. */
static bool find_likely_header(rtk_table *table, bool *headless) {
    rtk_lines *lines = &table->parser->lines;
    int64_t header = 0;
    size_t width = 0;
    bool found = false;
    for (int i = 0; i < RTK_LONGEST_PREAMBLE && !found && rtk_lines_in_head(lines) &&
                    rtk_table_next_line(table);
         i++) {
        found = is_data(table);
        *headless = found && width < table->width;
        if (!found || *headless) {
            header = lines->line;
            width = table->width;
        }
    }
    if (!found)
        return !lines->failed &&
               rtk_log_parser_refuse(table->parser, "%s",
                                     header ? "not a frame-time log: it has no rows of numbers"
                                            : "the file is empty");
    bool ok = rtk_lines_rewind(lines);
    while (ok && lines->line < header)
        ok = rtk_table_next_line(table);
    rtk_table_start(table);
    return ok;
}

static bool add_row(rtk_table *table, size_t column, rtk_number_column *numbers) {
    rtk_decimal number;
    bool found;
    return rtk_table_number(table, column, &number, &found) &&
           (!found || rtk_number_column_add(numbers, number));
}

static bool read_log(rtk_table *table) {
    rtk_log_parser *parser = table->parser;
    bool headless = false;
    if (!rtk_table_find_header(table, names_the_column) &&
        !(rtk_lines_rewind(&parser->lines) && find_likely_header(table, &headless)))
        return false;
    if (!parser->column && table->width > 1) {
        rtk_log_parser_fail(
            parser, "not a log that retick knows; if a column holds the frame times, name or "
                    "number it with --column: ");
        rtk_table_list_cells(table, parser->lines.err);
        return false;
    }
    size_t column;
    if (!rtk_table_need_column(table, parser->column ? parser->column : "1", &column))
        return false;
    rtk_span header = rtk_table_cell(table, column);
    rtk_number_column numbers = {.parser = parser,
                                 .reading = rtk_number_column_reading(parser, header)};
    if (!rtk_number_column_check_header(&numbers, header))
        return false;
    table->wanted = column + 1;
    bool ok = !headless || add_row(table, column, &numbers);
    while (ok && rtk_table_next_row(table))
        ok = add_row(table, column, &numbers);
    return rtk_number_column_finish(&numbers, ok);
}

const rtk_log_format rtk_format_csv = {
    .name = "csv", .read = read_log, .takes_column = true, .takes_reading = true};
