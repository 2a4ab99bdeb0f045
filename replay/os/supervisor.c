/* The process between retick and a program that it starts. It survives whatever ends retick, and
 * then clears up. It also keeps the wall round a game. */
#define _GNU_SOURCE
#include "replay/os/process.h"

#include "replay/os/descendants.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    remove(path);
    return 0;
}

void rtk_remove_tree(const char *folder) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static _Noreturn void become_program(const rtk_command *command, rtk_supervisor_pipes pipes,
                                     rtk_wall *wall) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    setpgid(0, 0);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(pipes.output, STDOUT_FILENO);
    dup2(pipes.errors, STDERR_FILENO);
    for (size_t i = 0; command->changes && i < command->changes->count; i++) {
        char *change = command->changes->items[i];
        if ((strchr(change, '=') ? putenv(change) : unsetenv(change)) != 0)
            _exit(RTK_NOT_STARTED);
    }
    char *const *setting = command->environment;
    while (setting && *setting && putenv(*setting) == 0)
        setting++;
    bool entered = chdir(command->folder) == 0;
    rtk_error err;
    if (entered && wall && !rtk_wall_enter(wall, &err)) {
        dprintf(STDERR_FILENO, "%s\n", err.message);
        _exit(RTK_NOT_STARTED);
    }
    if (entered && !(setting && *setting))
        execvp(command->words[0], command->words);
    dprintf(STDERR_FILENO, "cannot %s '%s': %s\n", entered ? "start" : "enter",
            entered ? command->words[0] : command->folder, strerror(errno));
    _exit(RTK_NOT_STARTED);
}

/* The program is not reaped yet, so that its group's number cannot pass to a stranger. */
static bool tell_of_end(pid_t program, int pipe) {
    siginfo_t end = {0};
    if (waitid(P_PID, (id_t)program, &end, WEXITED | WNOHANG | WNOWAIT) || !end.si_pid ||
        end.si_code == CLD_TRAPPED)
        return false;
    int status = end.si_code == CLD_EXITED ? end.si_status : -end.si_status;
    return write(pipe, &status, sizeof status) > 0;
}

/* False at the lifeline's end. */
static bool settle(rtk_wall *wall, int lifeline) {
    bool begins;
    if (read(lifeline, &begins, sizeof begins) <= 0)
        return false;
    bool settled = !wall || rtk_wall_settle(wall, begins);
    return write(lifeline, &settled, sizeof settled) > 0;
}

static void watch(pid_t program, rtk_supervisor_pipes pipes, rtk_wall *wall, int calls) {
    enum { LIFELINE, CHILDREN, CALLS, EVENTS };
    sigset_t child;
    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    struct pollfd events[] = {{.fd = pipes.lifeline, .events = POLLIN},
                              {.fd = signalfd(-1, &child, SFD_NONBLOCK), .events = POLLIN},
                              {.fd = calls, .events = POLLIN}};
    int patience = events[CHILDREN].fd < 0 ? 1 : -1; /* In milliseconds. */
    for (bool told = false;;) {
        int ready = poll(events, EVENTS, patience);
        if (ready > 0 && events[LIFELINE].revents && !settle(wall, pipes.lifeline))
            return;
        if (ready > 0 && (events[CALLS].revents & POLLIN))
            rtk_wall_answer_call(wall);
        else if (ready > 0 && (events[CALLS].revents & POLLHUP))
            events[CALLS].fd = -1;
        if (ready > 0 && !events[CHILDREN].revents)
            continue;
        struct signalfd_siginfo heard;
        (void)!read(events[CHILDREN].fd, &heard, sizeof heard);
        if (wall)
            rtk_wall_hear_children(wall);
        told = told || tell_of_end(program, pipes.status);
    }
}

/* Whatever left the group becomes this process's child as its parents die. */
static bool kill_children(void) {
    rtk_children children;
    rtk_list_children(getpid(), &children);
    for (size_t i = 0; i < children.count; i++)
        kill(children.items[i], SIGKILL);
    return children.count > 0;
}

/* A thread that is being traced may have to be reaped before its process can be. */
static void end_all(pid_t program) {
    kill(-program, SIGKILL);
    kill(program, SIGKILL);
    for (pid_t ended = 0; ended != program && (ended >= 0 || errno == EINTR);)
        ended = waitpid(-1, NULL, __WALL);
    while (kill_children())
        waitpid(-1, NULL, __WALL);
}

_Noreturn void rtk_supervise(const rtk_command *command, rtk_supervisor_pipes pipes,
                             const char *folder, rtk_branching *branching) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    signal(SIGCHLD, SIG_DFL);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    rtk_error err = {0};
    bool is_walled = command->wall && !command->wall->openings.everything;
    rtk_wall *wall = is_walled ? rtk_wall_create(command->wall, folder, branching, &err) : NULL;
    pid_t program = is_walled && !wall ? -1 : fork();
    if (program == 0)
        become_program(command, pipes, wall);
    if (program < 0 && !*err.message)
        rtk_error_set(&err, "cannot start '%s': %s", command->words[0], strerror(errno));
    if (program > 0)
        setpgid(program, program);
    int calls = program > 0 && wall ? rtk_wall_guard(wall, program, &err) : -1;
    if (*err.message)
        dprintf(pipes.errors, "%s\n", err.message);
    close(pipes.output);
    close(pipes.errors);
    if (!*err.message)
        watch(program, pipes, wall, calls);
    if (program > 0)
        end_all(program);
    rtk_wall_destroy(wall);
    rtk_remove_tree(folder);
    _exit(0);
}
