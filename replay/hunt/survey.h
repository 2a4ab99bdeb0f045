/* A game is diagnosed once before it is hunted. That checks it, says what the hunt covers, and
 * points to the pacings that are worth trying first. */
#pragma once

#include "replay/check/diff.h"
#include "replay/pacing/pacing_set.h"

/* A zeroed one is empty. It is not to be moved. */
typedef struct rtk_survey {
    rtk_pacing_set spread;
    RTK_VECTOR(rtk_pacing *) pacings; /* Borrowed. */
    rtk_diff_result result;
} rtk_survey;

/* Compares `reference` with `only`; or, if that is NULL, with the default pacings under `cap`. The
 * request has all but those. The caller frees `survey` either way. */
bool rtk_survey_game(rtk_survey *survey, rtk_request request, rtk_pacing *reference,
                     rtk_pacing *only, double cap, rtk_error *err);
/* Adds the names of pacings that should make its findings errors. False if memory runs out. */
bool rtk_survey_leads(const rtk_survey *survey, rtk_strings *leads);
void rtk_survey_free(rtk_survey *survey);
