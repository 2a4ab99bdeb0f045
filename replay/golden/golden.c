#include "replay/golden/golden.h"

#include "replay/os/os.h"

#include <stdlib.h>

const char *const rtk_origin_names[] = {"default", "scenario", "flag", NULL};
const char *const rtk_part_names[] = {"state", "view", NULL};
const char *const rtk_log_option_names[] = {"format", "stream", "column", "unit",
                                            "kind",   "from",   "to",     NULL};
const char rtk_base85[] =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";

int64_t rtk_golden_ticks(const rtk_golden_run *run) {
    return (int64_t)(run->shared_ticks + run->ticks.count);
}

uint64_t rtk_golden_tick_hash(const rtk_golden *golden, const rtk_golden_run *run, int64_t tick) {
    size_t index = (size_t)tick - 1;
    return index < run->shared_ticks ? golden->runs.items[0].ticks.items[index]
                                     : run->ticks.items[index - run->shared_ticks];
}

char *rtk_golden_path(const char *folder, const char *scenario) {
    /* A game's folder may be given as "." or "..". */
    char *resolved = rtk_is_folder(scenario) ? rtk_path_resolve(scenario) : rtk_copy(scenario);
    char *stem = resolved ? rtk_path_stem(resolved) : NULL;
    char *name = stem ? rtk_format("%s.golden", stem) : NULL;
    char *path = name ? rtk_path_join(folder, name) : NULL;
    free(resolved);
    free(stem);
    free(name);
    return path;
}

char *rtk_declared_runs(const rtk_subject *subject) {
    rtk_text runs = {0};
    rtk_text_put(&runs, "");
    for (size_t i = 0; i < subject->script.options.count; i++) {
        const rtk_option *option = &subject->script.options.items[i];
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

bool rtk_gather_sources(rtk_sources *sources, const rtk_subject *subject,
                        const rtk_outcome *outcome, rtk_error *err) {
    char *folder = rtk_path_folder(subject->path);
    bool ok = folder || rtk_fail_memory(err);
    for (size_t i = 0; ok && i < outcome->sources.count; i++)
        ok = gather_source(sources, outcome->sources.items[i], folder, err);
    free(folder);
    return ok;
}

static void free_run(rtk_golden_run *run) {
    free(run->name);
    for (size_t i = 0; i < RTK_LOG_OPTIONS; i++)
        free(run->log_options[i]);
    free(run->ticks.items);
    free(run->frames.items);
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
    rtk_sources_free(&golden->sources);
    for (size_t i = 0; i < golden->runs.count; i++)
        free_run(&golden->runs.items[i]);
    free(golden->runs.items);
    *golden = (rtk_golden){0};
}
