/* Tests one view field for each known fault in turn. */
#include "replay/diagnose/scenario/view.h"
#include "replay/text/style.h"

void rtk_probe_up_to_gap(const rtk_view_experiment *experiment, int64_t frames,
                         rtk_probe probes[2]) {
    const rtk_inquiry *inquiry = experiment->inquiry;
    const rtk_gap *gap = experiment->gap;
    for (int side = 0; side < 2; side++) {
        int64_t frame = side ? gap->first_frame : gap->first_reference_frame;
        rtk_run_spec spec = rtk_diff_spec(inquiry->diff, side ? inquiry->run : 0);
        probes[side] =
            (rtk_probe){.spec = gap->at_finish ? spec : rtk_spec_detour(spec, frame, NULL, 0),
                        .suspects = &inquiry->suspects,
                        .after_kind = RTK_ROW_FRAME,
                        .after = RTK_MAX(0, frame - frames)};
    }
}

static const rtk_spy_event *last_write(const rtk_spy_log *log, size_t suspect) {
    const rtk_spy_event *last = NULL;
    for (const rtk_spy_event *write = NULL; (write = rtk_spy_next_write(log, suspect, write));)
        last = write;
    return last;
}

/* Looks at both runs as they really were in the frames before the gap. Dice and infinities show
 * there; and if nothing else does, the last write is what there is to tell. */
static bool blame_what_happened(const rtk_view_experiment *experiment) {
    rtk_inquiry *inquiry = experiment->inquiry;
    const rtk_gap *gap = experiment->gap;
    rtk_probe probes[2];
    rtk_probe_up_to_gap(experiment, RTK_DETOUR_FRAMES, probes);
    rtk_spy_log logs[2];
    rtk_inquire(inquiry, probes, 2, logs);
    bool found = false;
    rtk_conclude(inquiry, RTK_UNKNOWN_FAULT, gap->path, NULL, "%s", "");
    for (int side = 0; side < 2 && !found; side++) {
        const rtk_spy_event *write = last_write(&logs[side], experiment->suspect);
        if (!write)
            continue;
        const rtk_place *place = rtk_spy_place(&logs[side], write);
        bool infinite = write->after.kind == RTK_NUMBER && !isfinite(write->after.number);
        rtk_conclude(inquiry, infinite ? RTK_NOT_FINITE : RTK_UNKNOWN_FAULT, gap->path, place,
                     "This is its last write before the runs part: from %s to %s, in a frame of %s "
                     "in run %s.",
                     rtk_quote_sample(inquiry, &write->before).text,
                     rtk_quote_sample(inquiry, &write->after).text,
                     rtk_time_text(write->length).text, rtk_run_name(inquiry, side));
        found = infinite || (rtk_follows_dice(inquiry, &probes[side], &logs[side], write) &&
                             rtk_blame_dice(inquiry, gap->path, place, logs));
    }
    rtk_spy_logs_free(logs, 2);
    return found;
}

/* A roll of a generator in view also moves a field however short the frame is. It shows as a write
 * to that generator on the same line. */
static void tell_rolls_from_steps(const rtk_view_experiment *experiment) {
    rtk_inquiry *inquiry = experiment->inquiry;
    rtk_suspects generators = {0};
    rtk_probe probe = {.spec = rtk_spec_detour(rtk_diff_spec(inquiry->diff, 0),
                                               experiment->start + RTK_DETOUR_FRAMES, NULL, 0),
                       .suspects = &generators,
                       .after_kind = RTK_ROW_FRAME,
                       .after = experiment->start,
                       .sights = true};
    rtk_spy_log logs[2] = {0};
    rtk_inquire(inquiry, &probe, 1, &logs[0]);
    for (size_t i = 0; i < logs[0].sights.count; i++) {
        const rtk_sight *sight = &logs[0].sights.items[i];
        if (sight->value.kind == RTK_RANDOM)
            rtk_suspects_add(&generators, (rtk_suspect){sight->path, sight->id, sight->part},
                             RTK_MOST_SUSPECTS);
    }
    if (generators.count)
        rtk_inquire(inquiry, &probe, 1, &logs[1]);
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
        rtk_explain_finish(experiment);
    else if (!blame_what_happened(experiment) && !rtk_blame_motion(experiment))
        rtk_blame_head_start(experiment);
    if (conclusion->fault == RTK_PER_FRAME_STEP)
        tell_rolls_from_steps(experiment);
    return conclusion->fault != RTK_UNKNOWN_FAULT;
}
