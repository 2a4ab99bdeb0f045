#include "replay/golden/keep.h"

#include <stdlib.h>

/* A golden aims at SMALL_BYTES. Values are never cut to fit, so histories get at least
 * LEAST_HISTORY_BYTES. */
enum { SMALL_BYTES = 100000, ROW_BYTES = 60000, LEAST_HISTORY_BYTES = 20000 };

/* Fast-forwarded game time can outrun the spec; then every other checkpoint goes. */
static void thin_out(rtk_checkpoints *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (i % 2 == 0)
            list->items[kept++] = list->items[i];
        else
            rtk_snapshot_free(&list->items[i].fields);
    }
    list->count = kept;
}

typedef struct keeper {
    rtk_checkpoints *list;
    int64_t offered, stride;
} keeper;

static bool keep_checkpoint(keeper *k, int64_t at, const rtk_fields *fields) {
    if (at != RTK_AT_END) {
        if (k->list->count > RTK_MOST_CHECKPOINTS && k->offered % k->stride == 0) {
            thin_out(k->list);
            k->stride *= 2;
        }
        if (k->offered++ % k->stride != 0)
            return true;
    }
    return RTK_PUSH(k->list, (rtk_checkpoint){.at = at}) &&
           rtk_snapshot_take(&k->list->items[k->list->count - 1].fields, fields);
}

/* A part that never has a field needs no lines. */
static void drop_if_empty(rtk_checkpoints *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].fields.count)
            return;
    }
    list->count = 0;
}

static bool keep_paths(rtk_field_names *paths, const rtk_fields *fields, rtk_part part) {
    bool ok = true;
    for (size_t i = 0; ok && fields && i < fields->count; i++)
        ok = rtk_names_add(paths, rtk_field_path(fields, i), part, false);
    return ok;
}

static bool keep_values(const rtk_golden *golden, const rtk_golden_run *run, const rtk_row *row,
                        keeper *keepers) {
    const rtk_golden_run *first = golden->runs.items;
    bool end = row->kind == RTK_ROW_END;
    bool own_state =
        run == first || (end ? run->end_hash != first->end_hash : row->at.tick > run->shared_ticks);
    if (row->state && own_state &&
        !keep_checkpoint(&keepers[RTK_STATE], end ? RTK_AT_END : row->at.tick, row->state))
        return false;
    return !row->view ||
           keep_checkpoint(&keepers[RTK_VIEW], end ? RTK_AT_END : row->at.frame, row->view);
}

/* `sums` has what the open range of ticks, and that of frames, hold so far. */
static bool keep_hash(const rtk_golden *golden, rtk_golden_run *run, const rtk_row *row,
                      uint64_t *sums) {
    bool tick = row->kind == RTK_ROW_TICK;
    rtk_part part = tick ? RTK_STATE : RTK_VIEW;
    int64_t number = tick ? row->at.tick : row->at.frame;
    sums[part] += rtk_golden_term(golden, number, row->hash);
    bool full = (number + !tick) % golden->row_span == 0;
    if (!full && number < (tick ? run->tick_count : run->frame_count))
        return true;
    uint64_t mark = rtk_golden_mark(golden, sums[part]);
    run->row_sums[part] += sums[part];
    sums[part] = 0;
    if (!tick)
        return RTK_PUSH(&run->frames, mark);
    return (full && number <= run->shared_ticks) || RTK_PUSH(&run->ticks, mark);
}

static bool keep_rows(const rtk_golden *golden, rtk_golden_run *run, const rtk_tape *tape,
                      rtk_field_names *paths, rtk_error *err) {
    keeper keepers[] = {{.list = &run->checkpoints[RTK_STATE], .stride = 1},
                        {.list = &run->checkpoints[RTK_VIEW], .stride = 1}};
    uint64_t sums[RTK_VIEW + 1] = {0};
    bool ok = true;
    rtk_reader reader;
    rtk_reader_open(&reader, tape);
    for (const rtk_row *row; ok && (row = rtk_reader_next(&reader));)
        ok = (row->kind == RTK_ROW_END || keep_hash(golden, run, row, sums)) &&
             keep_values(golden, run, row, keepers) && keep_paths(paths, row->state, RTK_STATE) &&
             keep_paths(paths, row->view, RTK_VIEW);
    drop_if_empty(keepers[RTK_STATE].list);
    drop_if_empty(keepers[RTK_VIEW].list);
    return rtk_reader_close(&reader, err) && (ok || rtk_fail_memory(err));
}

static bool count_shared(int64_t *shared, const rtk_tape *first, const rtk_tape *other,
                         rtk_error *err) {
    rtk_reader a, b;
    rtk_reader_open(&a, first);
    rtk_reader_open(&b, other);
    while (rtk_reader_find(&a, RTK_ROW_TICK) && rtk_reader_find(&b, RTK_ROW_TICK) &&
           a.row.hash == b.row.hash)
        ++*shared;
    bool ok = rtk_reader_close(&a, err);
    return rtk_reader_close(&b, err) && ok;
}

static bool add_run(rtk_golden *golden, const rtk_pacing *pacing, const rtk_outcome *outcome) {
    bool is_log = rtk_pacing_frames(pacing) > 0;
    rtk_golden_run run = {.name = rtk_copy(rtk_pacing_name(pacing)),
                          .is_log = is_log,
                          .loop = is_log && rtk_pacing_is_endless(pacing),
                          .log_hash = is_log ? rtk_pacing_hash(pacing) : 0,
                          .play = outcome->end.play,
                          .now = outcome->end.now,
                          .events = outcome->input_ticks.count,
                          .end_hash = outcome->end_hash,
                          .end_view_hash = outcome->end_view_hash,
                          .tick_count = outcome->end.tick,
                          .frame_count = outcome->end.frame};
    if (run.name && RTK_PUSH(&golden->runs, run))
        return true;
    free(run.name);
    return false;
}

bool rtk_golden_keep_runs(rtk_golden *golden, const rtk_run_spec *specs, const rtk_tape *tapes,
                          size_t count, rtk_field_names *paths, rtk_error *err) {
    int64_t rows = 0;
    for (size_t i = 0; i < count; i++) {
        if (!add_run(golden, specs[i].pacing, &tapes[i].outcome))
            return rtk_fail_memory(err);
        rtk_golden_run *run = &golden->runs.items[i];
        if (i > 0 && !count_shared(&run->shared_ticks, &tapes[0], &tapes[i], err))
            return false;
        rows += run->tick_count - run->shared_ticks + run->frame_count;
    }
    for (golden->row_span = 1; rows / golden->row_span * RTK_MARK_DIGITS > ROW_BYTES;)
        golden->row_span *= 2;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = keep_rows(golden, &golden->runs.items[i], &tapes[i], paths, err);
    return ok;
}

static bool play_histories(rtk_golden *golden, const rtk_run_spec *specs, rtk_field_names *paths,
                           int jobs, rtk_error *err) {
    size_t count = golden->runs.count;
    rtk_history_run *replays = calloc(count + 1, sizeof *replays);
    rtk_names_free(&golden->names);
    bool ok = (replays && rtk_names_group(&golden->names, paths)) || rtk_fail_memory(err);
    for (size_t i = 0; ok && i < count; i++) {
        const rtk_golden_run *run = &golden->runs.items[i];
        replays[i] = (rtk_history_run){.spec = rtk_spec_bare(&specs[i]),
                                       .last = {run->tick_count, run->frame_count},
                                       .span = 1};
    }
    ok = ok && rtk_histories_play(replays, count, &golden->names, jobs, paths, err);
    golden->field_span = 1;
    for (size_t i = 0; ok && i < count; i++)
        golden->field_span = RTK_MAX(golden->field_span, replays[i].span);
    for (size_t i = 0; replays && i < count; i++) {
        for (; ok && replays[i].span < golden->field_span; replays[i].span *= 2)
            rtk_histories_coarsen(&replays[i].histories);
        rtk_histories_free(&golden->runs.items[i].histories);
        golden->runs.items[i].histories = replays[i].histories;
    }
    free(replays);
    return ok;
}

bool rtk_golden_keep_histories(rtk_golden *golden, const rtk_run_spec *specs,
                               rtk_field_names *paths, int jobs, rtk_error *err) {
    size_t known = paths->count;
    return play_histories(golden, specs, paths, jobs, err) &&
           (paths->count == known || play_histories(golden, specs, paths, jobs, err));
}

/* A field's first mark is left out of the count, as no range is long enough to save it. */
static size_t spare_history_bytes(const rtk_golden *golden) {
    const rtk_golden_run *first = golden->runs.items;
    size_t marks = 0;
    for (const rtk_golden_run *run = first; run < first + golden->runs.count; run++) {
        for (size_t i = 0; i < golden->names.count; i++) {
            const rtk_history *history = &run->histories.items[i];
            size_t shared =
                run == first ? 0 : rtk_history_shared(&first->histories.items[i], history);
            marks += history->marks.count - RTK_MAX(shared, history->marks.count > 0);
        }
    }
    return marks * RTK_MARK_DIGITS;
}

void rtk_golden_write_small(rtk_text *out, rtk_golden *golden) {
    for (;; golden->field_span *= 2) {
        rtk_text_truncate(out, 0);
        rtk_golden_write(out, golden);
        if (out->count <= SMALL_BYTES || spare_history_bytes(golden) <= LEAST_HISTORY_BYTES)
            return;
        for (size_t i = 0; i < golden->runs.count; i++)
            rtk_histories_coarsen(&golden->runs.items[i].histories);
    }
}
