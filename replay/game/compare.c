#include "replay/game/hooks.h"
#include "replay/game/ladder.h"
#include "replay/game/motion.h"
#include "replay/compare/window.h"

#include <stdlib.h>

static bool omit(rtk_comparison *result, const char *what, const char *reason, rtk_error *err) {
    rtk_omission omission = {.path = rtk_copy(what), .reason = reason};
    if (omission.path && RTK_PUSH(&result->omissions, omission))
        return true;
    free(omission.path);
    return rtk_fail_memory(err);
}

static bool list_omissions(const rtk_window_pass *windows, rtk_comparison *result, rtk_error *err) {
    for (size_t i = 0; i < windows->reference.habits.count; i++) {
        const rtk_habit *habit = &windows->reference.habits.items[i];
        const char *reason = rtk_shared_noise(windows, habit->id);
        if (reason && !omit(result, habit->path, reason, err))
            return false;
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

static bool judge_gaps(const rtk_subject *subject, rtk_gaps *gaps, rtk_time longest,
                       size_t *failing, rtk_error *err) {
    for (size_t i = 0; i < gaps->count; i++) {
        rtk_gap *gap = &gaps->items[i];
        if (!gap->passes && !rtk_script_tolerance(&subject->script, gap->path) &&
            !rtk_ladder_judge(subject, longest, gap, err))
            return false;
        *failing += !gap->passes;
    }
    rtk_gaps_sort(gaps);
    return true;
}

/* A shorter clamp is not tried: it would explain away a game that moves per frame. */
static const rtk_time usual_clamps[] = {RTK_SECOND / 20, RTK_SECOND * 6 / 100, RTK_SECOND / 15,
                                        RTK_SECOND / 10};

/* A game that clamps its own dt falls behind in a hitch, as it means to. If one of the usual clamps
 * accounts for every gap, the comparison under that clamp replaces `result`'s. */
static bool allow_for_clamp(const rtk_subject *subject, rtk_view_pass *pass, rtk_comparison *result,
                            rtk_error *err) {
    bool ok = true;
    for (size_t i = 0; ok && result->failing_gaps && i < RTK_COUNT(usual_clamps) &&
                       usual_clamps[i] < pass->other->outcome.longest;
         i++) {
        rtk_view_pass retry = {
            .script = pass->script, .reference = pass->reference, .other = pass->other};
        rtk_window_pass windows = {.pass = &retry, .clamp = usual_clamps[i]};
        size_t failing = 0;
        ok = rtk_compare_in_windows(subject, &windows, err) &&
             judge_gaps(subject, &retry.gaps, windows.clamp, &failing, err);
        rtk_census_free(&windows.reference);
        rtk_census_free(&windows.other);
        if (!ok || failing) {
            rtk_gaps_free(&retry.gaps);
            continue;
        }
        rtk_gaps_free(&result->gaps);
        result->gaps = pass->gaps = retry.gaps;
        result->failing_gaps = 0;
        pass->inexact = true;
        ok = omit(result, "time cut from long frames", "the game seems to clamp them", err);
    }
    return ok;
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
    ok = ok && judge_gaps(subject, &result->gaps, longest, &result->failing_gaps, err);
    if (!ok || pass->other->outcome.failed || result->state_differs)
        return ok;
    return allow_for_clamp(subject, pass, result, err) &&
           (!result->failing_gaps || rtk_read_motion(pass->reference, pass->other, result, err));
}
