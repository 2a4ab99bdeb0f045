/* `diff`: plays a subject under several pacings, and says how each run differs from the first. */
#pragma once

#include "replay/check/request.h"
#include "replay/film/film.h"
#include "replay/plot/plots.h"

typedef struct rtk_diff_result {
    rtk_diff diff;
    rtk_diagnosis diagnosis; /* It has an error if, and only if, the verdict is `different`. */
    rtk_severity fail_on;
    double cap;            /* As in the request, */
    const char *pause_key; /* and likewise. */
    rtk_plots worst;       /* See rtk_plot_worst. Empty unless it was asked for. */
    rtk_plots page;        /* These two are empty until rtk_diff_illustrate fills them in. */
    rtk_footage footage;
} rtk_diff_result;

/* False if there is no verdict. The caller frees `result` either way, and does not move it. */
bool rtk_check_diff(const rtk_request *request, rtk_diff_result *result, rtk_error *err);
/* Replays what a page shows. */
bool rtk_diff_illustrate(rtk_diff_result *result, rtk_plots_size *size, rtk_error *err);
void rtk_diff_result_free(rtk_diff_result *result); /* Accepts a zeroed one. */

static inline bool rtk_finding_fails(const rtk_diff_result *result, const rtk_finding *finding) {
    return finding->severity >= result->fail_on && !finding->accepted;
}

bool rtk_diff_fails(const rtk_diff_result *result); /* Some finding does. */
