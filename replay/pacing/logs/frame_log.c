#include "replay/pacing/logs/frame_log.h"

#include "replay/pacing/logs/formats.h"
#include "replay/text/style.h"
#include "sim/base/names.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { STREAMS_LISTED = 5 };

/* The options, parsed. */
typedef struct choices {
    const rtk_log_format *format;
    rtk_reading reading;
    rtk_time from, to;
} choices;

static bool parse_time(const char *flag, const char *text, rtk_time *time, rtk_error *err) {
    static const char *const units[] = {"m", "min", "h", NULL};
    static const rtk_unit seconds = RTK_S;
    if (!text || rtk_length_parse(text, &seconds, time))
        return true;
    rtk_decimal number;
    size_t used = rtk_decimal_read(text, strlen(text), '.', &number);
    int unit = rtk_name_index(text + used, units);
    return (used && unit >= 0 &&
            rtk_time_from_seconds(rtk_decimal_value(number) * (unit == 2 ? 3600 : 60), time)) ||
           rtk_fail(err, "%s takes a time such as 3, 250ms, 90s, 2m or 1h, not '%s'", flag, text);
}

static bool parse_options(const rtk_log_options *options, choices *chosen, rtk_error *err) {
    *chosen = (choices){.reading = {.has_kind = options->kind, .has_unit = options->unit},
                        .to = INT64_MAX};
    int kind = options->kind ? rtk_name_index(options->kind, rtk_meaning_names) : RTK_LENGTHS;
    if (kind < 0)
        return rtk_fail(err, "--kind takes lengths, timestamps or rates, not '%s'%s", options->kind,
                        rtk_guess_hint(rtk_guess_among(options->kind, rtk_meaning_names)).text);
    chosen->reading.kind = (rtk_meaning)kind;
    if (options->unit && !rtk_unit_named(options->unit, &chosen->reading.unit))
        return rtk_fail(err, "--unit takes s, ms, us or ns, not '%s'", options->unit);
    chosen->format = options->format ? rtk_format_named(options->format, err) : NULL;
    return (chosen->format || !options->format) &&
           parse_time("--from", options->from, &chosen->from, err) &&
           parse_time("--to", options->to, &chosen->to, err) &&
           (chosen->from < chosen->to || rtk_fail(err, "--to must be later than --from"));
}

rtk_time rtk_log_options_from(const rtk_log_options *options) {
    rtk_time from = 0;
    rtk_error ignored;
    return parse_time("--from", options->from, &from, &ignored) ? from : 0;
}

bool rtk_log_options_check(const rtk_log_options *options, rtk_error *err) {
    choices chosen;
    return parse_options(options, &chosen, err);
}

/* 2 for the whole name, 1 for a part of it, 0 for neither. */
static int match(const rtk_stream *stream, const char *asked) {
    rtk_span name = rtk_span_of(stream->name);
    return !asked || !name.length ? 1
                                  : rtk_span_is(name, asked) + (rtk_span_find(name, asked) != NULL);
}

static bool is_better(const rtk_stream *stream, const rtk_stream *best, const char *asked) {
    if (match(stream, asked) != match(best, asked))
        return match(stream, asked) > match(best, asked);
    if (stream->last_resort != best->last_resort)
        return best->last_resort;
    return rtk_pacing_frames(stream->frames) > rtk_pacing_frames(best->frames);
}

static rtk_stream *choose_stream(const rtk_log_parser *parser, const char *asked) {
    rtk_stream *best = NULL;
    for (size_t i = 0; i < parser->streams.count; i++) {
        rtk_stream *stream = parser->streams.items[i];
        if (rtk_pacing_frames(stream->frames) && (!best || is_better(stream, best, asked)))
            best = stream;
    }
    return best;
}

static int by_size(const void *a, const void *b) {
    const rtk_frame_log_stream *first = a, *second = b;
    int order = RTK_ORDER(second->frames, first->frames);
    return order ? order : strcmp(first->name, second->name);
}

/* Moves the names of the streams that have frames into the trace. */
static bool list_streams(rtk_frame_log *frame_log, const rtk_log_parser *parser,
                         const rtk_stream *taken) {
    if (!RTK_RESERVE(&frame_log->streams, parser->streams.count))
        return rtk_fail_memory(parser->lines.err);
    frame_log->streams.count = 1;
    for (size_t i = 0; i < parser->streams.count; i++) {
        rtk_stream *stream = parser->streams.items[i];
        rtk_frame_log_stream entry = {stream->name, rtk_pacing_frames(stream->frames)};
        if (entry.frames) {
            frame_log->streams.items[stream == taken ? 0 : frame_log->streams.count++] = entry;
            stream->name = NULL;
        }
    }
    rtk_sort(frame_log->streams.items + 1, frame_log->streams.count - 1,
             sizeof(rtk_frame_log_stream), by_size);
    return true;
}

static void append_streams(rtk_error *message, const rtk_frame_log *frame_log, size_t first) {
    size_t end = RTK_MIN(frame_log->streams.count, first + STREAMS_LISTED);
    for (size_t i = first; i < end; i++)
        rtk_error_append(message, "\n  %s (%s)", frame_log->streams.items[i].name,
                         rtk_count_text(frame_log->streams.items[i].frames, "frame").text);
    if (end < frame_log->streams.count)
        rtk_error_append(message, "\n  and %zu more", frame_log->streams.count - end);
}

static bool take_stream(rtk_frame_log *frame_log, rtk_log_parser *parser, const char *asked) {
    const rtk_listener *listener = parser->lines.listener;
    rtk_stream *stream = choose_stream(parser, asked);
    if (!stream)
        return rtk_log_parser_refuse(parser, "this %s log holds no frames", frame_log->format);
    int matched = match(stream, asked);
    if (!list_streams(frame_log, parser, stream))
        return false;
    if (!matched) {
        rtk_log_parser_refuse(parser, "no stream's name holds '%s'; pass --stream one of:", asked);
        append_streams(parser->lines.err, frame_log, 0);
        return false;
    }

    const char *name = frame_log->streams.items[0].name;
    if (asked && !*name)
        rtk_note(listener, "%s: it has no streams, so --stream does nothing", parser->lines.name);
    if (frame_log->streams.count > 1 && matched < 2) {
        rtk_error note;
        rtk_error_set_at(&note, parser->lines.name, 0,
                         "took the stream %s; --stream takes another:", name);
        append_streams(&note, frame_log, 1);
        rtk_note(listener, "%s", note.message);
    }
    if (stream->has_generated)
        rtk_note(listener,
                 "%s: warning: it holds generated frames, which the game never simulated; "
                 "capture again with frame generation off",
                 parser->lines.name);
    frame_log->pacing = stream->frames;
    stream->frames = NULL;
    return true;
}

/* How many frames of a run that begins at `start` begin before `time`. */
static int64_t frames_before(rtk_frame_run run, rtk_time start, rtk_time time) {
    if (time <= start)
        return 0;
    return run.length ? RTK_MIN((time - start - 1) / run.length + 1, run.repeat) : run.repeat;
}

static bool cut_stretch(rtk_frame_log *frame_log, const choices *chosen, rtk_error *err) {
    rtk_pacing *whole = frame_log->pacing;
    frame_log->pacing = rtk_pacing_create(rtk_pacing_name(whole), err);
    bool ok = frame_log->pacing != NULL;
    rtk_frame_run run;
    rtk_time start = 0;
    for (size_t cursor = 0; ok && rtk_pacing_next_run(whole, &cursor, &run);) {
        int64_t early = frames_before(run, start, chosen->from);
        frame_log->skipped += early;
        frame_log->start += early * run.length;
        ok = rtk_pacing_append(frame_log->pacing, run.length,
                               frames_before(run, start, chosen->to) - early, err);
        start += run.length * run.repeat;
    }
    if (ok && !rtk_pacing_frames(frame_log->pacing))
        ok = rtk_fail_at(err, rtk_pacing_name(whole), 0,
                         "no frame starts between --from and --to; the log lasts %s",
                         rtk_time_text(start).text);
    rtk_pacing_destroy(whole);
    return ok;
}

static void note_caveats(const rtk_log_parser *parser, const rtk_log_format *format) {
    const rtk_lines *lines = &parser->lines;
    if (format->idles)
        rtk_note(lines->listener,
                 "%s: warning: a still screen draws no frames, so idle time reads as a hitch",
                 lines->name);
    if (parser->column && !format->takes_column)
        rtk_note(lines->listener, "%s: --column does nothing in a %s log", lines->name,
                 format->name);
    else if ((parser->asked.has_kind || parser->asked.has_unit) && !format->takes_reading &&
             !parser->column)
        rtk_note(lines->listener, "%s: without --column, --kind and --unit do nothing in a %s log",
                 lines->name, format->name);
}

static bool read_log(rtk_frame_log *frame_log, rtk_table *table, const rtk_log_options *options,
                     const choices *chosen) {
    rtk_log_parser *parser = table->parser;
    if (!rtk_lines_open(&parser->lines))
        return false;
    const rtk_log_format *format = chosen->format ? chosen->format : rtk_format_detect(table);
    if (!format || !format->read(table) || parser->lines.failed)
        return false;
    frame_log->format = format->name;
    if (!take_stream(frame_log, parser, options->stream))
        return false;
    note_caveats(parser, format);
    return true;
}

bool rtk_frame_log_read(rtk_frame_log *frame_log, FILE *file, const char *name,
                        const rtk_log_options *options, const rtk_listener *listener,
                        rtk_error *err) {
    static const rtk_log_options defaults = {0};
    options = options ? options : &defaults;
    *frame_log = (rtk_frame_log){0};
    choices chosen;
    if (!parse_options(options, &chosen, err))
        return false;

    rtk_log_parser parser = {
        .lines = {.file = file, .name = name, .listener = listener, .err = err},
        .column = options->column,
        .asked = chosen.reading,
        .insisted = chosen.format != NULL};
    rtk_table table = {.parser = &parser};
    bool ok = read_log(frame_log, &table, options, &chosen);
    rtk_table_free(&table);
    rtk_log_parser_free(&parser);

    if (!ok || ((options->from || options->to) && !cut_stretch(frame_log, &chosen, err)))
        return false;
    if (options->loop && !rtk_pacing_total(frame_log->pacing, 0))
        return rtk_fail_at(err, name, 0, "its frames take no time, so it cannot loop");
    if (options->loop)
        rtk_pacing_loop(frame_log->pacing);
    return true;
}

bool rtk_frame_log_open(rtk_frame_log *frame_log, const char *path, const rtk_log_options *options,
                        const rtk_listener *listener, rtk_error *err) {
    *frame_log = (rtk_frame_log){0};
    if (strcmp(path, "-") == 0)
        return rtk_frame_log_read(frame_log, stdin, path, options, listener, err);
    FILE *file = fopen(path, "rb");
    if (!file)
        return rtk_fail_at(err, path, 0, "cannot open it: %s", strerror(errno));
    bool ok = rtk_frame_log_read(frame_log, file, path, options, listener, err);
    fclose(file);
    return ok;
}

void rtk_frame_log_free(rtk_frame_log *frame_log) {
    for (size_t i = 0; i < frame_log->streams.count; i++)
        free(frame_log->streams.items[i].name);
    free(frame_log->streams.items);
    rtk_pacing_destroy(frame_log->pacing);
    *frame_log = (rtk_frame_log){0};
}

rtk_pacing *rtk_frame_log_load(const char *path, const rtk_log_options *options,
                               const rtk_listener *listener, rtk_error *err) {
    rtk_frame_log frame_log;
    rtk_pacing *pacing = NULL;
    if (rtk_frame_log_open(&frame_log, path, options, listener, err)) {
        pacing = frame_log.pacing;
        frame_log.pacing = NULL;
    }
    rtk_frame_log_free(&frame_log);
    return pacing;
}
