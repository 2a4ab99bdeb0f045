/* Copies of the running game, made by fork. */
#include "adapters/runtimes/native/process/process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct open_file {
    int descriptor;
    off_t offset; /* -1 for a socket. */
} open_file;
typedef RTK_VECTOR(open_file) open_files;

enum { NUDGED_FRAME = 200000 }; /* In microseconds of the processor's time. */
/* A copy that has used less than this share of the time is not waiting for a core. */
static const double IDLE = 0.01;

static bool in_copy, may_hang;
static double seconds_for_a_frame;
static double used_at_look; /* Seconds of the processor's time. */
static bool *needs_display;

void *shared_memory(size_t size) {
    void *area = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    MUST(area != MAP_FAILED);
    return area;
}

/* One poll finds them, where a listing of /proc/self/fd would wait for the wall three times. */
static open_files list_open_files(void) {
    static struct pollfd all[FD_SETSIZE];
    int count = RTK_MIN(getdtablesize(), FD_SETSIZE);
    for (int i = 0; i < count; i++)
        all[i] = (struct pollfd){.fd = i};
    syscall(SYS_ppoll, all, count, &(struct timespec){0}, NULL, 0);
    open_files files = {0};
    for (int descriptor = STDERR_FILENO + 1; descriptor < count; descriptor++) {
        struct stat status;
        if (!(all[descriptor].revents & POLLNVAL) && fstat(descriptor, &status) == 0 &&
            (S_ISREG(status.st_mode) || S_ISSOCK(status.st_mode)))
            PUSH(&files, (open_file){descriptor, lseek(descriptor, 0, SEEK_CUR)});
    }
    return files;
}

/* A copy that talked on the original's socket would confuse both ends, so it gets a dead one. In
 * place of one that is only polled for news, as udev's is, it gets a silent one. */
static int stand_in_for_socket(int descriptor) {
    int type = SOCK_STREAM;
    getsockopt(descriptor, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type});
    return socket(AF_UNIX, type == SOCK_STREAM ? SOCK_STREAM : SOCK_DGRAM | SOCK_NONBLOCK, 0);
}

static void detach_socket(int descriptor) {
    int own = stand_in_for_socket(descriptor);
    dup2(own, descriptor);
    close(own);
}

static int leave_without_display(void *display) {
    (void)display;
    *needs_display = true;
    _exit(0);
}

static double seconds_used(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static void give_up_frame(int number) {
    (void)number;
    signal(SIGALRM, SIG_DFL);
    raise(SIGALRM);
}

/* The frame has taken its time once more. It has hung if it stood idle all that while. */
static void look_at_frame(int number) {
    double used = seconds_used();
    if (used - used_at_look < seconds_for_a_frame * IDLE)
        give_up_frame(number);
    used_at_look = used;
}

static void become_copy(const open_files *files, double patience) {
    in_copy = true;
    seconds_for_a_frame = patience;
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = give_up_frame, .sa_flags = SA_ONSTACK},
              NULL);
    sigaction(SIGALRM,
              &(struct sigaction){.sa_handler = look_at_frame, .sa_flags = SA_ONSTACK | SA_RESTART},
              NULL);
    for (size_t i = 0; i < files->count; i++) {
        if (files->items[i].offset < 0)
            detach_socket(files->items[i].descriptor);
    }
    void *xlib = getenv("DISPLAY") ? dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD) : NULL;
    void *(*on_lost_display)(int (*)(void *)) = xlib ? dlsym(xlib, "XSetIOErrorHandler") : NULL;
    if (on_lost_display) {
        signal(SIGPIPE, SIG_IGN);
        on_lost_display(leave_without_display);
    }
}

int copy_fork(double patience, int *status) {
    if (!needs_display)
        needs_display = shared_memory(sizeof *needs_display);
    open_files files = list_open_files();
    fflush(stdout);
    pid_t copy = fork();
    if (copy < 0)
        give_up("cannot fork the game: %s", strerror(errno));
    if (copy == 0) {
        become_copy(&files, patience);
    } else {
        while (waitpid(copy, status, 0) < 0 && errno == EINTR) {
        }
        *status = WIFSIGNALED(*status) ? -WTERMSIG(*status) : WEXITSTATUS(*status);
        for (size_t i = 0; i < files.count; i++)
            lseek(files.items[i].descriptor, files.items[i].offset, SEEK_SET);
    }
    free(files.items);
    return copy != 0;
}

void copy_mark_branch(bool begins) {
    const char *mark = getenv("RETICK_BRANCH");
    if (mark && (begins ? mkdir(mark, S_IRWXU) : rmdir(mark)) != 0 && errno == ENOSPC)
        give_up("what a copy of the game writes cannot be undone; free memory, or space in TMPDIR");
}

bool copy_has_lost_display(void) {
    return needs_display && *needs_display;
}

bool is_copy(void) {
    return in_copy;
}

void copy_expect_hang(void) {
    may_hang = in_copy && seconds_for_a_frame > 0;
    if (may_hang)
        sigaction(SIGVTALRM,
                  &(struct sigaction){.sa_handler = give_up_frame, .sa_flags = SA_ONSTACK}, NULL);
}

void copy_set_alarm(bool running) {
    if (may_hang)
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = running * NUDGED_FRAME},
                  NULL);
    long length = running ? (long)(seconds_for_a_frame * 1e6) : 0;
    struct timeval period = {length / 1000000, length % 1000000};
    if (seconds_for_a_frame <= 0)
        return;
    if (running)
        used_at_look = seconds_used();
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = period}, NULL);
}
