/* The calls that add, remove and move names. They change the table, and copy nothing. */
#define _GNU_SOURCE
#include "replay/os/wall/inside.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool is_folder(const rtk_spot *spot) {
    return spot->exists && S_ISDIR(spot->status.st_mode);
}

/* What the user could not change, the game cannot either. */
static int check_folder(const rtk_call *call, const rtk_spot *spot) {
    const char *real = rtk_overlay_follow(&call->wall->overlay, RTK_COPY, spot->folder);
    if (!spot->named)
        return -EINVAL;
    return access(real, W_OK | X_OK) == 0 ? 0 : -errno;
}

static bool fill_slot(rtk_overlay *overlay, const char *slot, const char *item) {
    return rtk_overlay_set(overlay, RTK_HOLDS, slot, item) &&
           (!*item || rtk_overlay_set(overlay, RTK_LIES_IN, item, slot));
}

int rtk_reserve_slot(const rtk_call *call, rtk_spot *spot) {
    rtk_wall *wall = call->wall;
    int failure = check_folder(call, spot);
    spot->diverted = true;
    if (failure)
        return failure;
    rtk_begin_change(call);
    /* Another thread may be about to make it, and both must get the same. */
    if (rtk_store_is_new(&wall->store, spot->real))
        return 0;
    return rtk_store_add(&wall->store, spot->real) &&
                   fill_slot(&wall->overlay, spot->slot, spot->real)
               ? 0
               : -ENOMEM;
}

static bool is_branch_mark(const rtk_call *call, const rtk_spot *spot) {
    return spot->named && strcmp(spot->folder, call->wall->folder) == 0 &&
           rtk_ends_with(spot->slot, "/" RTK_BRANCH_MARK);
}

static rtk_answer mark_branch(rtk_wall *wall, bool begins) {
    if (!begins && !wall->branching->depth)
        return -ENOENT;
    wall->branching->depth += begins ? 1 : -1;
    return rtk_wall_settle(wall, begins) ? 0 : -ENOSPC;
}

rtk_answer rtk_answer_make(rtk_call *call) {
    rtk_spot spot;
    int failure = rtk_look_up_argument(call, call->rule->first, false, &spot);
    if (!failure && is_branch_mark(call, &spot))
        return mark_branch(call->wall, true);
    if (!failure && spot.ground == RTK_IN_VIEW)
        failure = spot.exists ? -EEXIST : rtk_reserve_slot(call, &spot);
    return failure ? failure : rtk_go_to(call, call->rule->first, &spot);
}

static int check_removal(const rtk_wall *wall, const rtk_spot *spot, bool of_folder) {
    if (of_folder != is_folder(spot))
        return of_folder ? -ENOTDIR : -EISDIR;
    return of_folder ? rtk_check_empty(wall, spot->item) : 0;
}

static void drop_item(rtk_wall *wall, const rtk_spot *spot) {
    if (spot->exists && S_ISREG(spot->status.st_mode) &&
        !rtk_overlay_get(&wall->overlay, RTK_LINKED, spot->item))
        rtk_store_drop(&wall->store, spot->real);
}

static rtk_answer remove_name(rtk_call *call, bool of_folder) {
    rtk_spot spot;
    int failure = rtk_look_up_argument(call, call->rule->first, false, &spot);
    if (!failure && is_branch_mark(call, &spot))
        return mark_branch(call->wall, false);
    if (failure || !spot.exists)
        return failure ? failure : -ENOENT;
    if (spot.ground != RTK_IN_VIEW)
        return rtk_go_to(call, call->rule->first, &spot);
    failure = check_folder(call, &spot);
    if (!failure)
        failure = check_removal(call->wall, &spot, of_folder);
    if (failure)
        return failure;
    rtk_begin_change(call);
    if (!fill_slot(&call->wall->overlay, spot.slot, ""))
        return -ENOMEM;
    drop_item(call->wall, &spot);
    return 0;
}

rtk_answer rtk_answer_remove(rtk_call *call) {
    return remove_name(call, rtk_argument(call, call->rule->flags) & AT_REMOVEDIR);
}

rtk_answer rtk_answer_rmdir(rtk_call *call) {
    return remove_name(call, true);
}

/* Returns 0 if both paths are in the view, and the second may be given an item. */
static rtk_answer look_up_target(rtk_call *call, const rtk_spot *from, rtk_spot *to) {
    int failure = rtk_look_up_argument(call, call->rule->second, false, to);
    if (failure || !from->exists)
        return failure ? failure : -ENOENT;
    if (from->ground != to->ground)
        return -EXDEV;
    if (from->ground == RTK_IN_VIEW)
        return check_folder(call, to);
    rtk_go_to(call, call->rule->first, from);
    return rtk_go_to(call, call->rule->second, to);
}

static bool holds(const rtk_wall *wall, const rtk_spot *outer, const rtk_spot *inner) {
    char above[PATH_MAX], below[PATH_MAX];
    if (!is_folder(outer))
        return false;
    rtk_path_in_view(wall, outer->item, above);
    rtk_path_in_view(wall, inner->folder, below);
    return rtk_is_within(below, above);
}

static int check_rename(const rtk_call *call, uint64_t flags, const rtk_spot *from,
                        const rtk_spot *to) {
    int failure = check_folder(call, from);
    if (failure)
        return failure;
    if (to->exists ? flags & RENAME_NOREPLACE : flags & RENAME_EXCHANGE)
        return to->exists ? -EEXIST : -ENOENT;
    if ((flags & RENAME_WHITEOUT) || holds(call->wall, from, to))
        return -EINVAL;
    if (holds(call->wall, to, from))
        return flags & RENAME_EXCHANGE ? -EINVAL : -ENOTEMPTY;
    if (flags & RENAME_EXCHANGE)
        return 0;
    return to->exists && strcmp(from->item, to->item) != 0
               ? check_removal(call->wall, to, is_folder(from))
               : 0;
}

rtk_answer rtk_answer_rename(rtk_call *call) {
    rtk_spot from, to;
    uint64_t flags = rtk_argument(call, call->rule->flags);
    rtk_answer answer = rtk_look_up_argument(call, call->rule->first, false, &from);
    if (!answer)
        answer = look_up_target(call, &from, &to);
    if (!answer)
        answer = check_rename(call, flags, &from, &to);
    if (answer || strcmp(from.item, to.item) == 0)
        return answer;
    rtk_begin_change(call);
    rtk_overlay *overlay = &call->wall->overlay;
    if (!fill_slot(overlay, to.slot, from.item) ||
        !fill_slot(overlay, from.slot, flags & RENAME_EXCHANGE ? to.item : ""))
        return -ENOMEM;
    if (!(flags & RENAME_EXCHANGE))
        drop_item(call->wall, &to);
    return 0;
}

rtk_answer rtk_answer_link(rtk_call *call) {
    rtk_spot from, to;
    bool follows = rtk_argument(call, call->rule->flags) & AT_SYMLINK_FOLLOW;
    rtk_answer answer = rtk_look_up_argument(call, call->rule->first, follows, &from);
    if (!answer)
        answer = from.exists ? look_up_target(call, &from, &to) : -ENOENT;
    if (answer)
        return answer;
    if (to.exists || is_folder(&from))
        return to.exists ? -EEXIST : -EPERM;
    rtk_begin_change(call);
    rtk_overlay *overlay = &call->wall->overlay;
    return rtk_overlay_set(overlay, RTK_LINKED, from.item, "") &&
                   rtk_overlay_set(overlay, RTK_HOLDS, to.slot, from.item)
               ? 0
               : -ENOMEM;
}
