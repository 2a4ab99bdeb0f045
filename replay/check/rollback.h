/* The check that rollback netcode needs. Before each frame, the described state is saved, some
 * ticks are played, and it is restored. Every tick must still hash as in a plain run. */
#pragma once

#include "replay/compare/changes.h"
#include "replay/run/tape.h"

typedef struct rtk_rollback {
    int64_t tick;        /* The first to differ, or 0 if none does. */
    rtk_time at;         /* Its game time. */
    rtk_changes changes; /* From the plain run to the other. */
    rtk_error failure;   /* What the run failed with there, if it did. */
} rtk_rollback;

bool rtk_can_roll_back(const rtk_subject *subject, rtk_error *err);
/* `ticks` is how far each rollback goes. The caller frees the changes either way. */
bool rtk_roll_back(const rtk_run_spec *spec, int64_t ticks, rtk_rollback *result, rtk_error *err);
void rtk_rollback_describe(rtk_text *out,
                           const rtk_rollback *result); /* The fields, as a phrase. */

#define RTK_ROLLBACK_REMEDY                                                                        \
    "list all that a tick depends on as state, such as a static, a cache or a generator"
