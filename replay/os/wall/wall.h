/* The wall round a game: nothing of the user's changes, and no server or other process is reached.
 * Landlock forbids writing outside the run's folder. A seccomp filter sends the calls that name a
 * path, an address or a process to the supervisor, which gives the game a copy-on-write view of
 * the files. The manual is docs/reference/wall.md. */
#pragma once

#include "sim/base/text.h"

#include <stdatomic.h>

/* ---- What the wall has stopped: one list for all processes forked after its creation ---- */

typedef enum rtk_stop { RTK_STOP_FILE, RTK_STOP_SERVER, RTK_STOP_SIGNAL, RTK_STOP_KINDS } rtk_stop;
enum { RTK_MOST_STOPS = 100 }; /* Of each kind. Later ones are not kept. */

typedef struct rtk_stopped rtk_stopped;

rtk_stopped *rtk_stopped_create(rtk_error *err);
void rtk_stopped_destroy(rtk_stopped *stopped); /* Accepts NULL, as do the others. */

void rtk_stopped_add(rtk_stopped *stopped, rtk_stop kind, const char *name);
/* Fills `names`, sorted and each once, and returns their count. They last as long as `stopped`. */
size_t rtk_stopped_list(const rtk_stopped *stopped, rtk_stop kind,
                        const char *names[RTK_MOST_STOPS]);

/* What the user has opened on purpose. A zeroed one opens nothing. */
typedef struct rtk_openings {
    const char *const *folders; /* Ended by NULL; or NULL. */
    bool network;
    bool everything; /* There is no wall. */
} rtk_openings;

typedef struct rtk_wall_plan {
    rtk_openings openings;
    bool window;          /* The display, the sound server and the gamepads may be reached. */
    rtk_stopped *stopped; /* Or NULL. */
} rtk_wall_plan;

/* In the run's folder. It is written for real, and no branch is undone there. What is stopped of a
 * program that runs in it is not reported, as that is an adapter's helper and not the game. */
#define RTK_ADAPTERS_OWN "own"
/* In the run's folder too. For a copy of the game that retick did not order, an adapter makes this
 * folder to begin a branch, and removes it to end one. */
#define RTK_BRANCH_MARK "branch"

/* Memory that retick shares with a supervisor, so that a branch with no writes needs no message. */
typedef struct rtk_branching {
    atomic_int depth;     /* How many branches the game is in. */
    atomic_bool has_work; /* If so, the wall must settle whenever `depth` has changed. */
} rtk_branching;

typedef struct rtk_wall rtk_wall;

/* The supervisor creates the wall and forks. The child enters it, and the supervisor guards it. */
rtk_wall *rtk_wall_create(const rtk_wall_plan *plan, const char *folder, rtk_branching *branching,
                          rtk_error *err);
bool rtk_wall_enter(rtk_wall *wall, rtk_error *err);
/* Returns a descriptor that is readable while a call waits, or -1. `err` is left alone if the
 * child has failed to enter, as that says why itself. */
int rtk_wall_guard(rtk_wall *wall, int child, rtk_error *err);

void rtk_wall_answer_call(rtk_wall *wall);
void rtk_wall_hear_children(rtk_wall *wall); /* After a SIGCHLD. */
/* Undoes the branches that have ended and kills the processes that they left, or prepares for one
 * that `begins`. False if it cannot. Needed when the supervisor has orphans, too. */
bool rtk_wall_settle(rtk_wall *wall, bool begins);
void rtk_wall_destroy(rtk_wall *wall); /* Reports the files that were changed. Accepts NULL. */
