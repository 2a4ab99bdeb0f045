#define _GNU_SOURCE
#include "replay/os/os.h"

#include "replay/os/workers.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <locale.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

void rtk_guard_writes(void) {
    signal(SIGXFSZ, SIG_IGN);
    /* Otherwise the next file to be opened would take the closed stream's place. */
    int fd;
    do
        fd = open("/dev/null", O_RDONLY);
    while (fd >= 0 && fd <= STDERR_FILENO);
    close(fd);
}

static volatile sig_atomic_t *interrupted; /* Workers share it, since SIGTERM reaches only us. */

static void note_interrupt(int number) {
    *interrupted = number;
}

void rtk_catch_interrupt(void) {
    const struct sigaction once = {.sa_handler = note_interrupt,
                                   .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    interrupted = interrupted ? interrupted : rtk_shared_create(sizeof *interrupted);
    if (interrupted) {
        sigaction(SIGINT, &once, NULL);
        sigaction(SIGTERM, &once, NULL);
    }
}

bool rtk_was_interrupted(void) {
    return interrupted && *interrupted;
}

bool rtk_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

char *const *rtk_environment(void) {
    return environ;
}

int rtk_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

double rtk_stopwatch(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void *rtk_locale_pin(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    return plain ? uselocale(plain) : NULL;
}

void rtk_locale_restore(void *before) {
    if (before)
        freelocale(uselocale(before));
}

const void *rtk_library_symbol(const char *path, const char *name, rtk_error *err) {
    /* Given a bare name, the loader would search the system's folders. */
    char *resolved = rtk_path_resolve(path);
    if (!resolved) {
        rtk_fail_memory(err);
        return NULL;
    }
    void *library = dlopen(resolved, RTLD_NOW | RTLD_LOCAL);
    free(resolved);
    const void *symbol = library ? dlsym(library, name) : NULL;
    if (!library)
        rtk_error_set_at(err, path, 0, "cannot load it: %s", dlerror());
    else if (!symbol)
        rtk_error_set_at(err, path, 0, "it does not export %s", name);
    return symbol;
}
