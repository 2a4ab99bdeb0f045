#define _GNU_SOURCE
#include "replay/os/os.h"

#include "replay/os/workers.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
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
