#define _GNU_SOURCE
#include "replay/os/process.h"

#include "replay/os/descendants.h"
#include "replay/os/os.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LINES, OUTPUT, ERRORS, STATUS, ORDERS, LIFELINE, CHANNELS };
enum { BLOCK = 1 << 16, BEAT_MS = 100, LAST_BLOCKS = 32 };

struct rtk_process {
    char *folder;
    int fds[CHANNELS]; /* Or -1. */
    pid_t supervisor;
    rtk_branching *branching; /* Shared with the supervisor. */
    rtk_command command;
    rtk_text inbox, outbox;
    size_t taken, sent;
    bool ended, unsettled;
    int status;
    double starved; /* The seconds for which the program is known to have waited for a core. */
};

static void close_channel(rtk_process *process, int channel) {
    if (process->fds[channel] >= 0)
        close(process->fds[channel]);
    process->fds[channel] = -1;
}

/* Open at both ends, so that neither side blocks in `open`, whichever pipe the program opens first.
 */
static bool make_pipe(rtk_process *process, int channel, const char *name) {
    char *path = rtk_path_join(process->folder, name);
    if (path && mkfifo(path, 0600) == 0)
        process->fds[channel] = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    free(path);
    return process->fds[channel] >= 0;
}

rtk_process *rtk_process_create(rtk_error *err) {
    const char *temporary = getenv("TMPDIR");
    char *parent = rtk_path_resolve(temporary && *temporary ? temporary : "/tmp");
    char *folder = parent ? rtk_path_join(parent, "retick-XXXXXX") : NULL;
    rtk_process *process = folder ? calloc(1, sizeof *process) : NULL;
    free(parent);
    if (process) {
        for (int channel = 0; channel < CHANNELS; channel++)
            process->fds[channel] = -1;
        process->folder = mkdtemp(folder);
    }
    if (process && process->folder && make_pipe(process, ORDERS, "in") &&
        make_pipe(process, LINES, "out"))
        return process;
    rtk_error_set(err, "cannot make a temporary folder: %s; check TMPDIR", strerror(errno));
    if (!process || !process->folder)
        free(folder);
    rtk_process_destroy(process);
    return NULL;
}

void rtk_process_destroy(rtk_process *process) {
    if (!process)
        return;
    shutdown(process->fds[LIFELINE], SHUT_RDWR); /* Later forks hold it open too. */
    for (int channel = 0; channel < CHANNELS; channel++)
        close_channel(process, channel);
    while (process->supervisor > 0 && waitpid(process->supervisor, NULL, 0) < 0 && errno == EINTR) {
    }
    if (process->supervisor <= 0 && process->folder)
        rtk_remove_tree(process->folder);
    if (process->branching)
        munmap(process->branching, sizeof *process->branching);
    rtk_text_free(&process->inbox);
    rtk_text_free(&process->outbox);
    free(process->folder);
    free(process);
}

const char *rtk_process_folder(const rtk_process *process) {
    return process->folder;
}

/* Returns the supervisor's end, or -1. */
static int open_channel(rtk_process *process, int channel) {
    int ends[2];
    if (channel == LIFELINE ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)
                            : pipe2(ends, O_CLOEXEC))
        return -1;
    process->fds[channel] = ends[0];
    if (channel != LIFELINE)
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return ends[1];
}

bool rtk_process_start(rtk_process *process, const rtk_command *command, rtk_error *err) {
    process->command = *command;
    void *shared = mmap(NULL, sizeof *process->branching, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return rtk_fail_memory(err);
    process->branching = shared;
    const int ends[] = {open_channel(process, LIFELINE), open_channel(process, STATUS),
                        open_channel(process, OUTPUT), open_channel(process, ERRORS)};
    process->supervisor = ends[0] < 0 || ends[1] < 0 || ends[2] < 0 || ends[3] < 0 ? -1 : fork();
    if (process->supervisor == 0) {
        for (int channel = 0; channel < CHANNELS; channel++)
            close_channel(process, channel);
        rtk_supervise(command, (rtk_supervisor_pipes){ends[0], ends[1], ends[2], ends[3]},
                      process->folder, process->branching);
    }
    if (process->supervisor < 0)
        rtk_error_set(err, "cannot start '%s': %s", command->words[0], strerror(errno));
    for (size_t i = 0; i < RTK_COUNT(ends); i++) {
        if (ends[i] >= 0)
            close(ends[i]);
    }
    return process->supervisor > 0;
}

static bool has_orphans(const rtk_process *process) {
    rtk_children children;
    rtk_list_children(process->supervisor, &children);
    return children.count > 1;
}

static void change_depth(rtk_process *process, bool begins) {
    process->branching->depth += begins ? 1 : -1;
    if (!process->branching->has_work && !has_orphans(process))
        return;
    int lifeline = process->fds[LIFELINE];
    bool settled = false;
    if (TEMP_FAILURE_RETRY(send(lifeline, &begins, sizeof begins, MSG_NOSIGNAL)) > 0)
        TEMP_FAILURE_RETRY(recv(lifeline, &settled, sizeof settled, 0));
    process->unsettled |= !settled;
}

void rtk_process_begin_branch(rtk_process *process) {
    change_depth(process, true);
}

void rtk_process_end_branch(rtk_process *process) {
    change_depth(process, false);
}

rtk_text *rtk_process_outbox(rtk_process *process) {
    return &process->outbox;
}

/* False if there was nothing to read. */
static bool receive(rtk_process *process, int channel) {
    char block[BLOCK];
    ssize_t size =
        process->fds[channel] < 0 ? -1 : read(process->fds[channel], block, sizeof block);
    if (size == 0)
        close_channel(process, channel);
    else if (size > 0 && channel == LINES)
        rtk_text_add(&process->inbox, block, (size_t)size);
    else if (size > 0 && process->command.printed)
        process->command.printed(process->command.user, channel == ERRORS, block, (size_t)size);
    return size > 0;
}

static void send_orders(rtk_process *process) {
    rtk_text *outbox = &process->outbox;
    if (process->sent == outbox->count)
        return;
    ssize_t size =
        write(process->fds[ORDERS], outbox->items + process->sent, outbox->count - process->sent);
    process->sent += (size_t)RTK_MAX(size, 0);
    if (process->sent == outbox->count) {
        rtk_text_truncate(outbox, 0);
        process->sent = 0;
    }
}

/* Reads what the program wrote before it ended, but does not wait for its children's output. */
static void note_end(rtk_process *process) {
    if (read(process->fds[STATUS], &process->status, sizeof process->status) <= 0)
        process->status = RTK_NOT_STARTED;
    process->ended = true;
    for (int channel = LINES; channel <= ERRORS; channel++) {
        for (int i = 0; i < LAST_BLOCKS && receive(process, channel); i++) {
        }
    }
}

static void exchange(rtk_process *process) {
    send_orders(process);
    struct pollfd events[ORDERS + 1];
    for (int channel = 0; channel <= ORDERS; channel++)
        events[channel] = (struct pollfd){.fd = process->fds[channel], .events = POLLIN};
    events[ORDERS].events = process->outbox.count ? POLLOUT : 0;
    poll(events, RTK_COUNT(events), BEAT_MS);
    if (process->command.heartbeat)
        process->command.heartbeat->beats++;
    for (int channel = LINES; channel <= ERRORS; channel++) {
        if (events[channel].revents)
            receive(process, channel);
    }
    if (events[STATUS].revents)
        note_end(process);
}

double rtk_process_clock(const rtk_process *process) {
    return rtk_stopwatch() - process->starved;
}

typedef struct sample {
    double at, used; /* `used` is NAN until a wait has lasted long enough to be worth a look. */
} sample;

static void discount_load(rtk_process *process, sample *last) {
    double now = rtk_stopwatch(), passed = now - last->at, beat = BEAT_MS / 1e3;
    if (passed < beat)
        return;
    rtk_activity activity = rtk_activity_of(process->supervisor);
    /* A runnable game is charged its processor time, so that a busy machine is not taken for a
     * hang. A sleeping one is charged two beats at most, as it may only just have fallen asleep. */
    double counted = activity.wants_core ? fmax(activity.seconds - last->used, 0) : 2 * beat;
    process->starved += fmax(passed - counted, 0);
    *last = (sample){now, activity.seconds};
}

rtk_wait rtk_process_read(rtk_process *process, double deadline, const char **line,
                          size_t *length) {
    rtk_text *inbox = &process->inbox;
    sample last = {NAN, NAN};
    for (size_t searched = 0;; exchange(process)) {
        if (process->unsettled)
            return RTK_WAIT_NOT_UNDONE;
        if (inbox->failed || process->outbox.failed)
            return RTK_WAIT_NO_MEMORY;
        const char *start = rtk_text_string(inbox) + process->taken;
        size_t left = inbox->count - process->taken;
        const char *end = memchr(start + searched, '\n', left - searched);
        if (end) {
            *line = start;
            *length = (size_t)(end - start);
            process->taken += *length + 1;
            return RTK_WAIT_LINE;
        }
        if (process->taken)
            memmove(inbox->items, start, left);
        rtk_text_truncate(inbox, left);
        process->taken = 0;
        searched = left;
        if (left > RTK_LONGEST_LINE)
            return RTK_WAIT_OVERLONG;
        if (process->ended)
            return RTK_WAIT_ENDED;
        if (isnan(last.at))
            last.at = rtk_stopwatch();
        discount_load(process, &last);
        if (rtk_process_clock(process) > deadline)
            return RTK_WAIT_OVERDUE;
    }
}

void rtk_process_hang_up(rtk_process *process) {
    close_channel(process, ORDERS);
}

int rtk_process_status(const rtk_process *process) {
    return process->status;
}

const char *rtk_signal_text(int number) {
    return strsignal(number);
}

char *rtk_find_program(const char *name) {
    const char *folders = getenv("PATH");
    for (size_t length; folders && *folders; folders += length + (folders[length] == ':')) {
        length = strcspn(folders, ":");
        char *path = rtk_format("%.*s/%s", (int)length, folders, name);
        if (!path || (path[0] == '/' && length && access(path, X_OK) == 0 && !rtk_is_folder(path)))
            return path;
        free(path);
    }
    return NULL;
}
