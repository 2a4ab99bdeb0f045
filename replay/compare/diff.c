#include "replay/compare/diff.h"

#include <stdlib.h>

rtk_run_spec rtk_diff_spec(const rtk_diff *diff, size_t run) {
    rtk_run_spec spec = rtk_spec_of(diff->subject, diff->pacings[run], diff->duration);
    spec.input = diff->input;
    spec.heap_seed = run;
    spec.whole_frames = diff->whole_frames;
    spec.input_waits = diff->input_waits;
    return spec;
}

rtk_time rtk_diff_first_at(const rtk_diff *diff, size_t run) {
    const rtk_divergence *divergence = &diff->divergences[run];
    const rtk_outcome *outcome = &diff->tapes[run].outcome;
    if (!rtk_diff_differs(diff, run))
        return -1;
    rtk_time at = outcome->failed || run == 0
                      ? outcome->end.now
                      : RTK_MIN(outcome->end.now, diff->tapes[0].outcome.end.now);
    if (divergence->state_differs)
        at = RTK_MIN(at, divergence->first_tick_at);
    if (divergence->failing_gaps && divergence->gaps.items[0].axis == RTK_GAME_TIME)
        at = RTK_MIN(at, divergence->gaps.items[0].first_at);
    return at;
}

void rtk_diff_free(rtk_diff *diff) {
    for (size_t run = 0; run < diff->count; run++) {
        if (diff->tapes)
            rtk_tape_free(&diff->tapes[run]);
        if (diff->divergences)
            rtk_divergence_free(&diff->divergences[run]);
    }
    free(diff->tapes);
    free(diff->divergences);
    diff->tapes = NULL;
    diff->divergences = NULL;
}
