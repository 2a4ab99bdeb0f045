/* Release 1.0 left out of a game's hashes what its word lists took for noise. Goldens of format 1
 * hold those hashes, so nothing in this folder may change. */
#pragma once

#include "replay/run/subject.h"

/* A copy of the subject that gives the hashes of release 1.0. It owns nothing. */
rtk_subject rtk_as_in_format_1(const rtk_subject *subject);
