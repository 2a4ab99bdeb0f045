/* What a game prints: the end of it is kept for messages, and the start may be passed on. */
#pragma once

#include "replay/text/listener.h"

typedef struct rtk_chatter_stream {
    char tail[1200];
    size_t kept, unsaid; /* The last `unsaid` bytes are a line that is not finished. */
} rtk_chatter_stream;

typedef struct rtk_chatter {
    const rtk_listener *listener;
    const char *echo; /* See rtk_launch. */
    size_t lines;
    rtk_chatter_stream output, errors;
} rtk_chatter;

/* An rtk_command's `printed`, with an rtk_chatter as its `user`. */
void rtk_chatter_hear(void *user, bool is_error, const char *bytes, size_t length);
void rtk_chatter_flush(rtk_chatter *chatter);
/* Appends the last lines of standard error, or of standard output if there were none. */
void rtk_chatter_append_tail(const rtk_chatter *chatter, rtk_error *err);
