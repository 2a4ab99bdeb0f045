/* Follows a path through the game's view, as the kernel does through the real files. */
#define _GNU_SOURCE
#include "replay/os/wall/inside.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

enum { MOST_LINKS = 40 };

static void put(char to[PATH_MAX], const char *from) {
    memmove(to, from, strlen(from) + 1);
}

bool rtk_join_slot(char slot[PATH_MAX], const char *folder, const char *name) {
    return snprintf(slot, PATH_MAX, "%s/%s", folder[1] ? folder : "", name) < PATH_MAX;
}

/* Returns the last name, which it cuts off. */
static const char *split_slot(const char *slot, char folder[PATH_MAX]) {
    const char *last = strrchr(slot, '/');
    size_t length = RTK_MAX((size_t)(last - slot), 1);
    memmove(folder, slot, length);
    folder[length] = '\0';
    return last + 1;
}

void rtk_path_in_view(const rtk_wall *wall, const char *real, char path[PATH_MAX]) {
    char item[PATH_MAX], slot[PATH_MAX], *start = path + PATH_MAX - 1;
    *start = '\0';
    put(item, rtk_overlay_follow(&wall->overlay, RTK_ORIGINAL, real));
    while (item[1]) {
        put(slot, rtk_overlay_follow(&wall->overlay, RTK_LIES_IN, item));
        const char *name = split_slot(slot, item);
        size_t length = strlen(name);
        if (length >= (size_t)(start - path))
            break;
        memcpy(start -= length, name, length);
        *--start = '/';
    }
    put(path, *start ? start : "/");
}

static rtk_ground ground_of(const rtk_wall *wall, const char *item) {
    if (rtk_is_within(item, wall->folder))
        return rtk_is_within(item, wall->adapters_own) ? RTK_OPENED : RTK_IN_VIEW;
    for (size_t i = 0; i < wall->opened.count; i++) {
        if (rtk_is_within(item, wall->opened.items[i]))
            return RTK_OPENED;
    }
    bool is_device = rtk_is_within(item, "/dev") && !rtk_is_within(item, "/dev/shm");
    return is_device || rtk_is_within(item, "/proc") || rtk_is_within(item, "/sys") ? RTK_OF_SYSTEM
                                                                                    : RTK_IN_VIEW;
}

/* `real` is an item or its copy, or "" for an empty slot. */
static int stand_on(const rtk_wall *wall, const char *real, rtk_spot *spot) {
    put(spot->item, rtk_overlay_follow(&wall->overlay, RTK_ORIGINAL, real));
    put(spot->real, rtk_overlay_follow(&wall->overlay, RTK_COPY, spot->item));
    spot->ground = ground_of(wall, spot->item);
    spot->named = false;
    spot->exists = lstat(spot->real, &spot->status) == 0;
    return spot->exists || errno == ENOENT ? 0 : -errno;
}

/* A link in /proc leads straight to an item, or to something with no name, such as a pipe. */
static int jump(const rtk_wall *wall, const char *link, rtk_spot *spot) {
    char target[PATH_MAX], known[PATH_MAX];
    put(known, link);
    int failure = rtk_read_link(known, target);
    if (failure)
        return failure == -ENOENT ? -EBADF : failure;
    if (*target == '/' && (failure = stand_on(wall, target, spot)) == 0 &&
        (spot->exists || strcmp(spot->real, target) != 0)) {
        rtk_path_in_view(wall, target, known);
        spot->diverted |= strcmp(known, target) != 0 || strcmp(spot->real, target) != 0;
    } else if (!failure) {
        put(spot->item, known);
        put(spot->real, known);
        spot->ground = RTK_OPENED;
        spot->named = false;
        spot->exists = stat(known, &spot->status) == 0;
    }
    return failure;
}

static int step(const rtk_wall *wall, const char *name, rtk_spot *spot) {
    if (!spot->exists || !S_ISDIR(spot->status.st_mode))
        return spot->exists ? -ENOTDIR : -ENOENT;
    spot->named = false;
    if (strcmp(name, ".") == 0)
        return 0;
    if (strcmp(name, "..") == 0) {
        split_slot(rtk_overlay_follow(&wall->overlay, RTK_LIES_IN, spot->item), spot->folder);
        return stand_on(wall, spot->folder, spot);
    }
    put(spot->folder, spot->item);
    if (!rtk_join_slot(spot->slot, spot->folder, name))
        return -ENAMETOOLONG;
    const char *held = rtk_overlay_get(&wall->overlay, RTK_HOLDS, spot->slot);
    spot->diverted |= held != NULL;
    int failure = stand_on(wall, held ? held : spot->slot, spot);
    spot->ground = held ? RTK_IN_VIEW : spot->ground;
    spot->named = true;
    return failure;
}

/* Puts the link's target in front of `rest`, and moves to where that starts. */
static int follow_link(const rtk_call *call, char rest[PATH_MAX], rtk_spot *spot) {
    char target[PATH_MAX], whole[PATH_MAX];
    int failure = 0;
    spot->diverted |= strcmp(spot->real, spot->item) != 0;
    if (strcmp(spot->item, "/proc/self") == 0 || strcmp(spot->item, "/proc/thread-self") == 0)
        snprintf(target, sizeof target, "%d", call->thread);
    else if (rtk_is_within(spot->folder, "/proc") && strcmp(spot->folder, "/proc") != 0)
        return jump(call->wall, spot->item, spot);
    else
        failure = rtk_read_link(spot->real, target);
    if (failure || snprintf(whole, sizeof whole, "%s%s", target, rest) >= PATH_MAX)
        return failure ? failure : -ENAMETOOLONG;
    put(rest, whole);
    return stand_on(call->wall, *target == '/' ? "/" : spot->folder, spot);
}

int rtk_look_up(const rtk_call *call, int from, const char *path, bool follows, rtk_spot *spot) {
    char rest[PATH_MAX], name[NAME_MAX + 1];
    put(rest, path);
    spot->diverted = false;
    int failure = *path == '/' ? stand_on(call->wall, "/", spot)
                               : jump(call->wall, rtk_call_link(call, from).text, spot);
    for (int links = 0; !failure && rest[strspn(rest, "/")];) {
        const char *start = rest + strspn(rest, "/");
        size_t length = strcspn(start, "/");
        if (length > NAME_MAX)
            return -ENAMETOOLONG;
        snprintf(name, sizeof name, "%.*s", (int)length, start);
        put(rest, start + length);
        failure = step(call->wall, name, spot);
        if (!failure && spot->exists && S_ISLNK(spot->status.st_mode) && (follows || *rest))
            failure = ++links > MOST_LINKS ? -ELOOP : follow_link(call, rest, spot);
    }
    if (failure)
        return failure;
    spot->diverted |= strcmp(spot->real, spot->item) != 0;
    return *rest && spot->exists && !S_ISDIR(spot->status.st_mode) ? -ENOTDIR : 0;
}

int rtk_look_up_argument(const rtk_call *call, rtk_path_arguments which, bool follows,
                         rtk_spot *spot) {
    char path[PATH_MAX];
    *path = '\0';
    spot->diverted = false;
    int failure = rtk_argument(call, which.path) ? rtk_call_read_path(call, which.path, path) : 0;
    if (failure || (!*path && !which.folder))
        return failure ? failure : -ENOENT;
    int from = which.folder ? (int)rtk_argument(call, which.folder) : AT_FDCWD;
    if (!*path && from == AT_FDCWD && !(rtk_argument(call, call->rule->flags) & AT_EMPTY_PATH))
        return -ENOENT;
    return rtk_look_up(call, from, path, follows, spot);
}

rtk_answer rtk_go_to(rtk_call *call, rtk_path_arguments which, const rtk_spot *spot) {
    if (spot->diverted && rtk_argument(call, which.path))
        rtk_call_divert(call, which.path, spot->real, strlen(spot->real) + 1);
    return RTK_GO_ON;
}
