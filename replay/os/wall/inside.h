/* What the parts of the wall share. */
#pragma once

#include "replay/os/descendants.h"
#include "replay/os/os.h"
#include "replay/os/wall/call.h"
#include "replay/os/wall/overlay.h"
#include "replay/os/wall/store.h"

struct rtk_wall {
    rtk_wall_plan plan;
    const char *folder; /* The run's. */
    char adapters_own[PATH_MAX];
    rtk_strings opened; /* The plan's folders, absolute and without links. */
    rtk_branching *branching;
    int handover[2], listener;
    pid_t program;
    rtk_overlay overlay;
    rtk_store store;
    rtk_detours detours;
    rtk_older_children older;
    rtk_map sockets; /* The inodes of the game's own. */
    bool has_port;   /* One of those may wait on a port. */
};

void rtk_begin_change(const rtk_call *call); /* Before any, to the table or the store. */
void rtk_report_stop(const rtk_call *call, rtk_stop kind, const char *name);

/* ---- landlock.c and filter.c: for the calling process, for good. They set errno. ---- */

bool rtk_landlock_enter(const rtk_wall *wall);
int rtk_filter_enter(void); /* Returns the descriptor that its calls arrive on, or -1. */
const rtk_rule *rtk_filter_rule(long number);

/* ---- lookup.c ---- */

typedef enum rtk_ground {
    RTK_IN_VIEW,  /* Changes go to the store. */
    RTK_OPENED,   /* Changes are real. */
    RTK_OF_SYSTEM /* /dev, /proc and /sys, where Landlock decides. */
} rtk_ground;

/* Where a path leads in the game's view. overlay.h explains slots and items. */
typedef struct rtk_spot {
    char folder[PATH_MAX], slot[PATH_MAX], item[PATH_MAX];
    char real[PATH_MAX]; /* The item, or its copy. */
    struct stat status;
    rtk_ground ground;
    bool exists;
    bool named;    /* The path ends in a name, and not in dots or a descriptor. */
    bool diverted; /* The kernel would take the path somewhere else. */
} rtk_spot;

/* These return 0, or minus an errno. Only the last name of a path may be missing. A relative path
 * starts at the caller's descriptor `from`, and an empty one stands for that. */
int rtk_look_up(const rtk_call *call, int from, const char *path, bool follows, rtk_spot *spot);
int rtk_look_up_argument(const rtk_call *call, rtk_path_arguments which, bool follows,
                         rtk_spot *spot);
/* The path by which the game knows a real one. */
void rtk_path_in_view(const rtk_wall *wall, const char *real, char path[PATH_MAX]);
bool rtk_join_slot(char slot[PATH_MAX], const char *folder, const char *name);
rtk_answer rtk_go_to(rtk_call *call, rtk_path_arguments which, const rtk_spot *spot);

/* ---- names.c ---- */

/* Gives an empty slot a path in the store, for the call to make. 0, or minus an errno. */
int rtk_reserve_slot(const rtk_call *call, rtk_spot *spot);

/* ---- listing.c ---- */

int rtk_check_empty(const rtk_wall *wall, const char *folder); /* 0, or minus an errno. */

/* ---- The answers to calls ---- */

typedef rtk_answer rtk_answerer(rtk_call *call);
rtk_answerer rtk_answer_look, rtk_answer_open, rtk_answer_change, rtk_answer_readlink,
    rtk_answer_getcwd; /* files.c */
rtk_answerer rtk_answer_make, rtk_answer_remove, rtk_answer_rmdir, rtk_answer_rename,
    rtk_answer_link;          /* names.c */
rtk_answerer rtk_answer_list; /* listing.c */
rtk_answerer rtk_answer_socket, rtk_answer_bind, rtk_answer_listen, rtk_answer_connect,
    rtk_answer_sendto, rtk_answer_sendmsg, rtk_answer_sendmmsg; /* sockets.c */
rtk_answerer rtk_answer_signal;                                 /* signals.c */
