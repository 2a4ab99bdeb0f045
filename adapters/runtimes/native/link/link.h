/* What every part of the preloaded library needs: the link to retick, and the line between the
 * adapter's work and the game's. */
#pragma once

#include "sim/base/map.h"
#include "sim/base/text.h"

#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Marks a function that takes the place of the C library's. NEXT gives the one that it hides. */
#define REPLACES __attribute__((visibility("default")))
#define NEXT(function)                                                                             \
    ({                                                                                             \
        static __typeof__(function) *next;                                                         \
        next ? next : (next = dlsym(RTLD_NEXT, #function));                                        \
    })

typedef struct run_settings {
    int64_t seed;
    bool study, picture, pixels, cover, gamepad, play, targets, reseed_each_frame;
    const char *tick;
    rtk_strings ignored, traced;
} run_settings;
extern run_settings settings;

/* ---- inside.c ---- */

/* What the adapter allocates while `inside` stays out of the game's heap. */
extern _Thread_local int inside;
extern _Thread_local bool is_game_thread; /* The one that runs main, once the adapter is ready. */

/* Told when the game's thread passes from the game's code to the adapter's, and back. */
extern void (*on_crossing)(bool into_game);

int enter_adapter(void);
void leave_adapter(const int *);
#define INSIDE_ADAPTER __attribute__((cleanup(leave_adapter), unused)) int entered = enter_adapter()

/* ---- pipes.c ---- */

extern rtk_text outbox;
/* Greets retick under that name, unless it is NULL as that has been done, and reads the settings.
 */
void link_open(const char *name);
bool link_is_open(void);
void link_flush(void);
char *link_read(char **rest); /* The verb. It lasts until the next call. */
void say_text(const char *bytes, size_t length, rtk_text *into); /* As a JSON string. */
RTK_PRINTF(1, 2) void note(const char *format, ...);
RTK_PRINTF(1, 2) _Noreturn void give_up(const char *format, ...);

/* The adapter cannot go on without memory, so it ends the run with a message. */
#define MUST(result)                                                                               \
    ({                                                                                             \
        __auto_type outcome = (result);                                                            \
        if (!outcome)                                                                              \
            give_up("out of memory");                                                              \
        outcome;                                                                                   \
    })
static inline bool must_succeed(bool ok) {
    return MUST(ok);
}
#define PUSH(...) must_succeed(RTK_PUSH(__VA_ARGS__))
#define NEW(type) ((type *)MUST(calloc(1, sizeof(type))))

uint64_t hash_bytes(const void *bytes, size_t length);
static inline uint64_t hash_text(const char *text) {
    return hash_bytes(text, strlen(text));
}

/* A map to pointers. */
static inline void *recall(const rtk_map *map, uint64_t key) {
    size_t value = rtk_map_get(map, key);
    return value == RTK_NOT_FOUND ? NULL : (void *)value;
}
static inline void remember(rtk_map *map, uint64_t key, const void *value) {
    MUST(rtk_map_put(map, key, (size_t)value));
}
