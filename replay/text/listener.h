#pragma once

#include "sim/base/error.h"

/* How the library talks to a person while it works. It and its callbacks may be NULL. */
typedef struct rtk_listener {
    void *user;
    void (*note)(void *user, const char *line);
    /* Call it freely. `share` runs from 0 to 1, or is negative if unknown; a NULL `task` ends it.
     */
    void (*progress)(void *user, const char *task, double share);
} rtk_listener;

RTK_PRINTF(2, 3) void rtk_note(const rtk_listener *listener, const char *format, ...);
void rtk_progress(const rtk_listener *listener, const char *task, double share);
