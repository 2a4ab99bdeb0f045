/* Preloaded into retick, this makes the calls fail that a `sabotage` names, and counts leaks. */
#include "tests/faults/sabotage.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Calls the function that this library stands in front of. */
#define REAL(name, ...)                                                                            \
    ({                                                                                             \
        static __typeof__(name) *real;                                                             \
        real = real ? real : (__typeof__(real))dlsym(RTLD_NEXT, #name);                            \
        real(__VA_ARGS__);                                                                         \
    })

enum { CALLERS = 10 };

static sabotage *plan;
static pid_t leader;
static long blocks; /* Allocated and not freed, since this process began. */
static bool just_forked;

__attribute__((constructor)) static void start(void) {
    backtrace((void *[1]){0}, 1); /* The first call loads a library. */
    const char *path = getenv(SABOTAGE_VARIABLE);
    int fd = path ? open(path, O_RDWR) : -1;
    void *shared = mmap(NULL, SABOTAGE_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (shared == MAP_FAILED)
        abort();
    close(fd);
    leader = getpid();
    blocks = 0;
    plan = shared;
}

__attribute__((destructor)) static void finish(void) {
    plan->blocks_at_exit = blocks;
}

static uint64_t hash_callers(void) {
    void *callers[CALLERS];
    uint64_t hash = just_forked ? (uint64_t)getpid() : 0; /* Each worker fails at least once. */
    just_forked = false;
    for (int i = backtrace(callers, CALLERS); i-- > 0;)
        hash = hash * 1000003 + (uintptr_t)callers[i];
    return hash;
}

static bool strikes(const char *name, bool system, int cause) {
    if (!plan || plan->system != system)
        return false;
    long call = ++plan->calls;
    if (!plan->first && call < MOST_CALLS)
        plan->stacks[call] = hash_callers();
    if (call < plan->first || call > plan->last)
        return false;
    if (call == plan->first)
        strncpy(plan->struck, name, sizeof plan->struck - 1);
    if (plan->signal)
        kill(plan->whole_group ? -leader : leader, plan->signal);
    else
        errno = cause;
    return !plan->signal;
}

#define NO_MEMORY strikes(__func__, false, ENOMEM)
#define FAILS(cause) strikes(__func__, true, cause)

static void *counted(void *block) {
    blocks += block != NULL;
    return block;
}

void *malloc(size_t size) {
    return NO_MEMORY ? NULL : counted(REAL(malloc, size));
}

void *calloc(size_t count, size_t size) {
    return NO_MEMORY ? NULL : counted(REAL(calloc, count, size));
}

void *realloc(void *block, size_t size) {
    if (NO_MEMORY)
        return NULL;
    void *moved = REAL(realloc, block, size);
    return block ? moved : counted(moved);
}

void free(void *block) {
    static bool freeing; /* Looking the real one up may free dlerror's last message. */
    if (freeing)
        return;
    freeing = true;
    blocks -= block != NULL;
    REAL(free, block);
    freeing = false;
}

pid_t fork(void) {
    pid_t pid = FAILS(EAGAIN) ? -1 : REAL(fork);
    if (pid == 0)
        blocks = 0, just_forked = true;
    return pid;
}

void _exit(int status) {
    if (plan && getpid() != leader && status == 0 && blocks > 0)
        plan->worker_leaks += blocks;
    REAL(_exit, status);
    abort();
}

int pipe2(int ends[2], int flags) {
    return FAILS(EMFILE) ? -1 : REAL(pipe2, ends, flags);
}

ssize_t pwrite(int fd, const void *bytes, size_t size, off_t offset) {
    return FAILS(ENOSPC) ? -1 : REAL(pwrite, fd, bytes, size, offset);
}

ssize_t pread(int fd, void *bytes, size_t size, off_t offset) {
    return FAILS(EIO) ? -1 : REAL(pread, fd, bytes, size, offset);
}

/* A stream's own writes cannot be caught, so it gets a full disk instead. */
FILE *fdopen(int fd, const char *mode) {
    if (FAILS(ENOSPC))
        dup2(open("/dev/full", O_WRONLY), fd);
    return REAL(fdopen, fd, mode);
}

int fsync(int fd) {
    return FAILS(ENOSPC) ? -1 : REAL(fsync, fd);
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags) {
    return FAILS(ENOSPC) ? -1 : REAL(linkat, from_folder, from, to_folder, to, flags);
}

int rename(const char *from, const char *to) {
    return FAILS(ENOSPC) ? -1 : REAL(rename, from, to);
}

/* A full disk does not stop this one, but a signal may come just before it. */
int unlink(const char *path) {
    if (plan && plan->signal)
        FAILS(0);
    return REAL(unlink, path);
}
