#include "replay/game/ladder.h"

#include "replay/game/live.h"
#include "replay/compare/window.h"
#include "replay/run/lineup.h"

#include <stdlib.h>

/* Shares of a field's range. Rounding in 32-bit floats grows as frames shrink, but stays tiny. */
static const double WIDEST_AT_30_FPS = 0.1, WIDEST_EVER = 0.25, WIDEST_ROUNDING = 1e-4;
static const double WIDEST_SUBPIXEL = 0.005;
static const double SHRINKAGE = 0.5;

enum { FINE, COARSE, RUNGS };
static const char *const rates[RUNGS][2] = {{"240", "480"}, {"60", "30"}};

typedef struct rung {
    bool played, sound;
    rtk_gaps gaps;
    rtk_map by_id;
    rtk_census census; /* Of the second run. */
} rung;

struct rtk_ladder {
    rtk_time duration;
    int jobs;
    rung rungs[RUNGS];
};

rtk_ladder *rtk_ladder_create(void) {
    return calloc(1, sizeof(rtk_ladder));
}

static void free_rung(rung *step) {
    rtk_gaps_free(&step->gaps);
    rtk_map_free(&step->by_id);
    rtk_census_free(&step->census);
    *step = (rung){0};
}

void rtk_ladder_destroy(rtk_ladder *ladder) {
    for (size_t i = 0; ladder && i < RUNGS; i++)
        free_rung(&ladder->rungs[i]);
    free(ladder);
}

static bool measure(const rtk_subject *subject, const rtk_tape *tapes, rung *step, rtk_error *err) {
    rtk_view_pass pass = {.script = &subject->script, .reference = &tapes[0], .other = &tapes[1]};
    rtk_window_pass windows = {.pass = &pass};
    bool ok = rtk_compare_in_windows(subject, &windows, err);
    rtk_census_free(&windows.reference);
    *step = (rung){.sound = !tapes[0].outcome.failed && !tapes[1].outcome.failed,
                   .gaps = pass.gaps,
                   .census = windows.other};
    for (size_t i = 0; ok && i < step->gaps.count; i++)
        ok = rtk_map_put(&step->by_id, step->gaps.items[i].id, i) || rtk_fail_memory(err);
    return ok;
}

static rtk_ladder *ladder_of(const rtk_subject *subject) {
    return ((const rtk_game *)subject->user)->ladder;
}

static const rung *climb(const rtk_subject *subject, size_t which, rtk_error *err) {
    rtk_ladder *ladder = ladder_of(subject);
    rung *step = &ladder->rungs[which];
    if (step->played)
        return step;
    free_rung(step);
    rtk_lineup lineup = {0};
    rtk_plan plans[2];
    rtk_tape tapes[2] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < RTK_COUNT(plans); i++) {
        if ((ok = rtk_lineup_add_rate(&lineup, rates[which][i], err)))
            plans[i] = (rtk_plan){
                .pacing = lineup.pacings.items[i], .duration = ladder->duration, .view = true};
    }
    rtk_session session = {.subject = subject, .plans = plans, .count = 2, .jobs = ladder->jobs};
    step->played =
        ok && rtk_tapes_record(&session, tapes, err) && measure(subject, tapes, step, err);
    rtk_tape_free(&tapes[0]);
    rtk_tape_free(&tapes[1]);
    rtk_lineup_free(&lineup);
    return step->played ? step : NULL;
}

bool rtk_ladder_prepare(const rtk_subject *subject, rtk_time duration, int jobs, bool now,
                        rtk_error *err) {
    rtk_ladder *ladder = ladder_of(subject);
    for (size_t i = 0; duration != ladder->duration && i < RUNGS; i++)
        free_rung(&ladder->rungs[i]);
    ladder->duration = duration;
    ladder->jobs = jobs;
    return !now || (climb(subject, FINE, err) && climb(subject, COARSE, err));
}

static double gap_on(const rung *step, uint64_t id) {
    size_t index = rtk_map_get(&step->by_id, id);
    return index < step->gaps.count ? step->gaps.items[index].gap : 0;
}

bool rtk_ladder_judge(const rtk_subject *subject, rtk_time longest, rtk_gap *gap, rtk_error *err) {
    gap->passes = gap->step_error = gap->value.kind == RTK_NUMBER &&
                                    rtk_is_late_stamp(gap->path, gap->value.number, gap->gap,
                                                      rtk_seconds(gap->at), rtk_seconds(longest));
    if (gap->passes)
        return true;
    double widest = fmin(WIDEST_EVER, WIDEST_AT_30_FPS * fmax(1, 30 * rtk_seconds(longest)));
    if (!isfinite(gap->range) || gap->gap > widest * gap->range)
        return true;
    gap->passes = gap->gap <= (gap->gap < 1 ? WIDEST_SUBPIXEL : WIDEST_ROUNDING) * gap->range;
    if (gap->passes)
        return true;
    const rung *fine = climb(subject, FINE, err), *coarse;
    if (!fine)
        return false;
    /* A position that is rounded each frame stops moving at both fine rates, which is no agreement.
     */
    const rtk_habit *habit = rtk_census_find(&fine->census, gap->id);
    if (!fine->sound || !habit || habit->most - habit->least < gap->range / 2)
        return true;
    /* A run at nearly the reference's rate has a tiny gap, which need not shrink any further. */
    double fine_gap = gap_on(fine, gap->id), wide_gap = gap->gap;
    if (fine_gap > SHRINKAGE * wide_gap) {
        if (!(coarse = climb(subject, COARSE, err)))
            return false;
        wide_gap = gap_on(coarse, gap->id);
    }
    gap->passes = gap->step_error =
        fine_gap <= SHRINKAGE * wide_gap && fine_gap <= WIDEST_AT_30_FPS * gap->range;
    return true;
}
