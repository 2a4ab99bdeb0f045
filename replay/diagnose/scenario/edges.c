/* View that goes wrong at the edge of its life: as it is born, or in onFinish. */
#include "replay/diagnose/scenario/view.h"
#include "replay/text/style.h"

enum { FRAMES_BACK = 120 };

void rtk_explain_finish(const rtk_view_experiment *experiment) {
    rtk_inquiry *inquiry = experiment->inquiry;
    const rtk_gap *gap = experiment->gap;
    rtk_probe probe = {.spec = rtk_diff_spec(inquiry->diff, inquiry->run),
                       .suspects = &inquiry->suspects,
                       .after_kind = RTK_ROW_FRAME,
                       .after = gap->first_frame - 1};
    rtk_spy_log logs[2] = {0};
    rtk_inquire(inquiry, &probe, 1, &logs[0]);
    const rtk_spy_log *log = &logs[0];
    if (!rtk_spy_next_write(log, experiment->suspect, NULL)) { /* Only the reference wrote it. */
        probe.spec = rtk_diff_spec(inquiry->diff, 0);
        probe.after = gap->first_reference_frame - 1;
        rtk_inquire(inquiry, &probe, 1, &logs[1]);
        log = &logs[1];
    }
    const rtk_spy_event *write = rtk_spy_next_write(log, experiment->suspect, NULL);
    rtk_conclude(
        inquiry, RTK_FINISH_READS_FRAME, gap->path, write ? rtk_spy_place(log, write) : NULL,
        "Both runs end at the same instant, but onFinish leaves it at %s (%s) and %s (%s).",
        rtk_quote_sample(inquiry, &gap->reference).text, rtk_run_name(inquiry, false),
        rtk_quote_sample(inquiry, &gap->value).text, rtk_run_name(inquiry, true));
    rtk_spy_logs_free(logs, 2);
}

/* A write that gives the field its first value in a tick, and the one that moves it in that frame.
 */
static const rtk_spy_event *find_head_start(const rtk_spy_log *log, size_t suspect,
                                            const rtk_spy_event **birth) {
    const rtk_spy_event *step = NULL;
    for (const rtk_spy_event *write = NULL; (write = rtk_spy_next_write(log, suspect, write));) {
        bool in_tick = rtk_spy_place(log, write)->in_tick;
        if (write->before.kind == RTK_ABSENT) {
            *birth = in_tick ? write : NULL;
            step = NULL;
        } else if (*birth && !step && !in_tick && write->frame == (*birth)->frame) {
            step = write;
        }
    }
    return step;
}

bool rtk_blame_head_start(const rtk_view_experiment *experiment) {
    rtk_inquiry *inquiry = experiment->inquiry;
    const rtk_gap *gap = experiment->gap;
    bool found = false;
    rtk_probe probes[2];
    rtk_probe_up_to_gap(experiment, FRAMES_BACK, probes);
    /* It shows best in whichever run has the longer frames. */
    for (int side = 1; side >= 0 && !found; side--) {
        rtk_spy_log log;
        rtk_inquire(inquiry, &probes[side], 1, &log);
        const rtk_spy_event *birth = NULL,
                            *step = find_head_start(&log, experiment->suspect, &birth);
        found =
            step && gap->first_gap <= fabs(step->after.number - step->before.number) * (1 + 1e-6);
        if (found)
            rtk_conclude(inquiry, RTK_SPAWNED_MID_FRAME, gap->path, rtk_spy_place(&log, birth),
                         "It is made in a tick, part of the way through a frame, and then moves by "
                         "the whole frame: from %s to %s, in %s in run %s. That head start is all "
                         "that differs.",
                         rtk_quote_sample(inquiry, &step->before).text,
                         rtk_quote_sample(inquiry, &step->after).text,
                         rtk_time_text(step->length).text, rtk_run_name(inquiry, side));
        rtk_spy_logs_free(&log, 1);
    }
    return found;
}
