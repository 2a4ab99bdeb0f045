#include "replay/golden/golden.h"

#include "replay/game/game.h"
#include "replay/os/os.h"
#include "replay/scenario/scenario.h"
#include "sim/base/hash.h"

#include <stdlib.h>

const char *const rtk_origin_names[] = {"default", "scenario", "flag", NULL};
const char *const rtk_part_names[] = {"state", "view", NULL};
const char *const rtk_log_option_names[] = {"format", "stream", "column", "unit",
                                            "kind",   "from",   "to",     NULL};
const char rtk_base85[] =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";

uint64_t rtk_golden_term(const rtk_golden *golden, int64_t number, uint64_t hash) {
    return golden->version == 1 ? hash : rtk_hash_pair(hash, (uint64_t)number);
}

uint64_t rtk_golden_mark(const rtk_golden *golden, uint64_t sum) {
    return golden->version == 1 ? sum : sum % RTK_MARKS;
}

uint64_t rtk_golden_recorded_mark(const rtk_golden *golden, const rtk_golden_run *run,
                                  rtk_part part, int64_t number) {
    if (part == RTK_VIEW)
        return run->frames.items[number / golden->row_span];
    int64_t range = (number - 1) / golden->row_span, shared = run->shared_ticks / golden->row_span;
    return range < shared ? golden->runs.items[0].ticks.items[range]
                          : run->ticks.items[range - shared];
}

static const rtk_snapshot *find_checkpoint(const rtk_golden_run *run, rtk_part part, int64_t at) {
    for (size_t i = 0; i < run->checkpoints[part].count; i++) {
        if (run->checkpoints[part].items[i].at == at)
            return &run->checkpoints[part].items[i].fields;
    }
    return NULL;
}

const rtk_snapshot *rtk_golden_fields_at(const rtk_golden *golden, const rtk_golden_run *run,
                                         rtk_part part, int64_t at) {
    static const rtk_snapshot nothing;
    if (part == RTK_VIEW && at == RTK_AT_END && !run->checkpoints[part].count)
        return &nothing;
    const rtk_golden_run *reference = &golden->runs.items[0];
    bool shared = at == RTK_AT_END ? run->end_hash == reference->end_hash : at <= run->shared_ticks;
    return find_checkpoint(part == RTK_STATE && shared ? reference : run, part, at);
}

int64_t rtk_golden_parts_at(const rtk_golden *golden, size_t run) {
    const rtk_golden_run *first = &golden->runs.items[0], *other = &golden->runs.items[run];
    bool parts = run && other->shared_ticks < RTK_MIN(other->tick_count, first->tick_count);
    return parts ? other->shared_ticks + 1 : 0;
}

char *rtk_declared_runs(const rtk_subject *subject) {
    rtk_text runs = {0};
    rtk_text_put(&runs, "");
    for (size_t i = 0; i < subject->config.options.count; i++) {
        const rtk_option *option = &subject->config.options.items[i];
        if (strcmp(option->key, "runs") == 0)
            rtk_text_printf(&runs, "%s%s", runs.count ? ", " : "", option->value);
    }
    if (runs.failed)
        rtk_text_free(&runs);
    return runs.items;
}

static bool gather_source(rtk_sources *sources, rtk_source source, const char *folder,
                          rtk_error *err) {
    char *path = rtk_path_relative(source.path, folder);
    if (!path && !rtk_file_exists(source.path))
        return rtk_fail_at(err, source.path, 0, "was removed during the run");
    for (size_t i = 0; path && i < sources->count; i++) {
        if (strcmp(sources->items[i].path, path) == 0) {
            free(path);
            return true;
        }
    }
    source.path = path;
    if (path && RTK_PUSH(sources, source))
        return true;
    free(path);
    return rtk_fail_memory(err);
}

bool rtk_gather_sources(rtk_sources *sources, const rtk_golden *golden, const rtk_subject *subject,
                        const rtk_outcome *outcome, rtk_error *err) {
    char *folder = rtk_path_folder(rtk_subject_file(subject));
    bool ok = folder || rtk_fail_memory(err);
    for (size_t i = 0; ok && i < outcome->sources.count; i++) {
        rtk_source source = outcome->sources.items[i];
        bool left_out = golden->version > 1 && subject->load == rtk_load_plugin &&
                        strcmp(source.path, subject->path) == 0;
        ok = left_out || gather_source(sources, source, folder, err);
    }
    free(folder);
    return ok;
}

static void free_run(rtk_golden_run *run) {
    free(run->name);
    for (size_t i = 0; i < RTK_LOG_OPTIONS; i++)
        free(run->log_options[i]);
    free(run->ticks.items);
    free(run->frames.items);
    free(run->drawing_lines.items);
    rtk_histories_free(&run->histories);
    for (size_t part = 0; part < RTK_COUNT(run->checkpoints); part++) {
        for (size_t i = 0; i < run->checkpoints[part].count; i++)
            rtk_snapshot_free(&run->checkpoints[part].items[i].fields);
        free(run->checkpoints[part].items);
    }
}

void rtk_golden_free(rtk_golden *golden) {
    free(golden->scenario);
    free(golden->declared_runs);
    rtk_strings_free(&golden->inputs);
    rtk_strings_free(&golden->arguments);
    rtk_strings_free(&golden->held);
    rtk_strings_free(&golden->unsteady);
    free(golden->cwd);
    free(golden->input_hashes.items);
    rtk_names_free(&golden->names);
    rtk_sources_free(&golden->sources);
    for (size_t i = 0; i < golden->runs.count; i++)
        free_run(&golden->runs.items[i]);
    free(golden->runs.items);
    *golden = (rtk_golden){0};
}
