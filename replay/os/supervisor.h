/* The process between retick and a program that it starts. It survives whatever ends retick, and
 * then clears up. It also keeps the wall round a game. */
#pragma once

#include "replay/os/process.h"

typedef struct rtk_supervisor_pipes {
    /* A socket. When it reaches its end, the program is killed and `folder` removed. A bool on it
     * is for rtk_wall_settle, whose result is sent back. */
    int lifeline;
    int status; /* Gets an int: see rtk_process_status. */
    int output, errors;
} rtk_supervisor_pipes;

/* Call it in a fresh fork. */
_Noreturn void rtk_supervise(const rtk_command *command, rtk_supervisor_pipes pipes,
                             const char *folder, rtk_branching *branching);

void rtk_remove_tree(const char *folder);
