/* Projects that retick knows by their files and cannot play as they are. */
#pragma once

#include "sim/base/error.h"

/* For a file or a folder in which no game was found. If it is such a project, or a part of one, it
 * fails with what would work. Otherwise it leaves `err` as it is. */
bool rtk_refuse_unplayable(const char *path, rtk_error *err);
