/* Keeps the game from changing the user's files. What it writes goes to copies in memory, each of
 * which only the process that made it changes. */
#include "adapters/native/process/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct stand_in {
    char path[32]; /* Empty for a file that was removed. */
    int descriptor;
    pid_t owner;
} stand_in;

static bool raised;
static rtk_map stand_ins;

void shield_raise(void) {
    raised = true;
}

int copy_of_file(const char *path) {
    int copy = memfd_create("copy", MFD_CLOEXEC), original = open(path, O_RDONLY);
    if (copy < 0)
        give_up("cannot make a copy of %s: %s", path, strerror(errno));
    while (original >= 0 && sendfile(copy, original, NULL, 1 << 30) > 0) {
    }
    if (original >= 0)
        close(original);
    return copy;
}

static uint64_t key_of(const char *path) {
    char folder[PATH_MAX] = "";
    while (rtk_starts_with(path, "./"))
        path += 2;
    if (*path != '/' && !getcwd(folder, sizeof folder))
        folder[0] = '\0';
    char *whole = MUST(rtk_format("%s%s%s", folder, *folder ? "/" : "", path));
    uint64_t key = hash_text(whole);
    free(whole);
    return key;
}

static stand_in *replace(const char *path, int descriptor) {
    stand_in *file = recall(&stand_ins, key_of(path));
    if (!file)
        remember(&stand_ins, key_of(path), file = NEW(stand_in));
    else if (*file->path)
        close(file->descriptor);
    *file = (stand_in){.descriptor = descriptor, .owner = getpid()};
    if (descriptor >= 0)
        snprintf(file->path, sizeof file->path, "/proc/self/fd/%d", descriptor);
    return file;
}

static const char *seeded_bytes(const char *path) {
    static char bytes[1 << 16];
    stand_in *file = replace(path, copy_of_file(""));
    chance_fill(bytes, sizeof bytes);
    MUST(write(file->descriptor, bytes, sizeof bytes) == sizeof bytes);
    return file->path;
}

static bool is_shielded(void) {
    return raised && is_game_thread && !inside;
}

static const char *route(const char *path, bool writing) {
    if (!is_game_thread || inside || !path)
        return path;
    INSIDE_ADAPTER;
    if (strcmp(path, "/dev/urandom") == 0 || strcmp(path, "/dev/random") == 0)
        return seeded_bytes(path);
    if (!raised || (!writing && !stand_ins.count))
        return path;
    stand_in *file = recall(&stand_ins, key_of(path));
    const char *current = file ? file->path : path;
    struct stat status;
    if (!writing || (file && *current && file->owner == getpid()) ||
        (stat(current, &status) == 0 && !S_ISREG(status.st_mode)))
        return current;
    return replace(path, copy_of_file(current))->path;
}

REPLACES int openat(int folder, const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    const char *routed =
        folder == AT_FDCWD || *path == '/' ? route(path, flags & (O_ACCMODE | O_CREAT)) : path;
    return NEXT(openat)(folder, routed, routed == path ? flags : flags & ~(O_EXCL | O_NOFOLLOW),
                        mode);
}

REPLACES int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    return openat(AT_FDCWD, path, flags, mode);
}

REPLACES int creat(const char *path, mode_t mode) {
    return open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}

REPLACES FILE *fopen(const char *path, const char *mode) {
    return NEXT(fopen)(route(path, strpbrk(mode, "wa+")), mode);
}

REPLACES FILE *freopen(const char *path, const char *mode, FILE *stream) {
    return NEXT(freopen)(route(path, strpbrk(mode, "wa+")), mode, stream);
}

REPLACES int access(const char *path, int wanted) {
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): a route lasts as long as the game */
    return faccessat(AT_FDCWD, route(path, false), wanted, 0);
}

REPLACES int stat(const char *path, struct stat *status) {
    return fstatat(AT_FDCWD, route(path, false), status, 0);
}

REPLACES int unlink(const char *path) {
    if (!is_shielded())
        return NEXT(unlink)(path);
    if (access(path, F_OK) != 0)
        return -1;
    INSIDE_ADAPTER;
    replace(path, -1);
    return 0;
}

REPLACES int remove(const char *path) {
    return is_shielded() ? unlink(path) : NEXT(remove)(path);
}

REPLACES int rename(const char *old, const char *new) {
    if (!is_shielded())
        return NEXT(rename)(old, new);
    if (access(old, F_OK) != 0)
        return -1;
    const char *current = route(old, false);
    INSIDE_ADAPTER;
    int copy = copy_of_file(current);
    replace(old, -1);
    replace(new, copy);
    return 0;
}

REPLACES int mkdir(const char *path, mode_t mode) {
    return is_shielded() ? 0 : NEXT(mkdir)(path, mode);
}

REPLACES int rmdir(const char *path) {
    return is_shielded() ? 0 : NEXT(rmdir)(path);
}

REPLACES int open64(const char *, int, ...) __attribute__((alias("open")));
REPLACES int openat64(int, const char *, int, ...) __attribute__((alias("openat")));
REPLACES int creat64(const char *, mode_t) __attribute__((alias("creat")));
REPLACES FILE *fopen64(const char *, const char *) __attribute__((alias("fopen")));
