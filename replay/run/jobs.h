/* A batch whose jobs must all succeed, each handing a result back over a wire. */
#pragma once

#include "replay/run/subject.h"

typedef struct rtk_errand {
    const rtk_subject *subject;
    size_t count;
    int jobs;
    void *user;
    bool (*work)(void *user, size_t index, rtk_wire *out, rtk_pulse *pulse, rtk_error *err);
    void (*receive)(void *user, size_t index, rtk_wire *in); /* In the parent. */
} rtk_errand;

/* If several jobs fail, `err` is the first one's, whatever the timing. */
bool rtk_errand_run(const rtk_errand *errand, rtk_error *err);
