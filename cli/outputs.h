/* The guard that every flag which names a file to write goes through, before any run starts. */
#pragma once

#include "cli/cli.h"
#include "replay/os/output.h"

typedef struct output_file {
    const char *path; /* NULL if the flag was not given. */
    rtk_output_kind kind;
} output_file;

/* Refuses an output that is `input`. */
bool spare_input(const output_file *outputs, size_t count, const char *input, rtk_error *err);
/* Refuses a golden's name, a file that is not an unedited output of the same kind, and one file
 * for two outputs. */
bool spare_other_files(const output_file *outputs, size_t count, rtk_error *err);
