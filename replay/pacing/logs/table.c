#include "replay/pacing/logs/table.h"

#include "sim/base/hash.h"
#include "sim/base/names.h"

#include <stdlib.h>
#include <string.h>

/* The first rows are split in full, to learn how wide a whole row is. */
enum { ROWS_MEASURED = 100, COLUMNS_LISTED = 12 };

void rtk_table_free(rtk_table *table) {
    free(table->cells.items);
    *table = (rtk_table){.parser = table->parser};
}

/* A comma is the separator only if it outnumbers the others, as it may be a decimal comma. */
static char guess_separator(rtk_span line) {
    size_t counts[256] = {0};
    bool quoted = false;
    for (size_t i = 0; i < line.length; i++) {
        quoted ^= line.text[i] == '"';
        counts[(unsigned char)line.text[i]] += !quoted;
    }
    char best = ';';
    for (const char *other = "|\t"; *other; other++) {
        if (counts[(int)*other] > counts[(int)best])
            best = *other;
    }
    bool words = false;
    for (int letter = 'a'; letter <= 'z'; letter++)
        words |= letter != 'e' && (counts[letter] || counts[letter - 'a' + 'A']);
    if (counts[(int)best] && (!words || counts[(int)best] > counts[',']))
        return best;
    return counts[','] || !counts[' '] ? ',' : ' ';
}

/* Just past the quote that closes the cell at `at`, or NULL if it is not quoted. */
static const char *past_quotes(const char *at, const char *end) {
    if (at == end || *at != '"')
        return NULL;
    for (at++; at < end; at++) {
        if (*at == '"' && (++at == end || *at != '"'))
            return at;
    }
    return NULL;
}

static bool split(rtk_table *table, size_t most) {
    const char *at = table->line.text, *end = at + table->line.length;
    char separator = table->separator;
    table->cells.count = table->width = 0;
    for (bool more = true; more && table->cells.count < most; at += more) {
        while (at < end && *at == ' ')
            at++;
        const char *start = at, *closed = past_quotes(at, end);
        for (at = closed ? closed : at; at < end && *at != separator;)
            at++;
        rtk_span cell = rtk_span_trim((rtk_span){start, (size_t)(at - start)});
        if (closed && cell.text + cell.length == closed)
            cell = rtk_span_trim((rtk_span){start + 1, cell.length - 2});
        if (!RTK_PUSH(&table->cells, cell)) {
            table->parser->lines.failed = true;
            return rtk_fail_memory(table->parser->lines.err);
        }
        if (cell.length)
            table->width = table->cells.count;
        more = at < end;
    }
    return true;
}

bool rtk_table_next_line(rtk_table *table) {
    while (rtk_lines_next_line(&table->parser->lines, &table->line)) {
        if (!rtk_span_trim(table->line).length)
            continue;
        table->separator = guess_separator(table->line);
        if (!split(table, SIZE_MAX))
            return false;
        if (!table->width)
            continue;
        rtk_span first = table->cells.items[0];
        rtk_decimal number;
        table->starts_with_number = first.length && rtk_decimal_read(first.text, first.length, ',',
                                                                     &number) == first.length;
        table->lines++;
        table->lone_number_above = table->lone_number;
        table->lone_number =
            table->starts_with_number && table->width == 1 ? rtk_decimal_value(number) : 0;
        return true;
    }
    return false;
}

void rtk_table_start(rtk_table *table) {
    table->header_hash = rtk_hash_bytes(table->line.text, table->line.length);
    table->header_cells = table->narrowest = table->cells.count;
    table->rows = 0;
}

bool rtk_table_find_header(rtk_table *table, bool (*is_header)(const rtk_table *table)) {
    for (int i = 0; i < RTK_LONGEST_PREAMBLE && rtk_lines_in_head(&table->parser->lines) &&
                    rtk_table_next_line(table);
         i++) {
        if (is_header(table)) {
            rtk_table_start(table);
            return true;
        }
    }
    return false;
}

bool rtk_table_fail_header(rtk_table *table, const char *expected) {
    return !table->parser->lines.failed &&
           rtk_log_parser_refuse(table->parser, "found no header with %s; check --format",
                                 expected);
}

bool rtk_cell_is_comment(rtk_span cell) {
    /* A spreadsheet's "#N/A" or "#VALUE!" stands where a value was. */
    bool broken_formula = rtk_span_is(cell, "#N/A") ||
                          (cell.length && cell.length < 9 && cell.text[cell.length - 1] == '!');
    return (rtk_span_starts_with(cell, "#") && !broken_formula) || rtk_span_starts_with(cell, "//");
}

static bool is_total(rtk_span label) {
    return rtk_span_is(label, "Total") || rtk_span_is(label, "Sum") ||
           rtk_span_is(label, "Average");
}

static bool has_decimal_point(rtk_span line) {
    for (size_t i = 0; i + 1 < line.length; i++) {
        if (line.text[i] == '.' && line.text[i + 1] >= '0' && line.text[i + 1] <= '9')
            return true;
    }
    return false;
}

static bool measure_row(rtk_table *table) {
    table->rows++;
    table->narrowest = RTK_MIN(table->narrowest, table->cells.count);
    if (table->ragged || table->separator != ',' || table->width <= table->header_cells ||
        has_decimal_point(table->line))
        return true;
    table->parser->lines.failed = true;
    return rtk_log_parser_fail(
        table->parser,
        "this row has %zu cells under a header of %zu, as if commas marked both "
        "cells and decimals; save it with semicolons between the cells",
        table->width, table->header_cells);
}

bool rtk_table_next_row(rtk_table *table) {
    rtk_lines *lines = &table->parser->lines;
    while (rtk_lines_next_line(lines, &table->line)) {
        if (!rtk_span_trim(table->line).length)
            continue;
        bool last = rtk_lines_is_spent(lines), measured = table->rows < ROWS_MEASURED;
        if (!split(table, last || measured || !table->wanted ? SIZE_MAX : table->wanted))
            return false;
        if (!table->width || (!table->ragged && rtk_cell_is_comment(table->cells.items[0])))
            continue;
        if (last && is_total(table->cells.items[0]))
            return false;
        if (last && table->rows && table->cells.count < table->narrowest && !table->ragged) {
            rtk_log_parser_note_cut(table->parser);
            return false;
        }
        return !measured || measure_row(table);
    }
    return false;
}

size_t rtk_table_column(const rtk_table *table, const char *name) {
    for (size_t i = 0; i < table->cells.count; i++) {
        if (rtk_span_is(table->cells.items[i], name))
            return i;
    }
    return RTK_NO_COLUMN;
}

bool rtk_table_has(const rtk_table *table, const char *name) {
    return rtk_table_column(table, name) != RTK_NO_COLUMN;
}

void rtk_table_list_cells(const rtk_table *table, rtk_error *err) {
    for (size_t i = 0; i < RTK_MIN(table->width, COLUMNS_LISTED); i++)
        rtk_error_append(err, "%s'%s'", i ? ", " : "",
                         rtk_span_excerpt(table->cells.items[i]).text);
    if (table->width > COLUMNS_LISTED)
        rtk_error_append(err, " and %zu more", table->width - COLUMNS_LISTED);
}

bool rtk_table_need_column(rtk_table *table, const char *name, size_t *column) {
    *column = rtk_span_is_digits(rtk_span_of(name)) ? strtoul(name, NULL, 10) - 1
                                                    : rtk_table_column(table, name);
    if (*column < table->cells.count)
        return true;

    rtk_guess guess = {.typed = name};
    rtk_hint hint = {""};
    for (size_t i = 0; i < table->width; i++) {
        rtk_excerpt known = rtk_span_excerpt(table->cells.items[i]);
        guess.best = guess.best ? "" : NULL;
        rtk_guess_offer(&guess, known.text);
        if (guess.best == known.text)
            hint = rtk_guess_hint(guess);
    }
    rtk_log_parser_fail(table->parser, "no column '%s' among ", name);
    rtk_table_list_cells(table, table->parser->lines.err);
    rtk_error_append(table->parser->lines.err, "%s", hint.text);
    return false;
}

rtk_span rtk_table_cell(const rtk_table *table, size_t column) {
    return column < table->cells.count ? table->cells.items[column] : (rtk_span){"", 0};
}
