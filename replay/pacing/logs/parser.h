/* A log that is being read: what a format's parser is given, and where it puts the frames. */
#pragma once

#include "replay/pacing/decimal.h"
#include "replay/pacing/logs/frame_log.h"
#include "replay/pacing/logs/lines.h"
#include "sim/base/map.h"

typedef enum rtk_meaning { RTK_LENGTHS, RTK_TIMESTAMPS, RTK_RATES } rtk_meaning;
extern const char *const rtk_meaning_names[]; /* Ended by NULL. */

/* What a column's numbers stand for. */
typedef struct rtk_reading {
    rtk_meaning kind;
    rtk_unit unit;
    bool has_kind, has_unit; /* Somebody said so; it is no default or guess. */
} rtk_reading;

typedef struct rtk_stream {
    char *name;
    rtk_pacing *frames;
    int64_t stamp; /* The last one, in nanoseconds. */
    bool stamped;
    bool last_resort;   /* It is known not to be a game. */
    bool has_generated; /* Some of its frames were never simulated. */
} rtk_stream;

typedef struct rtk_log_parser {
    rtk_lines lines;
    const char *column; /* --column */
    rtk_reading asked;  /* --kind and --unit */
    bool insisted;      /* --format */
    RTK_VECTOR(rtk_stream *) streams;
    rtk_map by_name;
    int64_t frames;
} rtk_log_parser;

void rtk_log_parser_free(rtk_log_parser *parser);

/* Errors at the current line, and about the whole file. Both are false. */
#define rtk_log_parser_fail(parser, ...)                                                           \
    rtk_fail_at((parser)->lines.err, (parser)->lines.name, (parser)->lines.line, __VA_ARGS__)
#define rtk_log_parser_refuse(parser, ...)                                                         \
    rtk_fail_at((parser)->lines.err, (parser)->lines.name, 0, __VA_ARGS__)

void rtk_log_parser_note_cut(rtk_log_parser *parser); /* Says that the current line is dropped. */

/* Finds or starts a stream. NULL, with the error set, if it cannot. */
rtk_stream *rtk_log_parser_stream(rtk_log_parser *parser, rtk_span name);

rtk_reading rtk_log_parser_reading(const rtk_log_parser *parser,
                                   rtk_reading usual); /* After --kind and --unit. */

/* A length of 0 or a repeated timestamp adds nothing. A negative length is an error. */
bool rtk_log_parser_add(rtk_log_parser *parser, rtk_stream *stream, rtk_decimal number,
                        rtk_reading reading);
bool rtk_log_parser_add_length(rtk_log_parser *parser, rtk_stream *stream, int64_t nanoseconds);
/* Skips a stamp no later than the last, which joins dumps that overlap. */
bool rtk_log_parser_add_stamp(rtk_log_parser *parser, rtk_stream *stream, int64_t nanoseconds);
bool rtk_log_parser_add_run(rtk_log_parser *parser, rtk_stream *stream,
                            rtk_frame_run run); /* Keeps even 0. */

/* A length, which must not be negative, or a timestamp. */
bool rtk_log_parser_nanoseconds(rtk_log_parser *parser, rtk_decimal number, rtk_reading reading,
                                int64_t *value);
