/* Tests one view field for each known fault in turn. */
#include "replay/diagnose/judge/limits.h"
#include "replay/diagnose/scenario/inquiry.h"
#include "replay/text/style.h"

enum { FRAMES_BACK = 120 };

void rtk_probe_up_to_gap(const rtk_view_experiment *experiment, int64_t frames,
                         rtk_probe probes[2]) {
    const rtk_gap *gap = experiment->gap;
    for (int side = 0; side < 2; side++) {
        int64_t frame = side ? gap->first_frame : gap->first_reference_frame;
        probes[side] = rtk_probe_after(experiment->inquiry, side, frame - frames);
        if (!gap->at_finish)
            probes[side].spec = rtk_spec_detour(probes[side].spec, frame, NULL, 0);
    }
}

static void explain_finish(const rtk_view_experiment *experiment) {
    rtk_inquiry *inquiry = experiment->inquiry;
    const rtk_gap *gap = experiment->gap;
    rtk_probe probes[2];
    rtk_probe_up_to_gap(experiment, 1, probes);
    bool found = false;
    for (int side = 1; side >= 0 && !found; side--) {
        rtk_spy_log log = rtk_play_probe(inquiry, probes[side]);
        const rtk_spy_event *write = rtk_spy_next_write(&log, experiment->suspect, NULL);
        found = write != NULL;
        rtk_conclude(inquiry, RTK_FINISH_READS_FRAME, gap->path,
                     write ? rtk_spy_place(&log, write) : NULL,
                     "Both runs end at the same instant, but onFinish leaves it at %s.",
                     rtk_quote_both(inquiry, &gap->reference, " and ", &gap->value).text);
        rtk_spy_logs_free(&log, 1);
    }
}

/* The write that moves the field in the frame in which a tick gave it its first value. */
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

static void blame_head_start(const rtk_view_experiment *experiment) {
    rtk_inquiry *inquiry = experiment->inquiry;
    const rtk_gap *gap = experiment->gap;
    bool found = false;
    rtk_probe probes[2];
    rtk_probe_up_to_gap(experiment, FRAMES_BACK, probes);
    /* It shows best in whichever run has the longer frames. */
    for (int side = 1; side >= 0 && !found; side--) {
        rtk_spy_log log = rtk_play_probe(inquiry, probes[side]);
        const rtk_spy_event *birth = NULL,
                            *step = find_head_start(&log, experiment->suspect, &birth);
        found = step && gap->first_gap <=
                            fabs(step->after.number - step->before.number) * (1 + RTK_FLOAT_SLACK);
        if (found)
            rtk_conclude(
                inquiry, RTK_SPAWNED_MID_FRAME, gap->path, rtk_spy_place(&log, birth),
                "It is made in a tick, part of the way through a frame, and then moves by "
                "the whole frame: %s, in %s in run %s. That head start is all that differs.",
                rtk_quote_write(inquiry, step).text, rtk_time_text(step->length).text,
                rtk_run_name(inquiry, side));
        rtk_spy_logs_free(&log, 1);
    }
}

/* Looks at both runs as they really were in the frames before the gap. Dice and infinities show
 * there; and if nothing else does, the last write is what there is to tell. */
static bool blame_what_happened(const rtk_view_experiment *experiment) {
    rtk_inquiry *inquiry = experiment->inquiry;
    const rtk_gap *gap = experiment->gap;
    rtk_probe probes[2];
    rtk_probe_up_to_gap(experiment, RTK_DETOUR_FRAMES, probes);
    rtk_spy_log logs[2];
    rtk_play_probes(inquiry, probes, 2, logs);
    bool found = false;
    rtk_conclude_only(inquiry, RTK_UNKNOWN_FAULT, gap->path);
    for (int side = 0; side < 2 && !found; side++) {
        const rtk_spy_event *write = rtk_spy_last_write(&logs[side], experiment->suspect);
        if (!write)
            continue;
        const rtk_place *place = rtk_spy_place(&logs[side], write);
        bool infinite = write->after.kind == RTK_NUMBER && !isfinite(write->after.number);
        rtk_conclude(inquiry, infinite ? RTK_NOT_FINITE : RTK_UNKNOWN_FAULT, gap->path, place,
                     "This is its last write before the runs part: %s, in a frame of %s in run %s.",
                     rtk_quote_write(inquiry, write).text, rtk_time_text(write->length).text,
                     rtk_run_name(inquiry, side));
        found = infinite || rtk_blame_dice(inquiry, probes, logs, side, write);
    }
    rtk_spy_logs_free(logs, 2);
    return found;
}

/* A roll of a generator in view also moves a field however short the frame is. It shows as a write
 * to that generator on the same line. */
static void tell_rolls_from_steps(const rtk_view_experiment *experiment) {
    rtk_inquiry *inquiry = experiment->inquiry;
    rtk_suspects generators = {0};
    rtk_probe probe = rtk_probe_after(inquiry, false, experiment->start);
    probe.spec = rtk_spec_detour(probe.spec, probe.after + RTK_DETOUR_FRAMES, NULL, 0);
    probe.suspects = &generators;
    probe.sights = true;
    rtk_spy_log logs[2] = {rtk_play_probe(inquiry, probe)};
    for (size_t i = 0; i < logs[0].sights.count; i++) {
        const rtk_sight *sight = &logs[0].sights.items[i];
        if (sight->value.kind == RTK_RANDOM)
            rtk_suspects_add(&generators, (rtk_suspect){sight->path, sight->id, sight->part});
    }
    if (generators.count)
        logs[1] = rtk_play_probe(inquiry, probe);
    for (const rtk_spy_event *roll = NULL; (roll = rtk_spy_next_write(&logs[1], SIZE_MAX, roll));) {
        const rtk_place *place = rtk_spy_place(&logs[1], roll);
        const rtk_cause *cause = inquiry->conclusion.causes;
        if (place->line && place->line == cause->line && strcmp(place->file, cause->file) == 0)
            rtk_conclude(inquiry, RTK_RANDOM_PER_FRAME, experiment->gap->path, place,
                         "It is rolled from %s on each frame.", generators.items[roll->what].path);
    }
    rtk_spy_logs_free(logs, 2);
}

bool rtk_examine_view(const rtk_view_experiment *experiment) {
    const rtk_conclusion *conclusion = &experiment->inquiry->conclusion;
    if (experiment->gap->at_finish)
        explain_finish(experiment);
    else if (!blame_what_happened(experiment) && !rtk_blame_motion(experiment))
        blame_head_start(experiment);
    if (conclusion->fault == RTK_PER_FRAME_STEP)
        tell_rolls_from_steps(experiment);
    return conclusion->fault != RTK_UNKNOWN_FAULT;
}
