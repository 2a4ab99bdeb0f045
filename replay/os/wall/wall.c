#define _GNU_SOURCE
#include "replay/os/os.h"
#include "replay/os/wall/inside.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

/* From Linux 6.6, the game and its supervisor can take turns on one core, which is much quicker. */
#define SET_LISTENER_FLAGS SECCOMP_IOW(4, __u64)
enum { WAKE_ON_THIS_CORE = 1 };
enum { ORPHANS_PAUSE_US = 200 };

/* See RTK_ADAPTERS_OWN. */
static bool is_helper(const rtk_call *call) {
    char folder[PATH_MAX];
    return rtk_read_link(rtk_call_link(call, AT_FDCWD).text, folder) == 0 &&
           rtk_is_within(folder, call->wall->adapters_own);
}

void rtk_report_stop(const rtk_call *call, rtk_stop kind, const char *name) {
    if (!is_helper(call))
        rtk_stopped_add(call->wall->plan.stopped, kind, name);
}

void rtk_begin_change(const rtk_call *call) {
    rtk_wall *wall = call->wall;
    wall->branching->has_work = true;
    wall->overlay.depth = wall->store.depth = wall->branching->depth;
    wall->overlay.by_helper = is_helper(call);
}

static bool refuse(rtk_error *err, const char *need) {
    return rtk_fail(err,
                    "the game cannot be walled in, as this system refuses %s (%s); to run it with "
                    "all your rights, add --no-wall",
                    need, strerror(errno));
}

rtk_wall *rtk_wall_create(const rtk_wall_plan *plan, const char *folder, rtk_branching *branching,
                          rtk_error *err) {
    rtk_wall *wall = calloc(1, sizeof *wall);
    bool ok = wall != NULL;
    if (ok) {
        wall->plan = *plan;
        wall->folder = folder;
        wall->branching = branching;
        snprintf(wall->adapters_own, PATH_MAX, "%s/" RTK_ADAPTERS_OWN, folder);
        snprintf(wall->store.folder, PATH_MAX, "%s/store", folder);
    }
    for (const char *const *opened = plan->openings.folders; ok && opened && *opened; opened++)
        ok = rtk_strings_take(&wall->opened, rtk_path_resolve(*opened));
    if (ok && mkdir(wall->store.folder, S_IRWXU) == 0 &&
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, wall->handover) == 0)
        return wall;
    rtk_error_set(err, "cannot prepare the wall round the game: %s", strerror(errno));
    rtk_wall_destroy(wall);
    return NULL;
}

/* Sends or receives the listener. The filter would hold the sending up, with nobody to answer. */
static bool hand_over(long call, int socket, int *listener) {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof *listener)] = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){(char[1]){0}, 1},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof *listener), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), listener, sizeof *listener);
    if (syscall(call, socket, &message, 0, 0, 0, (uint64_t)RTK_PASSWORD << 32) != 1)
        return false;
    memcpy(listener, CMSG_DATA(header), sizeof *listener);
    return true;
}

bool rtk_wall_enter(rtk_wall *wall, rtk_error *err) {
    close(wall->handover[0]);
    /* Landlock does not judge a file that is open already. */
    if (close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC) != 0 || !rtk_landlock_enter(wall))
        return refuse(err, "Landlock");
    int listener = rtk_filter_enter();
    bool ok = listener >= 0 && hand_over(SYS_sendmsg, wall->handover[1], &listener);
    if (!ok)
        refuse(err, "a seccomp listener");
    close(listener);
    return ok;
}

int rtk_wall_guard(rtk_wall *wall, int child, rtk_error *err) {
    close(wall->handover[1]);
    wall->program = child;
    wall->listener = -1;
    if (!hand_over(SYS_recvmsg, wall->handover[0], &wall->listener))
        return -1;
    /* Reads address 0, to learn whether the child's memory may be read: the error then is only a
     * bad address. */
    char byte;
    if (!rtk_read_memory(child, 0, &byte, 1) && errno != EFAULT && errno != ESRCH) {
        refuse(err, "ptrace");
        return -1;
    }
    ioctl(wall->listener, SET_LISTENER_FLAGS, WAKE_ON_THIS_CORE);
    return wall->listener;
}

void rtk_wall_answer_call(rtk_wall *wall) {
    struct seccomp_notif request = {0};
    if (ioctl(wall->listener, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0)
        return;
    rtk_detour detour;
    detour.length = 0;
    rtk_call call = {.wall = wall,
                     .rule = rtk_filter_rule(request.data.nr),
                     .listener = wall->listener,
                     .id = request.id,
                     .thread = (pid_t)request.pid,
                     .detour = &detour};
    memcpy(call.arguments, request.data.args, sizeof call.arguments);
    rtk_answer answer = call.rule->answer(&call);
    if (answer == RTK_GO_ON && detour.length)
        answer = rtk_detours_begin(&wall->detours, &call);

    struct seccomp_notif_resp response = {.id = request.id};
    if (answer == RTK_GO_ON)
        response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    else if (answer < 0)
        response.error = (int32_t)answer;
    else
        response.val = answer;
    ioctl(wall->listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

void rtk_wall_hear_children(rtk_wall *wall) {
    rtk_detours_advance(&wall->detours, wall->program);
}

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

/* A file that came and went again is left out, as its name may differ from run to run. */
static void report_changes(const rtk_wall *wall, size_t first) {
    for (size_t i = first; i < wall->overlay.list.count; i++) {
        const rtk_override *change = &wall->overlay.list.items[i];
        if ((change->fact == RTK_HOLDS || change->fact == RTK_COPY) && !change->by_helper &&
            !rtk_is_within(change->key, wall->folder) &&
            (exists(change->key) || exists(change->value)))
            rtk_stopped_add(wall->plan.stopped, RTK_STOP_FILE, change->key);
    }
}

/* A process that outlived its branch would write after the undoing. */
static void end_orphans(rtk_wall *wall, int depth) {
    while (rtk_kill_orphans(&wall->older, depth, wall->program)) {
        rtk_wall_hear_children(wall);
        usleep(ORPHANS_PAUSE_US);
    }
}

bool rtk_wall_settle(rtk_wall *wall, bool begins) {
    int depth = wall->branching->depth;
    if (!begins)
        end_orphans(wall, depth);
    size_t kept = rtk_overlay_count_to(&wall->overlay, depth);
    report_changes(wall, kept);
    rtk_overlay_undo(&wall->overlay, kept);
    bool ok = rtk_store_settle(&wall->store, depth, begins) &&
              (!begins || rtk_note_older_children(&wall->older, depth));
    wall->branching->has_work = wall->store.written.count || wall->store.journal.count ||
                                rtk_overlay_count_to(&wall->overlay, 0) < kept;
    return ok;
}

void rtk_wall_destroy(rtk_wall *wall) {
    if (!wall)
        return;
    report_changes(wall, 0);
    rtk_overlay_free(&wall->overlay);
    rtk_store_free(&wall->store);
    rtk_strings_free(&wall->opened);
    rtk_map_free(&wall->sockets);
    free(wall->detours.items);
    free(wall->older.items);
    free(wall);
}
