/* Which calls wait for the wall, and the seccomp program that sends them to it. libseccomp cannot
 * refuse the calls that are newer than itself, so the program is written out here. */
#define _GNU_SOURCE
#include "replay/os/wall/inside.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/fs.h>
#include <linux/fsverity.h>
#include <linux/seccomp.h>
#include <string.h>
#include <sys/ipc.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __x86_64__
#define PROCESSOR AUDIT_ARCH_X86_64
#else
#define PROCESSOR AUDIT_ARCH_AARCH64
#endif

/* The table covers Linux 6.1. A later call is refused, and programs then use an older one. */
enum { LAST_KNOWN_CALL = 450, WAIT_KILLABLE = 1 << 5 };

static rtk_answer unknown(rtk_call *call) {
    (void)call;
    return -ENOSYS;
}

#define PATH .first = {0, 1}
#define PATH_AT .first = {1, 2}
#define DESCRIPTOR .first = {1, 0}
#define LINK .first = {0, 1}, .on_link = true

static const rtk_rule rules[] = {
    {SYS_openat, rtk_answer_open, PATH_AT, .flags = 3},
    /* With an empty path, these two are fstat. */
    {SYS_newfstatat, rtk_answer_look, PATH_AT, .flags = 4,
     .when = {RTK_UNLESS_SET, 4, AT_EMPTY_PATH}},
    {SYS_statx, rtk_answer_look, PATH_AT, .flags = 3, .when = {RTK_UNLESS_SET, 3, AT_EMPTY_PATH}},
    {SYS_getdents64, rtk_answer_list, DESCRIPTOR},
    {SYS_readlinkat, rtk_answer_readlink, PATH_AT},
    {SYS_getcwd, .answer = rtk_answer_getcwd},
    {SYS_faccessat, rtk_answer_look, PATH_AT},
    {SYS_faccessat2, rtk_answer_look, PATH_AT, .flags = 4},
    {SYS_chdir, rtk_answer_look, PATH},
    {SYS_execve, rtk_answer_look, PATH},
    {SYS_execveat, rtk_answer_look, PATH_AT, .flags = 5},
    {SYS_statfs, rtk_answer_look, PATH},
    {SYS_inotify_add_watch, rtk_answer_look, .first = {0, 2}},
    {SYS_getxattr, rtk_answer_look, PATH},
    {SYS_lgetxattr, rtk_answer_look, LINK},
    {SYS_listxattr, rtk_answer_look, PATH},
    {SYS_llistxattr, rtk_answer_look, LINK},

    {SYS_truncate, rtk_answer_change, PATH},
    {SYS_fchmod, rtk_answer_change, DESCRIPTOR},
    {SYS_fchmodat, rtk_answer_change, PATH_AT},
    {SYS_fchown, rtk_answer_change, DESCRIPTOR},
    {SYS_fchownat, rtk_answer_change, PATH_AT, .flags = 5},
    {SYS_utimensat, rtk_answer_change, PATH_AT, .flags = 4},
    {SYS_setxattr, rtk_answer_change, PATH},
    {SYS_lsetxattr, rtk_answer_change, LINK},
    {SYS_fsetxattr, rtk_answer_change, DESCRIPTOR},
    {SYS_removexattr, rtk_answer_change, PATH},
    {SYS_lremovexattr, rtk_answer_change, LINK},
    {SYS_fremovexattr, rtk_answer_change, DESCRIPTOR},
    {SYS_ioctl, rtk_answer_change, DESCRIPTOR, .when = {RTK_IF_EQUAL, 2, FS_IOC_SETFLAGS}},
    {SYS_ioctl, rtk_answer_change, DESCRIPTOR, .when = {RTK_IF_EQUAL, 2, FS_IOC_FSSETXATTR}},
    {SYS_ioctl, rtk_answer_change, DESCRIPTOR, .when = {RTK_IF_EQUAL, 2, FS_IOC_SETVERSION}},
    {SYS_ioctl, rtk_answer_change, DESCRIPTOR, .when = {RTK_IF_EQUAL, 2, FS_IOC_ENABLE_VERITY}},

    {SYS_mkdirat, rtk_answer_make, PATH_AT},
    {SYS_mknodat, rtk_answer_make, PATH_AT},
    {SYS_symlinkat, rtk_answer_make, .first = {2, 3}},
    {SYS_unlinkat, rtk_answer_remove, PATH_AT, .flags = 3},
    {SYS_renameat, rtk_answer_rename, PATH_AT, .second = {3, 4}},
    {SYS_renameat2, rtk_answer_rename, PATH_AT, .second = {3, 4}, .flags = 5},
    {SYS_linkat, rtk_answer_link, PATH_AT, .second = {3, 4}, .flags = 5},

    {SYS_socket, .answer = rtk_answer_socket},
    {SYS_bind, .answer = rtk_answer_bind},
    {SYS_listen, .answer = rtk_answer_listen},
    {SYS_connect, .answer = rtk_answer_connect},
    {SYS_sendto, rtk_answer_sendto, .when = {RTK_UNLESS_EQUAL, 6, 0}},
    {SYS_sendmsg, .answer = rtk_answer_sendmsg},
    {SYS_sendmmsg, .answer = rtk_answer_sendmmsg},

    /* Signal 0 only asks whether a process is there. */
    {SYS_kill, rtk_answer_signal, .when = {RTK_UNLESS_EQUAL, 2, 0}},
    {SYS_tkill, .answer = rtk_answer_signal},
    {SYS_tgkill, .answer = rtk_answer_signal},
    {SYS_rt_sigqueueinfo, .answer = rtk_answer_signal},
    {SYS_rt_tgsigqueueinfo, .answer = rtk_answer_signal},

    /* Other ways to do the above, and things with names that would outlast the run. */
    {SYS_openat2, .answer = unknown},
    {SYS_io_uring_setup, .answer = unknown},
    {SYS_pidfd_send_signal, .answer = unknown},
    {SYS_shmget, unknown, .when = {RTK_UNLESS_EQUAL, 1, IPC_PRIVATE}},
    {SYS_semget, unknown, .when = {RTK_UNLESS_EQUAL, 1, IPC_PRIVATE}},
    {SYS_msgget, .answer = unknown},
    {SYS_mq_open, .answer = unknown},
    {SYS_mq_unlink, .answer = unknown},
    {SYS_add_key, .answer = unknown},
    {SYS_request_key, .answer = unknown},
    {SYS_keyctl, .answer = unknown},

#ifdef __x86_64__
    {SYS_open, rtk_answer_open, PATH, .flags = 2},
    {SYS_creat, rtk_answer_open, PATH},
    {SYS_stat, rtk_answer_look, PATH},
    {SYS_lstat, rtk_answer_look, LINK},
    {SYS_access, rtk_answer_look, PATH},
    {SYS_readlink, rtk_answer_readlink, PATH},
    {SYS_chmod, rtk_answer_change, PATH},
    {SYS_chown, rtk_answer_change, PATH},
    {SYS_lchown, rtk_answer_change, LINK},
    {SYS_utime, rtk_answer_change, PATH},
    {SYS_utimes, rtk_answer_change, PATH},
    {SYS_futimesat, rtk_answer_change, PATH_AT},
    {SYS_mkdir, rtk_answer_make, PATH},
    {SYS_mknod, rtk_answer_make, PATH},
    {SYS_symlink, rtk_answer_make, .first = {0, 2}},
    {SYS_unlink, rtk_answer_remove, PATH},
    {SYS_rmdir, rtk_answer_rmdir, PATH},
    {SYS_rename, rtk_answer_rename, PATH, .second = {0, 2}},
    {SYS_link, rtk_answer_link, PATH, .second = {0, 2}},
    {SYS_getdents, .answer = unknown},
#endif
};

const rtk_rule *rtk_filter_rule(long number) {
    const rtk_rule *rule = rules;
    while (rule->number != number)
        rule++;
    return rule;
}

#define LOAD(offset) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset)
#define SKIP(test, value, if_so, if_not) BPF_JUMP(BPF_JMP | (test) | BPF_K, value, if_so, if_not)
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)
#define OFFSET(member) offsetof(struct seccomp_data, member)

static const struct sock_filter opening[] = {
    LOAD(OFFSET(arch)), SKIP(BPF_JEQ, PROCESSOR, 1, 0),       RETURN(SECCOMP_RET_KILL_PROCESS),
    LOAD(OFFSET(nr)),   SKIP(BPF_JGT, LAST_KNOWN_CALL, 0, 1), RETURN(SECCOMP_RET_ERRNO | ENOSYS)};

/* A call that no rule has matched comes to the first step. The rules jump to the second. */
static const struct sock_filter ending[] = {
    RETURN(SECCOMP_RET_ALLOW), LOAD(OFFSET(args[RTK_ARGUMENTS - 1]) + sizeof(uint32_t)),
    SKIP(BPF_JEQ, RTK_PASSWORD, 0, 1), RETURN(SECCOMP_RET_ALLOW), RETURN(SECCOMP_RET_USER_NOTIF)};

typedef struct program {
    struct sock_filter steps[BPF_MAXINSNS];
    unsigned short count;
} program;

static void add_steps(program *to, const struct sock_filter *steps, size_t count) {
    memcpy(to->steps + to->count, steps, count * sizeof *steps);
    to->count += count;
}

/* The call's number is loaded before and after. The jump to the ending is aimed later. */
static void add_rule(program *to, const rtk_rule *rule) {
    rtk_test test = rule->when.test;
    const struct sock_filter jump = BPF_STMT(BPF_JMP | BPF_JA, 0);
    const struct sock_filter always[] = {SKIP(BPF_JEQ, (uint32_t)rule->number, 0, 1), jump};
    const struct sock_filter tested[] = {
        SKIP(BPF_JEQ, (uint32_t)rule->number, 0, 4),
        LOAD(OFFSET(args) + (rule->when.argument - 1) * sizeof(uint64_t)),
        SKIP(test == RTK_UNLESS_SET ? BPF_JSET : BPF_JEQ, rule->when.value, test != RTK_IF_EQUAL,
             test == RTK_IF_EQUAL),
        jump, LOAD(OFFSET(nr))};
    if (test == RTK_ALWAYS)
        add_steps(to, always, RTK_COUNT(always));
    else
        add_steps(to, tested, RTK_COUNT(tested));
}

int rtk_filter_enter(void) {
    program built = {0};
    add_steps(&built, opening, RTK_COUNT(opening));
    for (size_t i = 0; i < RTK_COUNT(rules); i++)
        add_rule(&built, &rules[i]);
    for (unsigned i = 0; i < built.count; i++) {
        if (built.steps[i].code == (BPF_JMP | BPF_JA))
            built.steps[i].k = built.count - i;
    }
    add_steps(&built, ending, RTK_COUNT(ending));

    /* The last flag keeps a signal from interrupting a call that is being answered. It came with
     * Linux 5.19. Without the second, older kernels slow the whole game down against Spectre. */
    const struct sock_fprog whole = {built.count, built.steps};
    unsigned long flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    long listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | WAIT_KILLABLE, &whole);
    if (listener < 0 && errno == EINVAL)
        listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &whole);
    return (int)listener;
}
