/* A log as rows of cells, however a spreadsheet has saved it. */
#pragma once

#include "replay/pacing/logs/parser.h"

#define RTK_NO_COLUMN SIZE_MAX

enum { RTK_LONGEST_PREAMBLE = 200 }; /* Rows that may come before a header. */

/* Set `parser`, and zero the rest. Spans last until the next row is read. */
typedef struct rtk_table {
    rtk_log_parser *parser;
    rtk_span line;
    RTK_VECTOR(rtk_span) cells; /* Without padding or quotes. */
    size_t width;               /* Cells up to the last one that is not empty. */
    size_t wanted;              /* If not 0, only this many cells of a row need be split off. */
    bool ragged;                /* Rows differ in width, and may start with any text. */
    /* These are of lines, and are not kept up in rows. */
    int64_t lines;
    bool starts_with_number;
    double lone_number, lone_number_above; /* 0 unless the line is one number. */

    char separator, point;
    uint64_t header_hash;
    size_t header_cells, narrowest;
    int64_t rows; /* Of those that were measured. */
} rtk_table;

void rtk_table_free(rtk_table *table);

/* Like rtk_lines_next_line, each of these three is false at the end, or if the lines `failed`. */

/* The next line that is not empty, split at whichever separator it has most of. */
bool rtk_table_next_line(rtk_table *table);
/* Reads lines, within the head, up to one that `is_header`. Then calls rtk_table_start. */
bool rtk_table_find_header(rtk_table *table, bool (*is_header)(const rtk_table *table));
/* The next row under the header. Skips empty rows, comments, and a last row that is cut short or
 * holds totals. */
bool rtk_table_next_row(rtk_table *table);

void rtk_table_start(rtk_table *table); /* Takes the current line as the header. */
/* For when rtk_table_find_header is false. */
bool rtk_table_fail_header(rtk_table *table, const char *expected);

size_t rtk_table_column(const rtk_table *table, const char *name); /* In the current row. */
bool rtk_table_has(const rtk_table *table, const char *name);
/* The same, also for a number from 1, with an error that lists the columns if there is none. */
bool rtk_table_need_column(rtk_table *table, const char *name, size_t *column);
void rtk_table_list_cells(const rtk_table *table, rtk_error *err); /* Appends to the message. */

bool rtk_cell_is_comment(rtk_span cell);                        /* It starts with # or //. */
rtk_span rtk_table_cell(const rtk_table *table, size_t column); /* Empty if the row has none. */

/* ---- Its numbers, however a spreadsheet has spelt them ---- */

bool rtk_cell_is_missing(rtk_span cell);                  /* Empty, or NA. */
bool rtk_cell_number(rtk_span cell, rtk_decimal *number); /* "16.5", "16,5" or "1,016.5" */

/* Reads a cell that must be a number. If it is not `found` and yet this is true, skip the row. */
bool rtk_table_number(rtk_table *table, size_t column, rtk_decimal *number, bool *found);
/* Adds a column of all the remaining rows to the log's only stream. */
bool rtk_table_add_column(rtk_table *table, size_t column, rtk_reading reading);
/* Adds a cell of nanoseconds since boot, as Android writes them. */
bool rtk_table_add_uptime(rtk_table *table, size_t column, rtk_stream *stream);
