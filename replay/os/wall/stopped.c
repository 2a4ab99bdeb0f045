/* What the wall has stopped. Every process that is forked after it
 * was created adds to the same list. */
#define _GNU_SOURCE
#include "replay/os/wall/wall.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

/* There is no lock, as a process may be killed while it adds. So a name may stand twice. */
struct rtk_stopped {
    struct {
        atomic_size_t taken;
        struct {
            atomic_bool whole;
            char name[511];
        } places[RTK_MOST_STOPS];
    } kinds[RTK_STOP_KINDS];
};

rtk_stopped *rtk_stopped_create(rtk_error *err) {
    void *area =
        mmap(NULL, sizeof(rtk_stopped), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (area != MAP_FAILED)
        return area;
    rtk_error_set(err, "out of memory");
    return NULL;
}

void rtk_stopped_destroy(rtk_stopped *stopped) {
    if (stopped)
        munmap(stopped, sizeof *stopped);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

size_t rtk_stopped_list(const rtk_stopped *stopped, rtk_stop kind,
                        const char *names[RTK_MOST_STOPS]) {
    size_t taken = stopped ? stopped->kinds[kind].taken : 0, count = 0, unique = 0;
    for (size_t i = 0; i < RTK_MIN(taken, RTK_MOST_STOPS); i++) {
        if (stopped->kinds[kind].places[i].whole)
            names[count++] = stopped->kinds[kind].places[i].name;
    }
    rtk_sort(names, count, sizeof *names, compare_names);
    for (size_t i = 0; i < count; i++) {
        if (!unique || strcmp(names[unique - 1], names[i]) != 0)
            names[unique++] = names[i];
    }
    return unique;
}

void rtk_stopped_add(rtk_stopped *stopped, rtk_stop kind, const char *name) {
    if (!stopped || stopped->kinds[kind].taken >= RTK_MOST_STOPS)
        return;
    const size_t size = sizeof stopped->kinds->places->name;
    for (size_t i = 0; i < RTK_MOST_STOPS && i < stopped->kinds[kind].taken; i++) {
        if (strncmp(stopped->kinds[kind].places[i].name, name, size - 1) == 0)
            return;
    }
    size_t place = stopped->kinds[kind].taken++;
    if (place >= RTK_MOST_STOPS)
        return;
    snprintf(stopped->kinds[kind].places[place].name, size, "%s", name);
    stopped->kinds[kind].places[place].whole = true;
}
