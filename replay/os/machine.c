#define _GNU_SOURCE
#include "replay/os/os.h"

#include <sched.h>
#include <time.h>
#include <unistd.h>

bool rtk_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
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
