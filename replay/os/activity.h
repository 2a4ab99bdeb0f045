/* What a process and all that it has started are doing. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct rtk_activity {
    double seconds;  /* Of a processor, that their living threads have used. */
    bool wants_core; /* One of those is running, or would if a core were free. */
} rtk_activity;

rtk_activity rtk_activity_of(pid_t root);
