/* A batch whose jobs must all succeed, each handing a result back over a wire. */
#pragma once

#include "replay/run/subject.h"

typedef struct rtk_jobs {
    const rtk_subject *subject;
    size_t count;
    int width; /* How many at a time; 0 for every core. */
    void *user;
    bool (*work)(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat, rtk_error *err);
    void (*receive)(void *user, size_t index, rtk_wire *in); /* In the parent. */
} rtk_jobs;

/* If several jobs fail, `err` is the first one's, whatever the timing. */
bool rtk_jobs_run(const rtk_jobs *jobs, rtk_error *err);
