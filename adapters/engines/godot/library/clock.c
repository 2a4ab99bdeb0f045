/* Godot's clocks and sleeps. Time stands still within a frame. */
#include "adapters/engines/godot/library/frame_mark.h"
#include "adapters/engines/godot/library/library.h"

#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { MILLION = 1000000, EPOCH = 946728000 }; /* Noon on 1 January 2000, UTC. */
enum { SPIN = 100000 }; /* Reads in one frame that show a loop that waits for the clock. */

void (*on_frame_end)(void);
static bool is_godot;
static int64_t now, reads;

int64_t clock_now(void) {
    return now;
}

/* One more microsecond keeps a tick that is due at the very end from being lost to rounding. */
void clock_start_frame(int64_t end_nanoseconds) {
    now = RTK_MAX((end_nanoseconds + 999) / 1000 + 1, now + 1);
    reads = 0;
}

static int64_t read_clock(void) {
    if ((is_main_fiber() || is_other_fiber()) && ++reads > SPIN) {
        now += is_main_fiber();
        fiber_yield();
    }
    return now;
}

/* Godot reads this clock as it starts, and a shell or a loader on the way to it never does. */
REPLACES int clock_gettime(clockid_t clock, struct timespec *reading) {
    if (clock != CLOCK_MONOTONIC_RAW)
        return NEXT(clock_gettime)(clock, reading);
    if (!is_godot) {
        is_godot = true;
        unsetenv("LD_PRELOAD");
        link_open(NULL);
        errors_listen();
        if (!settings.play)
            fibers_start(__builtin_return_address(0));
    }
    int64_t time = read_clock();
    *reading = (struct timespec){1 + time / MILLION, time % MILLION * 1000};
    return 0;
}

REPLACES int gettimeofday(struct timeval *restrict reading, void *restrict zone) {
    if (!is_godot)
        return NEXT(gettimeofday)(reading, zone);
    int64_t time = read_clock();
    *reading = (struct timeval){EPOCH + time / MILLION, time % MILLION};
    return 0;
}

REPLACES time_t time(time_t *copy) {
    time_t seconds = is_godot ? EPOCH + now / MILLION : NEXT(time)(NULL);
    if (copy)
        *copy = seconds;
    return seconds;
}

/* Returns whether the sleep is over. The main thread's take no time: frames have their own. */
static bool has_slept(int64_t microseconds) {
    if (!is_godot)
        return false;
    if (microseconds == FRAME_MARK_MS * INT64_C(1000) && on_frame_end)
        on_frame_end();
    else if (is_other_fiber())
        fiber_sleep(microseconds);
    else if (is_main_fiber())
        fiber_yield();
    else
        return gettid() == getpid();
    return true;
}

REPLACES int nanosleep(const struct timespec *length, struct timespec *left) {
    return has_slept(length->tv_sec * MILLION + length->tv_nsec / 1000)
               ? 0
               : NEXT(nanosleep)(length, left);
}

REPLACES int usleep(useconds_t length) {
    return has_slept(length) ? 0 : NEXT(usleep)(length);
}
