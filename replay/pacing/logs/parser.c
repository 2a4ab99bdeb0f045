#include "replay/pacing/logs/parser.h"

#include "sim/base/hash.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_STREAMS = 10000, LONGEST_NAME = 1000 };

const char *const rtk_meaning_names[] = {"lengths", "timestamps", "rates", NULL};

static void free_stream(rtk_stream *stream) {
    if (stream) {
        free(stream->name);
        rtk_pacing_destroy(stream->frames);
    }
    free(stream);
}

void rtk_log_parser_free(rtk_log_parser *parser) {
    for (size_t i = 0; i < parser->streams.count; i++)
        free_stream(parser->streams.items[i]);
    free(parser->streams.items);
    rtk_map_free(&parser->by_name);
    rtk_lines_close(&parser->lines);
}

void rtk_log_parser_note_cut(rtk_log_parser *parser) {
    rtk_note(parser->lines.listener,
             "%s:%" PRId64 ": the last line is cut short, so it is left out", parser->lines.name,
             parser->lines.line);
}

static bool add_stream(rtk_log_parser *parser, rtk_span name, uint64_t key) {
    if (parser->streams.count == MOST_STREAMS)
        return rtk_log_parser_fail(parser,
                                   "more than the limit of 10,000 streams; capture the game alone");
    if (name.length > LONGEST_NAME)
        return rtk_log_parser_fail(parser,
                                   "a stream's name is longer than the limit of 1,000 bytes");
    rtk_stream *stream = calloc(1, sizeof *stream);
    if (stream) {
        stream->name = rtk_format("%.*s", (int)name.length, name.text);
        stream->frames = rtk_pacing_create(parser->lines.name, parser->lines.err);
    }
    if (stream && stream->name && stream->frames &&
        rtk_map_put(&parser->by_name, key, parser->streams.count) &&
        RTK_PUSH(&parser->streams, stream))
        return true;
    free_stream(stream);
    return rtk_fail_memory(parser->lines.err);
}

rtk_stream *rtk_log_parser_stream(rtk_log_parser *parser, rtk_span name) {
    uint64_t key = rtk_hash_bytes(name.text, name.length);
    size_t index = rtk_map_get(&parser->by_name, key);
    if (index != RTK_NOT_FOUND)
        return parser->streams.items[index];
    return add_stream(parser, name, key) ? parser->streams.items[parser->streams.count - 1] : NULL;
}

rtk_reading rtk_log_parser_reading(const rtk_log_parser *parser, rtk_reading usual) {
    rtk_reading asked = parser->asked;
    return (rtk_reading){.kind = asked.has_kind ? asked.kind : usual.kind,
                         .unit = asked.has_unit ? asked.unit : usual.unit,
                         .has_kind = asked.has_kind || usual.has_kind,
                         .has_unit = asked.has_unit || usual.has_unit};
}

static bool fail_too_long(rtk_log_parser *parser) {
    return rtk_log_parser_fail(
        parser, "the log lasts longer than the limit of 10,000 hours; if its numbers "
                "were misread, pass --unit and --kind");
}

bool rtk_log_parser_add_run(rtk_log_parser *parser, rtk_stream *stream, rtk_frame_run run) {
    if (run.repeat > RTK_MOST_FRAMES - parser->frames)
        return rtk_log_parser_fail(parser,
                                   "more than the limit of 100,000,000 frames; split the log");
    rtk_time room = RTK_LONGEST_TIME - rtk_pacing_total(stream->frames, 0);
    if (run.length > (run.repeat > 1 ? room / run.repeat : room))
        return fail_too_long(parser);
    parser->frames += run.repeat;
    return rtk_pacing_append(stream->frames, run.length, run.repeat, parser->lines.err);
}

bool rtk_log_parser_add_length(rtk_log_parser *parser, rtk_stream *stream, int64_t nanoseconds) {
    if (nanoseconds > RTK_LONGEST_TIME / RTK_NANOSECOND)
        return fail_too_long(parser);
    return !nanoseconds ||
           rtk_log_parser_add_run(parser, stream, (rtk_frame_run){nanoseconds * RTK_NANOSECOND, 1});
}

bool rtk_log_parser_add_stamp(rtk_log_parser *parser, rtk_stream *stream, int64_t nanoseconds) {
    if (stream->stamped && nanoseconds <= stream->stamp)
        return true;
    uint64_t step = stream->stamped ? (uint64_t)nanoseconds - (uint64_t)stream->stamp : 0;
    stream->stamp = nanoseconds;
    stream->stamped = true;
    return rtk_log_parser_add_length(parser, stream, (int64_t)RTK_MIN(step, (uint64_t)INT64_MAX));
}

bool rtk_log_parser_nanoseconds(rtk_log_parser *parser, rtk_decimal number, rtk_reading reading,
                                int64_t *value) {
    if (number.negative && reading.kind == RTK_LENGTHS)
        return rtk_log_parser_fail(parser,
                                   "a frame cannot have the negative length %g; mend or delete it",
                                   rtk_decimal_value(number));
    return rtk_decimal_nanoseconds(number, reading.unit, value) || fail_too_long(parser);
}

static bool add_rate(rtk_log_parser *parser, rtk_stream *stream, double rate) {
    if (!(rate >= 0.001))
        return rtk_log_parser_fail(parser,
                                   "a frame cannot have a rate of %g FPS; mend or delete it", rate);
    return rtk_log_parser_add_length(parser, stream, llround(1e9 / rate));
}

bool rtk_log_parser_add(rtk_log_parser *parser, rtk_stream *stream, rtk_decimal number,
                        rtk_reading reading) {
    if (reading.kind == RTK_RATES)
        return add_rate(parser, stream, rtk_decimal_value(number));
    int64_t value;
    if (!rtk_log_parser_nanoseconds(parser, number, reading, &value))
        return false;
    if (reading.kind == RTK_LENGTHS)
        return rtk_log_parser_add_length(parser, stream, value);
    if (!stream->stamped || value >= stream->stamp)
        return rtk_log_parser_add_stamp(parser, stream, value);
    if (parser->lines.unterminated) {
        rtk_log_parser_note_cut(parser);
        return true;
    }
    return rtk_log_parser_fail(
        parser,
        "the timestamp %.15g is earlier than the one before it; mend it, or if "
        "these are not timestamps, pass --kind lengths or --kind rates",
        rtk_decimal_value(number));
}
