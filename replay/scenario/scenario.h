/* A scenario that runs on the kernel, as a subject. */
#pragma once

#include "replay/run/spec.h"

/* Its `open`. With no pacing in the spec, it only starts, as far as its declarations. */
rtk_stepper *rtk_open_sim(const rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_error *err);
/* The `load` of C plugins. */
void rtk_load_plugin(rtk_sim *sim, const rtk_subject *subject, const rtk_text *source);

static inline bool rtk_is_native(const rtk_subject *subject) {
    return !subject->game && (subject->fileless || subject->load == rtk_load_plugin);
}

/* Sets the scenario up once, in a worker, to fill `config`. Free that with rtk_config_free. */
bool rtk_subject_describe(rtk_subject *subject, rtk_error *err);
