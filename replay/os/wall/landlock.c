/* Has the kernel refuse every write outside the run's folder, whatever the supervisor answers. */
#define _GNU_SOURCE
#include "replay/os/wall/inside.h"

#include <fcntl.h>
#include <glob.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* These are newer than the headers of the systems that retick is built on. */
enum { REFER = 1 << 13, TRUNCATE = 1 << 14, SCOPE_ABSTRACT_SOCKETS = 1, SCOPE_SIGNALS = 2 };
enum { VERSION_WITH_REFER = 2, VERSION_WITH_TRUNCATE = 3, VERSION_WITH_SCOPES = 6 };
typedef struct ruleset {
    uint64_t files, network, scopes;
} ruleset;

static const uint64_t CHANGES = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                                LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_CHAR |
                                LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                                LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO |
                                LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_MAKE_SYM;

static const char HARMLESS_DEVICES[] = "/dev/{null,zero,full,random,urandom,dri,nvidia*,dxg}";
static const char PLAYERS_DEVICES[] = "/dev/{snd,dsp*,input,hidraw*}";

static bool allow(int rules, const char *path, uint64_t access) {
    struct landlock_path_beneath_attr rule = {access, open(path, O_PATH | O_CLOEXEC)};
    if (rule.parent_fd < 0)
        return false;
    bool ok = syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
    close(rule.parent_fd);
    return ok;
}

static void allow_devices(int rules, const char *pattern) {
    glob_t found = {0};
    glob(pattern, GLOB_BRACE | GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        allow(rules, found.gl_pathv[i], LANDLOCK_ACCESS_FS_WRITE_FILE);
    globfree(&found);
}

/* Root keeps its rights over files, and loses those over the clock, the network and the like. */
static bool drop_capabilities(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct had[2] = {0}, kept[2] = {0};
    if (syscall(SYS_capget, &header, had) != 0)
        return false;
    kept->effective = kept->permitted =
        had->permitted & (1 << CAP_CHOWN | 1 << CAP_DAC_OVERRIDE | 1 << CAP_FOWNER);
    return syscall(SYS_capset, &header, kept) == 0;
}

bool rtk_landlock_enter(const rtk_wall *wall) {
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (version < 0)
        return false;
    ruleset handled = {.files = CHANGES | (version >= VERSION_WITH_REFER ? REFER : 0) |
                                (version >= VERSION_WITH_TRUNCATE ? TRUNCATE : 0)};
    bool has_servers = wall->plan.window || wall->plan.openings.network;
    if (version >= VERSION_WITH_SCOPES)
        handled.scopes = SCOPE_SIGNALS | (has_servers ? 0 : SCOPE_ABSTRACT_SOCKETS);
    int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (rules < 0)
        return false;
    allow_devices(rules, HARMLESS_DEVICES);
    if (wall->plan.window)
        allow_devices(rules, PLAYERS_DEVICES);
    bool ok = allow(rules, wall->folder, handled.files);
    for (size_t i = 0; ok && i < wall->opened.count; i++)
        ok = allow(rules, wall->opened.items[i], handled.files);
    ok = ok && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && drop_capabilities() &&
         syscall(SYS_landlock_restrict_self, rules, 0) == 0;
    close(rules);
    return ok;
}
