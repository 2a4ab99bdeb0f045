/* For `retick play`: keeps real time, and passes on what the player does in the real window. */
#include "adapters/runtimes/native/devices/devices.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const int64_t SHORTEST_FRAME = 2 * MILLISECOND;

void (*player_listen)(void);

static int64_t real_time(void) {
    struct timespec time;
    NEXT(clock_gettime)(CLOCK_MONOTONIC, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

void player_wait(int64_t frame_start, int64_t length) {
    static int64_t started;
    INSIDE_ADAPTER;
    started = started ? started : real_time();
    int64_t due = frame_start + RTK_MAX(length, SHORTEST_FRAME), left = started + due - real_time();
    if (left > 0)
        usleep((useconds_t)(left / 1000));
    if (player_listen)
        player_listen();
    int64_t passed = real_time() - started;
    rtk_text_printf(&outbox, "until %" PRId64 "\n", RTK_MAX(passed, due));
}

void player_quit(void) {
    fflush(stdout);
    _exit(0);
}

void player_hear_key(const key *heard, bool down) {
    INSIDE_ADAPTER;
    if (heard)
        rtk_text_printf(&outbox, "heard key%s %s\n", down ? "down" : "up", heard->code);
}

void player_hear_button(int button, bool down, double x, double y) {
    INSIDE_ADAPTER;
    if (button >= LEFT && button <= FORWARD)
        rtk_text_printf(&outbox, "heard %s%s %s%s%d %d\n", button ? "mouse" : "pointer",
                        down ? "down" : "up", button ? button_names[button] : "", button ? " " : "",
                        (int)x, (int)y);
}

void player_hear_pair(const char *verb, double x, double y) {
    INSIDE_ADAPTER;
    rtk_text_printf(&outbox, "heard %s %d %d\n", verb, (int)x, (int)y);
}
