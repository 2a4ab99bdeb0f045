#include "replay/game/hooks.h"
#include "replay/game/ladder.h"
#include "replay/game/motion.h"
#include "replay/game/window.h"

#include <stdlib.h>

static bool list_omissions(const rtk_window_pass *windows, rtk_comparison *result, rtk_error *err) {
    for (size_t i = 0; i < windows->reference.habits.count; i++) {
        const rtk_habit *habit = &windows->reference.habits.items[i];
        rtk_omission omission = {.reason = rtk_shared_noise(windows, habit->id)};
        if (omission.reason &&
            !((omission.path = rtk_copy(habit->path)) && RTK_PUSH(&result->omissions, omission))) {
            free(omission.path);
            return rtk_fail_memory(err);
        }
    }
    return true;
}

/* A run ends with the last frame that it finished, which is up to a frame before it quit. */
static void compare_ends(const rtk_window_pass *windows, rtk_comparison *result) {
    const rtk_outcome *a = &windows->pass->reference->outcome, *b = &windows->pass->other->outcome;
    const rtk_outcome *earlier = a->end.now < b->end.now ? a : b;
    result->reference_now = a->end.now;
    result->now = b->end.now;
    result->froze = earlier->quit && llabs(a->end.now - b->end.now) > 2 * windows->last_leeway;
}

/* A step that is taken once a frame gives equal state tick for tick, and yet runs slow. A game may
 * drop most of one long frame. */
static void compare_tick_counts(const rtk_window_pass *windows, rtk_time longest,
                                rtk_comparison *result) {
    double most = (double)RTK_MAX(windows->reference_ticks, windows->ticks);
    double share = (double)(longest + windows->last_leeway) / (double)RTK_MAX(windows->last_at, 1);
    if (result->froze ||
        (double)llabs(windows->reference_ticks - windows->ticks) <= 1 + share * most)
        return;
    result->froze = true;
    result->reference_now = result->now = windows->last_at;
    result->tick_counts[0] = windows->reference_ticks;
    result->tick_counts[1] = windows->ticks;
}

bool rtk_game_compare(const rtk_subject *subject, rtk_view_pass *pass, rtk_comparison *result,
                      rtk_error *err) {
    rtk_window_pass windows = {.pass = pass};
    bool ok =
        rtk_compare_in_windows(subject, &windows, err) && list_omissions(&windows, result, err);
    rtk_census_free(&windows.reference);
    rtk_census_free(&windows.other);
    result->gaps = pass->gaps;
    result->compared_frames = pass->frames;
    compare_ends(&windows, result);

    rtk_time longest = RTK_MAX(pass->reference->outcome.longest, pass->other->outcome.longest);
    compare_tick_counts(&windows, longest, result);
    for (size_t i = 0; ok && i < result->gaps.count; i++) {
        rtk_gap *gap = &result->gaps.items[i];
        if (!gap->passes && !rtk_script_tolerance(&subject->script, gap->path))
            ok = rtk_ladder_judge(subject, longest, gap, err);
        result->failing_gaps += !gap->passes;
    }
    rtk_gaps_sort(&result->gaps);
    return ok && (!result->failing_gaps || pass->other->outcome.failed || result->state_differs ||
                  rtk_read_motion(pass->reference, pass->other, result, err));
}
