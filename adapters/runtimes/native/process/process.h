/* What the adapter takes over from the system: memory, time, chance, threads and code. */
#pragma once

#include "adapters/runtimes/native/link/link.h"

enum { PAGE = 4096 };

/* ---- heap.c: the game's allocator, which knows the block at any address ---- */

typedef struct block {
    size_t size;
    uint64_t serial; /* Which allocation it is, or 0 once it is free. */
    union {
        struct node *owner; /* For the walk. */
        size_t next_free;
    };
    uint32_t number; /* Likewise. */
} block;

void heap_open(void);
block *heap_find(const void *address, char **start); /* NULL unless a live block has that byte. */

/* ---- timeline.c: fake time, and where a frame ends ---- */

static const int64_t MILLISECOND = 1000000, SECOND = 1000000000;
static const int64_t CALENDAR_START = 946728000; /* In seconds. */

extern int64_t now;       /* In nanoseconds. */
extern uint64_t presents; /* So far. */
/* `next` gives the time at which the next frame ends. Before it, `wait` may keep real time. */
void timeline_open(int64_t (*next)(void), void (*wait)(int64_t frame_start, int64_t length));
int64_t timeline_read(void);
void timeline_poll(void); /* The game has looked for events. */
void timeline_present(void);
void timeline_sleep(int64_t length);
void timeline_wait(void); /* For the next frame, whatever its length. */
void timeline_hurry(void);
bool timeline_is_probing(void); /* In a copy that looks for the cap, and does not talk to retick. */
void timeline_cap(double rate);
void timeline_on_frame(void (*listener)(void)); /* It is called as each frame starts. */

/* ---- chance.c ---- */

void chance_open(void);
void chance_reseed(const char *order);
void chance_start_frame(int64_t end);
void chance_send(void);
extern bool chance_names_sites;
/* Counts a roll of a generator that the adapter does not hold. True if `bits` must replace it. */
bool chance_overrules(uint64_t *bits);
uint64_t chance_seed_for(uint64_t given); /* The run's seed, in place of one from the clock. */
void chance_fill(void *bytes, size_t length);

/* ---- threads.c ---- */

extern _Thread_local bool starting_own_thread;
bool threads_allow_fork(void);
void threads_send(void);

/* ---- copies.c ---- */

/* 0 in the copy. The original gets 1 when that has ended, and its status or minus its signal. */
int copy_fork(double patience, int *status);
/* Round a copy that retick did not order, so that what it writes is undone too. */
void copy_mark_branch(bool begins);
bool copy_has_lost_display(void);
bool is_copy(void);
void copy_set_alarm(bool running);
/* A nudged deadline can wrap round, so such a copy gets little time. */
void copy_expect_hang(void);
void *shared_memory(size_t size); /* Copies write to the original's. */

/* ---- sharing.c ---- */

bool copy_is_possible(void);
bool copy_shares_memory(void); /* It would change the original's. */

/* ---- hooks.c: replacing an engine's functions, however it is linked ---- */

typedef struct hook {
    const char *name;
    void *replacement;
} hook;

void make_code_writable(const void *start, size_t length);
void hook_all(const hook *hooks, size_t count); /* Skips those that the game does not have. */
void hook_at(void *entry, void *replacement);
/* The same, but the real function runs too, after the hook, and gives the result. What it calls in
 * turn is not heard. It may not be variadic, nor return more than a whole number. */
void listen_to_all(const hook *hooks, size_t count);
#define HOOK_ALL(hooks) hook_all(hooks, RTK_COUNT(hooks))

/* In a replacement: declares `real`, the function that it replaces, until the end of the block. */
#define WITH_REAL(replacement)                                                                     \
    __attribute__((cleanup(hook_lay))) struct patch *lifted = hook_lift(replacement);              \
    __typeof__(replacement) *real = hook_entry(lifted)
struct patch *hook_lift(void *replacement);
void *hook_entry(const struct patch *patch);
void hook_lay(struct patch *const *patch);

/* Stand-ins for functions that need only return. */
int return_zero(void);
int return_one(void);
void *return_handle(void); /* A new one each time, which leads to nothing. */

/* Calls a function of the engine's, as in ENGINE(int, "SDL_WasInit", uint32_t)(flags). The adapter
 * declares the little that it needs of each engine, so that it builds with none of them. */
#define ENGINE(result, name, ...)                                                                  \
    ((result(*)(__VA_ARGS__))({                                                                    \
        static void *known;                                                                        \
        known ? known : (known = engine_function(name));                                           \
    }))
void *engine_function(const char *name);

/* ---- breakpoints.c: lines that run, and the end of a tick ---- */

void cover_set(bool on);
void cover_send(void);
void cover_list(void);
void tick_watch(const char *name, void (*after_each)(void));
void return_await(unsigned char *address, void (*then)(void)); /* One at a time. */
void return_forget(void);
bool breakpoint_hit(unsigned char *address, void *const *stack); /* False if it is not ours. */
