/* A column of numbers whose kind and unit may have to be guessed from its first values. */
#pragma once

#include "replay/pacing/logs/parser.h"

typedef struct rtk_sample {
    rtk_decimal number;
    int64_t line;
} rtk_sample;

/* Set `log` and `reading`, and zero the rest. */
typedef struct rtk_series {
    rtk_reader *log;
    rtk_reading reading;
    RTK_VECTOR(rtk_sample) held; /* Until the guess is made. */
    rtk_stream *stream;          /* From then on. */
} rtk_series;

/* What a header such as "seconds" or "dt (ms)" says, and then --kind and --unit. */
rtk_reading rtk_series_reading(const rtk_reader *log, rtk_span header);

bool rtk_series_knows_header(rtk_span header); /* It names a kind or a unit. */
/* Refuses a column headed "FPS" unless the user has said what it holds. */
bool rtk_series_check_header(const rtk_series *series, rtk_span header);

bool rtk_series_add(rtk_series *series, rtk_decimal number);
/* Says what was guessed, if all is `ok` so far. Frees the series either way. */
bool rtk_series_finish(rtk_series *series, bool ok);

double rtk_median(double *values, size_t count); /* Sorts them. The upper one of a pair. */
