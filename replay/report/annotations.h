/* Workflow commands of GitHub Actions, which put findings beside their lines in a pull request. */
#pragma once

#include "replay/check/diff.h"

/* The caller sets `workspace`, and zeroes the rest. */
typedef struct rtk_annotations {
    const char *workspace; /* As for rtk_path_in_repository. */
    struct rtk_annotation_level {
        size_t count;
        rtk_text commands; /* Of all that are sure of a place. */
        rtk_text last;     /* That of the finding that takes the last place, if no more follow. */
        rtk_text rest;     /* A line for that finding, and for each one after it. */
    } levels[RTK_ERROR + 1];
} rtk_annotations;

/* Adds each finding that is not accepted. A failure shows in the writing. */
void rtk_annotations_add(rtk_annotations *annotations, const rtk_diff_result *result);
/* GitHub drops all but ten of a level, so past that the tenth lists the rest. */
void rtk_annotations_write(rtk_text *out, const rtk_annotations *annotations);
void rtk_annotations_free(rtk_annotations *annotations);
