/* The process between retick and a program that it starts. It survives whatever ends retick, and
 * then clears up. */
#pragma once

#include "replay/os/process.h"

typedef struct rtk_supervisor_pipes {
    int lifeline; /* When this reaches its end, the program is killed and `folder` removed. */
    int status;   /* Gets an int: see rtk_process_status. */
    int output, errors;
} rtk_supervisor_pipes;

/* Call it in a fresh fork. */
_Noreturn void rtk_supervise(const rtk_command *command, rtk_supervisor_pipes pipes,
                             const char *folder);

void rtk_remove_tree(const char *folder);
