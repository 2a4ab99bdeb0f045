/* Faults that throw a part of each step away: rounding, and timers that restart from a fixed value.
 */
#include "replay/explain/motion.h"

enum { FRAMES_SEARCHED = 240, RESETS_TRIED = 3 };

static bool is_whole(double number) {
    return number == floor(number);
}

/* The first line that takes a fraction away, or else the last to move it. */
static const rtk_event *rounding_line(const rtk_bench *bench, const rtk_spy_log *log) {
    const rtk_event *last = NULL;
    for (const rtk_event *write = NULL; (write = rtk_bench_write(bench, log, 2, write));) {
        if (!is_whole(write->before.number) && !is_whole(rtk_write_step(write)) &&
            is_whole(write->after.number))
            return write;
        if (!last || fabs(rtk_write_step(write)) >= fabs(rtk_write_step(last)))
            last = write;
    }
    return last;
}

/* Every step is whole, longer frames give longer steps, and yet the speed is not the same. */
static bool judge_rounding(const rtk_bench *bench, const rtk_trial *trials, const rtk_spy_log *logs,
                           size_t count) {
    double slowest = INFINITY, fastest = 0;
    for (size_t i = 0; i < count; i++) {
        for (int n = 2; n <= RTK_TRIAL_FRAMES; n++) {
            double step = rtk_bench_step(bench, &logs[i], n);
            if (!(fabs(step - round(step)) < 1e-9) || (i == count - 1 && step == 0))
                return false;
        }
        double speed = fabs(rtk_bench_step(bench, &logs[i], 2)) / rtk_seconds(trials[i].lengths[0]);
        slowest = fmin(slowest, speed);
        fastest = fmax(fastest, speed);
    }
    const rtk_spy_log *longest = &logs[count - 1];
    /* A field that counts ticks or beats also moves in whole steps, but makes up for short frames.
     */
    bool steady = true;
    for (size_t i = 0; i < count; i++)
        steady &=
            fabs(rtk_bench_step(bench, &logs[i], 2)) >= fabs(rtk_bench_step(bench, &logs[i], 3)) &&
            fabs(rtk_bench_step(bench, &logs[i], 3)) >= fabs(rtk_bench_step(bench, &logs[i], 4));
    if (!steady || fastest - slowest < 1e-6 * fastest ||
        fabs(rtk_bench_step(bench, longest, 2)) <= fabs(rtk_bench_step(bench, logs, 2)))
        return false;
    return rtk_conclude(
        bench->inquiry, RTK_ROUNDED_STEP, bench->inquiry->suspects.items[bench->suspect].path,
        rtk_log_place(longest, rounding_line(bench, longest)),
        "Each frame moves it by a whole number, and the fraction is lost: its speed "
        "is anywhere from %.4g to %.4g a second.",
        slowest, fastest);
}

bool rtk_blame_rounding(const rtk_bench *bench) {
    /* The lengths are unrelated, so that no ordinary speed is whole in all of them. */
    const rtk_trial trials[] = {rtk_steady_trial(RTK_SECOND / 157),
                                rtk_steady_trial(RTK_SECOND / 61),
                                rtk_steady_trial(RTK_SECOND / 21)};
    rtk_spy_log logs[RTK_COUNT(trials)];
    bool found = rtk_bench_run(bench, trials, RTK_COUNT(trials), logs) &&
                 judge_rounding(bench, trials, logs, RTK_COUNT(trials));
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

/* Comes up to the jump with two different overshoots, and sees whether either survives it. */
static bool try_reset(const rtk_bench *near_jump, const rtk_event *jump) {
    rtk_bench bench = *near_jump;
    bench.start = RTK_MAX(0, jump->frame - 2);
    rtk_trial trials[] = {rtk_steady_trial(jump->length * 101 / 100),
                          rtk_steady_trial(jump->length * 103 / 100)};
    for (size_t i = 0; i < RTK_COUNT(trials); i++)
        trials[i].lengths[RTK_TRIAL_FRAMES - 1] = RTK_TINY_FRAME;
    rtk_spy_log logs[RTK_COUNT(trials)];
    bool found = rtk_bench_run(&bench, trials, RTK_COUNT(trials), logs);
    const rtk_event *a = find_jump(&bench, &logs[0]), *b = find_jump(&bench, &logs[1]);
    found =
        found && a && b && rtk_sample_equal(&a->after, &b->after) &&
        !rtk_sample_equal(&a->before, &b->before) &&
        rtk_conclude(bench.inquiry, RTK_RESET_TIMER,
                     bench.inquiry->suspects.items[bench.suspect].path, rtk_log_place(&logs[0], a),
                     "It is set to %s however far the frame overshot, and longer frames "
                     "overshoot more.",
                     rtk_quote_sample(&a->after).text);
    rtk_logs_free(logs, RTK_COUNT(logs));
    return found;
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

    /* A jump is a write that the next one turns back from, and by less. The latest are kept. */
    const rtk_event *jumps[RESETS_TRIED] = {0};
    size_t count = 0;
    for (const rtk_event *write = rtk_log_next_write(&log, bench->suspect, NULL), *next; write;
         write = next) {
        next = rtk_log_next_write(&log, bench->suspect, write);
        if (rtk_write_step(next) / rtk_write_step(write) < 0 &&
            fabs(rtk_write_step(next)) < fabs(rtk_write_step(write)))
            jumps[count++ % RESETS_TRIED] = write;
    }
    bool found = false;
    for (size_t i = 0; !found && i < RTK_MIN(count, RESETS_TRIED); i++)
        found = try_reset(bench, jumps[i]);
    rtk_logs_free(&log, 1);
    return found;
}
