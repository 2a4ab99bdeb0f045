/* Lays hashes, and the split into state and view, over a game's stepper. */
#pragma once

#include "replay/diagnose/field_stats.h"

/* An `open` whose frame hashes cover every field. */
rtk_stepper *rtk_open_hashed(const rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_error *err);

typedef bool rtk_stats_gatherer(rtk_run_stats *stats, const rtk_subject *subject,
                                const rtk_tape *tape, rtk_error *err);
/* The same, less the fields that `gather` calls noise. */
rtk_stepper *rtk_open_hashed_by(rtk_stats_gatherer *gather, const rtk_run_spec *spec,
                                rtk_heartbeat *heartbeat, rtk_error *err);
