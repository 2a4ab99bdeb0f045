#include "replay/diagnose/scenario/motion.h"

bool rtk_bench_run(const rtk_bench *bench, const rtk_trial *trials, size_t count,
                   rtk_spy_log *logs) {
    const rtk_inquiry *inquiry = bench->inquiry;
    rtk_probe probes[RTK_MOST_TRIALS] = {0};
    for (size_t i = 0; i < count; i++)
        probes[i] =
            (rtk_probe){.plan = rtk_plan_detour(rtk_diff_plan(inquiry->diff, 0), bench->start,
                                                trials[i].lengths, RTK_TRIAL_FRAMES),
                        .suspects = &inquiry->suspects,
                        .after_kind = RTK_ROW_FRAME,
                        .after = bench->start,
                        .meddled = trials[i].nudged,
                        .value = rtk_sample_of(rtk_number_value(trials[i].value))};
    rtk_inquire(inquiry, probes, count, logs);
    for (size_t i = 0; i < count; i++) {
        if (!logs[i].played || logs[i].failed)
            return false;
    }
    return true;
}

static double number_in(const rtk_sample *sample) {
    return sample->kind == RTK_NUMBER ? sample->number : NAN;
}

double rtk_bench_value(const rtk_bench *bench, const rtk_spy_log *log, int n) {
    return number_in(rtk_log_value(log, bench->suspect, bench->start + n));
}

double rtk_bench_step(const rtk_bench *bench, const rtk_spy_log *log, int n) {
    return rtk_bench_value(bench, log, n) - rtk_bench_value(bench, log, n - 1);
}

const rtk_event *rtk_bench_write(const rtk_bench *bench, const rtk_spy_log *log, int n,
                                 const rtk_event *previous) {
    const rtk_event *write = previous;
    do
        write = rtk_log_next_write(log, bench->suspect, write);
    while (write && write->frame < bench->start + n);
    return write && write->frame == bench->start + n ? write : NULL;
}

double rtk_write_step(const rtk_event *write) {
    return write ? number_in(&write->after) - number_in(&write->before) : NAN;
}

double rtk_nudge_for(double value) {
    return 1e-3 * fmax(1, fabs(value));
}
