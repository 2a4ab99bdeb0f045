/* Asks a scenario what it declares. */
#include "replay/run/jobs.h"
#include "replay/scenario/scenario.h"

#include <stdio.h>

static void wire_config(rtk_wire *wire, rtk_config *config) {
    RTK_WIRE(wire, config->settings);
    RTK_WIRE_VECTOR(wire, &config->timed);
    RTK_WIRE_VECTOR(wire, &config->ticked);
    RTK_WIRE_VECTOR(wire, &config->tolerances);
    for (size_t i = 0; i < config->tolerances.count; i++)
        rtk_wire_string(wire, &config->tolerances.items[i].pattern);
    RTK_WIRE_VECTOR(wire, &config->options);
    for (size_t i = 0; i < config->options.count; i++) {
        rtk_wire_string(wire, &config->options.items[i].key);
        rtk_wire_string(wire, &config->options.items[i].value);
    }
}

static bool declare(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat,
                    rtk_error *err) {
    (void)index;
    snprintf(heartbeat->doing, sizeof heartbeat->doing, "before any run");
    rtk_run_spec spec = rtk_spec_of(user, NULL, 0);
    rtk_stepper *stepper = rtk_open_sim(&spec, heartbeat, err);
    if (!stepper)
        return false;
    /* A failed expectation is a result, which each run will give. */
    rtk_row row;
    bool ok = stepper->start(stepper, &row, err) != RTK_STEP_BROKEN;
    rtk_config *config = rtk_sim_config(stepper->sim);
    ok = ok && (rtk_config_order_events(config) || rtk_fail_memory(err));
    if (ok)
        wire_config(out, config);
    rtk_sources_free(&stepper->sources);
    stepper->close(stepper);
    return ok;
}

static void receive(void *user, size_t index, rtk_wire *in) {
    (void)index;
    wire_config(in, &((rtk_subject *)user)->config);
}

bool rtk_subject_describe(rtk_subject *subject, rtk_error *err) {
    rtk_config_free(&subject->config);
    rtk_jobs jobs = {
        .subject = subject, .count = 1, .user = subject, .work = declare, .receive = receive};
    return rtk_jobs_run(&jobs, err);
}
