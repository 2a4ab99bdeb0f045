#include "replay/diagnose/study/study.h"

#include <stdio.h>

enum { MOST_IDLE = 5 };

static int largest_first(const void *a, const void *b) {
    const rtk_idle_function *first = a, *second = b;
    int order = RTK_ORDER(second->lines, first->lines);
    order = order ? order : strcmp(first->line.file, second->line.file);
    return order ? order : RTK_ORDER(first->line.number, second->line.number);
}

void rtk_measure_coverage(rtk_study *study) {
    const rtk_mirror *mirror = &study->trunk.mirror;
    rtk_coverage *coverage = &study->result->diagnosis.coverage;
    rtk_map counted = {0};
    for (size_t i = 0; i < mirror->functions.count; i++) {
        const rtk_game_function *function = &mirror->functions.items[i];
        bool called = false;
        for (size_t n = 0; n < function->lines.count; n++) {
            size_t site = function->lines.items[n], known = counted.count;
            bool ran = rtk_map_get(&mirror->ran, site) != RTK_NOT_FOUND;
            rtk_study_check(study, rtk_map_put(&counted, site, 0));
            coverage->ran += ran && counted.count > known;
            called |= ran;
        }
        rtk_idle_function idle = {.line = rtk_line_of(study, function->site),
                                  .lines = function->lines.count};
        snprintf(idle.name, sizeof idle.name, "%s", function->name);
        if (!called && idle.lines)
            rtk_study_check(study, RTK_PUSH(&coverage->idle, idle));
    }
    coverage->lines = counted.count;
    RTK_SORT(&coverage->idle, largest_first);
    coverage->idle.count = RTK_MIN(coverage->idle.count, MOST_IDLE);
    rtk_map_free(&counted);
}
