/* MangoHud's CSV. */
#include "replay/pacing/logs/formats.h"
#include "replay/pacing/logs/number_column.h"

#include <math.h>

enum { ROWS_SAMPLED = 1001 };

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
           (!table->log->source.failed &&
            rtk_reader_refuse(table->log, "found no header with 'fps', 'frametime' and 'elapsed'; "
                                          "capture with MangoHud 0.6 or later"));
}

/* The header is the same whether frametime is in microseconds (up to 0.6.8) or milliseconds. */
static rtk_unit guess_unit(rtk_table *table) {
    size_t rate = rtk_table_column(table, "fps"), length = rtk_table_column(table, "frametime");
    rtk_source *source = &table->log->source;
    const rtk_listener *listener = source->listener;
    source->listener = NULL; /* These rows are read again, with their notes. */
    double products[ROWS_SAMPLED];
    size_t count = 0;
    while (count < ROWS_SAMPLED && rtk_source_in_head(source) && rtk_table_next_row(table)) {
        rtk_decimal fps, frametime;
        if (rtk_cell_number(rtk_table_cell(table, rate), &fps) &&
            rtk_cell_number(rtk_table_cell(table, length), &frametime)) {
            products[count] = rtk_decimal_value(fps) * rtk_decimal_value(frametime);
            count += products[count] > 0;
        }
    }
    source->listener = listener;
    return rtk_median(products, count) > 30000 ? RTK_US : RTK_MS;
}

static bool add_row(rtk_reader *log, int64_t length, double elapsed, coverage *seen) {
    bool first = seen->rows++ == 0;
    if (!first && elapsed < seen->elapsed && log->source.unterminated) {
        rtk_reader_note_cut(log);
        return true;
    }
    if (!first && elapsed >= seen->elapsed) {
        seen->span += elapsed - seen->elapsed;
        seen->lengths += (double)length;
    }
    seen->elapsed = elapsed;
    /* 0.6.8 can give the first frame the machine's uptime. */
    if (first && (double)length > elapsed)
        return true;
    rtk_stream *stream = rtk_reader_stream(log, rtk_span_of(""));
    return stream && rtk_reader_add_length(log, stream, length);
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
            if (!table->log->source.unterminated)
                return rtk_reader_fail(table->log,
                                       "expected a number under 'elapsed'; mend the row");
            rtk_reader_note_cut(table->log);
        } else if (!rtk_reader_nanoseconds(table->log, frametime, reading, &length) ||
                   !add_row(table->log, length, rtk_decimal_value(elapsed), seen)) {
            return false;
        }
    }
    return !table->log->source.failed;
}

static bool read_log(rtk_table *table) {
    if (!find_header(table))
        return false;
    rtk_unit unit = guess_unit(table);
    coverage seen = {0};
    if (!rtk_source_rewind(&table->log->source) || !find_header(table) ||
        !read_rows(table, unit, &seen))
        return false;
    return fabs(seen.lengths - seen.span) <= seen.span / 10 ||
           rtk_reader_refuse(
               table->log,
               "this MangoHud log holds samples, not every frame: its rows cover %.0f%% "
               "of the time that passed; capture again with log_interval=0",
               100 * seen.lengths / fmax(seen.span, 1));
}

const rtk_log_format rtk_format_mangohud = {
    .name = "mangohud", .claims_line = claims_line, .read = read_log};
