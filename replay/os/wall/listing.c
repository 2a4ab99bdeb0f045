/* Lists a folder in which the game has changed names. */
#define _GNU_SOURCE
#include "replay/os/wall/inside.h"
#include "sim/base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* An entry's offset comes from its name, so that a listing can go on after the folder has changed.
 * They lie in a range that file systems accept, and do not use. */
static const int64_t FIRST_OFFSET = INT64_C(1) << 42;

typedef struct entry {
    int64_t offset;
    uint64_t inode;
    unsigned char type;
    char name[NAME_MAX + 1];
} entry;

typedef RTK_VECTOR(entry) entries;

static bool add_entry(entries *list, const char *name, uint64_t inode, unsigned char type) {
    entry added = {FIRST_OFFSET + (int64_t)(rtk_hash_string(name) % FIRST_OFFSET), inode, type, ""};
    strncat(added.name, name, NAME_MAX);
    return RTK_PUSH(list, added);
}

/* The name that a change gives or takes in `folder`, or NULL. */
static const char *name_in(const rtk_override *change, const char *folder, size_t length) {
    const char *key = change->key;
    bool is_in = change->fact == RTK_HOLDS && !change->hidden &&
                 strncmp(key, folder, length) == 0 && key[length] == '/' &&
                 !strchr(key + length + 1, '/');
    return is_in ? key + length + 1 : NULL;
}

static size_t slot_prefix(const char *folder) {
    return folder[1] ? strlen(folder) : 0;
}

static bool has_changed(const rtk_overlay *overlay, const char *folder) {
    size_t length = slot_prefix(folder);
    for (size_t i = 0; i < overlay->list.count; i++) {
        if (name_in(&overlay->list.items[i], folder, length))
            return true;
    }
    return rtk_overlay_get(overlay, RTK_COPY, folder) != NULL;
}

static int list_folder(const rtk_overlay *overlay, const char *folder, entries *list) {
    DIR *real = opendir(folder);
    if (!real)
        return -errno;
    bool ok = true;
    char slot[PATH_MAX];
    for (const struct dirent *found; ok && (found = readdir(real));) {
        if (rtk_join_slot(slot, folder, found->d_name) &&
            !rtk_overlay_get(overlay, RTK_HOLDS, slot))
            ok = add_entry(list, found->d_name, found->d_ino, found->d_type);
    }
    closedir(real);
    size_t length = slot_prefix(folder);
    for (size_t i = 0; ok && i < overlay->list.count; i++) {
        const rtk_override *change = &overlay->list.items[i];
        const char *name = name_in(change, folder, length);
        struct stat status;
        if (name && lstat(rtk_overlay_follow(overlay, RTK_COPY, change->value), &status) == 0)
            ok = add_entry(list, name, status.st_ino, IFTODT(status.st_mode));
    }
    return ok ? 0 : -ENOMEM;
}

int rtk_check_empty(const rtk_wall *wall, const char *folder) {
    entries list = {0};
    int failure = list_folder(&wall->overlay, folder, &list);
    for (size_t i = 0; !failure && i < list.count; i++) {
        if (strcmp(list.items[i].name, ".") != 0 && strcmp(list.items[i].name, "..") != 0)
            failure = -ENOTEMPTY;
    }
    free(list.items);
    return failure;
}

static int compare_offsets(const void *a, const void *b) {
    return RTK_ORDER(((const entry *)a)->offset, ((const entry *)b)->offset);
}

/* Writes the entries after `offset` that fit, and moves it on. False if one is left over. */
static bool pack(const entries *list, size_t room, int64_t *offset, rtk_text *out) {
    for (size_t i = 0; i < list->count; i++) {
        const entry *next = &list->items[i];
        if (next->offset <= *offset)
            continue;
        size_t length = (offsetof(struct dirent64, d_name) + strlen(next->name) + 8) / 8 * 8;
        if (out->count + length > room)
            return false;
        struct dirent64 record = {next->inode, next->offset, (unsigned short)length, next->type,
                                  ""};
        memcpy(record.d_name, next->name, sizeof next->name);
        rtk_text_add(out, &record, length);
        *offset = next->offset;
    }
    return true;
}

static rtk_answer give_entries(const rtk_call *call, const rtk_spot *folder, const entries *list,
                               int64_t offset) {
    rtk_text out = {0};
    bool is_all = pack(list, (uint32_t)rtk_argument(call, 3), &offset, &out);
    rtk_answer answer = out.failed ? -ENOMEM : out.count || is_all ? 0 : -EINVAL;
    if (!answer && out.count)
        answer = rtk_write_memory(call->thread, rtk_argument(call, 2), out.items, out.count)
                     ? rtk_call_reopen(call, (int)rtk_argument(call, 1), folder->real, offset)
                     : -EFAULT;
    answer = answer ? answer : (rtk_answer)out.count;
    rtk_text_free(&out);
    return answer;
}

/* A listing that the kernel began before the first change is left to it. */
rtk_answer rtk_answer_list(rtk_call *call) {
    const rtk_overlay *overlay = &call->wall->overlay;
    int descriptor = (int)rtk_argument(call, 1);
    rtk_spot folder;
    if (!overlay->list.count || rtk_look_up(call, descriptor, "", false, &folder) != 0 ||
        folder.ground != RTK_IN_VIEW || !has_changed(overlay, folder.item))
        return RTK_GO_ON;
    int64_t offset = rtk_call_offset(call, descriptor);
    if (offset != 0 && offset / FIRST_OFFSET != 1)
        return RTK_GO_ON;
    entries list = {0};
    rtk_answer answer = list_folder(overlay, folder.item, &list);
    RTK_SORT(&list, compare_offsets);
    if (!answer)
        answer = give_entries(call, &folder, &list, offset);
    free(list.items);
    return answer;
}
