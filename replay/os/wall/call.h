/* A system call of the game's that waits for the wall's answer. */
#pragma once

#include "replay/os/wall/wall.h"

#include <limits.h>
#include <sys/types.h>

/* The call's result, minus an errno, or RTK_GO_ON to have the kernel make the call. */
typedef int64_t rtk_answer;
#define RTK_GO_ON INT64_MIN

/* The filter lets a call through that has this in the upper half of its sixth argument, which no
 * call that it stops reads. */
enum { RTK_PASSWORD = 0x72746B21, RTK_ARGUMENTS = 6 };

typedef struct rtk_call rtk_call;

/* Arguments are counted from 1, so that 0 stands for one that the call does not have. */
typedef struct rtk_path_arguments {
    int folder, path;
} rtk_path_arguments;

typedef enum rtk_test { RTK_ALWAYS, RTK_IF_EQUAL, RTK_UNLESS_EQUAL, RTK_UNLESS_SET } rtk_test;

typedef struct rtk_rule {
    long number;
    rtk_answer (*answer)(rtk_call *call);
    rtk_path_arguments first, second;
    int flags;
    bool on_link; /* It does not follow a link that its path ends in. */
    struct {
        rtk_test test;
        int argument;
        uint32_t value;
    } when;
} rtk_rule;

/* Other arguments, with which the kernel is to make a call. */
typedef struct rtk_detour {
    uint64_t arguments[RTK_ARGUMENTS];
    bool is_offset[RTK_ARGUMENTS]; /* The argument points that far into `bytes`. */
    size_t length;
    char bytes[2 * PATH_MAX];
} rtk_detour;

struct rtk_call {
    rtk_wall *wall;
    const rtk_rule *rule;
    int listener;
    uint64_t id;
    pid_t thread;
    uint64_t arguments[RTK_ARGUMENTS];
    rtk_detour *detour; /* Taken after RTK_GO_ON, if it has a length. */
};

static inline uint64_t rtk_argument(const rtk_call *call, int position) {
    return position ? call->arguments[position - 1] : 0;
}

/* The game's memory. Each is false unless all of it was copied. */
bool rtk_read_memory(pid_t thread, uint64_t address, void *bytes, size_t length);
bool rtk_write_memory(pid_t thread, uint64_t address, const void *bytes, size_t length);
/* These return 0, or minus an errno. */
int rtk_call_read_path(const rtk_call *call, int position, char path[PATH_MAX]);
int rtk_read_link(const char *link, char target[PATH_MAX]);

/* The link in /proc to one of the caller's descriptors, or for AT_FDCWD to its current folder. */
typedef struct rtk_proc_link {
    char text[48];
} rtk_proc_link;
rtk_proc_link rtk_call_link(const rtk_call *call, int descriptor);

/* A number from a file of /proc/THREAD, such as "PPid:" in "status". -1 if there is none. */
int64_t rtk_proc_number(pid_t thread, const char *file, const char *label);
int64_t rtk_call_offset(const rtk_call *call, int descriptor);
/* Makes one of the caller's descriptors read `path`, from `offset`. 0, or minus an errno. */
int rtk_call_reopen(const rtk_call *call, int descriptor, const char *path, int64_t offset);

/* On the detour, the argument at `position` points to a copy of these bytes. */
void rtk_call_divert(rtk_call *call, int position, const void *bytes, size_t length);

/* ---- Having a thread make its call again with other arguments ---- */

typedef RTK_VECTOR(struct rtk_traced) rtk_detours;

/* Returns the answer to give to the call as it stands. */
rtk_answer rtk_detours_begin(rtk_detours *detours, const rtk_call *call);
/* Leads on each thread that has stopped. `program` is left for the supervisor to reap. */
void rtk_detours_advance(rtk_detours *detours, pid_t program);
