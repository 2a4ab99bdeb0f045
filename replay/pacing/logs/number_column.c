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

bool rtk_number_column_knows_header(rtk_span header) {
    rtk_reading reading = read_header(header);
    return reading.has_kind || reading.has_unit;
}

rtk_reading rtk_number_column_reading(const rtk_log_parser *parser, rtk_span header) {
    return rtk_log_parser_reading(parser, read_header(header));
}

bool rtk_number_column_check_header(const rtk_number_column *numbers, rtk_span header) {
    bool rates = rtk_span_is(header, "fps") || rtk_span_is(header, "framerate");
    return !rates || numbers->parser->asked.has_kind ||
           rtk_log_parser_refuse(
               numbers->parser,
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

static double value_at(const rtk_number_column *numbers, size_t index) {
    return rtk_decimal_value(numbers->held.items[index].number);
}

/* Values that rise almost throughout count too, so that the odd fall is an error with a line
 * rather than a reason to replay timestamps as lengths. */
static rtk_meaning guess_kind(const rtk_number_column *numbers) {
    size_t count = numbers->held.count, rises = 0, falls = 0;
    for (size_t i = 1; i < count; i++) {
        bool maybe_cut = i + 1 == count && count > FEWEST_TIMESTAMPS && !falls &&
                         numbers->parser->lines.unterminated;
        rises += value_at(numbers, i) > value_at(numbers, i - 1);
        falls += value_at(numbers, i) < value_at(numbers, i - 1) && !maybe_cut;
    }
    bool rising = falls ? 20 * rises >= 19 * (count - 1) : 2 * (rises + 1) > count;
    return count >= FEWEST_TIMESTAMPS && rising ? RTK_TIMESTAMPS : RTK_LENGTHS;
}

static bool median_length(const rtk_number_column *numbers, double *median) {
    double *lengths = malloc((numbers->held.count + 1) * sizeof *lengths);
    if (!lengths)
        return rtk_fail_memory(numbers->parser->lines.err);
    size_t count = 0, steps = numbers->reading.kind == RTK_TIMESTAMPS;
    for (size_t i = steps; i < numbers->held.count; i++) {
        lengths[count] = value_at(numbers, i) - (steps ? value_at(numbers, i - 1) : 0);
        count += lengths[count] > 0;
    }
    *median = rtk_median(lengths, count);
    free(lengths);
    return true;
}

static bool guess(rtk_number_column *numbers) {
    rtk_reading *reading = &numbers->reading;
    if (!reading->has_kind)
        reading->kind = guess_kind(numbers);
    if (reading->has_unit || reading->kind == RTK_RATES)
        return true;
    double median;
    if (!median_length(numbers, &median))
        return false;
    reading->unit = median < 0.25    ? RTK_S
                    : median < 250   ? RTK_MS
                    : median < 250e3 ? RTK_US
                                     : RTK_NS;
    if (!reading->has_kind && reading->kind == RTK_LENGTHS && median >= 45 && median < 250)
        return rtk_log_parser_refuse(
            numbers->parser,
            "its median of %.4g could be a rate in FPS (frames of %.3g ms) or a "
            "length in ms (%.3g FPS); pass --kind rates or --kind lengths",
            median, 1000 / median, 1000 / median);
    return true;
}

static bool release_held(rtk_number_column *numbers) {
    rtk_lines *lines = &numbers->parser->lines;
    numbers->stream = rtk_log_parser_stream(numbers->parser, rtk_span_of(""));
    bool ok = numbers->stream && guess(numbers), unterminated = lines->unterminated;
    int64_t line = lines->line;
    for (size_t i = 0; ok && i < numbers->held.count; i++) {
        lines->line = numbers->held.items[i].line;
        lines->unterminated = unterminated && lines->line == line;
        ok = rtk_log_parser_add(numbers->parser, numbers->stream, numbers->held.items[i].number,
                                numbers->reading);
    }
    lines->line = line;
    lines->unterminated = unterminated;
    return ok;
}

bool rtk_number_column_add(rtk_number_column *numbers, rtk_decimal number) {
    if (numbers->stream)
        return rtk_log_parser_add(numbers->parser, numbers->stream, number, numbers->reading);
    if (!RTK_PUSH(&numbers->held, (rtk_held_number){number, numbers->parser->lines.line}))
        return rtk_fail_memory(numbers->parser->lines.err);
    return numbers->held.count < VALUES_HELD || release_held(numbers);
}

static void note_guess(const rtk_number_column *numbers) {
    rtk_reading reading = numbers->reading;
    int64_t frames = rtk_pacing_frames(numbers->stream->frames);
    rtk_time total = rtk_pacing_total(numbers->stream->frames, 0);
    if (!frames || reading.kind == RTK_RATES || (reading.has_kind && reading.has_unit))
        return;
    const char *flags = reading.has_kind   ? "--unit"
                        : reading.has_unit ? "--kind"
                                           : "--kind and --unit";
    rtk_note(numbers->parser->lines.listener,
             "%s: read as %s in %s: %s, %s, %.0f FPS; if not, pass %s", numbers->parser->lines.name,
             rtk_meaning_names[reading.kind], rtk_unit_name(reading.unit),
             rtk_count_text(frames, "frame").text, rtk_time_text(total).text,
             (double)frames / rtk_seconds(total), flags);
}

bool rtk_number_column_finish(rtk_number_column *numbers, bool ok) {
    ok = ok && !numbers->parser->lines.failed && (numbers->stream || release_held(numbers));
    if (ok)
        note_guess(numbers);
    free(numbers->held.items);
    return ok;
}
