#include "replay/run/jobs.h"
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

static bool declare(void *user, size_t index, rtk_wire *out, rtk_pulse *pulse, rtk_error *err) {
    (void)index;
    snprintf(pulse->doing, sizeof pulse->doing, "before any run");
    rtk_launch launch = {.subject = user, .pulse = pulse, .declarations_only = true};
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

static void receive(void *user, size_t index, rtk_wire *in) {
    (void)index;
    wire_script(in, &((rtk_subject *)user)->script);
}

bool rtk_subject_describe(rtk_subject *subject, rtk_error *err) {
    rtk_script_free(&subject->script);
    rtk_errand errand = {
        .subject = subject, .count = 1, .user = subject, .work = declare, .receive = receive};
    return rtk_errand_run(&errand, err);
}
