/* A game may signal its own processes, and no others. */
#define _GNU_SOURCE
#include "replay/os/os.h"
#include "replay/os/wall/inside.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

/* The supervisor adopts the orphans, so all the game's processes stay below it. */
static bool is_own(int64_t process) {
    while (process > 1 && (process = rtk_proc_number((pid_t)process, "status", "\nPPid:")) > 0) {
        if (process == getpid())
            return true;
    }
    return false;
}

/* The first argument of each such call is a process, a thread, or minus a group. */
rtk_answer rtk_answer_signal(rtk_call *call) {
    int64_t target = (pid_t)rtk_argument(call, 1), leader = target < 0 ? -target : target;
    if (!target || -target == getpgid(call->thread) || is_own(leader))
        return RTK_GO_ON;
    char link[32], program[PATH_MAX];
    snprintf(link, sizeof link, "/proc/%d/exe", (int)leader);
    int failure = rtk_read_link(link, program);
    if (failure == -ENOENT && getpgid((pid_t)leader) < 0)
        return -ESRCH;
    rtk_report_stop(call, RTK_STOP_SIGNAL,
                    target == -1 ? "every process"
                    : failure    ? "another user's process"
                                 : rtk_path_name(program));
    return -EPERM;
}
