/* The C library's clocks and sleeps, on which every engine builds its own. Other threads keep the
 * real ones. */
#include "adapters/runtimes/native/process/process.h"

#include <poll.h>
#include <sys/select.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static const int64_t UPTIME = 1000; /* In seconds: an engine may take 0 for a clock never read. */

static int64_t start_of(clockid_t clock) {
    if (clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID)
        return 0;
    bool calendar = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI;
    return (calendar ? CALENDAR_START : UPTIME) * SECOND;
}

static int64_t nanoseconds(const struct timespec *time) {
    return RTK_MIN(time->tv_sec, INT32_MAX) * SECOND + time->tv_nsec;
}

static bool sleeps_in_game_time(void) {
    return is_game_thread && !inside;
}

REPLACES int clock_gettime(clockid_t clock, struct timespec *time) {
    if (!is_game_thread)
        return NEXT(clock_gettime)(clock, time);
    int64_t reading = start_of(clock) + timeline_read();
    *time = (struct timespec){reading / SECOND, reading % SECOND};
    return 0;
}

REPLACES int gettimeofday(struct timeval *time, void *zone) {
    (void)zone;
    struct timespec fine;
    clock_gettime(CLOCK_REALTIME, &fine);
    *time = (struct timeval){fine.tv_sec, fine.tv_nsec / 1000};
    return 0;
}

REPLACES time_t time(time_t *copy) {
    struct timespec fine;
    clock_gettime(CLOCK_REALTIME, &fine);
    if (copy)
        *copy = fine.tv_sec;
    return fine.tv_sec;
}

REPLACES int timespec_get(struct timespec *time, int base) {
    clock_gettime(CLOCK_REALTIME, time);
    return base;
}

REPLACES clock_t clock(void) {
    return is_game_thread ? timeline_read() / (SECOND / CLOCKS_PER_SEC) : NEXT(clock)();
}

REPLACES int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time,
                             struct timespec *left) {
    if (!sleeps_in_game_time())
        return NEXT(clock_nanosleep)(clock, flags, time, left);
    timeline_sleep(nanoseconds(time) - (flags & TIMER_ABSTIME ? start_of(clock) + now : 0));
    return 0;
}

REPLACES int nanosleep(const struct timespec *length, struct timespec *left) {
    if (!sleeps_in_game_time())
        return NEXT(nanosleep)(length, left);
    timeline_sleep(nanoseconds(length));
    return 0;
}

REPLACES int usleep(useconds_t length) {
    return nanosleep(&(struct timespec){length / 1000000, length % 1000000 * 1000L}, NULL);
}

REPLACES unsigned sleep(unsigned seconds) {
    nanosleep(&(struct timespec){.tv_sec = seconds}, NULL);
    return 0;
}

REPLACES int select(int count, fd_set *reads, fd_set *writes, fd_set *errors,
                    struct timeval *time) {
    if (count || !time || !sleeps_in_game_time())
        return NEXT(select)(count, reads, writes, errors, time);
    return nanosleep(&(struct timespec){time->tv_sec, time->tv_usec * 1000}, NULL);
}
