/* Gives a game the input that autoplay finds, and no pass if that is not enough. */
#pragma once

#include "replay/autoplay/autoplay.h"
#include "replay/diagnose/finding.h"
#include "replay/run/spec.h"

/* Adds it to the subject's own. */
bool rtk_check_autoplay(rtk_subject *subject, rtk_time duration, rtk_autoplay_options options,
                        rtk_error *err);
/* Fails if autoplay was stuck short of play. Beside errors, that is only a caveat. */
bool rtk_require_way_in(const rtk_subject *subject, rtk_diagnosis *diagnosis, rtk_error *err);

/* The same for two versions, which agree on any title screen. If autoplay was stuck, it plays the
 * spec to count the lines that run. */
bool rtk_require_way_in_for(const rtk_run_spec *spec, rtk_error *err);
