/* Reading frame-time logs, and writing retick's own format. */
#pragma once

#include "replay/listener.h"
#include "replay/pacing/pacing.h"

/* The flags of the same names, as typed. NULL leaves the choice to retick. */
typedef struct rtk_trace_options {
    const char *format, *stream, *column, *unit, *kind, *from, *to;
    bool loop;
} rtk_trace_options;

/* `path` may be "-", and `options` NULL. The pacing is named after the path. */
rtk_pacing *rtk_trace_load(const char *path, const rtk_trace_options *options,
                           const rtk_listener *listener, rtk_error *err);

/* Saves a list in retick's own format, whole or not at all. */
bool rtk_trace_save(const rtk_pacing *pacing, const char *path, rtk_error *err);

/* Whether each option that is set has a usable value. Loading checks this too. */
bool rtk_trace_check_options(const rtk_trace_options *options, rtk_error *err);
