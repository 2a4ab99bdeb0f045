#include "replay/run/play.h"
#include "sim/base/hash.h"

#include <stdio.h>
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

static void wire_script(rtk_wire *wire, rtk_script *script) {
    RTK_WIRE(wire, script->settings);
    RTK_WIRE_VECTOR(wire, &script->timed);
    RTK_WIRE_VECTOR(wire, &script->ticked);
    RTK_WIRE_VECTOR(wire, &script->tolerances);
    for (size_t i = 0; i < script->tolerances.count; i++)
        rtk_wire_string(wire, &script->tolerances.items[i].pattern);
    RTK_WIRE_VECTOR(wire, &script->options);
    for (size_t i = 0; i < script->options.count; i++) {
        rtk_wire_string(wire, &script->options.items[i].key);
        rtk_wire_string(wire, &script->options.items[i].value);
    }
}

typedef struct description {
    rtk_subject *subject;
    rtk_error *err;
    bool ok;
} description;

static bool declare(void *user, size_t index, rtk_wire *out, rtk_pulse *pulse, rtk_error *err) {
    (void)index;
    snprintf(pulse->doing, sizeof pulse->doing, "before any run");
    rtk_launch launch = {
        .subject = ((description *)user)->subject, .pulse = pulse, .declarations_only = true};
    rtk_stepper *stepper = rtk_open_sim(&launch, err);
    if (!stepper)
        return false;
    /* A failed expectation is a result, which each run will give. */
    rtk_row row;
    bool ok = stepper->start(stepper, &row, err) != RTK_STEP_BROKEN;
    if (ok)
        wire_script(out, rtk_sim_script(stepper->sim));
    rtk_sources_free(&stepper->sources);
    stepper->close(stepper);
    return ok;
}

static bool receive(void *user, size_t index, rtk_spool *spool, const rtk_error *failure) {
    (void)index;
    description *job = user;
    if (failure) {
        *job->err = *failure;
        return false;
    }
    rtk_wire in;
    rtk_wire_read_from(&in, spool, 0);
    wire_script(&in, &job->subject->script);
    job->ok = rtk_wire_finish(&in, job->err);
    rtk_spool_destroy(spool);
    return true;
}

bool rtk_subject_describe(rtk_subject *subject, rtk_error *err) {
    rtk_script_free(&subject->script);
    description job = {.subject = subject, .err = err};
    rtk_batch batch = rtk_subject_batch(subject);
    batch.count = 1;
    batch.user = &job;
    batch.work = declare;
    batch.done = receive;
    return rtk_batch_run(&batch, err) && job.ok;
}
