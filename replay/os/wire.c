#define _GNU_SOURCE
#include "replay/os/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NO_SPOOL "cannot use a temporary file"

struct rtk_spool {
    int fd;
};

static const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

bool rtk_is_shortage(const rtk_error *err) {
    return strstr(err->message, "out of memory") || strstr(err->message, strerror(ENOMEM)) ||
           strstr(err->message, NO_SPOOL);
}

static bool fail_spool(rtk_error *err, int failure) {
    if (failure == ENOMEM)
        return rtk_fail_memory(err);
    return rtk_fail(err, NO_SPOOL " in %s: %s; make room there, or set TMPDIR", temporary_folder(),
                    strerror(failure));
}

/* A file that never has a name is never left behind. Not every file system has them. */
static int open_unnamed(char *template) {
    int fd = open(temporary_folder(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0 && (fd = mkostemp(template, O_CLOEXEC)) >= 0)
        unlink(template);
    return fd;
}

rtk_spool *rtk_spool_create(rtk_error *err) {
    rtk_spool *spool = malloc(sizeof *spool);
    char *name = spool ? rtk_format("%s/retick-XXXXXX", temporary_folder()) : NULL;
    int fd = name ? open_unnamed(name) : -1;
    if (fd >= 0) {
        spool->fd = fd;
    } else {
        fail_spool(err, name ? errno : ENOMEM);
        free(spool);
        spool = NULL;
    }
    free(name);
    return spool;
}

int64_t rtk_spool_size(const rtk_spool *spool) {
    struct stat status;
    return fstat(spool->fd, &status) == 0 ? status.st_size : 0;
}

void rtk_spool_destroy(rtk_spool *spool) {
    if (spool)
        close(spool->fd);
    free(spool);
}

void rtk_wire_read_from(rtk_wire *wire, const rtk_spool *spool, int64_t offset) {
    wire->spool = spool;
    wire->writing = false;
    wire->failure = 0;
    wire->offset = offset;
    wire->at = wire->end = 0;
}

void rtk_wire_write_to(rtk_wire *wire, const rtk_spool *spool) {
    rtk_wire_read_from(wire, spool, 0);
    wire->writing = true;
    wire->end = sizeof wire->buffer;
}

/* Empties the buffer into the file, or fills it from there. */
static void exchange(rtk_wire *wire) {
    for (size_t done = 0; wire->writing && !wire->failure && done < wire->at;) {
        ssize_t size = pwrite(wire->spool->fd, wire->buffer + done, wire->at - done,
                              wire->offset + (int64_t)done);
        wire->failure = size < 0 ? errno : 0;
        done += (size_t)size;
    }
    wire->offset += (int64_t)wire->at;
    wire->at = 0;
    if (!wire->writing && !wire->failure) {
        ssize_t size = pread(wire->spool->fd, wire->buffer, sizeof wire->buffer, wire->offset);
        wire->failure = size < 0 ? errno : size == 0 ? EIO : 0;
        wire->end = (size_t)size;
    }
    if (wire->failure)
        wire->end = 0;
}

bool rtk_wire_finish(rtk_wire *wire, rtk_error *err) {
    if (wire->writing)
        exchange(wire);
    return !wire->failure || fail_spool(err, wire->failure);
}

void rtk_wire_across(rtk_wire *wire, void *bytes, size_t size) {
    char *rest = bytes;
    while (size && !wire->failure) {
        size_t part = RTK_MIN(size, wire->end - wire->at);
        if (wire->writing)
            memcpy(wire->buffer + wire->at, rest, part);
        else
            memcpy(rest, wire->buffer + wire->at, part);
        wire->at += part;
        rest += part;
        size -= part;
        if (size)
            exchange(wire);
    }
    if (size && !wire->writing)
        memset(rest, 0, size);
}

void rtk_wire_fail_memory(rtk_wire *wire) {
    wire->failure = wire->failure ? wire->failure : ENOMEM;
    wire->at = wire->end = 0;
}

void rtk_wire_string(rtk_wire *wire, char **string) {
    size_t size = wire->writing && *string ? strlen(*string) + 1 : 0;
    RTK_WIRE(wire, size);
    if (!wire->writing)
        *string = size ? malloc(size) : NULL;
    if (*string)
        rtk_wire_bytes(wire, *string, size);
    else if (size)
        rtk_wire_fail_memory(wire);
}

void rtk_wire_text(rtk_wire *wire, rtk_text *text) {
    size_t length = text->count;
    RTK_WIRE(wire, length);
    if (text->failed || (!wire->writing && !RTK_RESERVE(text, length + 1))) {
        rtk_wire_fail_memory(wire);
        return;
    }
    rtk_wire_bytes(wire, text->items, length);
    if (!wire->writing)
        text->items[text->count = length] = '\0';
}

void rtk_wire_count(rtk_wire *wire, void *items, size_t *count, size_t *capacity,
                    size_t item_size) {
    RTK_WIRE(wire, *count);
    if (wire->writing)
        return;
    void *block = *count ? calloc(*count, item_size) : NULL;
    if (*count && !block) {
        rtk_wire_fail_memory(wire);
        *count = 0;
    }
    memcpy(items, &block, sizeof block);
    *capacity = *count;
}
