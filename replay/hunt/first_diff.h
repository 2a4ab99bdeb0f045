/* A game is diagnosed once before it is hunted. That checks it, says what the hunt covers, and
 * points to the pacings that are worth trying first. */
#pragma once

#include "replay/check/diff.h"
#include "replay/check/pacings.h"

/* A zeroed one is empty. It is not to be moved. */
typedef struct rtk_first_diff {
    rtk_pacing_set spread;
    RTK_VECTOR(rtk_pacing *) pacings; /* Borrowed. */
    rtk_diff_result result;
} rtk_first_diff;

/* Compares `reference` with `only`; or, if that is NULL, with the default pacings under `cap`. The
 * request has all but those. The caller frees `first_diff` either way. */
bool rtk_first_diff_run(rtk_first_diff *first_diff, rtk_request request, rtk_pacing *reference,
                        rtk_pacing *only, double cap, rtk_error *err);
/* Adds the names of pacings that should make its findings errors. False if memory runs out. */
bool rtk_first_diff_suggested(const rtk_first_diff *first_diff, rtk_strings *suggested);
void rtk_first_diff_free(rtk_first_diff *first_diff);
