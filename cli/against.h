/* `diff NEW --against OLD`. */
#pragma once

#include "cli/options.h"

typedef struct against_options {
    const char *path, *old; /* `old` is a path or a git revision. */
    const run_options *run;
    const char *junit, *html; /* Or NULL. */
    bool explain, alike;
} against_options;

int diff_against(const against_options *options); /* The exit code. */
