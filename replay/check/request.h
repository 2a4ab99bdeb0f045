/* What `run` and `diff` are asked to play. */
#pragma once

#include "replay/run/spec.h"

typedef struct rtk_request {
    const rtk_subject *subject;
    rtk_pacing *const *pacings; /* At least one. They outlive the result, as does the subject. */
    size_t count;
    rtk_time duration; /* Or 0, for the usual one. */
    bool whole_frames;
    int jobs;         /* 0 for every core. */
    int64_t rollback; /* How many ticks to roll back, as a further check; or 0. */

    /* Only for a diff. */
    bool explain;          /* Replay, to find each cause. */
    bool default_pacings;  /* Nobody chose them, so a game is tried with long frames too. */
    double cap;            /* As in rtk_pacing_set. */
    const char *pause_key; /* Or NULL. */
    bool fail_on_warning;
    bool plot_worst; /* Replay, to gather a plot for a terminal. */
    /* An earlier diff of this game, with the same reference, which then is not played whole again.
     * Only the findings and the verdicts of the result are of use. */
    const struct rtk_diff_result *prior;
} rtk_request;

/* The run of the first pacing. */
static inline rtk_run_spec rtk_request_spec(const rtk_request *request) {
    rtk_run_spec spec = rtk_spec_of(
        request->subject, request->pacings[0],
        rtk_choose_duration(request->subject, request->duration, request->pacings, request->count));
    spec.whole_frames = request->whole_frames;
    return spec;
}
