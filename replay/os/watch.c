#define _GNU_SOURCE
#include "replay/os/watch.h"

#include "replay/os/os.h"
#include "sim/base/map.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* An editor saves in several steps, such as a rename and then a write. */
static const double REST_SECONDS = 0.02;

struct rtk_watch {
    int fd;
    rtk_strings folders;
    rtk_map by_descriptor;
};

static bool fail_to_watch(rtk_error *err) {
    bool is_full = errno == ENOSPC || errno == EMFILE;
    return rtk_fail(err, "cannot watch for saved files: %s",
                    is_full ? "the system allows no more; raise the limits in /proc/sys/fs/inotify"
                            : strerror(errno));
}

rtk_watch *rtk_watch_create(rtk_error *err) {
    rtk_watch *watch = calloc(1, sizeof *watch);
    if (watch && (watch->fd = inotify_init1(IN_CLOEXEC)) >= 0)
        return watch;
    fail_to_watch(err);
    free(watch);
    return NULL;
}

void rtk_watch_destroy(rtk_watch *watch) {
    if (!watch)
        return;
    close(watch->fd);
    rtk_strings_free(&watch->folders);
    rtk_map_free(&watch->by_descriptor);
    free(watch);
}

bool rtk_watch_add(rtk_watch *watch, const char *folder, rtk_error *err) {
    int descriptor =
        inotify_add_watch(watch->fd, folder, IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE);
    if (descriptor < 0)
        return errno == ENOENT || errno == EACCES || fail_to_watch(err);
    size_t known = rtk_map_get(&watch->by_descriptor, (uint64_t)descriptor);
    return (known != RTK_NOT_FOUND && strcmp(watch->folders.items[known], folder) == 0) ||
           (rtk_strings_take(&watch->folders, rtk_copy(folder)) &&
            rtk_map_put(&watch->by_descriptor, (uint64_t)descriptor, watch->folders.count - 1)) ||
           rtk_fail_memory(err);
}

/* A file that has only been made is still to be written. Events that were lost may be any news. */
static bool read_events(rtk_watch *watch, const rtk_watch_turn *turn, bool *has_news,
                        rtk_error *err) {
    alignas(struct inotify_event) char buffer[16384];
    ssize_t length = read(watch->fd, buffer, sizeof buffer);
    if (length < 0)
        return errno == EINTR || fail_to_watch(err);
    for (const char *at = buffer; at < buffer + length;) {
        const struct inotify_event *event = (const void *)at;
        at += sizeof *event + event->len;
        *has_news |= (event->mask & IN_Q_OVERFLOW) != 0;
        size_t folder = rtk_map_get(&watch->by_descriptor, (uint64_t)event->wd);
        if (!event->len || folder == RTK_NOT_FOUND || event->mask == IN_CREATE)
            continue;
        char *path = rtk_path_join(watch->folders.items[folder], event->name);
        if (!path)
            return rtk_fail_memory(err);
        *has_news |= turn->is_news(turn->user, path);
        free(path);
    }
    return true;
}

static pid_t start_job(const rtk_watch *watch, const rtk_watch_turn *turn) {
    pid_t parent = getpid();
    fflush(NULL);
    pid_t pid = fork();
    if (pid != 0)
        return pid;
    close(watch->fd);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() == parent)
        turn->job(turn->user);
    fflush(NULL);
    _exit(EXIT_SUCCESS);
}

bool rtk_watch_wait(rtk_watch *watch, const rtk_watch_turn *turn, rtk_error *err) {
    pid_t pid = start_job(watch, turn);
    if (pid < 0)
        return rtk_fail(err, "cannot start a process: %s", strerror(errno));
    bool ok = true, has_news = false;
    while (ok && !has_news)
        ok = read_events(watch, turn, &has_news, err);
    kill(pid, SIGKILL);
    while (waitpid(pid, NULL, 0) < 0 && errno == EINTR) {
    }
    for (double end = rtk_stopwatch() + REST_SECONDS, left;
         ok && (left = end - rtk_stopwatch()) > 0;) {
        has_news = false;
        if (poll(&(struct pollfd){watch->fd, POLLIN, 0}, 1, (int)(1000 * left) + 1) > 0)
            ok = read_events(watch, turn, &has_news, err);
        end = has_news ? rtk_stopwatch() + REST_SECONDS : end;
    }
    return ok;
}
