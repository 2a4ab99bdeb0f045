/* Writes results as JUnit XML, which CI services show as a list of tests. */
#pragma once

#include "sim/base/text.h"

/* The same numbers as the exit codes. */
typedef enum rtk_case_status { RTK_CASE_PASSED, RTK_CASE_FAILED, RTK_CASE_BROKEN } rtk_case_status;

/* The strings may hold any bytes. All but the first two may be NULL. */
typedef struct rtk_junit_case {
    const char *group, *name; /* Such as the scenario and the run. */
    rtk_case_status status;
    const char *message, *details; /* Unless it passed: one line, and the whole report. */
    const char *file;
    int64_t line; /* Or 0. */
    double seconds;
} rtk_junit_case;

/* A zeroed one is empty. */
typedef struct rtk_junit {
    rtk_text cases;
    size_t counts[RTK_CASE_BROKEN + 1];
    double seconds;
} rtk_junit;

void rtk_junit_add(rtk_junit *junit, const rtk_junit_case *test); /* A failure shows at the save. */
bool rtk_junit_save(const rtk_junit *junit, const char *suite, const char *path, rtk_error *err);
void rtk_junit_free(rtk_junit *junit);
