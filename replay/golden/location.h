/* Which file is a subject's golden, and whether a new one may take the place of what is there. */
#pragma once

#include "replay/run/subject.h"

#include <stdbool.h>

/* For the caller to free; or NULL if memory runs out. The file need not exist. */
char *rtk_golden_path(const char *folder, const char *scenario);
/* Whether the golden at `path`, whose scenario is `recorded`, came with the folder `game` from one
 * of another name. */
bool rtk_golden_is_of_clone(const char *path, const char *recorded, const char *game);

/* True if there is no file at `path`, or only an unedited golden of this subject. */
bool rtk_golden_may_replace(const char *path, const rtk_subject *subject, rtk_error *err);
