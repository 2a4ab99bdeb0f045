#define _GNU_SOURCE
#include "replay/os/orphans.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct rtk_elder {
    pid_t process;
    int depth; /* Of the outermost branch that it is older than. */
} elder;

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

static bool is_elder(const rtk_elders *elders, pid_t process) {
    for (size_t i = 0; i < elders->count; i++) {
        if (elders->items[i].process == process)
            return true;
    }
    return false;
}

bool rtk_note_elders(rtk_elders *elders, int depth) {
    rtk_children children;
    rtk_list_children(getpid(), &children);
    bool ok = true;
    for (size_t i = 0; ok && i < children.count; i++)
        ok = is_elder(elders, children.items[i]) ||
             RTK_PUSH(elders, (elder){children.items[i], depth});
    return ok;
}

bool rtk_kill_orphans(rtk_elders *elders, int depth, pid_t program) {
    while (elders->count && elders->items[elders->count - 1].depth > depth + 1)
        elders->count--;
    rtk_children children;
    rtk_list_children(getpid(), &children);
    bool found = false;
    for (size_t i = 0; i < children.count; i++) {
        pid_t child = children.items[i];
        if (child != program && !is_elder(elders, child) && kill(child, SIGKILL) == 0) {
            waitpid(child, NULL, WNOHANG | __WALL);
            found = true;
        }
    }
    return found;
}
