/* Reading frame-time logs, and writing retick's own format. */
#pragma once

#include "replay/pacing/pacing.h"
#include "replay/text/listener.h"
#include "sim/base/text.h"

#include <stdio.h>

/* The flags of the same names, as typed. NULL leaves the choice to retick. */
typedef struct rtk_log_options {
    const char *format, *stream, *column, *unit, *kind, *from, *to;
    bool loop;
} rtk_log_options;

/* Whether each option that is set has a usable value. Loading checks this too. */
bool rtk_log_options_check(const rtk_log_options *options, rtk_error *err);
rtk_time rtk_log_options_from(const rtk_log_options *options); /* Or 0. */

/* `path` may be "-", and `options` NULL. The pacing is named after the path. */
rtk_pacing *rtk_frame_log_load(const char *path, const rtk_log_options *options,
                               const rtk_listener *listener, rtk_error *err);

/* retick's own format: a whole list, or the title and then a frame at a time. */
#define RTK_FRAME_LOG_TITLE "retick trace 1\n"
void rtk_frame_log_write(rtk_text *out, const rtk_pacing *pacing);
void rtk_frame_log_write_frame(rtk_text *out, rtk_time length);
/* Saves a list as a converted trace, whole or not at all. */
bool rtk_frame_log_save(const rtk_pacing *pacing, const char *path, rtk_error *err);

typedef struct rtk_frame_log_stream {
    char *name; /* Empty in a format that has no streams. */
    int64_t frames;
} rtk_frame_log_stream;

/* A log's frames, and what else was learnt on the way. */
typedef struct rtk_frame_log {
    rtk_pacing *pacing;
    const char *format;
    RTK_VECTOR(rtk_frame_log_stream) streams; /* The one that was taken, then the rest by size. */
    rtk_time start;  /* Where in the log the first frame that was kept starts, */
    int64_t skipped; /* and how many came before it. */
} rtk_frame_log;

/* Free `frame_log` either way. `file` stays the caller's, and `name` stands for it in messages. */
bool rtk_frame_log_read(rtk_frame_log *frame_log, FILE *file, const char *name,
                        const rtk_log_options *options, const rtk_listener *listener,
                        rtk_error *err);
bool rtk_frame_log_open(rtk_frame_log *frame_log, const char *path, const rtk_log_options *options,
                        const rtk_listener *listener, rtk_error *err);
void rtk_frame_log_free(rtk_frame_log *frame_log);
