/* The processes below one: how busy they are, and which of them a branch has left behind. */
#pragma once

#include "sim/base/vector.h"

#include <sys/types.h>

typedef struct rtk_activity {
    double seconds;  /* Of a processor, that their living threads have used. */
    bool wants_core; /* One of those is running, or would if a core were free. */
} rtk_activity;

rtk_activity rtk_activity_of(pid_t root);

typedef struct rtk_children {
    pid_t items[512]; /* Of more, the first. */
    size_t count;
} rtk_children;

/* Of a process that has one thread. Those that have ended count until they are reaped. */
void rtk_list_children(pid_t parent, rtk_children *children);

/* Which children this process had as each open branch began. Start with a zeroed one. */
typedef RTK_VECTOR(struct rtk_older_child) rtk_older_children;

/* For a branch that begins at `depth`. False if memory runs out. */
bool rtk_note_older_children(rtk_older_children *older, int depth);
/* Kills the children that branches deeper than `depth` have left, all but `program`. Call it
 * until it is false: one may be slow to end, and its own children are adopted as it does. */
bool rtk_kill_orphans(rtk_older_children *older, int depth, pid_t program);
