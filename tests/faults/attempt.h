/* Runs retick under sabotage, in the test's scratch folder. */
#pragma once

#include "tests/faults/sabotage.h"
#include "tests/support/shell.h"

typedef struct attempt {
    int code; /* The exit code, or minus the signal. */
    const char *out, *err;
    const sabotage *seen; /* Until the next attempt. */
} attempt;

/* The test stops if a process outlives the command, or if anything is left in TMPDIR. */
attempt run_sabotaged(const char *arguments, const sabotage *plan);
