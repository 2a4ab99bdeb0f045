/* Gives a game the input that autoplay finds. */
#pragma once

#include "replay/run/subject.h"

/* It plays at the game's own rate, so that the input is the same whatever pacings are then asked
 * for. `spared_key` may be NULL. */
bool rtk_check_autoplay(rtk_subject *subject, rtk_time duration, const char *spared_key,
                        rtk_error *err);
