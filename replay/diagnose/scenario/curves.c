/* Faults that shrink with the frame: a curve followed in straight pieces. */
#include "replay/diagnose/scenario/experiment.h"

/* Two half frames should land where one whole frame does. Under these faults they miss, and by four
 * times as much when all the frames are twice as long. Returns the miss for frames of `length`. */
static double measure_miss(const rtk_view_experiment *experiment, rtk_time length) {
    const rtk_detour detours[] = {rtk_steady_detour(length), rtk_steady_detour(2 * length),
                                  rtk_steady_detour(4 * length)};
    rtk_spy_log logs[RTK_COUNT(detours)];
    double miss = 0;
    if (rtk_view_experiment_run(experiment, detours, RTK_COUNT(detours), logs)) {
        double value = rtk_view_experiment_value(experiment, &logs[0], 4);
        double small = value - rtk_view_experiment_value(experiment, &logs[1], 2);
        double large = rtk_view_experiment_value(experiment, &logs[1], 4) -
                       rtk_view_experiment_value(experiment, &logs[2], 2);
        if (fabs(small) > 1e-13 * fmax(1, fabs(value)) && large / small > 3 && large / small < 9)
            miss = fabs(small);
    }
    rtk_spy_logs_free(logs, RTK_COUNT(logs));
    return miss;
}

/* An error this small may be real and still not be what failed. */
static bool miss_explains_gap(const rtk_view_experiment *experiment) {
    const rtk_diff *diff = experiment->inquiry->diff;
    double longest = rtk_seconds(RTK_MAX(diff->tapes[0].outcome.longest,
                                         diff->tapes[experiment->inquiry->run].outcome.longest));
    /* Single-precision fields lose the miss of the tiniest frames to rounding. */
    for (rtk_time length = RTK_TINY_FRAME; length <= 8 * RTK_TINY_FRAME; length *= 8) {
        double miss = measure_miss(experiment, length), h = rtk_seconds(length);
        double drift = miss / (4 * h) * (longest / h); /* Per second, with the longest frames. */
        if (miss > 0)
            return 10 * drift * fmax(rtk_seconds(experiment->gap->first_at), longest) >=
                   experiment->gap->first_gap;
    }
    return false;
}

/* The line at which a nudge to the field first shrinks; failing that, the one that moves it most.
 */
static const rtk_spy_event *find_line(const rtk_view_experiment *experiment,
                                      const rtk_spy_log *plain, const rtk_spy_log *nudged,
                                      double nudge, bool decays) {
    const rtk_spy_event *best = NULL;
    for (const rtk_spy_event *write = NULL, *twin = NULL;
         (write = rtk_view_experiment_write(experiment, plain, 2, write));) {
        twin = rtk_view_experiment_write(experiment, nudged, 2, twin);
        if (decays && fabs(rtk_write_step(twin) - rtk_write_step(write)) > 1e-6 * nudge)
            return write;
        if (!best || fabs(rtk_write_step(write)) > fabs(rtk_write_step(best)))
            best = write;
    }
    return best;
}

/* `logs` are of half frames and whole frames, then the same after a nudge. */
static bool judge_curve(const rtk_view_experiment *experiment, const rtk_spy_log logs[4],
                        double nudge, bool misses) {
    rtk_inquiry *inquiry = experiment->inquiry;
    const char *path = inquiry->suspects.items[experiment->suspect].path;
    /* The share of the nudge that is left after one frame. */
    double half = (rtk_view_experiment_value(experiment, &logs[2], 1) -
                   rtk_view_experiment_value(experiment, &logs[0], 1)) /
                  nudge;
    double whole = (rtk_view_experiment_value(experiment, &logs[3], 1) -
                    rtk_view_experiment_value(experiment, &logs[1], 1)) /
                   nudge;
    bool decays = !experiment->swings && 1 - half > 1e-5 && (1 - whole) / (1 - half) < 3;
    const rtk_spy_event *write = find_line(experiment, &logs[0], &logs[2], nudge, decays);
    if (!write || !(half > 0.01))
        return false;
    const rtk_place *place = rtk_spy_place(&logs[0], write);
    if (decays && fabs(whole - half * half) < 0.1 * (1 - half) * (1 - half))
        return rtk_conclude(
            inquiry, RTK_UNKNOWN_FAULT, path, place,
            "Its decay is exact. If it chases something that moves, each frame sees "
            "that at one instant only, and it needs a tolerance.");
    if (misses && decays)
        return rtk_conclude(
            inquiry, RTK_APPROXIMATE_DECAY, path, place,
            "One frame of 1/60 s closes %.4g%% of the distance, but two of half the "
            "length close %.4g%%.",
            100 * (1 - whole), 100 * (1 - half * half));
    return misses && rtk_conclude(inquiry, RTK_INTEGRATION_ERROR, path, place,
                                  "Its speed changes during a frame, but one speed is used for all "
                                  "of it: two half frames end %.4g away from one of 1/60 s.",
                                  fabs(rtk_view_experiment_value(experiment, &logs[0], 2) -
                                       rtk_view_experiment_value(experiment, &logs[1], 1)));
}

bool rtk_blame_curve(const rtk_view_experiment *experiment) {
    rtk_detour detours[4] = {rtk_steady_detour(RTK_USUAL_FRAME / 2),
                             rtk_steady_detour(RTK_USUAL_FRAME)};
    rtk_spy_log logs[4] = {0};
    bool found = rtk_view_experiment_run(experiment, detours, 2, logs);
    double start = rtk_view_experiment_value(experiment, logs, 0), nudge = rtk_nudge_for(start);
    for (int i = 0; i < 2; i++) {
        detours[2 + i] = detours[i];
        detours[2 + i].nudged = &experiment->inquiry->suspects.items[experiment->suspect];
        detours[2 + i].value = start + nudge;
    }
    found = found && isfinite(start) &&
            rtk_view_experiment_run(experiment, detours + 2, 2, logs + 2) &&
            judge_curve(experiment, logs, nudge, miss_explains_gap(experiment));
    rtk_spy_logs_free(logs, RTK_COUNT(logs));
    return found;
}
