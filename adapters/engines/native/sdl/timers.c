/* What SDL would do on other threads or by spinning: timers and precise delays. Also its dice. */
#include "adapters/engines/native/sdl/sdl.h"

typedef struct timer {
    void *callback, *user; /* No callback once it is removed. */
    int64_t interval, unit, due;
} timer;

static RTK_VECTOR(timer) timers;

static uint32_t add(int64_t interval, int64_t unit, void *callback, void *user) {
    INSIDE_ADAPTER;
    PUSH(&timers, (timer){callback, user, interval, unit, now + interval * unit});
    return (uint32_t)timers.count;
}

static uint32_t add_timer(uint32_t milliseconds, void *callback, void *user) {
    return add(milliseconds, MILLISECOND, callback, user);
}

static uint32_t add_fine_timer(uint64_t nanoseconds, void *callback, void *user) {
    return add((int64_t)nanoseconds, 1, callback, user);
}

static int remove_timer(uint32_t id) {
    if (!id || id > timers.count || !timers.items[id - 1].callback)
        return 0;
    timers.items[id - 1].callback = NULL;
    return 1;
}

static int64_t call(timer due, uint32_t id) {
    if (!is_sdl3)
        return ((uint32_t(*)(uint32_t, void *))due.callback)((uint32_t)due.interval, due.user);
    uint64_t next = ((uint64_t(*)(void *, uint32_t, uint64_t))due.callback)(due.user, id,
                                                                            (uint64_t)due.interval);
    return due.unit == 1 ? (int64_t)next : (uint32_t)next;
}

/* SDL's thread keeps time whatever the frames do, so a timer catches up in a long one. */
static void fire(void) {
    for (size_t i = 0; i < timers.count; i++) {
        while (timers.items[i].callback && timers.items[i].due <= now) {
            int64_t next = call(timers.items[i], (uint32_t)i + 1);
            timer *fired = &timers.items[i];
            fired->due += RTK_MAX((fired->interval = next) * fired->unit, MILLISECOND / 10);
            if (!next)
                fired->callback = NULL;
        }
    }
}

static void delay_precisely(uint64_t nanoseconds) {
    timeline_sleep((int64_t)nanoseconds);
}

static void *create_thread(void *run, const char *name, void *user, void *begin, void *end) {
    WITH_REAL(create_thread);
    starting_own_thread = true;
    void *thread = real(run, name, user, begin, end);
    starting_own_thread = false;
    return thread;
}

static void seed(uint64_t given) {
    uint64_t counter = ENGINE(uint64_t, "SDL_GetPerformanceCounter", void)();
    srandom(given == counter ? 0 : (unsigned)given);
}

static uint32_t random_bits(void) {
    uint32_t high = (uint32_t)random() << 1;
    return high | (high >> 8 & 1);
}

static int32_t random_below(int32_t bound) {
    return (int32_t)((int64_t)random_bits() * RTK_MAX(bound, 0) >> 32);
}

static float random_fraction(void) {
    return (float)(random_bits() >> 8) * 0x1p-24f;
}

void sdl_timers_open(void) {
    const hook hooks[] = {{"SDL_AddTimer", add_timer},
                          {"SDL_AddTimerNS", add_fine_timer},
                          {"SDL_RemoveTimer", remove_timer},
                          {"SDL_DelayPrecise", delay_precisely},
                          {is_sdl3 ? "SDL_CreateThreadRuntime" : "SDL_CreateThread", create_thread},
                          {"SDL_srand", seed},
                          {"SDL_rand_bits", random_bits},
                          {"SDL_rand", random_below},
                          {"SDL_randf", random_fraction}};
    HOOK_ALL(hooks);
    timeline_on_frame(fire);
}
