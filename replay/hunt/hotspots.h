/* The frames of the reference in which something happens, since an odd frame does most harm there.
 */
#pragma once

#include "replay/hunt/sketch.h"
#include "replay/run/play.h"

/* Frames counted from 0, each once, the most promising first. Never empty. */
typedef RTK_VECTOR(int64_t) rtk_hotspots;

/* Replays `reference`. The caller frees `spots` either way. */
bool rtk_hotspots_find(rtk_hotspots *spots, const rtk_run_spec *reference, const rtk_grid *grid,
                       rtk_error *err);
