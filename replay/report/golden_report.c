#include "replay/report/golden_report.h"

#include "replay/check/picture_changes.h"
#include "replay/game/drawn_fields.h"
#include "replay/golden/match.h"
#include "replay/report/golden_fields.h"
#include "replay/report/run_report.h"
#include "replay/scenario/scenario.h"

#include <inttypes.h>

enum { FIELDS_SHOWN = 6, RUNS_SHOWN = 3, DRIFTS_SHOWN = 5, LINES_SHOWN = 6, FIELDS_WATCHED = 2 };

static const char *name_of(const rtk_run_match *check) {
    return rtk_pacing_name(check->pacing);
}

const rtk_error *rtk_verification_failure(const rtk_verify_result *v) {
    for (size_t i = 0; i < v->count; i++) {
        if (v->runs[i].tape.outcome.failed)
            return &v->runs[i].tape.outcome.failure;
    }
    return NULL;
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

static void write_fields(rtk_text *out, const rtk_run_match *check) {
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

static bool told_alike(const rtk_run_match *a, const rtk_run_match *b) {
    if (a->same || b->same)
        return a->same == b->same;
    return a->ticks.differing && b->ticks.differing && a->ticks.first == b->ticks.first &&
           a->frame_first == b->frame_first &&
           (!a->frame_first || (a->frames.latest == 0 && b->frames.latest == 0));
}

static bool told_already(const rtk_verify_result *v, size_t run) {
    for (size_t i = 0; i < run; i++) {
        if (told_alike(&v->runs[i], &v->runs[run]))
            return true;
    }
    return false;
}

/* Names the run, and those after it that have the same story. */
static void write_names(rtk_text *out, const rtk_verify_result *v, size_t run) {
    rtk_write_plain(out, name_of(&v->runs[run]));
    for (size_t i = run + 1; i < v->count; i++) {
        if (told_alike(&v->runs[run], &v->runs[i])) {
            rtk_text_put(out, ", ");
            rtk_write_plain(out, name_of(&v->runs[i]));
        }
    }
}

static void write_runs(rtk_text *out, const rtk_verify_result *v) {
    size_t told = 0, untold = 0;
    for (size_t i = 0; i < v->count; i++) {
        const rtk_run_match *check = &v->runs[i];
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
            rtk_match_describe(out, check);
        rtk_text_put(out, "\n");
        write_fields(out, check);
        if (!check->fields.count && (check->ticks.differing || check->frames.differing) &&
            v->golden->version == 1)
            rtk_text_put(out, check->basis == RTK_BY_CHECKPOINTS
                                  ? "  a field is gone, whose name may hold a secret\n"
                                  : "  no field differs at a checkpoint\n");
    }
    if (untold)
        rtk_text_printf(out, "  and %s\n", rtk_count_text((int64_t)untold, "more run").text);
}

static bool is_built(const rtk_verify_result *v) {
    return v->golden->version > 1 && (v->subject->fileless || v->subject->load == rtk_load_plugin);
}

static void write_drifts(rtk_text *out, const rtk_verify_result *v) {
    static const char *const kinds[] = {"the scenario ", "the clip ", "the trace ", "",
                                        "the input "};
    rtk_text_put(out, "  changed since it was recorded: ");
    for (size_t i = 0; i < RTK_MIN(v->drifts.count, DRIFTS_SHOWN); i++) {
        rtk_text_printf(out, "%s%s", i ? "; " : "", kinds[v->drifts.items[i].kind]);
        rtk_write_plain(out, v->drifts.items[i].what);
    }
    if (v->drifts.count > DRIFTS_SHOWN)
        rtk_text_printf(out, "; and %zu more", v->drifts.count - DRIFTS_SHOWN);
    if (!v->drifts.count)
        rtk_text_put(out, v->of_game    ? "the results, but not the game's main file"
                          : is_built(v) ? "the results; a golden does not follow compiled code"
                                        : "only the results");
    rtk_text_put(out, "\n");
    if (rtk_is_older_golden(v->golden, v->subject))
        rtk_text_put(out, "  an earlier release recorded this golden, so a correction to the "
                          "engine's adapter may be the cause\n");
}

static void write_flag(rtk_text *out, const char *flag, const char *value) {
    rtk_text_printf(out, " --%s ", flag);
    rtk_write_shell_word(out, value);
}

/* The rest of a command that repeats a run. */
static void write_run_words(rtk_text *out, const rtk_verify_result *v, const rtk_run_match *check,
                            const rtk_style *style) {
    rtk_write_shell_path(out, v->subject->path);
    rtk_write_pacing_flag(out, check->pacing);
    for (size_t i = 0; !v->pacing_count && i < RTK_LOG_OPTIONS; i++) {
        if (check->recorded->log_options[i])
            write_flag(out, rtk_log_option_names[i], check->recorded->log_options[i]);
    }
    rtk_text_put(out, !v->pacing_count && check->recorded->loop ? " --loop" : "");
    rtk_text_put(out, style->flags ? style->flags : "");
}

static bool is_inexact(const rtk_verify_result *v, const rtk_run_match *check) {
    bool inexact =
        check->ticks.first < check->ticks.latest || check->frames.first < check->frames.latest;
    for (size_t i = 0; i < v->fields.changed.count; i++)
        inexact |= v->fields.changed.items[i].first < v->fields.changed.items[i].latest;
    return inexact;
}

static void write_commands(rtk_text *out, const rtk_verify_result *v, const rtk_run_match *check,
                           const rtk_style *style) {
    rtk_text_put(out, "  see more: retick run ");
    write_run_words(out, v, check, style);
    for (size_t i = 0; i < RTK_MIN(check->fields.count, FIELDS_WATCHED); i++)
        write_flag(out, "watch", check->fields.items[i].path);
    if (!check->fields.count)
        write_flag(out, "watch",
                   v->fields.changed.count ? v->fields.changed.items[0].name->path : "*");
    rtk_text_put(out, "\n");
    if (!is_inexact(v, check) || v->subject->fileless)
        return;
    rtk_text_put(out, "  this golden keeps ranges; for the exact tick: retick diff ");
    write_run_words(out, v, check, style);
    rtk_text_printf(out, " --against %s\n", is_built(v) ? "OLD.so" : "HEAD");
}

/* `retick run` has no such field to show. */
static bool shows_only_picture(const rtk_verify_result *v, const rtk_run_match *check) {
    if (check->fields.count)
        return rtk_is_picture_path(check->fields.items[0].path);
    return v->fields.changed.count && rtk_is_picture_path(v->fields.changed.items[0].name->path);
}

static void write_drawing_lines(rtk_text *out, const rtk_strings *sites) {
    for (size_t i = 0; i < RTK_MIN(sites->count, LINES_SHOWN); i++) {
        rtk_text_put(out, i ? ", " : "  the picture differs in what is drawn at ");
        rtk_write_plain(out, sites->items[i]);
    }
    if (sites->count > LINES_SHOWN)
        rtk_text_printf(out, ", and %zu more", sites->count - LINES_SHOWN);
    rtk_text_put(out, sites->count ? "\n" : "");
}

/* `record` takes no flag from the old golden. Without them, the new one would cover other runs. */
static void write_record_again(rtk_text *out, const char *reason, const rtk_verify_result *v,
                               const rtk_style *style) {
    rtk_text flags = {0};
    for (size_t i = 0; !v->golden->declared_runs && i < v->loaded.pacings.count; i++) {
        const rtk_golden_run *run = &v->golden->runs.items[i];
        rtk_write_pacing_flag(&flags, v->loaded.pacings.items[i]);
        for (size_t k = 0; k < RTK_LOG_OPTIONS; k++) {
            if (run->log_options[k])
                write_flag(&flags, rtk_log_option_names[k], run->log_options[k]);
        }
        rtk_text_put(&flags, run->loop ? " --loop" : "");
    }
    rtk_text_put(&flags, style->flags ? style->flags : "");
    rtk_text_printf(out, "  %s, run 'retick record' again%s%s\n", reason,
                    flags.count ? ", with the same flags:" : "", rtk_text_string(&flags));
    out->failed |= flags.failed;
    rtk_text_free(&flags);
}

static void write_totals(rtk_text *out, size_t runs, int64_t ticks, int64_t frames, rtk_time lost) {
    rtk_text_printf(out, "%s, %s, %s", rtk_count_text((int64_t)runs, "run").text,
                    rtk_count_text(ticks, "tick").text, rtk_count_text(frames, "frame").text);
    if (lost)
        rtk_text_printf(out, ", %s lost to the clamp", rtk_time_text(lost).text);
}

/* A pass that the hashes did not give says what it rests on. */
static void write_basis(rtk_text *out, const rtk_verify_result *v, const rtk_style *style) {
    if (v->refactor.is_innocent) {
        rtk_refactor_write_text(out, &v->refactor);
        write_record_again(out, "to bring the golden up to date", v, style);
        return;
    }
    for (size_t i = 0; i < v->count; i++) {
        if (v->runs[i].basis == RTK_BY_HASHES)
            continue;
        rtk_text_printf(out,
                        "  an earlier release recorded this golden, and hashed other fields; so "
                        "only %s were compared\n",
                        v->runs[i].basis == RTK_BY_FIELDS ? "the fields that it holds"
                                                          : "its values at checkpoints");
        rtk_field_names_write_text(out, "that it does not hold", &v->unheld);
        write_record_again(out, "to cover every field in every frame", v, style);
        return;
    }
}

static void write_pass(rtk_text *out, const rtk_verify_result *v, const rtk_style *style) {
    int64_t ticks = 0, frames = 0;
    rtk_time lost = 0;
    bool ticks_only = false;
    for (size_t i = 0; i < v->count; i++) {
        const rtk_run_match *check = &v->runs[i];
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

void rtk_verification_write_text(rtk_text *out, const rtk_verify_result *v,
                                 const rtk_style *style) {
    if (v->same) {
        write_pass(out, v, style);
        write_basis(out, v, style);
        rtk_notes_write_text(out, &v->unseen);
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
    rtk_field_changes_write_text(out, v);
    write_drawing_lines(out, &v->drawing_lines);
    write_drifts(out, v);
    rtk_notes_write_text(out, &v->unseen);
    for (size_t i = 0; i < v->count; i++) {
        if (!v->runs[i].same) {
            if (!shows_only_picture(v, &v->runs[i]))
                write_commands(out, v, &v->runs[i], style);
            break;
        }
    }
    if (!failure)
        write_record_again(out, "if the change is meant", v, style);
}

void rtk_recording_write_text(rtk_text *out, const rtk_record_result *r) {
    if (r->failed) {
        rtk_write_lines(out, r->failure.message);
        return;
    }
    const rtk_golden *golden = &r->golden;
    int64_t ticks = 0, frames = 0;
    for (size_t i = 0; i < golden->runs.count; i++) {
        ticks += golden->runs.items[i].tick_count;
        frames += golden->runs.items[i].frame_count;
    }
    rtk_write_plain(out, r->golden_path);
    rtk_text_put(out, r->unchanged ? ": unchanged (" : ": recorded (");
    write_totals(out, golden->runs.count, ticks, frames, r->lost);
    rtk_text_put(out, ")\n");
    rtk_strings notes = {0};
    out->failed |= !rtk_note_unsteady_drawing(&notes, &golden->unsteady);
    rtk_notes_write_text(out, &notes);
    rtk_strings_free(&notes);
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
