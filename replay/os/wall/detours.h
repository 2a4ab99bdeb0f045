/* Has a thread make its call again with other arguments, such as the path of a copy. Seccomp cannot
 * change a call, so the thread is traced for that long. The call is still the game's own, so
 * Landlock judges it. */
#pragma once

#include "replay/os/wall/call.h"

typedef RTK_VECTOR(struct rtk_traced) rtk_detours;

/* Returns the answer to give to the call as it stands. */
rtk_answer rtk_detours_begin(rtk_detours *detours, const rtk_call *call);
/* Leads on each thread that has stopped. `program` is left for the supervisor to reap. */
void rtk_detours_advance(rtk_detours *detours, pid_t program);
