/* Runs that differ only in their pacing, each held against the first. */
#pragma once

#include "replay/compare/compare.h"

typedef struct rtk_diff {
    const rtk_subject *subject;
    rtk_pacing *const *pacings;
    size_t count;
    const rtk_input_events *input;
    rtk_time duration;
    bool whole_frames, input_waits; /* As in a spec. */
    int jobs;

    rtk_judgement verdict;
    rtk_tape *tapes;             /* One for each pacing. Only its outcome is kept. */
    rtk_divergence *divergences; /* Likewise. The reference's has only a verdict, and a cause. */
} rtk_diff;

rtk_run_spec rtk_diff_spec(const rtk_diff *diff, size_t run); /* To replay one, with no fields. */
/* The game time of a run's first difference; negative if it has none. */
rtk_time rtk_diff_first_at(const rtk_diff *diff, size_t run);
void rtk_diff_free(rtk_diff *diff);

static inline bool rtk_diff_differs(const rtk_diff *diff, size_t run) {
    return diff->divergences[run].verdict == RTK_APART;
}
