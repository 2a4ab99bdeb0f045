#include "replay/pacing/logs/lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 1 << 16, WINDOW = 4 * RTK_LONGEST_LINE, GZIP_ONLY = 16 + MAX_WBITS };

static const int64_t LARGEST_TEXT = INT64_C(16) << 30;
/* Real logs pack at 20 to 1 or so. Past this size, a far higher ratio is refused without waiting.
 */
static const int64_t RATIO_CHECKED_FROM = 256 << 20, HIGHEST_RATIO = 200;

static bool refuse(rtk_lines *lines, const char *cause) {
    return rtk_fail_at(lines->err, lines->name, 0, "%s", cause);
}

static bool read_bytes(rtk_lines *lines, void *bytes, size_t *length) {
    *length = fread(bytes, 1, BLOCK, lines->file);
    lines->bytes_read += (int64_t)*length;
    return !ferror(lines->file) ||
           rtk_fail_at(lines->err, lines->name, 0, "cannot read it: %s", strerror(errno));
}

/* Fills all of `bytes`, but at the end. A file may hold several gzip members in a row. */
static bool unpack_bytes(rtk_lines *lines, char *bytes, size_t *length) {
    z_stream *zip = &lines->zip;
    zip->next_out = (unsigned char *)bytes;
    zip->avail_out = BLOCK;
    while (zip->avail_out) {
        size_t packed = zip->avail_in;
        if (!packed) {
            if (!read_bytes(lines, lines->block, &packed))
                return false;
            zip->next_in = lines->block;
            zip->avail_in = (unsigned)packed;
        }
        if (!packed && !lines->in_member)
            break;
        int status = inflate(zip, Z_NO_FLUSH);
        lines->in_member = status != Z_STREAM_END;
        if (status == Z_STREAM_END)
            inflateReset(zip);
        else if (status == Z_MEM_ERROR)
            return rtk_fail_memory(lines->err);
        else if (status != Z_OK)
            return refuse(lines, "the gzip data is damaged or cut short; copy the file again");
    }
    *length = BLOCK - zip->avail_out;
    return true;
}

static bool start_unpacking(rtk_lines *lines, const char *bytes, size_t length) {
    lines->block = malloc(BLOCK);
    lines->zipped = lines->block && inflateInit2(&lines->zip, GZIP_ONLY) == Z_OK;
    if (!lines->zipped)
        return rtk_fail_memory(lines->err);
    memcpy(lines->block, bytes, length);
    lines->zip.next_in = lines->block;
    lines->zip.avail_in = (unsigned)length;
    return true;
}

static bool check_size(rtk_lines *lines) {
    if (lines->bytes_unpacked > LARGEST_TEXT || lines->size > LARGEST_TEXT)
        return refuse(lines, "larger than the limit of 16 GB for a log; split it");
    return lines->bytes_unpacked < RATIO_CHECKED_FROM ||
           lines->bytes_unpacked / HIGHEST_RATIO < lines->bytes_read ||
           refuse(lines, "unpacks to over 200 times its size, which no real log does; if it is "
                         "one, unpack it first");
}

/* Adds a block to the window. The first one tells how the file is packed and encoded. */
static bool read_block(rtk_lines *lines) {
    rtk_text *window = &lines->window;
    if (!RTK_RESERVE(window, window->count + BLOCK + 1))
        return rtk_fail_memory(lines->err);
    char *bytes = window->items + window->count;
    bool first = lines->bytes_read == 0;
    size_t length = 0;
    if (!lines->zipped && !read_bytes(lines, bytes, &length))
        return false;
    if (first && length >= 2 && memcmp(bytes, "\x1F\x8B", 2) == 0 &&
        !start_unpacking(lines, bytes, length))
        return false;
    if (lines->zipped && !unpack_bytes(lines, bytes, &length))
        return false;
    lines->ended = length < BLOCK;
    lines->bytes_unpacked += (int64_t)length;
    if (!check_size(lines))
        return false;

    if (first && rtk_has_utf16_bom(bytes, length)) {
        lines->utf16 = rtk_utf16_open(lines->name, lines->err);
        if (!lines->utf16)
            return false;
    }
    if (!lines->utf16) {
        window->count += length;
        return true;
    }
    rtk_text_add(&lines->undecoded, bytes, length);
    return lines->undecoded.failed
               ? rtk_fail_memory(lines->err)
               : rtk_utf16_decode(lines->utf16, &lines->undecoded, window, lines->err);
}

static void move_window(rtk_lines *lines, size_t wanted) {
    rtk_text *window = &lines->window;
    if (lines->at) {
        window->count -= lines->at;
        memmove(window->items, window->items + lines->at, window->count);
        lines->at = 0;
        lines->moved = true;
    }
    while (!lines->ended && !lines->failed && window->count < RTK_MAX(wanted, WINDOW))
        lines->failed = !read_block(lines);
    if (lines->moved)
        rtk_progress(lines->listener, "reading the log",
                     lines->size > 0 ? (double)lines->bytes_read / (double)lines->size : -1);
}

rtk_span rtk_lines_peek(rtk_lines *lines, size_t wanted) {
    if (!lines->ended && lines->window.count - lines->at < wanted)
        move_window(lines, wanted);
    if (lines->failed)
        return rtk_span_of("");
    return (rtk_span){lines->window.items + lines->at, lines->window.count - lines->at};
}

static bool check_is_text(rtk_lines *lines, rtk_span head) {
    if (rtk_span_starts_with(head, "PK\3\4"))
        return refuse(lines, "this is a zip archive or a workbook; unpack it, or save it as CSV");
    while (head.length && head.text[head.length - 1] == '\0')
        head.length--;
    return !memchr(head.text, '\0', RTK_MIN(head.length, 64)) ||
           refuse(lines, "not text, or UTF-16 with no byte order mark; save it as UTF-8");
}

static bool read_head(rtk_lines *lines) {
    rtk_span head = rtk_lines_peek(lines, WINDOW);
    lines->at = rtk_utf8_bom_length(head.text, head.length);
    lines->newline = memchr(head.text, '\n', head.length) ? '\n' : '\r';
    lines->failed = lines->failed || !check_is_text(lines, head);
    return !lines->failed;
}

bool rtk_lines_open(rtk_lines *lines) {
    lines->origin = ftell(lines->file);
    lines->size = -1;
    /* A folder's size means nothing, so it is left to fail as unreadable. */
    int first = getc(lines->file);
    if (first != EOF && lines->origin >= 0 && fseek(lines->file, 0, SEEK_END) == 0) {
        lines->size = ftell(lines->file) - lines->origin;
        fseek(lines->file, lines->origin, SEEK_SET);
    } else if (first != EOF) {
        ungetc(first, lines->file);
    }
    return read_head(lines);
}

void rtk_lines_close(rtk_lines *lines) {
    if (lines->moved)
        rtk_progress(lines->listener, NULL, 0);
    if (lines->zipped)
        inflateEnd(&lines->zip);
    rtk_utf16_close(lines->utf16);
    rtk_text_free(&lines->window);
    rtk_text_free(&lines->undecoded);
    free(lines->block);
    *lines = (rtk_lines){
        .file = lines->file, .name = lines->name, .listener = lines->listener, .err = lines->err};
}

bool rtk_lines_next_line(rtk_lines *lines, rtk_span *line) {
    rtk_span rest = rtk_lines_peek(lines, RTK_LONGEST_LINE + 1);
    if (!rest.length)
        return false;
    const char *end = memchr(rest.text, lines->newline, rest.length);
    *line = (rtk_span){rest.text, end ? (size_t)(end - rest.text) : rest.length};
    lines->line++;
    lines->unterminated = !end;
    lines->at += line->length + (end != NULL);
    if (line->length > RTK_LONGEST_LINE) {
        lines->failed = true;
        return rtk_fail_at(lines->err, lines->name, lines->line,
                           "this line is longer than the limit of 1 MB; is it a frame-time log?");
    }
    while (line->length && line->text[line->length - 1] == '\r')
        line->length--;
    return true;
}

bool rtk_lines_is_spent(const rtk_lines *lines) {
    size_t at = lines->at;
    while (lines->ended && at < lines->window.count && rtk_is_space(lines->window.items[at]))
        at++;
    return lines->ended && at == lines->window.count;
}

void rtk_lines_skip(rtk_lines *lines, size_t length) {
    for (size_t end = lines->at + length; lines->at < end; lines->at++)
        lines->line += lines->window.items[lines->at] == lines->newline;
}

bool rtk_lines_in_head(const rtk_lines *lines) {
    return !lines->moved && (lines->ended || lines->window.count - lines->at > RTK_LONGEST_LINE);
}

bool rtk_lines_can_read_twice(const rtk_lines *lines) {
    return lines->size >= 0 || (lines->ended && !lines->moved);
}

bool rtk_lines_rewind(rtk_lines *lines) {
    if (lines->failed)
        return false;
    if (!lines->moved) {
        lines->at = rtk_utf8_bom_length(lines->window.items, lines->window.count);
        lines->line = 0;
        lines->unterminated = false;
        return true;
    }
    long origin = lines->origin;
    rtk_lines_close(lines);
    if (origin < 0 || fseek(lines->file, origin, SEEK_SET) != 0)
        return refuse(lines, "this log must be read twice, and a pipe cannot; save it to a file");
    return rtk_lines_open(lines);
}
