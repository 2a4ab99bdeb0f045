#include "replay/report/golden_report.h"

#include "replay/report/outcome.h"

#include <inttypes.h>

enum { FIELDS_SHOWN = 6, RUNS_SHOWN = 3, DRIFTS_SHOWN = 5, FIELDS_WATCHED = 2 };

static const char *name_of(const rtk_run_check *check) {
    return rtk_pacing_name(check->pacing);
}

const rtk_error *rtk_verification_failure(const rtk_verification *v) {
    for (size_t i = 0; i < v->count; i++) {
        if (v->runs[i].tape.outcome.failed)
            return &v->runs[i].tape.outcome.failure;
    }
    return NULL;
}

static void write_parting(rtk_text *out, const char *what, const char *row,
                          const rtk_parting *parting, rtk_time at, int64_t end) {
    rtk_text_printf(out, "%s first differs at %s %" PRId64 " (%s)", what, row, parting->first,
                    rtk_time_text(at).text);
    if (parting->last < end)
        rtk_text_printf(out, ", and agrees again after %s %" PRId64, row, parting->last);
}

static void write_finding(rtk_text *out, const rtk_verification *v, const rtk_run_check *check) {
    const rtk_outcome *outcome = &check->tape.outcome;
    const rtk_golden_run *recorded = check->recorded;
    if (check->frame_first && check->frames.first == 0) {
        rtk_text_put(out, "it differs from the start, after set-up");
    } else if (check->frame_first) {
        write_parting(out, check->log_changed ? "the clock or view" : "the view", "frame",
                      &check->frames, check->frames.at, check->frames.compared);
        if (check->ticks.differing)
            rtk_text_printf(out, "; state follows at tick %" PRId64, check->ticks.first);
    } else if (check->ticks.differing) {
        rtk_time at = v->subject->judge
                          ? check->ticks.at
                          : rtk_beat_time(rtk_ratio_of(v->subject->script.settings.tick_rate),
                                          check->ticks.first);
        write_parting(out, "state", "tick", &check->ticks, at, check->ticks.compared);
    } else if (outcome->failed) {
        rtk_text_printf(out, "it fails after tick %" PRId64, outcome->end.tick);
    } else if (check->ends_apart) {
        rtk_text_printf(out, "it ends after %s", rtk_count_text(outcome->end.tick, "tick").text);
        rtk_text_printf(out, " and %s; the golden has %" PRId64 " and %zu",
                        rtk_count_text(outcome->end.frame, "frame").text,
                        rtk_golden_ticks(recorded), recorded->frames.count - 1);
    } else if (check->end_differs) {
        rtk_text_put(out, "every tick agrees, but the state at the end does not");
    } else {
        rtk_text_put(out, "its log has changed, in a part that the run does not reach");
    }
}

void rtk_verification_write_headline(rtk_text *out, const rtk_verification *v) {
    for (size_t i = 0; i < v->count; i++) {
        if (!v->runs[i].same) {
            rtk_text_put(out, "in run ");
            rtk_write_plain(out, name_of(&v->runs[i]));
            rtk_text_put(out, ", ");
            write_finding(out, v, &v->runs[i]);
            return;
        }
    }
    rtk_text_put(out, "the golden was recorded with another duration or other runs");
}

static void write_edit(rtk_text *out, const rtk_edit *edit, int width) {
    rtk_text_put(out, "    ");
    rtk_write_plain(out, edit->path);
    rtk_text_printf(out, "%*s  ", width - (int)strlen(edit->path), "");
    int size = (int)strcspn(edit->before, " ");
    if (edit->group && strncmp(edit->before, edit->after, (size_t)size + 1) == 0) {
        rtk_text_printf(out, "one or more of these %.*s fields\n", size, edit->after);
        return;
    }
    rtk_write_plain(out, edit->before);
    rtk_text_put(out, " (golden), ");
    rtk_write_plain(out, edit->after);
    rtk_text_put(out, " (now)\n");
}

static void write_fields(rtk_text *out, const rtk_run_check *check) {
    const rtk_edits *fields = &check->fields;
    if (!fields->count)
        return;
    if (check->fields_at == RTK_AT_END)
        rtk_text_put(out, "  at the end:\n");
    else
        rtk_text_printf(out, "  at %s %" PRId64 ", the first checkpoint that shows it:\n",
                        check->fields_part == RTK_STATE ? "tick" : "frame", check->fields_at);
    size_t shown = RTK_MIN(fields->count, FIELDS_SHOWN), width = 0;
    for (size_t i = 0; i < shown; i++)
        width = RTK_MAX(width, strlen(fields->items[i].path));
    for (size_t i = 0; i < shown; i++)
        write_edit(out, &fields->items[i], (int)width);
    if (fields->count > shown)
        rtk_text_printf(out, "    and %zu more\n", fields->count - shown);
}

static bool told_alike(const rtk_run_check *a, const rtk_run_check *b) {
    if (a->same || b->same)
        return a->same == b->same;
    return a->ticks.differing && b->ticks.differing && a->ticks.first == b->ticks.first &&
           a->frame_first == b->frame_first &&
           (!a->frame_first || (a->frames.first == 0 && b->frames.first == 0));
}

static bool told_already(const rtk_verification *v, size_t run) {
    for (size_t i = 0; i < run; i++) {
        if (told_alike(&v->runs[i], &v->runs[run]))
            return true;
    }
    return false;
}

/* Names the run, and those after it that have the same story. */
static void write_names(rtk_text *out, const rtk_verification *v, size_t run) {
    rtk_write_plain(out, name_of(&v->runs[run]));
    for (size_t i = run + 1; i < v->count; i++) {
        if (told_alike(&v->runs[run], &v->runs[i])) {
            rtk_text_put(out, ", ");
            rtk_write_plain(out, name_of(&v->runs[i]));
        }
    }
}

static void write_runs(rtk_text *out, const rtk_verification *v) {
    size_t told = 0, untold = 0;
    for (size_t i = 0; i < v->count; i++) {
        const rtk_run_check *check = &v->runs[i];
        if (told_already(v, i))
            continue;
        if (!check->same && told++ >= RUNS_SHOWN) {
            untold++;
            continue;
        }
        rtk_text_put(out, "  run ");
        write_names(out, v, i);
        rtk_text_put(out, ": ");
        if (check->same)
            rtk_text_put(out, "identical");
        else
            write_finding(out, v, check);
        rtk_text_put(out, "\n");
        write_fields(out, check);
        if (!check->fields.count && (check->ticks.differing || check->frames.differing))
            rtk_text_put(out, "  no field differs at a checkpoint\n");
    }
    if (untold)
        rtk_text_printf(out, "  and %s\n", rtk_count_text((int64_t)untold, "more run").text);
}

static void write_drifts(rtk_text *out, const rtk_verification *v) {
    static const char *const kinds[] = {"the scenario ", "the clip ", "the trace ", ""};
    rtk_text_put(out, "  changed since it was recorded: ");
    for (size_t i = 0; i < RTK_MIN(v->drifts.count, DRIFTS_SHOWN); i++) {
        rtk_text_printf(out, "%s%s", i ? "; " : "", kinds[v->drifts.items[i].kind]);
        rtk_write_plain(out, v->drifts.items[i].what);
    }
    if (v->drifts.count > DRIFTS_SHOWN)
        rtk_text_printf(out, "; and %zu more", v->drifts.count - DRIFTS_SHOWN);
    if (!v->drifts.count)
        rtk_text_put(out, v->subject->judge ? "the results, but not the game's main file"
                                            : "only the results");
    rtk_text_put(out, "\n");
}

static void write_flag(rtk_text *out, const char *flag, const char *value) {
    rtk_text_printf(out, " --%s ", flag);
    rtk_write_shell_word(out, value);
}

static void write_command(rtk_text *out, const rtk_verification *v, const rtk_run_check *check,
                          const rtk_style *style) {
    rtk_text_put(out, "  see more: retick run ");
    rtk_write_shell_word(out, v->subject->path);
    rtk_write_pacing_flag(out, check->pacing);
    for (size_t i = 0; !v->pacing_count && i < RTK_LOG_OPTIONS; i++) {
        if (check->recorded->log_options[i])
            write_flag(out, rtk_log_option_names[i], check->recorded->log_options[i]);
    }
    rtk_text_put(out, !v->pacing_count && check->recorded->loop ? " --loop" : "");
    rtk_text_put(out, style->flags ? style->flags : "");
    for (size_t i = 0; i < RTK_MIN(check->fields.count, FIELDS_WATCHED); i++)
        write_flag(out, "watch", check->fields.items[i].path);
    rtk_text_put(out, check->fields.count ? "\n" : " --watch '*'\n");
}

static void write_totals(rtk_text *out, size_t runs, int64_t ticks, int64_t frames, rtk_time lost) {
    rtk_text_printf(out, "%s, %s, %s", rtk_count_text((int64_t)runs, "run").text,
                    rtk_count_text(ticks, "tick").text, rtk_count_text(frames, "frame").text);
    if (lost)
        rtk_text_printf(out, ", %s lost to the clamp", rtk_time_text(lost).text);
}

static void write_pass(rtk_text *out, const rtk_verification *v, const rtk_style *style) {
    int64_t ticks = 0, frames = 0;
    rtk_time lost = 0;
    bool ticks_only = false;
    for (size_t i = 0; i < v->count; i++) {
        const rtk_run_check *check = &v->runs[i];
        ticks += check->ticks.compared;
        frames += check->frames.compared;
        lost += check->tape.outcome.end.wall - check->tape.outcome.end.play;
        ticks_only |= check->ticks_only;
    }
    rtk_write_plain(out, v->subject->path);
    rtk_text_put(out, ": ");
    rtk_write_inked(out, style, RTK_INK_GOOD, "identical");
    rtk_text_put(out, " (");
    write_totals(out, v->count, ticks, frames, lost);
    rtk_text_put(out, ticks_only ? "; only ticks where a pacing was never recorded)\n" : ")\n");
}

void rtk_verification_write_text(rtk_text *out, const rtk_verification *v, const rtk_style *style) {
    if (v->same) {
        write_pass(out, v, style);
        return;
    }
    const rtk_error *failure = rtk_verification_failure(v);
    if (failure)
        rtk_write_lines(out, failure->message);
    rtk_write_plain(out, v->subject->path);
    rtk_text_put(out, ":1: ");
    rtk_write_inked(out, style, RTK_INK_BAD, "different");
    rtk_text_put(out, " from ");
    rtk_write_plain(out, v->golden_path);
    rtk_text_put(out, v->outdated ? ", which is out of date\n" : "\n");
    write_runs(out, v);
    write_drifts(out, v);
    for (size_t i = 0; i < v->count; i++) {
        if (!v->runs[i].same) {
            write_command(out, v, &v->runs[i], style);
            break;
        }
    }
    if (!failure)
        rtk_text_put(out, "  if the change is meant, run 'retick record' again\n");
}

void rtk_recording_write_text(rtk_text *out, const rtk_recording *r) {
    if (r->failed) {
        rtk_write_lines(out, r->failure.message);
        return;
    }
    const rtk_golden *golden = &r->golden;
    int64_t ticks = 0, frames = 0;
    for (size_t i = 0; i < golden->runs.count; i++) {
        ticks += rtk_golden_ticks(&golden->runs.items[i]);
        frames += (int64_t)golden->runs.items[i].frames.count - 1;
    }
    rtk_write_plain(out, r->golden_path);
    rtk_text_put(out, r->unchanged ? ": unchanged (" : ": recorded (");
    write_totals(out, golden->runs.count, ticks, frames, r->lost);
    rtk_text_put(out, ")\n");
    for (size_t i = 1; i < golden->runs.count; i++) {
        if (!rtk_golden_parts_at(golden, i))
            continue;
        rtk_text_put(out, "  run ");
        rtk_write_plain(out, golden->runs.items[i].name);
        rtk_text_printf(out,
                        " differs from the first at tick %" PRId64
                        ", so each has its own ticks; 'retick diff' says why\n",
                        rtk_golden_parts_at(golden, i));
    }
}
