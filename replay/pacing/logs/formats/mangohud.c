/* MangoHud's CSV. */
#include "replay/pacing/logs/formats.h"
#include "replay/pacing/logs/number_column.h"

#include <math.h>

enum { ROWS_WEIGHED = 1001 };

/* How much of the time that passed the rows account for, in nanoseconds. */
typedef struct coverage {
    int64_t rows;
    double elapsed, span, lengths;
} coverage;

static bool is_header(const rtk_table *table) {
    return rtk_table_has(table, "fps") && rtk_table_has(table, "frametime") &&
           rtk_table_has(table, "elapsed");
}

static bool claims_line(const rtk_table *table) {
    return (is_header(table) &&
            (rtk_table_column(table, "fps") == 0 || rtk_table_has(table, "cpu_load"))) ||
           (rtk_table_has(table, "os") && rtk_table_has(table, "gpu") &&
            rtk_table_has(table, "kernel"));
}

static bool find_header(rtk_table *table) {
    return rtk_table_find_header(table, is_header) ||
           (!table->parser->lines.failed &&
            rtk_log_parser_refuse(table->parser,
                                  "found no header with 'fps', 'frametime' and 'elapsed'; "
                                  "capture with MangoHud 0.6 or later"));
}

/* The header is the same whether frametime is in microseconds (up to 0.6.8) or milliseconds. */
static rtk_unit guess_unit(rtk_table *table) {
    size_t rate = rtk_table_column(table, "fps"), length = rtk_table_column(table, "frametime");
    rtk_lines *lines = &table->parser->lines;
    const rtk_listener *listener = lines->listener;
    lines->listener = NULL; /* These rows are read again, with their notes. */
    double products[ROWS_WEIGHED];
    size_t count = 0;
    while (count < ROWS_WEIGHED && rtk_lines_in_head(lines) && rtk_table_next_row(table)) {
        rtk_decimal fps, frametime;
        if (rtk_cell_number(rtk_table_cell(table, rate), &fps) &&
            rtk_cell_number(rtk_table_cell(table, length), &frametime)) {
            products[count] = rtk_decimal_value(fps) * rtk_decimal_value(frametime);
            count += products[count] > 0;
        }
    }
    lines->listener = listener;
    return rtk_median(products, count) > 30000 ? RTK_US : RTK_MS;
}

static bool add_row(rtk_log_parser *parser, int64_t length, double elapsed, coverage *seen) {
    bool first = seen->rows++ == 0;
    if (!first && elapsed < seen->elapsed && parser->lines.unterminated) {
        rtk_log_parser_note_cut(parser);
        return true;
    }
    if (!first && elapsed >= seen->elapsed) {
        seen->span += elapsed - seen->elapsed;
        seen->lengths += (double)length;
    }
    seen->elapsed = elapsed;
    /* A first frame longer than the log so far is skipped: MangoHud 0.6.8 writes the uptime
     * there. */
    if (first && (double)length > elapsed)
        return true;
    rtk_stream *stream = rtk_log_parser_stream(parser, rtk_span_of(""));
    return stream && rtk_log_parser_add_length(parser, stream, length);
}

static bool read_rows(rtk_table *table, rtk_unit unit, coverage *seen) {
    size_t lengths = rtk_table_column(table, "frametime"),
           times = rtk_table_column(table, "elapsed");
    const rtk_reading reading = {.kind = RTK_LENGTHS, .unit = unit};
    while (rtk_table_next_row(table)) {
        rtk_decimal frametime, elapsed;
        int64_t length;
        bool found;
        if (!rtk_table_number(table, lengths, &frametime, &found))
            return false;
        if (!found)
            continue;
        if (!rtk_cell_number(rtk_table_cell(table, times), &elapsed)) {
            if (!table->parser->lines.unterminated)
                return rtk_log_parser_fail(table->parser,
                                           "expected a number under 'elapsed'; mend the row");
            rtk_log_parser_note_cut(table->parser);
        } else if (!rtk_log_parser_nanoseconds(table->parser, frametime, reading, &length) ||
                   !add_row(table->parser, length, rtk_decimal_value(elapsed), seen)) {
            return false;
        }
    }
    return !table->parser->lines.failed;
}

static bool read_log(rtk_table *table) {
    if (!find_header(table))
        return false;
    rtk_unit unit = guess_unit(table);
    coverage seen = {0};
    if (!rtk_lines_rewind(&table->parser->lines) || !find_header(table) ||
        !read_rows(table, unit, &seen))
        return false;
    return fabs(seen.lengths - seen.span) <= seen.span / 10 ||
           rtk_log_parser_refuse(
               table->parser,
               "this MangoHud log holds samples, not every frame: its rows cover %.0f%% "
               "of the time that passed; capture again with log_interval=0",
               100 * seen.lengths / fmax(seen.span, 1));
}

const rtk_log_format rtk_format_mangohud = {
    .name = "mangohud", .claims_line = claims_line, .read = read_log};
