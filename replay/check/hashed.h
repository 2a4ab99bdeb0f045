/* Lays hashes, and the split into state and view, over a game's stepper. */
#pragma once

#include "replay/check/field_stats.h"

/* An `open` whose frame hashes cover every field. */
rtk_stepper *rtk_open_hashed(const rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_error *err);
