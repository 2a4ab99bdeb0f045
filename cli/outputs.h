/* The one guard that every flag which names a file to write goes through. */
#pragma once

#include "cli/cli.h"

/* What a flag writes. It may replace only a file of this kind, since a command cannot know every
 * source file of a game. */
typedef struct output_kind {
    const char *noun;   /* "a JUnit report" */
    const char *mark;   /* Text that the first kilobyte of every such file has. */
    const char *suffix; /* Of markup, or NULL. A file with this name and no tag is a leftover. */
} output_kind;

extern const output_kind junit_output, html_output, svg_output, trace_output, sarif_output,
    baseline_output;

typedef struct output_file {
    const char *path; /* NULL if the flag was not given. */
    const output_kind *kind;
} output_file;

/* Call these before anything is written. The first refuses an output that is `input`. */
bool spare_input(const output_file *outputs, size_t count, const char *input, rtk_error *err);
/* Refuses a golden's name, a file of another kind, and one file for two outputs. */
bool spare_other_files(const output_file *outputs, size_t count, rtk_error *err);
