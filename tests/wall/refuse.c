/* usage: refuse landlock|namespaces COMMAND...
 * Runs it as on a system that lacks the one, or denies the other. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/sched.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LOAD(member) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, member))
#define REFUSE_IF(test, value, cause)                                                              \
    BPF_JUMP(BPF_JMP | (test), value, 0, 1), BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | (cause))
#define ALLOW BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)

int main(int count, char **words) {
    struct sock_filter landlock[] = {
        LOAD(nr), REFUSE_IF(BPF_JEQ, SYS_landlock_create_ruleset, ENOSYS), ALLOW};
    struct sock_filter namespaces[] = {LOAD(nr),
                                       REFUSE_IF(BPF_JEQ, SYS_unshare, EPERM),
                                       REFUSE_IF(BPF_JEQ, SYS_clone3, ENOSYS),
                                       BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_clone, 0, 3),
                                       LOAD(args[0]),
                                       REFUSE_IF(BPF_JSET, CLONE_NEWUSER, EPERM),
                                       ALLOW};
    struct sock_fprog program = {sizeof namespaces / sizeof *namespaces, namespaces};
    if (count > 1 && strcmp(words[1], "landlock") == 0)
        program = (struct sock_fprog){sizeof landlock / sizeof *landlock, landlock};
    if (count > 2 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0)
        execvp(words[2], words + 2);
    return 127;
}
