#define _GNU_SOURCE
#include "replay/os/supervisor.h"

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

static _Noreturn void become_program(const rtk_command *command, rtk_supervisor_pipes pipes) {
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
    if (entered && !(setting && *setting))
        execvp(command->words[0], command->words);
    dprintf(STDERR_FILENO, "cannot %s '%s': %s\n", entered ? "start" : "enter",
            entered ? command->words[0] : command->folder, strerror(errno));
    _exit(RTK_NOT_STARTED);
}

/* The program is not reaped yet, so that its group's number cannot pass to a stranger. */
static void watch(pid_t program, rtk_supervisor_pipes pipes) {
    sigset_t child;
    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    struct pollfd events[] = {{.fd = pipes.lifeline, .events = POLLIN},
                              {.fd = signalfd(-1, &child, SFD_NONBLOCK), .events = POLLIN}};
    for (bool told = false; poll(events, 2, 1000) < 0 || !events[0].revents;) {
        struct signalfd_siginfo heard;
        while (read(events[1].fd, &heard, sizeof heard) > 0) {
        }
        siginfo_t end = {0};
        if (told || waitid(P_PID, (id_t)program, &end, WEXITED | WNOHANG | WNOWAIT) || !end.si_pid)
            continue;
        int status = end.si_code == CLD_EXITED ? end.si_status : -end.si_status;
        told = write(pipes.status, &status, sizeof status) > 0;
    }
}

/* Whatever left the group becomes this process's child as its parents die. */
static bool kill_children(void) {
    char list[4096], *end;
    int fd = open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC);
    ssize_t length = fd < 0 ? -1 : read(fd, list, sizeof list - 1);
    if (fd >= 0)
        close(fd);
    list[RTK_MAX(length, 0)] = '\0';
    long child;
    for (char *at = list; (child = strtol(at, &end, 10)) > 0 && *end == ' '; at = end)
        kill((pid_t)child, SIGKILL);
    return length > 0;
}

_Noreturn void rtk_supervise(const rtk_command *command, rtk_supervisor_pipes pipes,
                             const char *folder) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    signal(SIGCHLD, SIG_DFL);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    pid_t program = fork();
    if (program == 0)
        become_program(command, pipes);
    if (program < 0)
        dprintf(pipes.errors, "cannot start '%s': %s\n", command->words[0], strerror(errno));
    close(pipes.output);
    close(pipes.errors);
    if (program > 0) {
        setpgid(program, program);
        watch(program, pipes);
        kill(-program, SIGKILL);
        kill(program, SIGKILL);
        waitpid(program, NULL, 0);
        while (kill_children())
            wait(NULL);
    }
    rtk_remove_tree(folder);
    _exit(0);
}
