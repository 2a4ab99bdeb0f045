/* What a test and the library that it preloads into retick say to each other. They share this
 * through a file, so that calls are counted across all workers. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define SABOTAGE_VARIABLE "RETICK_SABOTAGE" /* Holds the file's path. */

enum { MOST_CALLS = 1 << 18 };

typedef struct sabotage {
    bool system; /* Aim at calls for files and processes, not at allocations. */
    int64_t first,
        last;   /* These calls, counted from 1, fail. With 0, none does, and all are counted. */
    int signal; /* If set, it is sent just before the call, which does not fail. */
    bool whole_group; /* It goes to the workers too, as Ctrl-C does. */

    atomic_long calls;
    atomic_long worker_leaks; /* Blocks that workers allocated and never freed. */
    long blocks_at_exit;      /* In the first process; the C library keeps a few. */
    char struck[16];          /* The name of the first call that was hit. */
    uint64_t stacks[];        /* While counting: a hash of each call's nearest callers. */
} sabotage;

#define SABOTAGE_SIZE (sizeof(sabotage) + MOST_CALLS * sizeof(uint64_t))
