/* Setting probes up, and reading their logs. */
#include "replay/diagnose/probe/spy.h"

#include <stdio.h>
#include <stdlib.h>

bool rtk_suspects_add(rtk_suspects *suspects, rtk_suspect suspect) {
    /* A few of a kind are kept, since x1 and x2 may have nothing to do with each other. */
    size_t likes = 0;
    for (size_t i = 0; i < suspects->count; i++)
        likes += rtk_alike_but_for_digits(suspects->items[i].path, suspect.path);
    if (likes >= 2 || suspects->count == RTK_MOST_SUSPECTS)
        return false;
    suspects->items[suspects->count++] = suspect;
    return true;
}

rtk_run_spec rtk_spec_detour(rtk_run_spec spec, int64_t frame, const rtk_time *lengths,
                             size_t count) {
    static const rtk_time none = 0;
    spec.detour = count ? lengths : &none;
    spec.detour_count = count;
    spec.detour_after = frame;
    return spec;
}

void rtk_spy_logs_free(rtk_spy_log *logs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        free(logs[i].places.items);
        free(logs[i].events.items);
        free(logs[i].sights.items);
        logs[i] = (rtk_spy_log){0};
    }
}

bool rtk_same_place(const rtk_place *a, const rtk_place *b) {
    return a->line == b->line && a->in_tick == b->in_tick && strcmp(a->file, b->file) == 0 &&
           strcmp(a->system, b->system) == 0 && strcmp(a->callback, b->callback) == 0;
}

void rtk_cause_set_place(rtk_cause *cause, const rtk_place *place) {
    cause->line = place->line;
    snprintf(cause->system, sizeof cause->system, "%s", place->system);
    snprintf(cause->callback, sizeof cause->callback, "%s", place->callback);
    snprintf(cause->file, sizeof cause->file, "%s", place->file);
}

const rtk_spy_event *rtk_spy_next_write(const rtk_spy_log *log, size_t suspect,
                                        const rtk_spy_event *event) {
    for (size_t i = event ? (size_t)(event - log->events.items) + 1 : 0; i < log->events.count;
         i++) {
        const rtk_spy_event *next = &log->events.items[i];
        if (next->type == RTK_WROTE && (suspect == SIZE_MAX || next->what == suspect))
            return next;
    }
    return NULL;
}

const rtk_spy_event *rtk_spy_last_write(const rtk_spy_log *log, size_t suspect) {
    const rtk_spy_event *last = NULL;
    for (const rtk_spy_event *write = NULL; (write = rtk_spy_next_write(log, suspect, write));)
        last = write;
    return last;
}

const rtk_sample *rtk_spy_last_value(const rtk_spy_log *log, size_t suspect) {
    const rtk_spy_event *write = rtk_spy_last_write(log, suspect);
    return write ? &write->after : &log->initial[suspect];
}

void rtk_spy_find_unshared(const rtk_spy_log logs[2], size_t suspect, bool by_place,
                           const rtk_spy_event *writes[2]) {
    const rtk_spy_event *a = NULL, *b = NULL;
    do {
        a = writes[0] = rtk_spy_next_write(&logs[0], suspect, a);
        b = writes[1] = rtk_spy_next_write(&logs[1], suspect, b);
    } while (a && b && a->what == b->what && rtk_sample_equal(&a->after, &b->after) &&
             (!by_place || rtk_same_place(rtk_spy_place(&logs[0], a), rtk_spy_place(&logs[1], b))));
}
