#include "replay/golden/match.h"

#include "replay/game/drawn_fields.h"
#include "replay/text/style.h"

#include <inttypes.h>
#include <stdlib.h>

/* Sums a run's ticks or frames in the golden's ranges. */
typedef struct tally {
    rtk_parting *parting;
    rtk_part part;
    int64_t last; /* The last row that was recorded. */
    int64_t start, rows;
    rtk_time start_at;
    uint64_t sum, total;
    int64_t ticks_by_parting; /* At the end of the first range that differs. */
} tally;

static void count_difference(tally *t, int64_t last, int64_t ticks) {
    rtk_parting *parting = t->parting;
    if (!parting->differing) {
        parting->first = t->start;
        parting->latest = last;
        parting->at = t->start_at;
        t->ticks_by_parting = ticks;
    }
    parting->differing += last - t->start + 1;
    parting->last = last;
}

static void count_row(tally *t, const rtk_golden *golden, const rtk_golden_run *recorded,
                      const rtk_row *row) {
    int64_t number = t->part == RTK_STATE ? row->at.tick : row->at.frame;
    if (number > t->last)
        return;
    if (t->rows++ == 0) {
        t->start = number;
        t->start_at = row->at.now;
    }
    t->sum += rtk_golden_term(golden, number, row->hash);
    if (t->rows < golden->row_span && number < t->last)
        return;
    t->parting->compared = number;
    if (rtk_golden_mark(golden, t->sum) !=
        rtk_golden_recorded_mark(golden, recorded, t->part, number))
        count_difference(t, number, row->at.tick);
    t->total += t->sum;
    t->sum = 0;
    t->rows = 0;
}

/* Marks are short and may collide, so they only locate a difference. The full sum decides. */
static void check_total(tally *t, const rtk_golden_run *recorded) {
    if (t->parting->differing || t->parting->compared != t->last ||
        t->total == recorded->row_sums[t->part])
        return;
    t->start = t->start_at = 0;
    count_difference(t, t->last, recorded->tick_count);
}

/* A pacing that was never recorded may end a little apart from the reference, but not far. */
static bool froze(const rtk_golden *golden, const rtk_run_match *check) {
    const rtk_outcome *outcome = &check->tape.outcome;
    const rtk_golden_run *recorded = check->recorded;
    if (outcome->end.play < golden->duration || recorded->play < golden->duration)
        return outcome->quit && outcome->end.play + RTK_SECOND / 10 < recorded->play;
    double slack = (rtk_seconds(outcome->longest + recorded->play - golden->duration) + 0.1) *
                   RTK_MAX(outcome->top_scale, 1);
    /* A game counts its own ticks, so those may lag while its time does not. */
    int64_t ticks = recorded->tick_count;
    double tick_rate = (double)ticks / rtk_seconds(RTK_MAX(recorded->now, 1));
    return fabs(rtk_seconds(outcome->end.now - recorded->now)) > slack ||
           (double)llabs(outcome->end.tick - ticks) > 2 + 2 * slack * tick_rate;
}

bool rtk_match_hashes(const rtk_golden *golden, const rtk_settings *settings, rtk_run_match *check,
                      rtk_error *err) {
    const rtk_golden_run *recorded = check->recorded;
    const rtk_outcome *outcome = &check->tape.outcome;
    int64_t ticks = recorded->tick_count, frames = recorded->frame_count;
    tally tallies[] = {{&check->ticks, RTK_STATE, .last = ticks},
                       {&check->frames, RTK_VIEW, .last = check->ticks_only ? -1 : frames}};

    rtk_reader reader;
    rtk_reader_open(&reader, &check->tape);
    for (const rtk_row *row; (row = rtk_reader_next(&reader)) && row->kind != RTK_ROW_END;)
        count_row(&tallies[row->kind == RTK_ROW_TICK ? RTK_STATE : RTK_VIEW], golden, recorded,
                  row);
    for (size_t i = 0; golden->version > 1 && !outcome->failed && i < RTK_COUNT(tallies); i++)
        check_total(&tallies[i], recorded);
    check->frame_first =
        check->frames.differing &&
        (!check->ticks.differing || tallies[RTK_VIEW].ticks_by_parting < check->ticks.first);
    if (!outcome->failed) {
        check->ends_apart = check->ticks_only
                                ? froze(golden, check)
                                : outcome->end.tick != ticks || outcome->end.frame != frames;
        bool comparable = !check->ticks_only || (outcome->input_ticks.count == recorded->events &&
                                                 rtk_unscaled_steps(settings, outcome->end.play) ==
                                                     rtk_unscaled_steps(settings, recorded->play));
        check->end_differs =
            outcome->end.tick == ticks && comparable && outcome->end_hash != recorded->end_hash;
    }
    check->same = !outcome->failed && !check->ticks.differing && !check->frames.differing &&
                  !check->ends_apart && !check->end_differs && !check->log_changed;
    check->finish_differs =
        check->same && !check->ticks_only &&
        (golden->version == 1 ? outcome->finish_hash != 0
                              : outcome->end_view_hash != recorded->end_view_hash);
    check->same &= !check->finish_differs;
    return rtk_reader_close(&reader, err);
}

void rtk_spec_checkpoints(rtk_run_spec *spec, int64_t every) {
    spec->state_every = spec->view_every = every;
    spec->last_fields = true;
}

static bool drop_skipped(rtk_edits *edits, const rtk_field_names *skipped, rtk_part part) {
    rtk_text scratch = {0};
    size_t kept = 0;
    for (size_t i = 0; i < edits->count; i++) {
        rtk_edit *edit = &edits->items[i];
        if (skipped->count &&
            (edit->group || rtk_names_cover(skipped, edit->path, part, &scratch) != RTK_NOT_FOUND))
            rtk_edit_free(edit);
        else
            edits->items[kept++] = *edit;
    }
    edits->count = kept;
    bool ok = !scratch.failed;
    rtk_text_free(&scratch);
    return ok;
}

/* The picture follows from the other fields, so it is news only if they agree. */
static void prefer_variables(rtk_edits *edits) {
    size_t drawn = 0, kept = 0;
    for (size_t i = 0; i < edits->count; i++)
        drawn += rtk_is_picture_path(edits->items[i].path);
    if (drawn == edits->count)
        return;
    for (size_t i = 0; i < edits->count; i++) {
        if (rtk_is_picture_path(edits->items[i].path))
            rtk_edit_free(&edits->items[i]);
        else
            edits->items[kept++] = edits->items[i];
    }
    edits->count = kept;
}

static bool check_part(const rtk_golden *golden, rtk_run_match *check, const rtk_row *row,
                       rtk_part part, const rtk_field_names *skipped) {
    const rtk_fields *fields = part == RTK_STATE ? row->state : row->view;
    int64_t at = part == RTK_STATE ? row->at.tick : row->at.frame;
    if (row->kind == RTK_ROW_END) {
        int64_t end =
            part == RTK_STATE ? check->recorded->tick_count : check->recorded->frame_count;
        if (at != end || check->tape.outcome.failed)
            return true;
        at = RTK_AT_END;
    }
    const rtk_snapshot *recorded = rtk_golden_fields_at(golden, check->recorded, part, at);
    if (!fields || !recorded || check->fields.count)
        return true;
    check->fields_part = part;
    check->fields_at = at;
    bool ok = rtk_snapshot_check(recorded, fields, golden->version == 1, &check->fields) &&
              drop_skipped(&check->fields, skipped, part) &&
              (!check->withholds || rtk_edits_withhold(&check->fields));
    prefer_variables(&check->fields);
    return ok;
}

bool rtk_match_fields(const rtk_golden *golden, rtk_run_match *check, const rtk_tape *tape,
                      const rtk_field_names *skipped, rtk_error *err) {
    bool view_too = !check->ticks_only && (check->frame_first || !check->ticks.differing),
         ok = true;
    rtk_reader reader;
    rtk_reader_open(&reader, tape);
    for (const rtk_row *row; ok && !check->fields.count && (row = rtk_reader_next(&reader));)
        ok = check_part(golden, check, row, RTK_STATE, skipped) &&
             (!view_too || check_part(golden, check, row, RTK_VIEW, skipped));
    if (golden->version == 1 && check->finish_differs && !check->fields.count) {
        check->finish_differs = false;
        check->same = true;
    }
    return rtk_reader_close(&reader, err) && (ok || rtk_fail_memory(err));
}

rtk_time rtk_match_first_at(const rtk_run_match *check) {
    rtk_time at = check->same ? -1 : check->tape.outcome.end.now;
    if (check->ticks.differing)
        at = RTK_MIN(at, check->ticks.at);
    return check->frames.differing ? RTK_MIN(at, check->frames.at) : at;
}

/* ---- A mismatch in words ---- */

static const char *const row_names[] = {"tick", "frame"};

void rtk_write_range(rtk_text *out, const char *word, rtk_part part, int64_t first,
                     int64_t latest) {
    if (first == latest)
        rtk_text_printf(out, "%s %s %" PRId64, word, row_names[part], first);
    else
        rtk_text_printf(out, "between %ss %" PRId64 " and %" PRId64, row_names[part], first,
                        latest);
}

static void write_parting(rtk_text *out, const char *what, rtk_part part,
                          const rtk_parting *parting, rtk_time at) {
    rtk_text_printf(out, "%s first differs ", what);
    rtk_write_range(out, "at", part, parting->first, parting->latest);
    rtk_text_printf(out, " (%s%s)", parting->first < parting->latest ? "from " : "",
                    rtk_time_text(at).text);
    if (parting->last < parting->compared)
        rtk_text_printf(out, ", and agrees again after %s %" PRId64, row_names[part],
                        parting->last);
}

void rtk_match_describe(rtk_text *out, const rtk_run_match *check) {
    const rtk_outcome *outcome = &check->tape.outcome;
    const rtk_golden_run *recorded = check->recorded;
    if (check->frame_first && check->frames.latest == 0) {
        rtk_text_put(out, "it differs from the start, after set-up");
    } else if (check->frame_first) {
        write_parting(out, check->log_changed ? "the clock or view" : "the view", RTK_VIEW,
                      &check->frames, check->frames.at);
        if (check->ticks.differing) {
            rtk_text_put(out, "; state follows ");
            rtk_write_range(out, "at", RTK_STATE, check->ticks.first, check->ticks.latest);
        }
    } else if (check->ticks.differing) {
        write_parting(out, "state", RTK_STATE, &check->ticks, check->parted_at);
    } else if (outcome->failed) {
        rtk_text_printf(out, "it fails after tick %" PRId64, outcome->end.tick);
    } else if (check->ends_apart) {
        rtk_text_printf(out, "it ends after %s", rtk_count_text(outcome->end.tick, "tick").text);
        rtk_text_printf(out, " and %s; the golden has %" PRId64 " and %" PRId64,
                        rtk_count_text(outcome->end.frame, "frame").text, recorded->tick_count,
                        recorded->frame_count);
    } else if (check->end_differs) {
        rtk_text_put(out, "every tick agrees, but the state at the end does not");
    } else if (check->finish_differs) {
        rtk_text_put(out, "every frame agrees, but the view after onFinish does not");
    } else {
        rtk_text_put(out, "its log has changed, in a part that the run does not reach");
    }
}
