#include "replay/diagnose/scenario/experiment.h"

bool rtk_view_experiment_run(const rtk_view_experiment *experiment, const rtk_detour *detours,
                             size_t count, rtk_spy_log *logs) {
    const rtk_inquiry *inquiry = experiment->inquiry;
    rtk_probe probes[RTK_MOST_DETOURS] = {0};
    for (size_t i = 0; i < count; i++)
        probes[i] =
            (rtk_probe){.spec = rtk_spec_detour(rtk_diff_spec(inquiry->diff, 0), experiment->start,
                                                detours[i].lengths, RTK_DETOUR_FRAMES),
                        .suspects = &inquiry->suspects,
                        .after_kind = RTK_ROW_FRAME,
                        .after = experiment->start,
                        .meddled = detours[i].nudged,
                        .value = rtk_sample_of(rtk_number_value(detours[i].value))};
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

double rtk_view_experiment_value(const rtk_view_experiment *experiment, const rtk_spy_log *log,
                                 int n) {
    return number_in(rtk_spy_value(log, experiment->suspect, experiment->start + n));
}

double rtk_view_experiment_step(const rtk_view_experiment *experiment, const rtk_spy_log *log,
                                int n) {
    return rtk_view_experiment_value(experiment, log, n) -
           rtk_view_experiment_value(experiment, log, n - 1);
}

const rtk_spy_event *rtk_view_experiment_write(const rtk_view_experiment *experiment,
                                               const rtk_spy_log *log, int n,
                                               const rtk_spy_event *previous) {
    const rtk_spy_event *write = previous;
    do
        write = rtk_spy_next_write(log, experiment->suspect, write);
    while (write && write->frame < experiment->start + n);
    return write && write->frame == experiment->start + n ? write : NULL;
}

double rtk_write_step(const rtk_spy_event *write) {
    return write ? number_in(&write->after) - number_in(&write->before) : NAN;
}

double rtk_nudge_for(double value) {
    return 1e-3 * fmax(1, fabs(value));
}
