#include "replay/pacing/logs/number_column.h"

#include "replay/text/style.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { VALUES_HELD = 100000, FEWEST_TIMESTAMPS = 8 };

static bool kind_named(rtk_span name, rtk_meaning *kind) {
    static const char *const lengths[] = {"length",    "lengths",    "dt",         "delta",
                                          "frametime", "frame time", "frame_time", "duration"};
    bool known = rtk_span_is(name, "timestamp") || rtk_span_is(name, "timestamps");
    *kind = known ? RTK_TIMESTAMPS : RTK_LENGTHS;
    for (size_t i = 0; i < RTK_COUNT(lengths); i++)
        known |= rtk_span_is(name, lengths[i]);
    return known;
}

static rtk_reading read_header(rtk_span header) {
    /* A unit is the whole header, or follows '_' or a bracket: "Boss fight, second" names none. */
    rtk_span unit = header;
    unit.length -= unit.length && strchr(")]", unit.text[unit.length - 1]);
    size_t start = unit.length;
    while (start && !strchr("_([", unit.text[start - 1]))
        start--;
    unit = (rtk_span){unit.text + start, unit.length - start};

    rtk_reading reading = {.unit = RTK_MS};
    reading.has_unit = rtk_unit_named(rtk_span_excerpt(unit).text, &reading.unit);
    if (reading.has_unit && start)
        header = rtk_span_trim((rtk_span){header.text, start - 1});
    reading.has_kind = kind_named(header, &reading.kind);
    return reading;
}

bool rtk_series_knows_header(rtk_span header) {
    rtk_reading reading = read_header(header);
    return reading.has_kind || reading.has_unit;
}

rtk_reading rtk_series_reading(const rtk_reader *log, rtk_span header) {
    return rtk_reader_reading(log, read_header(header));
}

bool rtk_series_check_header(const rtk_series *series, rtk_span header) {
    bool rates = rtk_span_is(header, "fps") || rtk_span_is(header, "framerate");
    return !rates || series->log->asked.has_kind ||
           rtk_reader_refuse(
               series->log,
               "a column of FPS mostly holds an average a second, as in the fps.csv of "
               "FRAPS; capture frame times, or if each row is one frame, pass --kind rates");
}

static int by_value(const void *a, const void *b) {
    return RTK_ORDER(*(const double *)a, *(const double *)b);
}

double rtk_median(double *values, size_t count) {
    rtk_sort(values, count, sizeof *values, by_value);
    return count ? values[count / 2] : 0;
}

static double value_at(const rtk_series *series, size_t index) {
    return rtk_decimal_value(series->held.items[index].number);
}

/* Values that rise almost throughout count too, so that the odd fall is an error with a line
 * rather than a reason to replay timestamps as lengths. */
static rtk_meaning guess_kind(const rtk_series *series) {
    size_t count = series->held.count, rises = 0, falls = 0;
    for (size_t i = 1; i < count; i++) {
        bool maybe_cut = i + 1 == count && count > FEWEST_TIMESTAMPS && !falls &&
                         series->log->source.unterminated;
        rises += value_at(series, i) > value_at(series, i - 1);
        falls += value_at(series, i) < value_at(series, i - 1) && !maybe_cut;
    }
    bool rising = falls ? 20 * rises >= 19 * (count - 1) : 2 * (rises + 1) > count;
    return count >= FEWEST_TIMESTAMPS && rising ? RTK_TIMESTAMPS : RTK_LENGTHS;
}

static bool median_length(const rtk_series *series, double *median) {
    double *lengths = malloc((series->held.count + 1) * sizeof *lengths);
    if (!lengths)
        return rtk_fail_memory(series->log->source.err);
    size_t count = 0, steps = series->reading.kind == RTK_TIMESTAMPS;
    for (size_t i = steps; i < series->held.count; i++) {
        lengths[count] = value_at(series, i) - (steps ? value_at(series, i - 1) : 0);
        count += lengths[count] > 0;
    }
    *median = rtk_median(lengths, count);
    free(lengths);
    return true;
}

static bool guess(rtk_series *series) {
    rtk_reading *reading = &series->reading;
    if (!reading->has_kind)
        reading->kind = guess_kind(series);
    if (reading->has_unit || reading->kind == RTK_RATES)
        return true;
    double median;
    if (!median_length(series, &median))
        return false;
    reading->unit = median < 0.25    ? RTK_S
                    : median < 250   ? RTK_MS
                    : median < 250e3 ? RTK_US
                                     : RTK_NS;
    if (!reading->has_kind && reading->kind == RTK_LENGTHS && median >= 45 && median < 250)
        return rtk_reader_refuse(
            series->log,
            "its median of %.4g could be a rate in FPS (frames of %.3g ms) or a "
            "length in ms (%.3g FPS); pass --kind rates or --kind lengths",
            median, 1000 / median, 1000 / median);
    return true;
}

static bool release_held(rtk_series *series) {
    rtk_source *source = &series->log->source;
    series->stream = rtk_reader_stream(series->log, rtk_span_of(""));
    bool ok = series->stream && guess(series), unterminated = source->unterminated;
    int64_t line = source->line;
    for (size_t i = 0; ok && i < series->held.count; i++) {
        source->line = series->held.items[i].line;
        source->unterminated = unterminated && source->line == line;
        ok = rtk_reader_add(series->log, series->stream, series->held.items[i].number,
                            series->reading);
    }
    source->line = line;
    source->unterminated = unterminated;
    return ok;
}

bool rtk_series_add(rtk_series *series, rtk_decimal number) {
    if (series->stream)
        return rtk_reader_add(series->log, series->stream, number, series->reading);
    if (!RTK_PUSH(&series->held, (rtk_sample){number, series->log->source.line}))
        return rtk_fail_memory(series->log->source.err);
    return series->held.count < VALUES_HELD || release_held(series);
}

static void note_guess(const rtk_series *series) {
    rtk_reading reading = series->reading;
    int64_t frames = rtk_pacing_frames(series->stream->frames);
    rtk_time total = rtk_pacing_total(series->stream->frames, 0);
    if (!frames || reading.kind == RTK_RATES || (reading.has_kind && reading.has_unit))
        return;
    const char *flags = reading.has_kind   ? "--unit"
                        : reading.has_unit ? "--kind"
                                           : "--kind and --unit";
    rtk_note(series->log->source.listener,
             "%s: read as %s in %s: %s, %s, %.0f FPS; if not, pass %s", series->log->source.name,
             rtk_meaning_names[reading.kind], rtk_unit_name(reading.unit),
             rtk_count_text(frames, "frame").text, rtk_time_text(total).text,
             (double)frames / rtk_seconds(total), flags);
}

bool rtk_series_finish(rtk_series *series, bool ok) {
    ok = ok && !series->log->source.failed && (series->stream || release_held(series));
    if (ok)
        note_guess(series);
    free(series->held.items);
    return ok;
}
