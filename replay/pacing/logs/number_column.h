/* A column of numbers whose kind and unit may have to be guessed from its first values. */
#pragma once

#include "replay/pacing/logs/parser.h"

typedef struct rtk_held_number {
    rtk_decimal number;
    int64_t line;
} rtk_held_number;

/* Set `parser` and `reading`, and zero the rest. */
typedef struct rtk_number_column {
    rtk_log_parser *parser;
    rtk_reading reading;
    RTK_VECTOR(rtk_held_number) held; /* Until the guess is made. */
    rtk_stream *stream;               /* From then on. */
} rtk_number_column;

/* What a header such as "seconds" or "dt (ms)" says, and then --kind and --unit. */
rtk_reading rtk_number_column_reading(const rtk_log_parser *parser, rtk_span header);

bool rtk_number_column_knows_header(rtk_span header); /* It names a kind or a unit. */
/* Refuses a column headed "FPS" unless the user has said what it holds. */
bool rtk_number_column_check_header(const rtk_number_column *numbers, rtk_span header);

bool rtk_number_column_add(rtk_number_column *numbers, rtk_decimal number);
/* Says what was guessed, if all is `ok` so far. Frees the column either way. */
bool rtk_number_column_finish(rtk_number_column *numbers, bool ok);

double rtk_median(double *values, size_t count); /* Sorts them. The upper one of a pair. */
