/* Holds the replay of a live session against the tick hashes that it saved. */
#pragma once

#include "replay/run/tape.h"

/* A tick that differs fails the tape's outcome. Says on the listener what was checked. */
bool rtk_check_session(const rtk_run_spec *spec, rtk_tape *tape, rtk_error *err);
