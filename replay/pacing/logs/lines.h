/* A log's text, unpacked and decoded, seen through a window that moves along it. */
#pragma once

#include "replay/text/listener.h"
#include "replay/os/encoding.h"
#include "replay/pacing/logs/span.h"

#include <stdio.h>
#include <zlib.h>

enum { RTK_LONGEST_LINE = 1 << 20 };

typedef struct rtk_source {
    /* Set these four, and zero the rest. */
    FILE *file;
    const char *name;
    const rtk_listener *listener;
    rtk_error *err;

    int64_t line;      /* The last one read, from 1. */
    bool unterminated; /* That line ran into the end of the file. */
    bool ended;        /* The window holds all that is left. */
    bool failed;

    rtk_text window, undecoded;
    size_t at;
    bool moved; /* The window no longer holds the start. */
    char newline;
    long origin, size; /* Negative for a pipe. */
    int64_t bytes_read, bytes_unpacked;
    unsigned char *block;
    z_stream zip;
    bool zipped, in_member;
    rtk_utf16 *utf16;
} rtk_source;

bool rtk_source_open(rtk_source *source); /* Close it either way. */
void rtk_source_close(rtk_source *source);

/* The next line, without its ending; it lasts until the next call. False at the end or `failed`. */
bool rtk_source_next_line(rtk_source *source, rtk_span *line);
bool rtk_source_is_spent(const rtk_source *source); /* Nothing but space is left. */

/* What comes next: at least `wanted` bytes, unless the text has `ended` or `failed`. */
rtk_span rtk_source_peek(rtk_source *source, size_t wanted);
void rtk_source_skip(rtk_source *source, size_t length);

/* The head is the first few megabytes. A reader that stays in it can go back even in a pipe. */
bool rtk_source_in_head(const rtk_source *source);
bool rtk_source_can_read_twice(const rtk_source *source);
bool rtk_source_rewind(rtk_source *source);
