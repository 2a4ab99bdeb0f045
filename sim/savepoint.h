/* Goes back to an earlier moment as rollback netcode does: all that the kernel keeps is put back,
 * and of the game's own memory only the listed members. It is for scenarios in C. */
#pragma once

#include "sim/host.h"

typedef struct rtk_savepoint rtk_savepoint;

/* Between frames. Until it is restored, nothing that exists now is released. NULL, with the run
 * broken, if memory runs out. */
rtk_savepoint *rtk_sim_save(rtk_sim *sim);
/* After any tick or frame. Frees the savepoint. Breaks the run if a span has moved. */
void rtk_sim_restore(rtk_sim *sim, rtk_savepoint *savepoint);
