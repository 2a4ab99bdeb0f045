/* Whether a new golden may take the place of what is there. */
#pragma once

#include "replay/run/subject.h"

/* True if there is no file at `path`, or only an unedited golden of this subject. */
bool rtk_golden_may_replace(const char *path, const rtk_subject *subject, rtk_error *err);
