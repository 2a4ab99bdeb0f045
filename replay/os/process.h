/* Another program, spoken to in lines over two named pipes. It gets a temporary folder, and neither
 * that nor any process that it starts outlives it, even if this process is killed. */
#pragma once

#include "replay/os/wall/wall.h"
#include "replay/os/workers.h"

typedef struct rtk_process rtk_process;

rtk_process *rtk_process_create(rtk_error *err);
void rtk_process_destroy(rtk_process *process); /* Ends it, and waits for that. Accepts NULL. */

/* It holds the pipes, "in" and "out" as the program sees them. */
const char *rtk_process_folder(const rtk_process *process);

typedef struct rtk_command {
    char *const *words;         /* Ended by NULL, as is the next. The first is looked up on PATH. */
    char *const *environment;   /* "NAME=value", on top of this process's. */
    const rtk_strings *changes; /* The same, or "NAME" to remove one, made first. Or NULL. */
    const char *folder;
    const rtk_wall_plan *wall; /* NULL for a tool that retick runs for itself. */
    rtk_heartbeat
        *heartbeat; /* Beaten while waiting, since a wait has a deadline of its own. Or NULL. */
    /* Sees what the program prints, in pieces of any size. Or NULL. */
    void (*printed)(void *user, bool is_error, const char *bytes, size_t length);
    void *user;
} rtk_command;

/* A program that cannot be started says why, and ends with this status. */
enum { RTK_NOT_STARTED = 127 };
bool rtk_process_start(rtk_process *process, const rtk_command *command, rtk_error *err);

/* Whatever the program does to its files between these two is undone. They nest. Call each while
 * it waits for orders: before `branch` is queued, and after `back` has been read. A failure shows
 * at the next wait. */
void rtk_process_begin_branch(rtk_process *process);
void rtk_process_end_branch(rtk_process *process);

/* Queues text, which is written during the next wait. */
rtk_text *rtk_process_outbox(rtk_process *process);

typedef enum rtk_wait {
    RTK_WAIT_LINE,
    RTK_WAIT_ENDED,
    RTK_WAIT_OVERDUE,
    RTK_WAIT_OVERLONG,   /* The line is longer than RTK_LONGEST_LINE. */
    RTK_WAIT_NOT_UNDONE, /* A branch's writes to files cannot be. */
    RTK_WAIT_NO_MEMORY
} rtk_wait;

enum { RTK_LONGEST_LINE = 16 << 20 };

/* Like rtk_stopwatch, but it stands still while the program waits for a core. */
double rtk_process_clock(const rtk_process *process);

/* `deadline` is on that clock. The line has no line feed, and lasts until the next call. */
rtk_wait rtk_process_read(rtk_process *process, double deadline, const char **line, size_t *length);
void rtk_process_hang_up(rtk_process *process); /* The program reads the end of its input. */

/* Once it has ended: its exit status, or minus the signal that ended it. */
int rtk_process_status(const rtk_process *process);
const char *rtk_signal_text(int number);

/* The path of a program on PATH, for the caller to free. NULL if there is none, or no memory. */
char *rtk_find_program(const char *name);

/* ---- The supervisor, which stands between retick and the program ---- */

typedef struct rtk_supervisor_pipes {
    /* A socket. When it reaches its end, the program is killed and `folder` removed. A bool on it
     * is for rtk_wall_settle, whose result is sent back. */
    int lifeline;
    int status; /* Gets an int: see rtk_process_status. */
    int output, errors;
} rtk_supervisor_pipes;

/* Call it in a fresh fork. */
_Noreturn void rtk_supervise(const rtk_command *command, rtk_supervisor_pipes pipes,
                             const char *folder, rtk_branching *branching);

void rtk_remove_tree(const char *folder);
