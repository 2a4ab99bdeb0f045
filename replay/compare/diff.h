/* Runs a subject under several pacings and compares each run with the first. */
#pragma once

#include "replay/compare/compare.h"

typedef struct rtk_diff {
    /* The caller fills these in, and zeroes the rest. */
    const rtk_subject *subject;
    rtk_pacing *const *pacings;
    size_t count;
    rtk_time duration;
    bool whole_frames;
    int jobs;
    bool keep_tapes; /* Else only their outcomes are left afterwards. */

    rtk_judgement verdict;
    rtk_tape *tapes;             /* One for each pacing, with the view on every frame. */
    rtk_comparison *comparisons; /* Likewise. The reference's has only a verdict, and a cause. */
} rtk_diff;

/* False if there is no verdict: a run broke, or there was nothing to compare. */
bool rtk_diff_run(rtk_diff *diff, rtk_error *err);
rtk_plan rtk_diff_plan(const rtk_diff *diff, size_t run); /* To replay one, with no fields. */
void rtk_diff_free(rtk_diff *diff);
