/* A log's text, unpacked and decoded, seen through a window that moves along it. */
#pragma once

#include "replay/os/os.h"
#include "replay/pacing/logs/span.h"
#include "replay/text/listener.h"

#include <stdio.h>
#include <zlib.h>

enum { RTK_LONGEST_LINE = 1 << 20 };

typedef struct rtk_lines {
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
} rtk_lines;

bool rtk_lines_open(rtk_lines *lines); /* Close it either way. */
void rtk_lines_close(rtk_lines *lines);

/* The next line, without its ending; it lasts until the next call. False at the end or `failed`. */
bool rtk_lines_next_line(rtk_lines *lines, rtk_span *line);
bool rtk_lines_is_spent(const rtk_lines *lines); /* Nothing but space is left. */

/* What comes next: at least `wanted` bytes, unless the text has `ended` or `failed`. */
rtk_span rtk_lines_peek(rtk_lines *lines, size_t wanted);
void rtk_lines_skip(rtk_lines *lines, size_t length);

/* The head is the first few megabytes. A format that stays in it can go back even in a pipe. */
bool rtk_lines_in_head(const rtk_lines *lines);
bool rtk_lines_can_read_twice(const rtk_lines *lines);
bool rtk_lines_rewind(rtk_lines *lines);
