/* `fix`: a patch that has been played. The manual is docs/reference/fix.md. */
#pragma once

#include "replay/check/diff.h"
#include "replay/mend/source/patch.h"
#include "replay/mend/source/project.h"
#include "replay/os/work_copy.h"

typedef struct rtk_mend_order {
    const rtk_request *request; /* Of a diff. It outlives the result. */
    const char *build;          /* A shell command, to be run in the current folder; or NULL. */
    bool film;
    void *user;
    /* Opens the subject's like in `copy`, with no input of autoplay's. It is freed either way. */
    bool (*open)(void *user, const rtk_work_copy *copy, rtk_subject *subject, rtk_error *err);
    /* Marks the findings that are accepted, and so to be left alone. */
    bool (*accept)(void *user, rtk_diff_result *check, rtk_error *err);
} rtk_mend_order;

/* What became of one finding. */
typedef struct rtk_fate {
    bool mended;        /* Never one that is accepted, though a fixed step may take it away too. */
    const char *reason; /* Why not, as a clause; NULL if it is mended or accepted. */
} rtk_fate;

typedef struct rtk_mend_result {
    rtk_mend_order order;
    rtk_diff_result check;     /* Of the subject as it is. */
    rtk_fate *fates;           /* One for each of its findings. */
    rtk_patch patch;           /* It has no files if nothing could be mended. */
    const char *method;        /* "a fixed step", for "by ..."; NULL with no patch. */
    double rate;               /* Of the reference. */
    int checks;                /* How many candidates got a whole diff. */
    rtk_footage before, after; /* Of the first mended finding of a game, if they were asked for. */
    bool written;
    rtk_error unwritten; /* Why the patch was to be written, and was not. Or an empty message. */

    rtk_work_copy copy;
    rtk_project project;
} rtk_mend_result;

/* False if there is no verdict. The caller frees `result` either way, and does not move it. */
bool rtk_mend(const rtk_mend_order *order, rtk_mend_result *result, rtk_error *err);
/* Writes all the patch's files or none, and then runs the build. A file that has changed since it
 * was checked, or cannot be written, is no failure: `unwritten` then says so. */
bool rtk_mend_write(rtk_mend_result *result, rtk_error *err);
void rtk_mend_result_free(rtk_mend_result *result); /* Accepts a zeroed one. */

size_t rtk_count_mended(const rtk_mend_result *result);
bool rtk_mend_leaves_failure(const rtk_mend_result *result); /* Even with the patch. */

/* ---- The search behind that ---- */

/* Tries candidates until one leaves no finding that fails, or there are no more. It gives the
 * result the best that passed both proofs, if any did, and each finding its fate. */
bool rtk_search_for_patch(rtk_mend_result *result, rtk_error *err);
