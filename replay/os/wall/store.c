#define _GNU_SOURCE
#include "replay/os/wall/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct rtk_stored {
    int depth;    /* Up to this one, the journal can undo a change to it. */
    bool written; /* It is in the store's list of those. */
} stored;

typedef struct rtk_undo {
    size_t number;
    int depth, depth_before;
    bool is_new;
    rtk_backup before;
} undo;

static void name_item(const rtk_store *store, size_t number, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, "%s/%zu", store->folder, number);
}

static size_t number_of(const rtk_store *store, const char *path) {
    size_t length = strlen(store->folder);
    if (strncmp(path, store->folder, length) != 0 || path[length] != '/')
        return RTK_NOT_FOUND;
    char *end;
    size_t number = strtoul(path + length + 1, &end, 10);
    return *end || number >= store->items.count ? RTK_NOT_FOUND : number;
}

bool rtk_store_has(const rtk_store *store, const char *path) {
    return number_of(store, path) != RTK_NOT_FOUND;
}

bool rtk_store_is_new(const rtk_store *store, const char *path) {
    size_t number = number_of(store, path);
    return number != RTK_NOT_FOUND && store->items.items[number].depth == store->depth;
}

bool rtk_store_add(rtk_store *store, char path[PATH_MAX]) {
    size_t number = store->items.count;
    name_item(store, number, path);
    return RTK_PUSH(&store->items, (stored){.depth = store->depth}) &&
           (!store->depth ||
            RTK_PUSH(&store->journal, (undo){number, store->depth, .is_new = true}));
}

bool rtk_store_will_change(rtk_store *store, const char *path) {
    size_t number = number_of(store, path);
    stored *item = &store->items.items[number];
    if (item->depth >= store->depth)
        return true;
    undo entry = {number, store->depth, item->depth, .is_new = false};
    if (!rtk_backup_take(&entry.before, path) || !RTK_PUSH(&store->journal, entry)) {
        rtk_backup_free(&entry.before);
        return false;
    }
    item->depth = store->depth;
    return true;
}

bool rtk_store_will_open(rtk_store *store, const char *path) {
    size_t number = number_of(store, path);
    stored *item = &store->items.items[number];
    item->written = item->written || RTK_PUSH(&store->written, number);
    return item->written;
}

/* The kernel grants no lease on a file that is open or mapped for writing. */
static bool may_be_open(const char *path) {
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return errno != ENOENT;
    bool is_open = fcntl(fd, F_SETLEASE, F_RDLCK) != 0;
    close(fd);
    return is_open;
}

static bool save_open_files(rtk_store *store) {
    for (size_t i = store->written.count; i-- > 0;) {
        char path[PATH_MAX];
        name_item(store, store->written.items[i], path);
        if (!may_be_open(path)) {
            store->items.items[store->written.items[i]].written = false;
            store->written.items[i] = store->written.items[--store->written.count];
        } else if (!rtk_store_will_change(store, path)) {
            return false;
        }
    }
    return true;
}

static bool undo_last(rtk_store *store) {
    undo *last = &store->journal.items[--store->journal.count];
    char path[PATH_MAX];
    name_item(store, last->number, path);
    store->items.items[last->number].depth = last->depth_before;
    if (last->is_new)
        remove(path);
    bool ok = last->is_new || rtk_backup_restore(&last->before, path);
    rtk_backup_free(&last->before);
    return ok;
}

bool rtk_store_settle(rtk_store *store, int depth, bool begins) {
    bool ok = true;
    store->depth = depth;
    while (store->journal.count && store->journal.items[store->journal.count - 1].depth > depth)
        ok = undo_last(store) && ok;
    return ok && (!begins || save_open_files(store));
}

/* One that is still open keeps its place, so that branches can be undone in it. */
void rtk_store_drop(rtk_store *store, const char *path) {
    if (!store->depth && rtk_store_has(store, path) && !may_be_open(path))
        unlink(path);
}

void rtk_store_free(rtk_store *store) {
    for (size_t i = 0; i < store->journal.count; i++)
        rtk_backup_free(&store->journal.items[i].before);
    free(store->journal.items);
    free(store->written.items);
    free(store->items.items);
}
