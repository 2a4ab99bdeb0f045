/* Two versions agree on any title screen, so that is no pass. */
#pragma once

#include "replay/run/spec.h"

/* Fails as a diff does if autoplay, which gave the spec's subject its input, was stuck short of
 * play. Only then does it play the spec, for the lines that run. */
bool rtk_require_way_in_for(const rtk_run_spec *spec, rtk_error *err);
