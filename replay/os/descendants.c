#define _GNU_SOURCE
#include "replay/os/descendants.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WORDS_BEFORE_TIMES = 11 }; /* In a thread's `stat`, from its state on. */

/* Empty if the thread has just ended. */
static void read_line(const char *thread, const char *name, char *line, int size) {
    char path[128];
    snprintf(path, sizeof path, "%s/%s", thread, name);
    FILE *file = fopen(path, "re");
    if (!file || !fgets(line, size, file))
        *line = '\0';
    if (file)
        fclose(file);
}

static void add_thread(const char *stat, rtk_activity *activity) {
    char *at = strrchr(stat, ')');
    if (!at)
        return;
    activity->wants_core |= strncmp(at, ") R", 3) == 0;
    for (int word = 0; at && word <= WORDS_BEFORE_TIMES; word++)
        at = strchr(at + 1, ' ');
    for (int time = 0; at && time < 2; time++)
        activity->seconds += strtod(at, &at) / (double)sysconf(_SC_CLK_TCK);
}

static void add_process(long process, rtk_activity *activity) {
    char line[4096];
    glob_t threads = {0};
    snprintf(line, sizeof line, "/proc/%ld/task/*", process);
    glob(line, GLOB_NOSORT, NULL, &threads);
    for (size_t i = 0; i < threads.gl_pathc; i++) {
        read_line(threads.gl_pathv[i], "stat", line, sizeof line);
        add_thread(line, activity);
        read_line(threads.gl_pathv[i], "children", line, sizeof line);
        char *at = line;
        for (long child; (child = strtol(at, &at, 10));)
            add_process(child, activity);
    }
    globfree(&threads);
}

rtk_activity rtk_activity_of(pid_t root) {
    rtk_activity activity = {0};
    add_process(root, &activity);
    return activity;
}

typedef struct rtk_older_child {
    pid_t process;
    int depth; /* Of the outermost branch that it is older than. */
} older_child;

void rtk_list_children(pid_t parent, rtk_children *children) {
    char path[64], list[4096], *end;
    snprintf(path, sizeof path, "/proc/%d/task/%d/children", parent, parent);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = fd < 0 ? -1 : read(fd, list, sizeof list - 1);
    if (fd >= 0)
        close(fd);
    list[RTK_MAX(length, 0)] = '\0';
    children->count = 0;
    for (char *at = list; children->count < RTK_COUNT(children->items); at = end) {
        long child = strtol(at, &end, 10);
        if (child <= 0 || *end != ' ')
            break;
        children->items[children->count++] = (pid_t)child;
    }
}

static bool is_older_child(const rtk_older_children *older, pid_t process) {
    for (size_t i = 0; i < older->count; i++) {
        if (older->items[i].process == process)
            return true;
    }
    return false;
}

bool rtk_note_older_children(rtk_older_children *older, int depth) {
    rtk_children children;
    rtk_list_children(getpid(), &children);
    bool ok = true;
    for (size_t i = 0; ok && i < children.count; i++)
        ok = is_older_child(older, children.items[i]) ||
             RTK_PUSH(older, (older_child){children.items[i], depth});
    return ok;
}

bool rtk_kill_orphans(rtk_older_children *older, int depth, pid_t program) {
    while (older->count && older->items[older->count - 1].depth > depth + 1)
        older->count--;
    rtk_children children;
    rtk_list_children(getpid(), &children);
    bool found = false;
    for (size_t i = 0; i < children.count; i++) {
        pid_t child = children.items[i];
        if (child != program && !is_older_child(older, child) && kill(child, SIGKILL) == 0) {
            waitpid(child, NULL, WNOHANG | __WALL);
            found = true;
        }
    }
    return found;
}
