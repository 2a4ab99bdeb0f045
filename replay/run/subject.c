#include "replay/run/subject.h"

#include "sim/base/hash.h"

#include <stdlib.h>

bool rtk_sources_add(rtk_sources *sources, const char *path, const rtk_text *content, bool clip,
                     rtk_error *err) {
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    const char *rest = rtk_text_string(content), *end = rest + content->count;
    for (const char *stop; (stop = memchr(rest, '\r', (size_t)(end - rest))); rest = stop + 1)
        XXH3_64bits_update(&state, rest, (size_t)(stop - rest));
    XXH3_64bits_update(&state, rest, (size_t)(end - rest));

    rtk_source source = {rtk_copy(path), XXH3_64bits_digest(&state), clip};
    if (source.path && RTK_PUSH(sources, source))
        return true;
    free(source.path);
    return rtk_fail_memory(err);
}

void rtk_sources_free(rtk_sources *sources) {
    for (size_t i = 0; i < sources->count; i++)
        free(sources->items[i].path);
    free(sources->items);
    *sources = (rtk_sources){0};
}

rtk_batch rtk_subject_batch(const rtk_subject *subject) {
    return (rtk_batch){
        .in_process = subject->in_process, .timeout = subject->timeout, .file = subject->path};
}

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
