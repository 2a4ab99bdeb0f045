/* Plays pacings side by side until one shows a fault. The answer is always the first in order that
 * does, so it does not depend on which worker ends first. */
#pragma once

#include "replay/run/tape.h"

typedef enum rtk_fault_kind {
    RTK_FAULT_NONE,
    RTK_FAULT_DIFFERENCE,
    RTK_FAULT_FAILURE, /* An expectation did not hold, or a NaN appeared. */
    RTK_FAULT_ERROR    /* A script error, a crash or a hang. */
} rtk_fault_kind;

typedef struct rtk_fault {
    rtk_fault_kind kind;
    uint64_t place;  /* Stands for the file and line of a failure or an error. */
    rtk_moment when; /* Where it first showed. Zero for an error. */
} rtk_fault;

typedef struct rtk_trial {
    const rtk_pacing *pacing;
    rtk_pacing *made;   /* Destroyed after the trial; or NULL. */
    bool failures_only; /* Play whole frames, and compare nothing. */
} rtk_trial;

typedef struct rtk_trials {
    const rtk_subject *subject;
    const rtk_tape *reference;
    rtk_plan plan; /* All but its pacing. */
    int jobs;
    const char *task; /* For progress. */

    size_t count;
    double seconds; /* Start no trial after this long; 0 for no limit. */
    void *user;
    bool (*make)(void *user, size_t index, rtk_trial *trial, rtk_error *err);
    const rtk_fault *wanted; /* If set, other faults don't count. */
} rtk_trials;

typedef struct rtk_trials_result {
    size_t played; /* Up to and including the one with the fault, if there is one. */
    rtk_fault fault;
    rtk_error error; /* Of RTK_FAULT_ERROR. */
} rtk_trials_result;

bool rtk_trials_run(const rtk_trials *trials, rtk_trials_result *result, rtk_error *err);
