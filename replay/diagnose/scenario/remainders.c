/* Faults that throw a part of each step away: rounding, and timers that restart from a fixed value.
 */
#include "replay/diagnose/scenario/motion.h"

enum { FRAMES_SEARCHED = 240, RESETS_TRIED = 3 };

/* Trials come in pairs, the second with frames that are longer by a hair. */
enum { RATES = 3, HAIR = RTK_MICROSECOND };

static bool same_step(double a, double b) {
    return fabs(a - b) <= 1e-9 * fmax(fabs(a), fabs(b));
}

/* The line after which the hair makes no difference, or else the one that moves it most. */
static const rtk_event *rounding_line(const rtk_bench *bench, const rtk_spy_log pair[2]) {
    const rtk_event *most = NULL;
    for (const rtk_event *write = NULL, *twin = NULL;
         (write = rtk_bench_write(bench, pair, 2, write));) {
        twin = rtk_bench_write(bench, pair + 1, 2, twin);
        if (twin && !rtk_sample_equal(&write->before, &twin->before) &&
            rtk_sample_equal(&write->after, &twin->after))
            return write;
        if (!most || fabs(rtk_write_step(write)) >= fabs(rtk_write_step(most)))
            most = write;
    }
    return most;
}

/* A field that counts ticks or beats also moves in stairs, but makes up for short frames. */
static bool moves_in_stairs(const rtk_bench *bench, const rtk_spy_log pair[2]) {
    for (int n = 2; n <= RTK_TRIAL_FRAMES; n++) {
        double step = rtk_bench_step(bench, pair, n), last = rtk_bench_step(bench, pair, n - 1);
        if (!same_step(step, rtk_bench_step(bench, pair + 1, n)) ||
            (n > 2 && fabs(step) > fabs(last) && !same_step(step, last)))
            return false;
    }
    return true;
}

/* Longer frames give longer steps, but in stairs, so that the speed is not the same. */
static bool judge_rounding(const rtk_bench *bench, const rtk_trial *trials,
                           const rtk_spy_log *logs) {
    double slowest = INFINITY, fastest = 0, step = 0;
    for (int i = 0; i < 2 * RATES; i += 2) {
        if (!moves_in_stairs(bench, &logs[i]))
            return false;
        step = fabs(rtk_bench_step(bench, &logs[i], 2));
        slowest = fmin(slowest, step / rtk_seconds(trials[i].lengths[0]));
        fastest = fmax(fastest, step / rtk_seconds(trials[i].lengths[0]));
    }
    const rtk_spy_log *longest = &logs[2 * RATES - 2];
    if (rtk_bench_step(bench, longest, RTK_TRIAL_FRAMES) == 0 ||
        fastest - slowest < 1e-6 * fastest || step < 1.1 * fabs(rtk_bench_step(bench, logs, 2)))
        return false;
    return rtk_conclude(bench->inquiry, RTK_ROUNDED_STEP,
                        bench->inquiry->suspects.items[bench->suspect].path,
                        rtk_log_place(longest, rounding_line(bench, longest)),
                        "Each frame's step is rounded, and the rest is lost: its speed is anywhere "
                        "from %.4g to %.4g a second.",
                        slowest, fastest);
}

bool rtk_blame_rounding(const rtk_bench *bench) {
    /* The rates are unrelated, so that no ordinary speed is whole at all of them. */
    static const int rates[RATES] = {157, 61, 21};
    rtk_trial trials[2 * RATES];
    for (int i = 0; i < 2 * RATES; i++)
        trials[i] = rtk_steady_trial(RTK_SECOND / rates[i / 2] + (i % 2 ? HAIR : 0));
    rtk_spy_log logs[RTK_COUNT(trials)];
    bool found = rtk_bench_run(bench, trials, RTK_COUNT(trials), logs) &&
                 judge_rounding(bench, trials, logs);
    rtk_logs_free(logs, RTK_COUNT(logs));
    return found;
}

/* The first write against the way that the field drifts in the trial's last, tiny frame. */
static const rtk_event *find_jump(const rtk_bench *bench, const rtk_spy_log *log) {
    double drift = rtk_bench_step(bench, log, RTK_TRIAL_FRAMES);
    const rtk_event *write = NULL;
    do
        write = rtk_log_next_write(log, bench->suspect, write);
    while (write && !(rtk_write_step(write) * drift < 0));
    return write && write->frame < bench->start + RTK_TRIAL_FRAMES ? write : NULL;
}

/* Whether the field is a timer that restarts from one value in both trials. In the third it had
 * only just restarted, so a jump there comes from something else, such as a key. */
static const rtk_event *find_restart(const rtk_bench *bench, const rtk_spy_log *logs) {
    const rtk_event *a = find_jump(bench, &logs[0]), *b = find_jump(bench, &logs[1]);
    return a && b && rtk_sample_equal(&a->after, &b->after) &&
                   (!rtk_sample_equal(&a->before, &b->before) || !find_jump(bench, &logs[2]))
               ? a
               : NULL;
}

/* Likewise for a time stamp, in seconds or milliseconds, that is set from the frame's end. In the
 * fourth trial it is long overdue, so it must be set at once. */
static const rtk_event *find_stamp(const rtk_bench *bench, const rtk_spy_log *logs) {
    const rtk_event *a = rtk_log_next_write(&logs[0], bench->suspect, NULL);
    const rtk_event *b = rtk_log_next_write(&logs[1], bench->suspect, NULL);
    if (!a || !b || rtk_log_next_write(&logs[0], bench->suspect, a) ||
        rtk_log_next_write(&logs[2], bench->suspect, NULL) ||
        !rtk_bench_write(bench, &logs[3], 1, NULL))
        return NULL;
    double later = rtk_seconds((b->length - a->length) * (a->frame - bench->start));
    double unit = (rtk_write_step(b) - rtk_write_step(a)) / later;
    return fabs(unit - 1) < 1e-3 || fabs(unit - 1000) < 1 ? a : NULL;
}

/* Comes up to the jump with two different overshoots, and sees whether either survives it. */
static bool try_reset(const rtk_bench *near_jump, const rtk_event *jump) {
    rtk_bench bench = *near_jump;
    const rtk_suspect *suspect = &bench.inquiry->suspects.items[bench.suspect];
    bench.start = RTK_MAX(0, jump->frame - 2);
    rtk_trial trials[] = {
        rtk_steady_trial(jump->length * 101 / 100), rtk_steady_trial(jump->length * 103 / 100),
        rtk_steady_trial(jump->length * 102 / 100), rtk_steady_trial(jump->length)};
    for (size_t i = 0; i < RTK_COUNT(trials); i++)
        trials[i].lengths[RTK_TRIAL_FRAMES - 1] = RTK_TINY_FRAME;
    trials[2].nudged = trials[3].nudged = suspect;
    trials[2].value = jump->after.number;
    trials[3].value = jump->before.number - rtk_write_step(jump);
    rtk_spy_log logs[RTK_COUNT(trials)];
    bool played = rtk_bench_run(&bench, trials, RTK_COUNT(trials), logs);
    const rtk_event *restart = played ? find_restart(&bench, logs) : NULL;
    const rtk_event *stamp = played ? find_stamp(&bench, logs) : NULL;
    if (restart)
        rtk_conclude(bench.inquiry, RTK_RESET_TIMER, suspect->path, rtk_log_place(logs, restart),
                     "It is set to %s however far the frame overshot, and longer frames "
                     "overshoot more.",
                     rtk_quote_sample(&restart->after).text);
    else if (stamp)
        rtk_conclude(bench.inquiry, RTK_RESET_TIMER, suspect->path, rtk_log_place(logs, stamp),
                     "The next wait counts from the end of the frame, not from when this one was "
                     "up, and longer frames overshoot more.");
    rtk_logs_free(logs, RTK_COUNT(logs));
    return restart || stamp;
}

bool rtk_blame_reset(const rtk_bench *bench) {
    int64_t end = bench->start + RTK_TRIAL_FRAMES;
    rtk_probe probe = {.plan =
                           rtk_plan_detour(rtk_diff_plan(bench->inquiry->diff, 0), end, NULL, 0),
                       .suspects = &bench->inquiry->suspects,
                       .after_kind = RTK_ROW_FRAME,
                       .after = RTK_MAX(0, bench->start - FRAMES_SEARCHED)};
    rtk_spy_log log;
    rtk_inquire(bench->inquiry, &probe, 1, &log);

    /* A jump is a write that the next one turns back from, and by less; or one that stands alone.
     * The latest are kept. */
    const rtk_event *jumps[RESETS_TRIED] = {0};
    size_t count = 0;
    for (const rtk_event *write = rtk_log_next_write(&log, bench->suspect, NULL), *next; write;
         write = next) {
        next = rtk_log_next_write(&log, bench->suspect, write);
        bool alone = (next ? next->frame : end) > write->frame + 1;
        if (alone ? isfinite(rtk_write_step(write))
                  : rtk_write_step(next) / rtk_write_step(write) < 0 &&
                        fabs(rtk_write_step(next)) < fabs(rtk_write_step(write)))
            jumps[count++ % RESETS_TRIED] = write;
    }
    bool found = false;
    for (size_t i = 0; !found && i < RTK_MIN(count, RESETS_TRIED); i++)
        found = try_reset(bench, jumps[i]);
    rtk_logs_free(&log, 1);
    return found;
}
