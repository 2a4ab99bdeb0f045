#define _GNU_SOURCE
#include "replay/os/activity.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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
