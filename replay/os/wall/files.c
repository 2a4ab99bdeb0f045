/* The calls that read or change an item. One of the user's is copied before its first change. */
#define _GNU_SOURCE
#include "replay/os/wall/inside.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool follows_link(const rtk_call *call) {
    return !call->rule->on_link && !(rtk_argument(call, call->rule->flags) & AT_SYMLINK_NOFOLLOW);
}

static rtk_answer look(rtk_call *call, bool follows) {
    if (!call->wall->overlay.list.count)
        return RTK_GO_ON;
    rtk_spot spot;
    int failure = rtk_look_up_argument(call, call->rule->first, follows, &spot);
    if (!spot.diverted)
        return RTK_GO_ON;
    if (failure || !spot.exists)
        return failure ? failure : -ENOENT;
    return rtk_go_to(call, call->rule->first, &spot);
}

rtk_answer rtk_answer_look(rtk_call *call) {
    return look(call, follows_link(call));
}

/* Leaves `spot` on something in the store that may be changed. */
static int make_own(const rtk_call *call, rtk_spot *spot, bool with_content) {
    rtk_wall *wall = call->wall;
    rtk_begin_change(call);
    if (rtk_store_has(&wall->store, spot->real))
        return rtk_store_will_change(&wall->store, spot->real) ? 0 : -errno;
    mode_t mode = spot->status.st_mode;
    if (!S_ISREG(mode) && !S_ISDIR(mode) && !S_ISLNK(mode))
        return -EPERM;
    spot->diverted = true;
    return rtk_store_add(&wall->store, spot->real) &&
                   rtk_copy_item(spot->item, spot->real, with_content) &&
                   rtk_overlay_set(&wall->overlay, RTK_ORIGINAL, spot->real, spot->item) &&
                   rtk_overlay_set(&wall->overlay, RTK_COPY, spot->item, spot->real)
               ? 0
               : -errno;
}

static int prepare_to_write(const rtk_call *call, int flags, rtk_spot *spot) {
    rtk_wall *wall = call->wall;
    int failure;
    if (!spot->exists) {
        failure = flags & O_CREAT ? rtk_reserve_slot(call, spot) : -ENOENT;
    } else if ((flags & O_CREAT) && (flags & O_EXCL)) {
        return -EEXIST;
    } else if (!S_ISREG(spot->status.st_mode) || !(flags & (O_ACCMODE | O_TRUNC))) {
        if (S_ISFIFO(spot->status.st_mode) && !rtk_is_within(spot->real, wall->folder))
            rtk_report_stop(call, RTK_STOP_SERVER, spot->real); /* Landlock refuses it. */
        return 0;
    } else {
        failure = access(spot->real, W_OK) ? -errno : make_own(call, spot, !(flags & O_TRUNC));
    }
    return failure || rtk_store_will_open(&wall->store, spot->real) ? failure : -ENOMEM;
}

rtk_answer rtk_answer_open(rtk_call *call) {
    const rtk_rule *rule = call->rule;
    int flags = rule->flags ? (int)rtk_argument(call, rule->flags) : O_WRONLY | O_CREAT | O_TRUNC;
    bool follows = !(flags & O_NOFOLLOW) && !((flags & O_CREAT) && (flags & O_EXCL));
    if ((flags & O_PATH) || !(flags & (O_ACCMODE | O_CREAT | O_TRUNC)))
        return look(call, follows);
    rtk_spot spot;
    int failure = rtk_look_up_argument(call, rule->first, follows, &spot);
    /* A file that never had a name could not be undone. Callers then make one and remove it. */
    if (!failure && spot.ground == RTK_IN_VIEW)
        failure =
            (flags & O_TMPFILE) == O_TMPFILE ? -EOPNOTSUPP : prepare_to_write(call, flags, &spot);
    return failure ? failure : rtk_go_to(call, rule->first, &spot);
}

/* A descriptor that was opened for reading may still be on the user's file. */
static int move_descriptor(const rtk_call *call, int descriptor, const rtk_spot *spot) {
    char target[PATH_MAX];
    int failure = rtk_read_link(rtk_call_link(call, descriptor).text, target);
    if (failure || strcmp(target, spot->real) == 0)
        return failure;
    return rtk_call_reopen(call, descriptor, spot->real,
                           S_ISREG(spot->status.st_mode) ? rtk_call_offset(call, descriptor) : 0);
}

/* Landlock lets modes, owners, times and attributes be changed, so no such call may go on to an
 * item of the user's. */
rtk_answer rtk_answer_change(rtk_call *call) {
    rtk_path_arguments which = call->rule->first;
    rtk_spot spot;
    int failure = rtk_look_up_argument(call, which, follows_link(call), &spot);
    if (failure || !spot.exists)
        return failure ? failure : -ENOENT;
    if (spot.ground == RTK_OF_SYSTEM)
        return -EPERM;
    if (spot.ground == RTK_IN_VIEW) {
        failure = make_own(call, &spot, true);
        if (!failure && !rtk_argument(call, which.path))
            failure = move_descriptor(call, (int)rtk_argument(call, which.folder), &spot);
    }
    return failure ? failure : rtk_go_to(call, which, &spot);
}

/* Where one of the links in /proc leads, if the game knows that by another path. */
static bool is_known_otherwise(const rtk_wall *wall, const char *link, char known[PATH_MAX]) {
    char target[PATH_MAX];
    if (rtk_read_link(link, target) != 0 || *target != '/')
        return false;
    rtk_path_in_view(wall, target, known);
    return strcmp(known, target) != 0;
}

static rtk_answer give_text(const rtk_call *call, int position, const char *text, size_t length) {
    return rtk_write_memory(call->thread, rtk_argument(call, position), text, length)
               ? (rtk_answer)length
               : -EFAULT;
}

rtk_answer rtk_answer_readlink(rtk_call *call) {
    rtk_spot spot;
    char known[PATH_MAX];
    int path = call->rule->first.path;
    if (!call->wall->overlay.list.count ||
        rtk_look_up_argument(call, call->rule->first, false, &spot) != 0 ||
        !rtk_is_within(spot.item, "/proc") || !is_known_otherwise(call->wall, spot.item, known))
        return look(call, false);
    return give_text(call, path + 1, known, RTK_MIN(strlen(known), rtk_argument(call, path + 2)));
}

rtk_answer rtk_answer_getcwd(rtk_call *call) {
    char known[PATH_MAX];
    if (!call->wall->overlay.list.count ||
        !is_known_otherwise(call->wall, rtk_call_link(call, AT_FDCWD).text, known))
        return RTK_GO_ON;
    size_t size = strlen(known) + 1;
    return size > rtk_argument(call, 2) ? -ERANGE : give_text(call, 1, known, size);
}
