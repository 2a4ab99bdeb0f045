/* How a game in its own process is judged, where that differs from a scenario: its variables were
 * not written for retick. A subject has these hooks only if it is such a game. */
#pragma once

#include "replay/compare/diff.h"
#include "replay/compare/views.h"

/* Each does all that the one before it does, but for what only `record` says. */
typedef enum rtk_purpose {
    RTK_TO_RUN,    /* Checks the patterns. */
    RTK_TO_RECORD, /* Checks that the reference ends well and repeats itself. */
    RTK_TO_DIFF,
    RTK_TO_HUNT /* Plays now whatever a comparison might need, so that workers share it. */
} rtk_purpose;

struct rtk_judge {
    /* The rate that the game holds itself to, or 0. */
    bool (*find_cap)(const rtk_subject *subject, rtk_time duration, double *cap, rtk_error *err);
    bool (*prepare)(const rtk_subject *subject, const rtk_plan *reference, rtk_purpose purpose,
                    int jobs, rtk_error *err);
    /* In place of rtk_compare_views. It leaves the gaps in `result`, sorted and counted. */
    bool (*compare_views)(const rtk_subject *subject, rtk_view_pass *pass, rtk_comparison *result,
                          rtk_error *err);
    bool (*explain)(rtk_diff *diff, rtk_error *err);
};

/* Call it once, before the runs. */
static inline bool rtk_prepare(const rtk_subject *subject, const rtk_plan *reference,
                               rtk_purpose purpose, int jobs, rtk_error *err) {
    return !subject->judge || subject->judge->prepare(subject, reference, purpose, jobs, err);
}
