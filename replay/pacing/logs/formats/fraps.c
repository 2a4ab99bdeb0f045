/* The frametimes.csv of FRAPS, which holds timestamps in spite of its name. */
#include "replay/pacing/logs/formats.h"

static bool is_header(const rtk_table *table) {
    return rtk_table_has(table, "Frame") && rtk_table_has(table, "Time (ms)");
}

static bool read_log(rtk_table *table) {
    const rtk_reading usual = {.kind = RTK_TIMESTAMPS, .unit = RTK_MS};
    if (!rtk_table_find_header(table, is_header))
        return rtk_table_fail_header(table, "'Frame' and 'Time (ms)'");
    return rtk_table_add_column(table, rtk_table_column(table, "Time (ms)"),
                                rtk_log_parser_reading(table->parser, usual));
}

const rtk_log_format rtk_format_fraps = {
    .name = "fraps", .claims_line = is_header, .read = read_log, .takes_reading = true};
