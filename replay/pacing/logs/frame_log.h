/* Reading frame-time logs, and writing retick's own format. */
#pragma once

#include "replay/text/listener.h"
#include "replay/pacing/pacing.h"

#include "sim/base/vector.h"
#include <stdio.h>

#include <stdio.h>

/* The flags of the same names, as typed. NULL leaves the choice to retick. */
typedef struct rtk_trace_options {
    const char *format, *stream, *column, *unit, *kind, *from, *to;
    bool loop;
} rtk_trace_options;

/* The same format, a frame at a time. */
void rtk_trace_write_title(FILE *out);
void rtk_trace_write_frame(FILE *out, rtk_time length);

/* Whether each option that is set has a usable value. Loading checks this too. */
bool rtk_trace_check_options(const rtk_trace_options *options, rtk_error *err);

/* `path` may be "-", and `options` NULL. The pacing is named after the path. */
rtk_pacing *rtk_trace_load(const char *path, const rtk_trace_options *options,
                           const rtk_listener *listener, rtk_error *err);

/* Saves a list in retick's own format, whole or not at all. */
bool rtk_trace_save(const rtk_pacing *pacing, const char *path, rtk_error *err);

typedef struct rtk_trace_stream {
    char *name; /* Empty in a format that has no streams. */
    int64_t frames;
} rtk_trace_stream;

/* A log's frames, and what else was learnt on the way. */
typedef struct rtk_trace {
    rtk_pacing *pacing;
    const char *format;
    RTK_VECTOR(rtk_trace_stream) streams; /* The one that was taken, then the rest by size. */
    rtk_time start;  /* Where in the log the first frame that was kept starts, */
    int64_t skipped; /* and how many came before it. */
} rtk_trace;

/* Free `trace` either way. `file` stays the caller's, and `name` stands for it in messages. */
bool rtk_trace_read(rtk_trace *trace, FILE *file, const char *name,
                    const rtk_trace_options *options, const rtk_listener *listener, rtk_error *err);
bool rtk_trace_open(rtk_trace *trace, const char *path, const rtk_trace_options *options,
                    const rtk_listener *listener, rtk_error *err);
void rtk_trace_free(rtk_trace *trace);
