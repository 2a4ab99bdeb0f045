#include "replay/hunt/shrink.h"

#include "replay/os/os.h"

#include <stdlib.h>

/* Effort is counted in attempts, not seconds, so that every machine stops at the same sketch. */
enum {
    MOST_ATTEMPTS = 2000,
    FEWEST_ATTEMPTS = 100,
    MOST_FRAMES_PLAYED = 50000000,
    ATTEMPTS_FOR_A_HANG = 8,  /* Each may take the whole timeout. */
    ATTEMPTS_FOR_A_GAME = 60, /* Each is a diagnosis. */
    MOST_TIDIED = 32,
    TICKS_AFTER_FAULT = 60
};

/* One change to the sketch, at frame `index`. */
typedef struct edit {
    size_t index;
    size_t removed; /* This many frames go. If none do: */
    rtk_time length, shift;
    bool drag_all; /* Every later frame follows its end, not only those that touch it. */
} edit;

typedef struct shrinker {
    rtk_shrink *job;
    rtk_attempts attempts;
    size_t attempts_left;
    RTK_VECTOR(edit) edits; /* On offer, the best first. */
    rtk_error *err;
    bool failed;
} shrinker;

static rtk_time end_of(const rtk_grid *grid, rtk_odd_frame frame) {
    return frame.at + rtk_grid_play(grid, frame.length);
}

static void apply(rtk_sketch *sketch, const rtk_grid *grid, edit e) {
    rtk_odd_frame *frames = sketch->items;
    if (e.removed) {
        sketch->count -= e.removed;
        memmove(frames + e.index, frames + e.index + e.removed,
                (sketch->count - e.index) * sizeof *frames);
        return;
    }
    rtk_time old_end = end_of(grid, frames[e.index]);
    frames[e.index] = (rtk_odd_frame){frames[e.index].at + e.shift, e.length};
    rtk_time drag = end_of(grid, frames[e.index]) - old_end;
    for (size_t i = e.index + 1; i < sketch->count; i++) {
        bool pushed = frames[i].at < old_end + drag;
        if (frames[i].at > old_end && !pushed && !e.drag_all)
            break;
        old_end = end_of(grid, frames[i]);
        frames[i].at += drag;
    }
}

static bool make_edited(void *user, size_t index, rtk_attempt *attempt, rtk_error *err) {
    const shrinker *s = user;
    rtk_sketch edited = s->job->sketch;
    if (!RTK_UNSHARE(&edited))
        return rtk_fail_memory(err);
    apply(&edited, s->job->grid, s->edits.items[index]);
    attempt->pacing = attempt->made = rtk_sketch_render(&edited, s->job->grid, "attempt", err);
    attempt->failures_only = s->job->failures_only;
    free(edited.items);
    return attempt->made != NULL;
}

static void offer(shrinker *s, edit e) {
    if (!s->failed && !RTK_PUSH(&s->edits, e))
        s->failed = !rtk_fail_memory(s->err);
}

/* Applies the first edit on offer that keeps the problem, and returns its place; or SIZE_MAX. */
static size_t take_first(shrinker *s) {
    rtk_attempts_result result = {0};
    s->attempts.count = RTK_MIN(s->edits.count, s->attempts_left);
    if (!s->failed && s->attempts.count)
        s->failed = !rtk_attempts_run(&s->attempts, &result, s->err);
    s->attempts_left -= result.played;
    bool found = !s->failed && result.problem.kind != RTK_PROBLEM_NONE;
    if (found) {
        apply(&s->job->sketch, s->job->grid, s->edits.items[result.played - 1]);
        s->job->error = result.error;
    }
    s->job->gave_up |= !found && s->attempts.count < s->edits.count;
    s->edits.count = 0;
    return found ? result.played - 1 : SIZE_MAX;
}

/* If the problem stays, later attempts need not play far past it either. */
static void cut_tail(shrinker *s) {
    const rtk_sketch *sketch = &s->job->sketch;
    rtk_moment when = s->job->problem.when;
    size_t kept = 0;
    while (kept < sketch->count && sketch->items[kept].at <= when.play)
        kept++;
    if (when.frame == 0 || kept == sketch->count)
        return;
    s->attempts.spec.stop_tick = when.tick + TICKS_AFTER_FAULT;
    offer(s, (edit){.index = kept, .removed = sketch->count - kept});
    if (take_first(s) == SIZE_MAX)
        s->attempts.spec.stop_tick = 0;
}

/* Tries the sketch without each run of `size` frames in turn. */
static void remove_stretches(shrinker *s, size_t size) {
    const rtk_sketch *sketch = &s->job->sketch;
    for (size_t from = 0, taken = 0; taken != SIZE_MAX; from += taken * size) {
        for (size_t i = from; i < sketch->count; i += size)
            offer(s, (edit){.index = i, .removed = RTK_MIN(size, sketch->count - i)});
        taken = take_first(s);
    }
}

static void remove_needless(shrinker *s) {
    const rtk_sketch *sketch = &s->job->sketch;
    for (size_t size = sketch->count; size > 1;) {
        size = (RTK_MIN(size, sketch->count) + 1) / 2;
        remove_stretches(s, size);
    }
    remove_stretches(s, 1);
}

/* Moves a frame to where a frame of the reference would start, so that it needs no other odd frame
 * to hold it in place. */
static void align(shrinker *s, size_t index) {
    static const int tries[] = {0, 1, -1, 2};
    const rtk_grid *grid = s->job->grid;
    const rtk_odd_frame *frames = s->job->sketch.items;
    rtk_time step = rtk_grid_play(grid, grid->step);
    rtk_time gap = frames[index].at - (index ? end_of(grid, frames[index - 1]) : 0);
    for (size_t i = 0; gap % step && i < RTK_COUNT(tries); i++) {
        edit move = {index, .length = frames[index].length, .shift = tries[i] * step - gap % step};
        if (gap + move.shift < 0)
            continue;
        offer(s, move);
        move.drag_all = true;
        if (index + 1 < s->job->sketch.count)
            offer(s, move);
    }
    take_first(s);
}

/* Finds the whole number of milliseconds nearest to the reference's that keeps the problem, by
 * cutting the range in three each round. */
static void soften(shrinker *s, size_t index) {
    rtk_time length = s->job->sketch.items[index].length, step = s->job->grid->step;
    int64_t way = length > step ? 1 : -1;
    int64_t mildest = (length > step ? step + RTK_MILLISECOND : step - 1) / RTK_MILLISECOND;
    int64_t harshest = (length + (length > step ? RTK_MILLISECOND - 1 : 0)) / RTK_MILLISECOND;
    int64_t low = 0, high = way * (harshest - mildest) + (length % RTK_MILLISECOND != 0);
    while (low <
           high) { /* Those below `low` lose the problem; `high` keeps it, or is out of range. */
        int64_t probes[2] = {low + (high - low) / 3, low + (high - low) * 2 / 3};
        for (size_t i = 0; i < 2; i++) {
            if (i == 0 || probes[1] != probes[0])
                offer(s, (edit){index, .length = (mildest + way * probes[i]) * RTK_MILLISECOND});
        }
        size_t taken = take_first(s);
        if (taken != 0)
            low = probes[taken == 1 ? 0 : 1] + 1;
        if (taken != SIZE_MAX)
            high = probes[taken];
    }
}

/* Makes frames that only fill a gap part of the sketch. */
static void spell_out(shrinker *s) {
    rtk_shrink *job = s->job;
    if (s->failed)
        return;
    rtk_pacing *pacing = rtk_sketch_render(&job->sketch, job->grid, "", s->err);
    s->failed = !pacing || !rtk_sketch_read(&job->sketch, job->grid, pacing, s->err);
    rtk_pacing_destroy(pacing);
}

static void tidy(shrinker *s) {
    const rtk_sketch *sketch = &s->job->sketch;
    for (size_t i = 0; sketch->count <= MOST_TIDIED && i < sketch->count; i++) {
        align(s, i);
        soften(s, i);
    }
}

static void simplify(shrinker *s) {
    const rtk_sketch *sketch = &s->job->sketch;
    cut_tail(s);
    remove_needless(s);
    tidy(s);
    if (sketch->count > 1) { /* Moving one frame can make another needless. */
        remove_needless(s);
        tidy(s);
    }
    size_t count = sketch->count;
    spell_out(s);
    if (sketch->count > count) {
        tidy(s);
        spell_out(s);
    }
}

static bool make_given(void *user, size_t index, rtk_attempt *attempt, rtk_error *err) {
    (void)index;
    (void)err;
    *attempt = *(rtk_attempt *)user;
    return true;
}

static rtk_attempts attempts_of(const rtk_shrink *shrink) {
    rtk_attempts attempts = shrink->attempts;
    attempts.task = "shrinking";
    attempts.seconds = 0;
    attempts.wanted = &shrink->problem;
    return attempts;
}

bool rtk_shrink_confirm(rtk_shrink *shrink, const rtk_pacing *pacing, bool *same, rtk_error *err) {
    rtk_attempt attempt = {.pacing = pacing, .failures_only = shrink->failures_only};
    rtk_attempts attempts = attempts_of(shrink);
    attempts.count = 1;
    attempts.user = &attempt;
    attempts.make = make_given;
    rtk_attempts_result result;
    bool ok = rtk_attempts_run(&attempts, &result, err);
    *same = result.problem.kind != RTK_PROBLEM_NONE;
    if (*same)
        shrink->error = result.error;
    return ok;
}

static size_t attempts_allowed(const rtk_shrink *shrink, double seconds_for_one) {
    double timeout = shrink->attempts.spec.subject->timeout;
    if (shrink->problem.kind == RTK_PROBLEM_ERROR && timeout > 0 && seconds_for_one >= timeout)
        return ATTEMPTS_FOR_A_HANG;
    if (shrink->attempts.first_diff && shrink->problem.kind == RTK_PROBLEM_DIFFERENCE)
        return ATTEMPTS_FOR_A_GAME;
    int64_t affordable = MOST_FRAMES_PLAYED / (shrink->attempts.reference->outcome.end.frame + 1);
    return (size_t)RTK_MAX(FEWEST_ATTEMPTS, RTK_MIN(MOST_ATTEMPTS, affordable));
}

bool rtk_shrink_run(rtk_shrink *shrink, const rtk_pacing *pacing, rtk_error *err) {
    if (!rtk_sketch_read(&shrink->sketch, shrink->grid, pacing, err))
        return false;
    shrink->frames_before = shrink->sketch.count;

    /* The unshrunk sketch is tried first. It lasts the whole duration, so it may play otherwise
     * than a shorter log did. */
    double started = rtk_stopwatch();
    rtk_pacing *whole = rtk_sketch_render(&shrink->sketch, shrink->grid, "attempt", err);
    bool ok = whole && rtk_shrink_confirm(shrink, whole, &shrink->reproduced, err);
    rtk_pacing_destroy(whole);
    if (!ok || !shrink->reproduced)
        return ok;

    shrinker s = {.job = shrink, .attempts = attempts_of(shrink), .err = err};
    s.attempts_left = attempts_allowed(shrink, rtk_stopwatch() - started);
    s.attempts.user = &s;
    s.attempts.make = make_edited;
    simplify(&s);
    free(s.edits.items);
    return !s.failed;
}
