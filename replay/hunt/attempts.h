/* Plays pacings side by side until one shows a problem. The answer is always the first in order
 * that does, so it does not depend on which worker ends first. */
#pragma once

#include "replay/check/diff.h"

typedef enum rtk_problem_kind {
    RTK_PROBLEM_NONE,
    RTK_PROBLEM_DIFFERENCE,
    RTK_PROBLEM_FAILURE, /* An expectation did not hold, or a NaN appeared. */
    RTK_PROBLEM_ERROR    /* A script error, a crash or a hang. */
} rtk_problem_kind;

typedef struct rtk_problem {
    rtk_problem_kind kind;
    uint64_t place;  /* Stands for the file and line of a failure or an error. */
    rtk_moment when; /* Where it first showed. Zero for an error. */
} rtk_problem;

typedef struct rtk_attempt {
    const rtk_pacing *pacing;
    rtk_pacing *made;   /* Destroyed after the attempt; or NULL. */
    bool failures_only; /* Play whole frames, and compare nothing. */
} rtk_attempt;

typedef struct rtk_attempts {
    const rtk_tape *reference;
    const rtk_diff_result *first_diff; /* For a game: an earlier diff, whose reference that is. */
    rtk_run_spec spec;                 /* All but its pacing. */
    int jobs;
    const char *task; /* For progress. */

    size_t count;
    double seconds; /* Start no attempt after this long; 0 for no limit. */
    void *user;
    bool (*make)(void *user, size_t index, rtk_attempt *attempt, rtk_error *err);
    const rtk_problem *wanted; /* If set, other symptoms don't count. */
} rtk_attempts;

typedef struct rtk_attempts_result {
    size_t played; /* Up to and including the one with the problem, if there is one. */
    rtk_problem problem;
    rtk_error error; /* Of RTK_PROBLEM_ERROR. */
} rtk_attempts_result;

bool rtk_attempts_run(const rtk_attempts *attempts, rtk_attempts_result *result, rtk_error *err);
