#include "replay/compare/views.h"

#include <stdlib.h>

const char *const rtk_judgement_names[] = {"identical", "close", "different"};

static bool compare_hashes(const rtk_tape *reference, const rtk_tape *other, rtk_divergence *result,
                           rtk_error *err) {
    rtk_reader first, second;
    rtk_reader_open(&first, reference);
    rtk_reader_open(&second, other);
    for (const rtk_row *a, *b; (a = rtk_reader_find(&first, RTK_ROW_TICK)) &&
                               (b = rtk_reader_find(&second, RTK_ROW_TICK));) {
        result->compared_ticks++;
        if (a->hash != b->hash && !result->state_differs) {
            result->state_differs = true;
            result->first_tick = a->at.tick;
        }
    }
    bool ok = rtk_reader_close(&first, err);
    return rtk_reader_close(&second, err) && ok;
}

/* The last state is compared as well as the ticks, since no tick covers what is written during a
 * final pause. That is fair only if both runs had the same steps and input. */
static bool ends_are_comparable(const rtk_settings *settings, const rtk_outcome *a,
                                const rtk_outcome *b) {
    return !a->failed && !b->failed && a->end.tick == b->end.tick &&
           a->input_ticks.count == b->input_ticks.count &&
           rtk_unscaled_steps(settings, a->end.play) == rtk_unscaled_steps(settings, b->end.play);
}

/* Where a run stood after the first frame that reached `play`. */
static bool moment_at(const rtk_tape *tape, rtk_time play, rtk_moment *at, rtk_error *err) {
    *at = tape->outcome.end;
    if (at->play - at->play_dt < play)
        return true;
    rtk_reader reader;
    rtk_reader_open(&reader, tape);
    for (const rtk_row *row; (row = rtk_reader_find(&reader, RTK_ROW_FRAME));) {
        *at = row->at;
        if (at->play >= play)
            break;
    }
    return rtk_reader_close(&reader, err);
}

/* How much longer the stops that both runs came out of may have lasted in one of them. */
static rtk_time resume_slack(const rtk_outcome *a, const rtk_outcome *b) {
    int64_t shared = RTK_MIN(a->resumes, b->resumes);
    return shared ? shared * RTK_MAX(a->resume_play / a->resumes, b->resume_play / b->resumes) : 0;
}

static bool check_freeze(const rtk_tape *reference, const rtk_tape *other, rtk_divergence *result,
                         rtk_error *err) {
    const rtk_outcome *a = &reference->outcome, *b = &other->outcome;
    if (a->failed || b->failed || !(a->rescaled || b->rescaled))
        return true;
    rtk_time play = RTK_MIN(a->end.play, b->end.play);
    rtk_moment first, second;
    if (!moment_at(reference, play, &first, err) || !moment_at(other, play, &second, err))
        return false;
    rtk_time slack = RTK_MAX(RTK_SECOND / 10, RTK_MAX(a->longest, b->longest));
    slack = RTK_MAX(slack, resume_slack(a, b));
    result->reference_now = first.now;
    result->now = second.now;
    result->froze =
        (double)llabs(first.now - second.now) >
        (double)(first.play_dt + second.play_dt + slack) * fmax(a->top_scale, b->top_scale);
    return true;
}

static bool differs_from_game_time(rtk_axis axis, const rtk_outcome *a, const rtk_outcome *b) {
    if (axis == RTK_PLAY_TIME)
        return a->rescaled || b->rescaled;
    return a->end.wall != a->end.play || b->end.wall != b->end.play;
}

/* Wall timers and pointer moves cut no frame. They wait for the next to start, so what they write
 * shows up to two frames late. */
static bool waits_for_frames(const rtk_view_pass *pass, rtk_axis axis) {
    const rtk_outcome *outcome = &pass->reference->outcome;
    return axis == RTK_WALL_TIME ? outcome->wall_timers : outcome->pointer_moves;
}

/* `failing` leads from the id of each gap that fails to its index. Those that agree throughout on
 * the pass's clock are replaced by what that clock shows, if it reached the frame where they
 * failed: a long hitch puts the rest of a run past the reference's end on the wall clock. */
static void adopt_gaps_that_pass(rtk_gaps *gaps, const rtk_map *failing,
                                 const rtk_view_pass *pass) {
    rtk_gap *const items = gaps->items;
    for (size_t i = 0; i < gaps->count; i++) {
        if (!items[i].passes && items[i].first_frame <= pass->last_frame)
            items[i].axis = pass->axis;
    }
    for (size_t n = 0; n < pass->gaps.count; n++) {
        rtk_gap *retried = &pass->gaps.items[n], *gap = &items[rtk_map_get(failing, retried->id)];
        if (retried->passes && gap->axis == pass->axis) {
            rtk_gap first = *gap;
            *gap = *retried;
            *retried = first;
        } else {
            gap->axis = RTK_GAME_TIME;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < gaps->count; i++) {
        if (items[i].passes || items[i].axis == RTK_GAME_TIME)
            items[kept++] = items[i];
        else
            free(items[i].path); /* It has no gap at all on this clock. */
    }
    gaps->count = kept;
}

static bool retry_failing(const rtk_view_pass *first, rtk_axis axis, bool by_start, rtk_gaps *gaps,
                          rtk_error *err) {
    rtk_map failing = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < gaps->count; i++)
        ok = gaps->items[i].passes || rtk_map_put(&failing, gaps->items[i].id, i) ||
             rtk_fail_memory(err);
    rtk_view_pass pass = {first->config, first->reference, first->other,
                          axis,          &failing,         .by_start = by_start};
    if (ok && failing.count)
        ok = rtk_compare_views(&pass, err);
    if (ok)
        adopt_gaps_that_pass(gaps, &failing, &pass);
    rtk_gaps_free(&pass.gaps);
    rtk_map_free(&failing);
    return ok;
}

static bool compare_views(rtk_view_pass *pass, rtk_divergence *result, rtk_error *err) {
    bool ok = rtk_compare_views(pass, err);
    result->gaps = pass->gaps;
    result->compared_frames = pass->frames;
    for (rtk_axis axis = RTK_PLAY_TIME; ok && axis <= RTK_WALL_TIME; axis++) {
        if (differs_from_game_time(axis, &pass->reference->outcome, &pass->other->outcome))
            ok = retry_failing(pass, axis, false, &result->gaps, err);
        if (ok && waits_for_frames(pass, axis))
            ok = retry_failing(pass, axis, true, &result->gaps, err);
    }
    ok = ok && rtk_compare_finish(pass, &result->gaps, err);
    rtk_gaps_sort(&result->gaps);
    for (size_t i = 0; i < result->gaps.count; i++)
        result->failing_gaps += !result->gaps.items[i].passes;
    return ok;
}

static void find_late_input(const rtk_outcome *a, const rtk_outcome *b, rtk_ratio tick_rate,
                            rtk_divergence *result) {
    rtk_time parted = result->state_differs  ? result->first_tick_at
                      : result->failing_gaps ? result->gaps.items[0].first_at
                                             : RTK_LONGEST_TIME;
    for (size_t i = 0; i < RTK_MIN(a->input_ticks.count, b->input_ticks.count); i++) {
        int64_t first = a->input_ticks.items[i], second = b->input_ticks.items[i];
        if (first != second && rtk_beat_time(tick_rate, RTK_MIN(first, second)) <= parted) {
            result->late_input = i + 1;
            result->late_ticks[0] = first + 1;
            result->late_ticks[1] = second + 1;
        }
    }
}

/* Compares the last state, and gives the verdict. */
static bool compare_ends(const rtk_subject *subject, const rtk_view_pass *pass,
                         rtk_divergence *result, rtk_error *err) {
    const rtk_outcome *a = &pass->reference->outcome, *b = &pass->other->outcome;
    bool ends_compared = ends_are_comparable(&subject->config.settings, a, b);
    if (ends_compared && !result->state_differs && a->end_hash != b->end_hash) {
        result->state_differs = result->at_end = true;
        result->first_tick = a->end.tick;
    }
    rtk_ratio tick_rate = rtk_ratio_of(subject->config.settings.tick_rate);
    result->first_tick_at = rtk_beat_time(tick_rate, result->first_tick);

    if (result->state_differs || result->failing_gaps || result->froze || a->failed || b->failed) {
        find_late_input(a, b, tick_rate, result);
        return true;
    }
    if (!a->has_data && !b->has_data)
        return rtk_fail_at(err, subject->path, 0,
                           "there is nothing to compare; give a system some `state` or `view`, or "
                           "spawn an entity");
    if (!result->compared_ticks && !ends_compared && !(pass->has_fields && pass->frames))
        return rtk_fail_at(err, subject->path, 0,
                           "the runs have no tick or frame in common; use a longer run or log");
    result->verdict = pass->inexact ? RTK_NEAR : RTK_SAME;
    return true;
}

bool rtk_compare(const rtk_subject *subject, const rtk_tape *reference, const rtk_tape *other,
                 rtk_divergence *result, rtk_error *err) {
    rtk_view_pass pass = {&subject->config, reference, other, .axis = RTK_GAME_TIME};
    *result = (rtk_divergence){.verdict = RTK_APART};
    return compare_hashes(reference, other, result, err) &&
           check_freeze(reference, other, result, err) && compare_views(&pass, result, err) &&
           compare_ends(subject, &pass, result, err);
}

void rtk_divergence_free(rtk_divergence *divergence) {
    rtk_changes_free(&divergence->changes);
    rtk_gaps_free(&divergence->gaps);
}
