#include "tests/faults/attempt.h"

#include "replay/os/os.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60, MOST_WORDS = 32 };

static sabotage *share(void) {
    static sabotage *shared;
    if (!shared) {
        int fd = open("../sabotage", O_RDWR | O_CREAT, 0600);
        cr_assert(fd >= 0 && ftruncate(fd, SABOTAGE_SIZE) == 0);
        shared = mmap(NULL, SABOTAGE_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
        cr_assert(shared != MAP_FAILED);
        close(fd);
        rtk_error err;
        cr_assert(rtk_make_folder("../tmp", &err));
        cr_assert(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0); /* Orphans come to us. */
    }
    return shared;
}

static _Noreturn void become_retick(const char *arguments) {
    char *words[MOST_WORDS] = {"retick"}, *rest = strdup(arguments);
    for (size_t i = 1; rest && i < MOST_WORDS - 1; i++)
        words[i] = strsep(&rest, " ");
    /* Leaks are left to the plain build, where the saboteur counts them cheaply. */
    char *environment[] = {"LD_PRELOAD=" RETICK_SABOTEUR,
                           SABOTAGE_VARIABLE "=../sabotage",
                           "TMPDIR=../tmp",
                           "UBSAN_OPTIONS=abort_on_error=1",
                           "ASAN_OPTIONS=abort_on_error=1:detect_leaks=0:verify_asan_link_order=0",
                           NULL};
    setpgid(0, 0);
    signal(SIGINT, SIG_DFL); /* A shell has it ignored in background jobs. */
    dup2(creat("../out", 0600), STDOUT_FILENO);
    dup2(creat("../err", 0600), STDERR_FILENO);
    execve(RETICK_BUILD "/retick", words, environment);
    abort();
}

static void wake(int number) {
    (void)number;
}

/* Returns the status of `leader`, once its workers are gone too. */
static int wait_for_all(pid_t leader, const char *arguments, const sabotage *plan) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = wake}, NULL);
    alarm(PATIENCE_SECONDS);
    int status = 0, orphans = 0;
    bool hung = waitpid(leader, &status, 0) < 0;
    while (!hung && waitpid(-leader, NULL, 0) > 0)
        orphans++;
    hung |= errno == EINTR;
    alarm(0);
    if (hung)
        kill(-leader, SIGKILL);
    if (hung || (orphans && !plan->signal))
        cr_assert_fail("`%s` %s after call %ld", arguments, hung ? "hung" : "left a process",
                       (long)plan->first);
    return status;
}

attempt run_sabotaged(const char *arguments, const sabotage *plan) {
    sabotage *shared = share();
    memcpy(shared, plan, sizeof *plan);
    pid_t pid = fork();
    if (pid == 0)
        become_retick(arguments);
    cr_assert(pid > 0);
    int status = wait_for_all(pid, arguments, plan);

    rtk_strings left = {0};
    rtk_error err;
    cr_assert(rtk_list_folder("../tmp", &left, &err) && left.count == 0,
              "`%s` left a temporary file after call %ld", arguments, (long)plan->first);
    return (attempt){WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
                     read_file("../out"), read_file("../err"), shared};
}
