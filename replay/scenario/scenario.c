/* Loads a plugin, and asks a scenario what it declares. */
#include "replay/scenario/scenario.h"
#include "replay/os/os.h"
#include "replay/run/subject.h"
#include "sim/binding.h"

#include <retick.h>
#include <stdio.h>

void rtk_load_plugin(rtk_sim *sim, const rtk_subject *subject, const rtk_text *source) {
    (void)source;
    rtk_error err;
    const rtk_plugin *plugin = rtk_library_symbol(subject->path, "rtk_plugin_entry", &err);
    if (!plugin) {
        rtk_error_append(&err,
                         "; a plugin is built for this machine, with RTK_PLUGIN(setup) in it");
    } else if (plugin->interface_version < 1 || plugin->interface_version > RTK_INTERFACE_VERSION) {
        rtk_error_set_at(&err, subject->path, 0,
                         "it has interface version %d, but this retick has version %d; rebuild it "
                         "with this retick's header",
                         plugin->interface_version, RTK_INTERFACE_VERSION);
    } else {
        plugin->setup(sim);
        return;
    }
    rtk_sim_break(sim, &err);
}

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
