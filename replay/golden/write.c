#include "replay/golden/golden.h"
#include "sim/base/hash.h"

#include <inttypes.h>

enum { LINE_LENGTH = 80 };

static void write_digits(rtk_text *out, uint64_t number, size_t count) {
    char digits[RTK_HASH_DIGITS];
    for (size_t i = count; i-- > 0; number /= 85)
        digits[i] = rtk_base85[number % 85];
    rtk_text_add(out, digits, count);
}

static void write_hash(rtk_text *out, uint64_t hash) {
    rtk_text_put(out, " ");
    write_digits(out, hash, RTK_HASH_DIGITS);
}

static void write_word(rtk_text *out, const char *word) {
    bool bare = *word && *word != '"';
    for (const char *letter = word; *letter; letter++)
        bare &= *letter > ' ' && *letter < 0x7F;
    if (bare)
        rtk_text_put(out, word);
    else
        rtk_text_quote(out, word, strlen(word));
}

/* `hash` may be NULL. */
static void write_line(rtk_text *out, const char *key, const char *word, const uint64_t *hash) {
    rtk_text_printf(out, "%s ", key);
    write_word(out, word);
    if (hash)
        write_hash(out, *hash);
    rtk_text_put(out, "\n");
}

/* Each lists only what changed since the one before. */
static void write_checkpoints(rtk_text *out, const char *part, const rtk_checkpoints *checkpoints) {
    const rtk_snapshot nothing = {0}, *before = &nothing;
    for (size_t i = 0; i < checkpoints->count; i++) {
        const rtk_checkpoint *checkpoint = &checkpoints->items[i];
        if (checkpoint->at == RTK_AT_END)
            rtk_text_printf(out, "%s end\n", part);
        else
            rtk_text_printf(out, "%s %" PRId64 "\n", part, checkpoint->at);

        rtk_edits edits = {0};
        out->failed |= !rtk_snapshot_diff(before, &checkpoint->fields, &edits);
        for (size_t k = 0; k < edits.count; k++) {
            rtk_text_put(out, "  ");
            write_word(out, edits.items[k].path);
            rtk_text_printf(out, " %c %s\n", edits.items[k].group ? '~' : '=',
                            edits.items[k].after);
        }
        rtk_edits_free(&edits);
        before = &checkpoint->fields;
    }
}

static void write_values(rtk_text *out, const rtk_golden_run *run) {
    rtk_text_put(out, "\n");
    write_line(out, run->is_log ? "log" : "rate", run->name, NULL);
    for (size_t i = 0; i < RTK_LOG_OPTIONS; i++) {
        if (run->log_options[i])
            write_line(out, rtk_log_option_names[i], run->log_options[i], NULL);
    }
    rtk_text_put(out, run->loop ? "loop\n" : "");
    rtk_text_printf(out, "end %" PRId64 " %" PRId64 " %zu\n", run->play, run->now, run->events);
    rtk_text_printf(out, "ticks %" PRId64 " shared %" PRId64 "\nframes %" PRId64 "\n",
                    run->tick_count, run->shared_ticks, run->frame_count);
    for (size_t part = 0; part < RTK_COUNT(run->checkpoints); part++)
        write_checkpoints(out, rtk_part_names[part], &run->checkpoints[part]);
}

/* `line_end` starts at 0. */
static void write_mark(rtk_text *out, size_t *line_end, int64_t skipped, uint64_t sum) {
    if (out->count >= *line_end) {
        rtk_text_put(out, "\n  ");
        *line_end = out->count + LINE_LENGTH;
    }
    if (skipped)
        rtk_text_printf(out, ".%" PRId64 ".", skipped);
    write_digits(out, sum, RTK_MARK_DIGITS);
}

static void write_marks(rtk_text *out, const rtk_hashes *marks) {
    for (size_t i = 0, line_end = 0; i < marks->count; i++)
        write_mark(out, &line_end, 0, marks->items[i]);
    rtk_text_put(out, "\n");
}

static void write_rows(rtk_text *out, const char *key, uint64_t sum, const rtk_hashes *marks) {
    rtk_text_put(out, key);
    write_hash(out, sum);
    write_marks(out, marks);
}

/* `first` is the same field's in the first run, or NULL in that run. */
static void write_history(rtk_text *out, const rtk_field_name *name, const rtk_history *history,
                          const rtk_history *first) {
    const rtk_history_mark *marks = history->marks.items;
    size_t shared = first ? rtk_history_shared(first, history) : 0;
    if (first && first->hash == history->hash && shared == history->marks.count &&
        shared == first->marks.count)
        return;
    rtk_text_printf(out, "%s %s ", name->group ? "group" : "field", rtk_part_names[name->part]);
    write_word(out, name->path);
    write_hash(out, history->hash);
    if (shared)
        rtk_text_printf(out, " shared %zu", shared);
    for (size_t i = shared, line_end = 0; i < history->marks.count; i++)
        write_mark(out, &line_end, marks[i].range - (i ? marks[i - 1].range + 1 : 0), marks[i].sum);
    rtk_text_put(out, "\n");
}

static void write_run_hashes(rtk_text *out, const rtk_golden *golden, const rtk_golden_run *run) {
    const rtk_golden_run *first = golden->runs.items;
    rtk_text_put(out, "\n");
    write_line(out, run->is_log ? "log" : "rate", run->name, run->is_log ? &run->log_hash : NULL);
    rtk_text_put(out, "end");
    write_hash(out, run->end_hash);
    write_hash(out, run->end_view_hash);
    rtk_text_put(out, "\n");
    write_rows(out, "ticks", run->row_sums[RTK_STATE], &run->ticks);
    write_rows(out, "frames", run->row_sums[RTK_VIEW], &run->frames);
    if (run->drawing_lines.count) {
        rtk_text_put(out, "lines");
        write_marks(out, &run->drawing_lines);
    }
    for (size_t i = 0; i < golden->names.count; i++)
        write_history(out, &golden->names.items[i], &run->histories.items[i],
                      run == first ? NULL : &first->histories.items[i]);
}

static void write_hashes(rtk_text *out, const rtk_golden *golden) {
    rtk_text_printf(out, "\nhashes\nranges %" PRId64 " %" PRId64 "\n", golden->row_span,
                    golden->field_span);
    for (size_t i = 0; i < golden->input_hashes.count; i++) {
        if (golden->input_hashes.items[i])
            write_line(out, "input", golden->inputs.items[i], &golden->input_hashes.items[i]);
    }
    for (size_t i = 0; i < golden->sources.count; i++) {
        const rtk_source *source = &golden->sources.items[i];
        write_line(out, source->clip ? "clip" : "source", source->path, &source->hash);
    }
    for (size_t i = 0; i < golden->runs.count; i++)
        write_run_hashes(out, golden, &golden->runs.items[i]);
}

void rtk_golden_write(rtk_text *out, const rtk_golden *golden) {
    rtk_text_printf(out, "retick golden %d\n", golden->version);
    write_line(out, "scenario", golden->scenario, NULL);
    rtk_text_printf(out, "duration %" PRId64 " %s\nevery %" PRId64 "\n", golden->duration,
                    rtk_origin_names[golden->duration_origin], golden->every);
    if (golden->declared_runs)
        write_line(out, "runs", golden->declared_runs, NULL);
    rtk_text_put(out, golden->whole_frames ? "whole-frames\n" : "");
    for (size_t i = 0; i < golden->inputs.count; i++)
        write_line(out, "input", golden->inputs.items[i], NULL);
    if (golden->cwd)
        write_line(out, "cwd", golden->cwd, NULL);
    for (size_t i = 0; i < golden->arguments.count; i++)
        write_line(out, "arg", golden->arguments.items[i], NULL);
    for (size_t i = 0; i < golden->held.count; i++)
        write_line(out, "holds", golden->held.items[i], NULL);
    for (size_t i = 0; i < golden->unsteady.count; i++)
        write_line(out, "unsteady", golden->unsteady.items[i], NULL);
    for (size_t i = 0; i < golden->runs.count; i++)
        write_values(out, &golden->runs.items[i]);
    write_hashes(out, golden);

    rtk_text_put(out, "\n");
    uint64_t checksum = rtk_hash_bytes(rtk_text_string(out), out->count);
    rtk_text_printf(out, "checksum %016" PRIx64 "\n", checksum);
}
