#include "replay/run/jobs.h"

typedef struct progress {
    const rtk_jobs *jobs;
    size_t first_failed;
    rtk_error *err;
} progress;

static bool work(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat,
                 rtk_error *err) {
    const rtk_jobs *jobs = ((progress *)user)->jobs;
    return jobs->work(jobs->user, index, out, heartbeat, err);
}

static bool done(void *user, size_t index, rtk_spool *spool, const rtk_error *failure) {
    progress *p = user;
    rtk_error unreadable;
    if (spool) {
        rtk_wire wire;
        rtk_wire_read_from(&wire, spool, 0);
        p->jobs->receive(p->jobs->user, index, &wire);
        failure = rtk_wire_finish(&wire, &unreadable) ? NULL : &unreadable;
        rtk_spool_destroy(spool);
    }
    if (failure && index < p->first_failed) {
        p->first_failed = index;
        *p->err = *failure;
    }
    return p->first_failed == SIZE_MAX;
}

bool rtk_jobs_run(const rtk_jobs *jobs, rtk_error *err) {
    progress p = {jobs, SIZE_MAX, err};
    rtk_batch batch = rtk_subject_batch(jobs->subject);
    batch.count = jobs->count;
    batch.width = jobs->width;
    batch.user = &p;
    batch.work = work;
    batch.done = done;
    return rtk_batch_run(&batch, err) && p.first_failed == SIZE_MAX;
}
