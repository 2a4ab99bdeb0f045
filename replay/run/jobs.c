#include "replay/run/jobs.h"

#include "replay/run/play.h"

typedef struct progress {
    const rtk_errand *errand;
    size_t first_failed;
    rtk_error *err;
} progress;

static bool work(void *user, size_t index, rtk_wire *out, rtk_pulse *pulse, rtk_error *err) {
    const rtk_errand *errand = ((progress *)user)->errand;
    return errand->work(errand->user, index, out, pulse, err);
}

static bool done(void *user, size_t index, rtk_spool *spool, const rtk_error *failure) {
    progress *p = user;
    rtk_error unreadable;
    if (spool) {
        rtk_wire wire;
        rtk_wire_read_from(&wire, spool, 0);
        p->errand->receive(p->errand->user, index, &wire);
        failure = rtk_wire_finish(&wire, &unreadable) ? NULL : &unreadable;
        rtk_spool_destroy(spool);
    }
    if (failure && index < p->first_failed) {
        p->first_failed = index;
        *p->err = *failure;
    }
    return p->first_failed == SIZE_MAX;
}

bool rtk_errand_run(const rtk_errand *errand, rtk_error *err) {
    progress p = {errand, SIZE_MAX, err};
    rtk_batch batch = rtk_subject_batch(errand->subject);
    batch.count = errand->count;
    batch.width = errand->jobs;
    batch.user = &p;
    batch.work = work;
    batch.done = done;
    return rtk_batch_run(&batch, err) && p.first_failed == SIZE_MAX;
}
