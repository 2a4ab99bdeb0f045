#include "replay/alike/perturb.h"

#include "sim/base/hash.h"

#include <stdlib.h>

typedef struct perturbation {
    int input_frames; /* Input comes this much later. */
    int drift;        /* In thousandths: enough to tip a timer that just ends with a frame. */
    bool jitter;      /* Each frame ends up to a millisecond off, as by a coarse clock. */
} perturbation;

static perturbation perturbation_of(size_t number) {
    static const perturbation first[] = {{0}, {1, .drift = 1}, {-1, .drift = -1}};
    return number < RTK_COUNT(first) ? first[number]
                                     : (perturbation){(int)((number + 1) % 3) - 1, .jitter = true};
}

bool rtk_list_frames(const rtk_run_spec *spec, rtk_frame_lengths *lengths, rtk_error *err) {
    if (!rtk_spec_check(spec, err))
        return false;
    rtk_pacer pacer = rtk_spec_pacer(spec);
    for (rtk_time at = 0, length; at < spec->duration && rtk_pacer_next(&pacer, &length);
         at += length) {
        length = RTK_MIN(length, rtk_config_clamp(&spec->subject->config));
        if (!RTK_PUSH(lengths, length))
            return rtk_fail_memory(err);
    }
    return true;
}

/* How far a frame's end is moved. A drift stops at half a frame, so that a twin is never late
 * by a frame that a player could count. */
static rtk_time offset_of(rtk_perturbation_plan plan, size_t frame, rtk_time since,
                          rtk_time length) {
    perturbation how = perturbation_of(plan.perturbation);
    rtk_time most = RTK_MIN(RTK_MILLISECOND, length / 8);
    if (!how.jitter)
        return how.drift * RTK_MIN(since / 1000, length / 2);
    return (rtk_time)(rtk_hash_pair(plan.perturbation, frame) % (uint64_t)(2 * most + 1)) - most;
}

/* An event keeps its frame however the clock is perturbed, and its place among that frame's. */
static bool move_input(const rtk_run_spec *spec, const rtk_frame_lengths *lengths,
                       rtk_perturbation_plan plan, const rtk_time *starts,
                       rtk_input_events *input) {
    size_t frame = 0;
    rtk_time start = 0, last = 0;
    for (size_t i = 0; i < spec->input->count; i++) {
        rtk_input_event event = spec->input->items[i];
        while (frame < plan.until && start < event.at)
            start += lengths->items[frame++];
        size_t moved =
            frame +
            (frame > plan.from ? (size_t)perturbation_of(plan.perturbation).input_frames : 0);
        if (start < event.at || moved > plan.until)
            break;
        if (plan.perturbation && frame > plan.from)
            event.at = RTK_MAX(last, starts[moved] - (start - event.at) / 2);
        last = event.at;
        if (!RTK_PUSH(input, event))
            return false;
    }
    return true;
}

bool rtk_perturb_play(const rtk_run_spec *spec, const rtk_frame_lengths *lengths,
                      rtk_perturbation_plan plan, rtk_perturbed_play *play, rtk_error *err) {
    *play = (rtk_perturbed_play){.pacing = rtk_pacing_create(rtk_pacing_name(spec->pacing), err)};
    rtk_time *starts = play->pacing ? calloc(plan.until + 1, sizeof *starts) : NULL;
    bool ok = play->pacing && (starts || rtk_fail_memory(err));
    rtk_time end = 0, since = 0;
    for (size_t frame = 0; ok && frame < plan.until; frame++) {
        rtk_time length = lengths->items[frame];
        end += length;
        since += frame >= plan.from ? length : 0;
        starts[frame + 1] =
            RTK_MAX(starts[frame], end + (since ? offset_of(plan, frame, since, length) : 0));
        ok = rtk_pacing_append(play->pacing, starts[frame + 1] - starts[frame], 1, err);
    }
    ok = ok && (move_input(spec, lengths, plan, starts, &play->input) || rtk_fail_memory(err));
    play->duration = ok ? starts[plan.until] : 0;
    free(starts);
    return ok;
}

void rtk_perturbed_play_free(rtk_perturbed_play *play) {
    rtk_pacing_destroy(play->pacing);
    free(play->input.items);
}
