#include "replay/golden/golden.h"
#include "sim/base/hash.h"

#include <inttypes.h>

static void write_hash(rtk_text *out, uint64_t hash) {
    char digits[RTK_HASH_DIGITS];
    for (size_t i = sizeof digits; i-- > 0; hash /= 85)
        digits[i] = rtk_base85[hash % 85];
    rtk_text_add(out, digits, sizeof digits);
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
    if (hash) {
        rtk_text_put(out, " ");
        write_hash(out, *hash);
    }
    rtk_text_put(out, "\n");
}

static void write_hashes(rtk_text *out, const rtk_hashes *hashes) {
    for (size_t i = 1; i <= hashes->count; i++) {
        write_hash(out, hashes->items[i - 1]);
        if (i % RTK_HASHES_PER_LINE == 0 || i == hashes->count)
            rtk_text_put(out, "\n");
    }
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

static void write_run(rtk_text *out, const rtk_golden_run *run) {
    rtk_text_put(out, "\n");
    write_line(out, run->is_log ? "log" : "rate", run->name, run->is_log ? &run->log_hash : NULL);
    for (size_t i = 0; i < RTK_LOG_OPTIONS; i++) {
        if (run->log_options[i])
            write_line(out, rtk_log_option_names[i], run->log_options[i], NULL);
    }
    rtk_text_put(out, run->loop ? "loop\n" : "");
    rtk_text_printf(out, "end %" PRId64 " %" PRId64 " %zu ", run->play, run->now, run->cues);
    write_hash(out, run->end_hash);
    rtk_text_put(out, "\n");
    for (size_t part = 0; part < RTK_COUNT(run->checkpoints); part++)
        write_checkpoints(out, rtk_part_names[part], &run->checkpoints[part]);
    rtk_text_printf(out, "ticks %" PRId64 " shared %zu\n", rtk_golden_ticks(run),
                    run->shared_ticks);
    write_hashes(out, &run->ticks);
    rtk_text_printf(out, "frames %zu\n", run->frames.count - 1);
    write_hashes(out, &run->frames);
}

void rtk_golden_write(rtk_text *out, const rtk_golden *golden) {
    rtk_text_printf(out, "retick golden %d\n", RTK_GOLDEN_VERSION);
    write_line(out, "scenario", golden->scenario, NULL);
    rtk_text_printf(out, "duration %" PRId64 " %s\nevery %" PRId64 "\n", golden->duration,
                    rtk_origin_names[golden->duration_origin], golden->every);
    if (golden->declared_runs)
        write_line(out, "runs", golden->declared_runs, NULL);
    rtk_text_put(out, golden->whole_frames ? "whole-frames\n" : "");
    for (size_t i = 0; i < golden->inputs.count; i++)
        write_line(out, "input", golden->inputs.items[i], NULL);
    for (size_t i = 0; i < golden->sources.count; i++) {
        const rtk_source *source = &golden->sources.items[i];
        write_line(out, source->clip ? "clip" : "source", source->path, &source->hash);
    }
    for (size_t i = 0; i < golden->runs.count; i++)
        write_run(out, &golden->runs.items[i]);

    rtk_text_put(out, "\n");
    uint64_t checksum = rtk_hash_bytes(rtk_text_string(out), out->count);
    rtk_text_printf(out, "checksum %016" PRIx64 "\n", checksum);
}
