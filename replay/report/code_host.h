/* Findings in the forms that a code host shows beside the source. */
#pragma once

#include "replay/check/diff.h"
#include "replay/mend/mend.h"
#include "replay/text/json.h"

/* A file's path from the root of its repository, which is how a code host knows it. One that lies
 * in none keeps the path that it has. For the caller to free; NULL if memory runs out.
 * `workspace` is the folder that a CI job checked out, or NULL. */
char *rtk_path_in_repository(const char *file, const char *workspace);

/* ---- Workflow commands of GitHub Actions ---- */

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

/* ---- SARIF 2.1.0, for code-scanning services and editors ---- */

/* A zeroed one is empty. A failure shows at the save. */
typedef struct rtk_sarif {
    const char *workspace;      /* As for rtk_path_in_repository. */
    rtk_json results, troubles; /* The items of two arrays. */
} rtk_sarif;

/* Leaves out accepted findings: GitHub opens an alert even for a result that is suppressed. */
void rtk_sarif_add(rtk_sarif *sarif, const rtk_diff_result *result);
/* The same, with the patch as `fixes`; or, once that is written, without what it mended. */
void rtk_sarif_add_mending(rtk_sarif *sarif, const rtk_mend_result *result);
void rtk_sarif_add_trouble(rtk_sarif *sarif, const rtk_error *problem); /* There was no verdict. */
bool rtk_sarif_save(const rtk_sarif *sarif, const char *path, rtk_error *err);
void rtk_sarif_free(rtk_sarif *sarif);
