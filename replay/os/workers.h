/* Runs jobs in processes of their own, several at a time, under a watchdog. */
#pragma once

#include "replay/os/wire.h"

/* A worker's signs of life. The parent can read them even after a crash. */
typedef struct rtk_heartbeat {
    volatile uint64_t beats; /* Bump it, or be stopped after the batch's timeout. */
    volatile int64_t frame, tick;
    char doing[256]; /* For messages: "run 30". While empty, the watchdog sleeps. */
    rtk_error error;
    /* Called from a signal handler when the worker is overdue. If `last`, it may fill `error`. */
    void (*volatile interrupt)(void *user, bool last);
    void *volatile interrupt_user;
} rtk_heartbeat;

typedef struct rtk_batch {
    size_t count;     /* Jobs start in the order of their indexes. */
    int width;        /* How many at a time; 0 for every core. */
    bool in_process;  /* Call `work` directly, one job after another, with no watchdog. */
    double timeout;   /* Seconds without a beat; 0 for no limit. */
    const char *file; /* What a crash or a hang is blamed on. */
    void *user;
    /* In the worker: nothing that it changes reaches the parent but what it writes to `out`. */
    bool (*work)(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat, rtk_error *err);
    /* In the parent, as each job ends. Either `spool` is set, and is now the callee's to destroy,
     * or `failure` is. Return false to start no more jobs; those under way still end here. */
    bool (*done)(void *user, size_t index, rtk_spool *spool, const rtk_error *failure);
    void (*waiting)(void *user,
                    const rtk_heartbeat *heartbeat); /* Now and then, for progress. Or NULL. */
} rtk_batch;

/* Zeroed memory that the workers started after this share with their parent. NULL if there is none.
 */
void *rtk_shared_create(size_t size);
void rtk_shared_destroy(void *shared, size_t size); /* Accepts NULL. */

/* False only if a worker could not be started. A worker may run a batch of its own. */
bool rtk_batch_run(const rtk_batch *batch, rtk_error *err);
