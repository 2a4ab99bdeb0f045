#include "replay/pacing/logs/lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 1 << 16, WINDOW = 4 * RTK_LONGEST_LINE, GZIP_ONLY = 16 + MAX_WBITS };

static const int64_t LARGEST_TEXT = INT64_C(16) << 30;
/* Real logs pack at 20 to 1 or so. Past this size, a far higher ratio is refused without waiting.
 */
static const int64_t RATIO_CHECKED_FROM = 256 << 20, HIGHEST_RATIO = 200;

static bool refuse(rtk_source *source, const char *cause) {
    return rtk_fail_at(source->err, source->name, 0, "%s", cause);
}

static bool read_bytes(rtk_source *source, void *bytes, size_t *length) {
    *length = fread(bytes, 1, BLOCK, source->file);
    source->bytes_read += (int64_t)*length;
    return !ferror(source->file) ||
           rtk_fail_at(source->err, source->name, 0, "cannot read it: %s", strerror(errno));
}

/* Fills all of `bytes`, but at the end. A file may hold several gzip members in a row. */
static bool unpack_bytes(rtk_source *source, char *bytes, size_t *length) {
    z_stream *zip = &source->zip;
    zip->next_out = (unsigned char *)bytes;
    zip->avail_out = BLOCK;
    while (zip->avail_out) {
        size_t packed = zip->avail_in;
        if (!packed) {
            if (!read_bytes(source, source->block, &packed))
                return false;
            zip->next_in = source->block;
            zip->avail_in = (unsigned)packed;
        }
        if (!packed && !source->in_member)
            break;
        int status = inflate(zip, Z_NO_FLUSH);
        source->in_member = status != Z_STREAM_END;
        if (status == Z_STREAM_END)
            inflateReset(zip);
        else if (status == Z_MEM_ERROR)
            return rtk_fail_memory(source->err);
        else if (status != Z_OK)
            return refuse(source, "the gzip data is damaged or cut short; copy the file again");
    }
    *length = BLOCK - zip->avail_out;
    return true;
}

static bool start_unpacking(rtk_source *source, const char *bytes, size_t length) {
    source->block = malloc(BLOCK);
    source->zipped = source->block && inflateInit2(&source->zip, GZIP_ONLY) == Z_OK;
    if (!source->zipped)
        return rtk_fail_memory(source->err);
    memcpy(source->block, bytes, length);
    source->zip.next_in = source->block;
    source->zip.avail_in = (unsigned)length;
    return true;
}

static bool check_size(rtk_source *source) {
    if (source->bytes_unpacked > LARGEST_TEXT || source->size > LARGEST_TEXT)
        return refuse(source, "larger than the limit of 16 GB for a log; split it");
    return source->bytes_unpacked < RATIO_CHECKED_FROM ||
           source->bytes_unpacked / HIGHEST_RATIO < source->bytes_read ||
           refuse(source, "unpacks to over 200 times its size, which no real log does; if it is "
                          "one, unpack it first");
}

/* Adds a block to the window. The first one tells how the file is packed and encoded. */
static bool read_block(rtk_source *source) {
    rtk_text *window = &source->window;
    if (!RTK_RESERVE(window, window->count + BLOCK + 1))
        return rtk_fail_memory(source->err);
    char *bytes = window->items + window->count;
    bool first = source->bytes_read == 0;
    size_t length = 0;
    if (!source->zipped && !read_bytes(source, bytes, &length))
        return false;
    if (first && length >= 2 && memcmp(bytes, "\x1F\x8B", 2) == 0 &&
        !start_unpacking(source, bytes, length))
        return false;
    if (source->zipped && !unpack_bytes(source, bytes, &length))
        return false;
    source->ended = length < BLOCK;
    source->bytes_unpacked += (int64_t)length;
    if (!check_size(source))
        return false;

    if (first && rtk_has_utf16_bom(bytes, length)) {
        source->utf16 = rtk_utf16_open(source->name, source->err);
        if (!source->utf16)
            return false;
    }
    if (!source->utf16) {
        window->count += length;
        return true;
    }
    rtk_text_add(&source->undecoded, bytes, length);
    return source->undecoded.failed
               ? rtk_fail_memory(source->err)
               : rtk_utf16_decode(source->utf16, &source->undecoded, window, source->err);
}

static void move_window(rtk_source *source, size_t wanted) {
    rtk_text *window = &source->window;
    if (source->at) {
        window->count -= source->at;
        memmove(window->items, window->items + source->at, window->count);
        source->at = 0;
        source->moved = true;
    }
    while (!source->ended && !source->failed && window->count < RTK_MAX(wanted, WINDOW))
        source->failed = !read_block(source);
    if (source->moved)
        rtk_progress(source->listener, "reading the log",
                     source->size > 0 ? (double)source->bytes_read / (double)source->size : -1);
}

rtk_span rtk_source_peek(rtk_source *source, size_t wanted) {
    if (!source->ended && source->window.count - source->at < wanted)
        move_window(source, wanted);
    if (source->failed)
        return rtk_span_of("");
    return (rtk_span){source->window.items + source->at, source->window.count - source->at};
}

static bool check_is_text(rtk_source *source, rtk_span head) {
    if (rtk_span_starts_with(head, "PK\3\4"))
        return refuse(source, "this is a zip archive or a workbook; unpack it, or save it as CSV");
    while (head.length && head.text[head.length - 1] == '\0')
        head.length--;
    return !memchr(head.text, '\0', RTK_MIN(head.length, 64)) ||
           refuse(source, "not text, or UTF-16 with no byte order mark; save it as UTF-8");
}

static bool read_head(rtk_source *source) {
    rtk_span head = rtk_source_peek(source, WINDOW);
    source->at = rtk_utf8_bom_length(head.text, head.length);
    source->newline = memchr(head.text, '\n', head.length) ? '\n' : '\r';
    source->failed = source->failed || !check_is_text(source, head);
    return !source->failed;
}

bool rtk_source_open(rtk_source *source) {
    source->origin = ftell(source->file);
    source->size = -1;
    /* A folder has an absurd size, and should fail as unreadable instead. */
    int first = getc(source->file);
    if (first != EOF && source->origin >= 0 && fseek(source->file, 0, SEEK_END) == 0) {
        source->size = ftell(source->file) - source->origin;
        fseek(source->file, source->origin, SEEK_SET);
    } else if (first != EOF) {
        ungetc(first, source->file);
    }
    return read_head(source);
}

void rtk_source_close(rtk_source *source) {
    if (source->moved)
        rtk_progress(source->listener, NULL, 0);
    if (source->zipped)
        inflateEnd(&source->zip);
    rtk_utf16_close(source->utf16);
    rtk_text_free(&source->window);
    rtk_text_free(&source->undecoded);
    free(source->block);
    *source = (rtk_source){.file = source->file,
                           .name = source->name,
                           .listener = source->listener,
                           .err = source->err};
}

bool rtk_source_next_line(rtk_source *source, rtk_span *line) {
    rtk_span rest = rtk_source_peek(source, RTK_LONGEST_LINE + 1);
    if (!rest.length)
        return false;
    const char *end = memchr(rest.text, source->newline, rest.length);
    *line = (rtk_span){rest.text, end ? (size_t)(end - rest.text) : rest.length};
    source->line++;
    source->unterminated = !end;
    source->at += line->length + (end != NULL);
    if (line->length > RTK_LONGEST_LINE) {
        source->failed = true;
        return rtk_fail_at(source->err, source->name, source->line,
                           "this line is longer than the limit of 1 MB; is it a frame-time log?");
    }
    while (line->length && line->text[line->length - 1] == '\r')
        line->length--;
    return true;
}

bool rtk_source_is_spent(const rtk_source *source) {
    size_t at = source->at;
    while (source->ended && at < source->window.count && rtk_is_space(source->window.items[at]))
        at++;
    return source->ended && at == source->window.count;
}

void rtk_source_skip(rtk_source *source, size_t length) {
    for (size_t end = source->at + length; source->at < end; source->at++)
        source->line += source->window.items[source->at] == source->newline;
}

bool rtk_source_in_head(const rtk_source *source) {
    return !source->moved &&
           (source->ended || source->window.count - source->at > RTK_LONGEST_LINE);
}

bool rtk_source_can_read_twice(const rtk_source *source) {
    return source->size >= 0 || (source->ended && !source->moved);
}

bool rtk_source_rewind(rtk_source *source) {
    if (source->failed)
        return false;
    if (!source->moved) {
        source->at = rtk_utf8_bom_length(source->window.items, source->window.count);
        source->line = 0;
        source->unterminated = false;
        return true;
    }
    long origin = source->origin;
    rtk_source_close(source);
    if (origin < 0 || fseek(source->file, origin, SEEK_SET) != 0)
        return refuse(source, "this log must be read twice, and a pipe cannot; save it to a file");
    return rtk_source_open(source);
}
