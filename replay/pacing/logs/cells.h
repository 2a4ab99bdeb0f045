/* The numbers in a table, however a spreadsheet has spelt them. */
#pragma once

#include "replay/pacing/logs/table.h"

bool rtk_cell_is_missing(rtk_span cell);                  /* Empty, or NA. */
bool rtk_cell_number(rtk_span cell, rtk_decimal *number); /* "16.5", "16,5" or "1,016.5" */

/* Reads a cell that must be a number. If it is not `found` and yet this is true, skip the row. */
bool rtk_table_number(rtk_table *table, size_t column, rtk_decimal *number, bool *found);
/* Adds a column of all the remaining rows to the log's only stream. */
bool rtk_table_add_column(rtk_table *table, size_t column, rtk_reading reading);
/* Adds a cell of nanoseconds since boot, as Android writes them. */
bool rtk_table_add_uptime(rtk_table *table, size_t column, rtk_stream *stream);
