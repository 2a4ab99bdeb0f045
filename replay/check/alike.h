/* `diff --against --alike`: whether a player could tell two versions apart under one pacing. */
#pragma once

#include "replay/alike/difference.h"
#include "replay/check/request.h"
#include "replay/film/footage.h"

/* The old version, played once and held against any number of new ones. */
typedef struct rtk_original rtk_original;

/* Plays the request's subject under its first pacing, in whole frames. Every new version gets that
 * subject's timed input, seed and duration. The subject and the pacing outlive the original.
 * NULL if it cannot be played, or crashes. */
rtk_original *rtk_original_play(const rtk_request *request, rtk_error *err);
void rtk_original_destroy(rtk_original *original); /* Accepts NULL. */

typedef enum rtk_strictness {
    RTK_FORGIVE_SCATTER,
    /* It costs one play. A pass can be trusted, but a failure may be chance. */
    RTK_FORGIVE_NO_SCATTER
} rtk_strictness;

typedef struct rtk_alike_result {
    rtk_run_spec specs[2]; /* Of RTK_OLD and RTK_NEW. They borrow from the subjects. */
    bool alike;
    bool by_fields;   /* There is no moving picture, so fields stood in for it. */
    int64_t frames;   /* Of the old version. */
    int plays;        /* That this check made. */
    rtk_time scatter; /* When rounding first sent the plays apart, if that was forgiven; or -1. */
    rtk_differences differences; /* The first few. Empty if, and only if, alike. */
    rtk_error failure;           /* For RTK_DIFFERS_BY_FAILING. */
    rtk_strings unseen;
    rtk_footage footage; /* Empty until rtk_alike_illustrate fills it in. */
} rtk_alike_result;

/* False if there is no verdict, as when `subject` cannot be started or nothing moves in either. A
 * new version that crashes in play is a difference. The caller frees `result` either way. */
bool rtk_check_alike(rtk_original *original, const rtk_subject *subject, rtk_strictness strictness,
                     rtk_alike_result *result, rtk_error *err);
/* Replays what a page shows: both versions, round their first difference. */
bool rtk_alike_illustrate(rtk_alike_result *result, rtk_error *err);
void rtk_alike_result_free(rtk_alike_result *result); /* Accepts a zeroed one. */
