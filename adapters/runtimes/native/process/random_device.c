/* A game that opens /dev/urandom or /dev/random reads bytes that follow from the run's seed. */
#include "adapters/runtimes/native/process/process.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *route(const char *path) {
    static char bytes[1 << 16], stand_in[32];
    static int descriptor = -1;
    if (!is_game_thread || inside || !path ||
        (strcmp(path, "/dev/urandom") != 0 && strcmp(path, "/dev/random") != 0))
        return path;
    INSIDE_ADAPTER;
    if (descriptor >= 0)
        close(descriptor);
    descriptor = memfd_create("random", MFD_CLOEXEC);
    chance_fill(bytes, sizeof bytes);
    MUST(write(descriptor, bytes, sizeof bytes) == sizeof bytes);
    snprintf(stand_in, sizeof stand_in, "/proc/self/fd/%d", descriptor);
    return stand_in;
}

REPLACES int openat(int folder, const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    const char *routed = route(path);
    return NEXT(openat)(folder, routed, routed == path ? flags : flags & ~O_NOFOLLOW, mode);
}

REPLACES int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    return openat(AT_FDCWD, path, flags, mode);
}

REPLACES FILE *fopen(const char *path, const char *mode) {
    return NEXT(fopen)(route(path), mode);
}

REPLACES int open64(const char *, int, ...) __attribute__((alias("open")));
REPLACES int openat64(int, const char *, int, ...) __attribute__((alias("openat")));
REPLACES FILE *fopen64(const char *, const char *) __attribute__((alias("fopen")));
