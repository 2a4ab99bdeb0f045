/* Turns a play into marks, and follows each thing from one frame to the next. */
#pragma once

#include "replay/alike/mark_tape.h"

/* Call it in a worker. It writes the frames to `out`, and fills in the rest of the tape, which the
 * caller frees either way. */
bool rtk_camera_shoot(const rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_wire *out,
                      rtk_mark_tape *tape, rtk_error *err);
