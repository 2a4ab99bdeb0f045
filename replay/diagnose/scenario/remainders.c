/* Faults that throw a part of each step away: rounding, and timers that restart from a fixed value.
 */
#include "replay/diagnose/scenario/experiment.h"

enum { FRAMES_SEARCHED = 240, RESETS_TRIED = 3 };

/* Detours come in pairs, the second with frames that are longer by a hair. */
enum { RATES = 3, HAIR = RTK_MICROSECOND };

static bool same_step(double a, double b) {
    return fabs(a - b) <= 1e-9 * fmax(fabs(a), fabs(b));
}

/* The line after which the hair makes no difference, or else the one that moves it most. */
static const rtk_spy_event *rounding_line(const rtk_view_experiment *experiment,
                                          const rtk_spy_log pair[2]) {
    const rtk_spy_event *most = NULL;
    for (const rtk_spy_event *write = NULL, *twin = NULL;
         (write = rtk_view_experiment_write(experiment, pair, 2, write));) {
        twin = rtk_view_experiment_write(experiment, pair + 1, 2, twin);
        if (twin && !rtk_sample_equal(&write->before, &twin->before) &&
            rtk_sample_equal(&write->after, &twin->after))
            return write;
        if (!most || fabs(rtk_write_step(write)) >= fabs(rtk_write_step(most)))
            most = write;
    }
    return most;
}

/* A field that counts ticks or beats also moves in stairs, but makes up for short frames. */
static bool moves_in_stairs(const rtk_view_experiment *experiment, const rtk_spy_log pair[2]) {
    for (int n = 2; n <= RTK_DETOUR_FRAMES; n++) {
        double step = rtk_view_experiment_step(experiment, pair, n),
               last = rtk_view_experiment_step(experiment, pair, n - 1);
        if (!same_step(step, rtk_view_experiment_step(experiment, pair + 1, n)) ||
            (n > 2 && fabs(step) > fabs(last) && !same_step(step, last)))
            return false;
    }
    return true;
}

/* Longer frames give longer steps, but in stairs, so that the speed is not the same. */
static bool judge_rounding(const rtk_view_experiment *experiment, const rtk_detour *detours,
                           const rtk_spy_log *logs) {
    double slowest = INFINITY, fastest = 0, step = 0;
    for (int i = 0; i < 2 * RATES; i += 2) {
        if (!moves_in_stairs(experiment, &logs[i]))
            return false;
        step = fabs(rtk_view_experiment_step(experiment, &logs[i], 2));
        slowest = fmin(slowest, step / rtk_seconds(detours[i].lengths[0]));
        fastest = fmax(fastest, step / rtk_seconds(detours[i].lengths[0]));
    }
    const rtk_spy_log *longest = &logs[2 * RATES - 2];
    if (rtk_view_experiment_step(experiment, longest, RTK_DETOUR_FRAMES) == 0 ||
        fastest - slowest < 1e-6 * fastest ||
        step < 1.1 * fabs(rtk_view_experiment_step(experiment, logs, 2)))
        return false;
    rtk_conclude(experiment->inquiry, RTK_DROPPED_REMAINDER,
                 experiment->inquiry->suspects.items[experiment->suspect].path,
                 rtk_spy_place(longest, rounding_line(experiment, longest)),
                 "Each frame's step is rounded, and the rest is lost: its speed is anywhere "
                 "from %.4g to %.4g a second.",
                 slowest, fastest);
    rtk_advise(experiment->inquiry,
               "keep the fraction in the position, and round only what is drawn.");
    return true;
}

bool rtk_blame_rounding(const rtk_view_experiment *experiment) {
    /* The rates are unrelated, so that no ordinary speed is whole at all of them. */
    static const int rates[RATES] = {157, 61, 21};
    rtk_detour detours[2 * RATES];
    for (int i = 0; i < 2 * RATES; i++)
        detours[i] = rtk_steady_detour(RTK_SECOND / rates[i / 2] + (i % 2 ? HAIR : 0));
    rtk_spy_log logs[RTK_COUNT(detours)];
    bool found = rtk_view_experiment_run(experiment, detours, RTK_COUNT(detours), logs) &&
                 judge_rounding(experiment, detours, logs);
    rtk_spy_logs_free(logs, RTK_COUNT(logs));
    return found;
}

/* The first write against the way that the field drifts in the detour's last, tiny frame. */
static const rtk_spy_event *find_jump(const rtk_view_experiment *experiment,
                                      const rtk_spy_log *log) {
    double drift = rtk_view_experiment_step(experiment, log, RTK_DETOUR_FRAMES);
    const rtk_spy_event *write = NULL;
    do
        write = rtk_spy_next_write(log, experiment->suspect, write);
    while (write && !(rtk_write_step(write) * drift < 0));
    return write && write->frame < experiment->start + RTK_DETOUR_FRAMES ? write : NULL;
}

/* Whether the field is a timer that restarts from one value in both detours. In the third it had
 * only just restarted, so a jump there comes from something else, such as a key. */
static const rtk_spy_event *find_restart(const rtk_view_experiment *experiment,
                                         const rtk_spy_log *logs) {
    const rtk_spy_event *a = find_jump(experiment, &logs[0]), *b = find_jump(experiment, &logs[1]);
    return a && b && rtk_sample_equal(&a->after, &b->after) &&
                   (!rtk_sample_equal(&a->before, &b->before) || !find_jump(experiment, &logs[2]))
               ? a
               : NULL;
}

/* Likewise for a time stamp, in seconds or milliseconds, that is set from the frame's end. In the
 * fourth detour it is long overdue, so it must be set at once. */
static const rtk_spy_event *find_stamp(const rtk_view_experiment *experiment,
                                       const rtk_spy_log *logs) {
    const rtk_spy_event *a = rtk_spy_next_write(&logs[0], experiment->suspect, NULL);
    const rtk_spy_event *b = rtk_spy_next_write(&logs[1], experiment->suspect, NULL);
    if (!a || !b || rtk_spy_next_write(&logs[0], experiment->suspect, a) ||
        rtk_spy_next_write(&logs[2], experiment->suspect, NULL) ||
        !rtk_view_experiment_write(experiment, &logs[3], 1, NULL))
        return NULL;
    double later = rtk_seconds((b->length - a->length) * (a->frame - experiment->start));
    double unit = (rtk_write_step(b) - rtk_write_step(a)) / later;
    return fabs(unit - 1) < 1e-3 || fabs(unit - 1000) < 1 ? a : NULL;
}

/* Comes up to the jump with two different overshoots, and sees whether either survives it. */
static bool try_reset(const rtk_view_experiment *near_jump, const rtk_spy_event *jump) {
    rtk_view_experiment experiment = *near_jump;
    const rtk_suspect *suspect = &experiment.inquiry->suspects.items[experiment.suspect];
    experiment.start = RTK_MAX(0, jump->frame - 2);
    rtk_detour detours[] = {
        rtk_steady_detour(jump->length * 101 / 100), rtk_steady_detour(jump->length * 103 / 100),
        rtk_steady_detour(jump->length * 102 / 100), rtk_steady_detour(jump->length)};
    for (size_t i = 0; i < RTK_COUNT(detours); i++)
        detours[i].lengths[RTK_DETOUR_FRAMES - 1] = RTK_TINY_FRAME;
    detours[2].nudged = detours[3].nudged = suspect;
    detours[2].value = jump->after.number;
    detours[3].value = jump->before.number - rtk_write_step(jump);
    rtk_spy_log logs[RTK_COUNT(detours)];
    bool played = rtk_view_experiment_run(&experiment, detours, RTK_COUNT(detours), logs);
    const rtk_spy_event *restart = played ? find_restart(&experiment, logs) : NULL;
    const rtk_spy_event *stamp = played ? find_stamp(&experiment, logs) : NULL;
    if (restart)
        rtk_conclude(experiment.inquiry, RTK_DROPPED_REMAINDER, suspect->path,
                     rtk_spy_place(logs, restart),
                     "It is set to %s however far the frame overshot, and longer frames "
                     "overshoot more.",
                     rtk_quote_sample(experiment.inquiry, &restart->after).text);
    else if (stamp)
        rtk_conclude(experiment.inquiry, RTK_DROPPED_REMAINDER, suspect->path,
                     rtk_spy_place(logs, stamp),
                     "The next wait counts from the end of the frame, not from when this one was "
                     "up, and longer frames overshoot more.");
    rtk_spy_logs_free(logs, RTK_COUNT(logs));
    return restart || stamp;
}

bool rtk_blame_reset(const rtk_view_experiment *experiment) {
    int64_t end = experiment->start + RTK_DETOUR_FRAMES;
    rtk_probe probe = {
        .spec = rtk_spec_detour(rtk_diff_spec(experiment->inquiry->diff, 0), end, NULL, 0),
        .suspects = &experiment->inquiry->suspects,
        .after_kind = RTK_ROW_FRAME,
        .after = RTK_MAX(0, experiment->start - FRAMES_SEARCHED)};
    rtk_spy_log log;
    rtk_inquire(experiment->inquiry, &probe, 1, &log);

    /* A jump is a write that the next one turns back from, and by less; or one that stands alone.
     * The latest are kept. */
    const rtk_spy_event *jumps[RESETS_TRIED] = {0};
    size_t count = 0;
    for (const rtk_spy_event *write = rtk_spy_next_write(&log, experiment->suspect, NULL), *next;
         write; write = next) {
        next = rtk_spy_next_write(&log, experiment->suspect, write);
        bool alone = (next ? next->frame : end) > write->frame + 1;
        if (alone ? isfinite(rtk_write_step(write))
                  : rtk_write_step(next) / rtk_write_step(write) < 0 &&
                        fabs(rtk_write_step(next)) < fabs(rtk_write_step(write)))
            jumps[count++ % RESETS_TRIED] = write;
    }
    bool found = false;
    for (size_t i = 0; !found && i < RTK_MIN(count, RESETS_TRIED); i++)
        found = try_reset(experiment, jumps[i]);
    rtk_spy_logs_free(&log, 1);
    return found;
}
