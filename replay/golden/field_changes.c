#include "replay/golden/field_changes.h"

#include "replay/game/drawn_fields.h"

#include <stdlib.h>

static int64_t rows_played(const rtk_run_match *run, rtk_part part) {
    const rtk_moment *end = &run->tape.outcome.end;
    return part == RTK_STATE ? end->tick : end->frame;
}

static int64_t range_of(const rtk_history *history, size_t mark) {
    return mark < history->marks.count ? history->marks.items[mark].range : INT64_MAX;
}

/* False if the field does as it did, as far as the run went. */
static bool find_change(rtk_field_change *change, size_t name, const rtk_history_run *replay) {
    const rtk_history *then = &replay->recorded->items[name], *now = &replay->histories.items[name];
    const rtk_run_match *run = change->run;
    bool failed = run->tape.outcome.failed;
    int64_t last = replay->last[change->name->part];
    /* The row in which a run fails is not played to its end. */
    int64_t played = rows_played(run, change->name->part) - failed;
    size_t shared = rtk_history_shared(then, now);
    int64_t range = RTK_MIN(range_of(then, shared), range_of(now, shared));
    if (last < 0)
        return false;
    if (range < INT64_MAX) {
        change->first = range * replay->span;
        change->latest = RTK_MIN(change->first + replay->span - 1, last);
        return change->latest <= played;
    }
    change->first = change->latest = last;
    change->at_end = true;
    return then->hash != now->hash && played == last && !failed &&
           (!run->ticks_only || run->end_differs);
}

typedef struct change_search {
    const rtk_golden *golden;
    const rtk_run_match *runs;
    size_t count;
    rtk_history_run *replays; /* One for each run that differs. */
    rtk_field_names others;
} change_search;

/* Frames of different runs cannot be held against each other, so the view goes by the first run. */
static bool comes_sooner(const rtk_field_change *a, const rtk_field_change *b) {
    return !b->run || (a->name->part == RTK_STATE && a->first + a->at_end < b->first + b->at_end);
}

/* Any key in the path may be a secret. */
static bool add_removed(rtk_field_names *removed, const rtk_field_name *name, bool withholds) {
    size_t root = strcspn(name->path, ".[");
    if (!withholds || !name->path[root])
        return rtk_names_add(removed, name->path, name->part, name->group);
    char *group = rtk_format("%.*s.*", (int)root, name->path);
    bool ok = group && rtk_names_add(removed, group, name->part, true);
    free(group);
    return ok;
}

static bool judge_name(rtk_field_changes *changes, const change_search *q, size_t index) {
    const rtk_field_name *name = &q->golden->names.items[index];
    const rtk_history_run *replay = q->replays;
    rtk_field_change soonest = {0};
    /* A game's field may pass from state to view, or back. */
    rtk_part other_part = name->part == RTK_STATE ? RTK_VIEW : RTK_STATE;
    bool present = rtk_names_find(&q->others, name->path, other_part, false) != RTK_NOT_FOUND;
    for (const rtk_run_match *run = q->runs; run < q->runs + q->count; run++) {
        if (run->same) {
            present |= run->recorded->histories.items[index].hash != 0 && !run->withholds &&
                       (name->part == RTK_STATE || !run->ticks_only);
            continue;
        }
        rtk_field_change change = {.name = name, .run = run};
        present |= replay->histories.items[index].hash != 0;
        if (find_change(&change, index, replay++) && comes_sooner(&change, &soonest))
            soonest = change;
    }
    if (!soonest.run)
        return true;
    return present ? RTK_PUSH(&changes->changed, soonest)
                   : add_removed(&changes->removed, name, q->runs->withholds);
}

static bool name_additions(rtk_field_changes *changes, const change_search *q) {
    rtk_field_names fresh = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < q->others.count; i++) {
        const rtk_field_name *field = &q->others.items[i];
        rtk_part other_part = field->part == RTK_STATE ? RTK_VIEW : RTK_STATE;
        ok = rtk_names_find(&q->golden->names, field->path, other_part, false) != RTK_NOT_FOUND ||
             rtk_names_add(&fresh, field->path, field->part, false);
    }
    ok = ok && rtk_names_group(&changes->added, &fresh);
    rtk_names_free(&fresh);
    return ok;
}

static int by_time(const void *first, const void *second) {
    const rtk_field_change *a = first, *b = second;
    if (a->name->part != b->name->part)
        return RTK_ORDER(a->name->part, b->name->part);
    int order = RTK_ORDER(a->first + a->at_end, b->first + b->at_end);
    return order ? order : RTK_ORDER(a->name, b->name);
}

static bool keep_variables(rtk_field_names *names) {
    rtk_field_names kept = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < names->count; i++) {
        const rtk_field_name *name = &names->items[i];
        ok = rtk_is_picture_path(name->path) ||
             rtk_names_add(&kept, name->path, name->part, name->group);
    }
    rtk_names_free(names);
    *names = kept;
    return ok;
}

/* The picture follows from the variables, so its change is news only before any of theirs. */
static bool drop_echoes(rtk_field_changes *changes) {
    int64_t first = INT64_MAX;
    for (size_t i = 0; i < changes->changed.count; i++) {
        const rtk_field_change *change = &changes->changed.items[i];
        if (!rtk_is_picture_path(change->name->path))
            first = RTK_MIN(first, change->name->part == RTK_STATE ? 0 : change->first);
    }
    size_t kept = 0;
    for (size_t i = 0; i < changes->changed.count; i++) {
        rtk_field_change change = changes->changed.items[i];
        if (!rtk_is_picture_path(change.name->path) || change.first < first)
            changes->changed.items[kept++] = change;
    }
    changes->changed.count = kept;
    return first == INT64_MAX ||
           (keep_variables(&changes->added) && keep_variables(&changes->removed));
}

bool rtk_field_changes_find(rtk_field_changes *changes, const rtk_golden *golden,
                            const rtk_run_match *runs, const rtk_run_spec *specs, size_t count,
                            int jobs, rtk_error *err) {
    change_search q = {golden, runs, count, .replays = calloc(count + 1, sizeof *q.replays)};
    if (!q.replays)
        return rtk_fail_memory(err);
    size_t differing = 0;
    for (size_t i = 0; i < count; i++) {
        const rtk_golden_run *recorded = runs[i].recorded;
        if (!runs[i].same)
            q.replays[differing++] = (rtk_history_run){
                .spec = specs[i],
                .last = {recorded->tick_count, runs[i].ticks_only ? -1 : recorded->frame_count},
                .recorded = &recorded->histories,
                .span = golden->field_span};
    }
    bool ok = !differing ||
              rtk_histories_play(q.replays, differing, &golden->names, jobs, &q.others, err);
    for (size_t i = 0; ok && i < golden->names.count; i++)
        ok = judge_name(changes, &q, i) || rtk_fail_memory(err);
    ok = ok && ((name_additions(changes, &q) && drop_echoes(changes)) || rtk_fail_memory(err));
    RTK_SORT(&changes->changed, by_time);
    for (size_t i = 0; i < differing; i++)
        rtk_histories_free(&q.replays[i].histories);
    rtk_names_free(&q.others);
    free(q.replays);
    return ok;
}

void rtk_field_changes_free(rtk_field_changes *changes) {
    rtk_names_free(&changes->added);
    rtk_names_free(&changes->removed);
    free(changes->changed.items);
    *changes = (rtk_field_changes){0};
}
