/* From the paths that were typed to the scenarios of a suite. */
#pragma once

#include "cli/suite.h"

typedef struct suite_file {
    char *scenario, *golden_path;
} suite_file;

typedef RTK_VECTOR(suite_file) suite_files;

/* This shard's scenarios, in the order of their goldens: at least one. Free them either way. */
bool find_suite_files(suite_files *files, const suite_options *options, rtk_error *err);
void free_suite_files(suite_files *files);
