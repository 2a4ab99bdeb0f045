/* The folder that holds what the game has made, and the copies of what it has changed. Each item
 * has a number for a name, so its folders are all empty. What a branch does here is undone. */
#pragma once

#include "replay/os/wall/backup.h"
#include "sim/base/map.h"

#include <limits.h>

typedef struct rtk_store {
    char folder[PATH_MAX];
    int depth;                           /* Of the branch that the game is in. */
    RTK_VECTOR(struct rtk_undo) journal; /* By depth. */
    RTK_VECTOR(size_t) written;          /* The files that may be open for writing. */
    RTK_VECTOR(struct rtk_stored) items; /* By number. */
} rtk_store;

bool rtk_store_has(const rtk_store *store, const char *path);
bool rtk_store_is_new(const rtk_store *store, const char *path); /* Added at this depth. */

/* These are false, with errno set, on failure. */
bool rtk_store_add(rtk_store *store, char path[PATH_MAX]); /* A path that is still free. */
bool rtk_store_will_change(rtk_store *store, const char *path);
bool rtk_store_will_open(rtk_store *store, const char *path); /* For writing. */
/* Undoes what was done deeper than `depth`. For a branch that `begins`, it saves the files that
 * are open: the branch can write to those without a call that the wall sees. */
bool rtk_store_settle(rtk_store *store, int depth, bool begins);

void rtk_store_drop(rtk_store *store, const char *path); /* It has lost its only name. */
void rtk_store_free(rtk_store *store);
