#include "cli/suite_files.h"

#include "replay/game/game.h"
#include "replay/golden/location.h"
#include "replay/os/os.h"

#include <inttypes.h>
#include <stdlib.h>

static void free_file(suite_file *file) {
    free(file->scenario);
    free(file->golden_path);
}

/* Takes `scenario`. With no `folder` of goldens, its own path stands for the golden's. */
static bool add_file(suite_files *files, char *scenario, const char *folder, rtk_error *err) {
    suite_file file = {scenario, !scenario ? NULL
                                 : folder  ? rtk_golden_path(folder, scenario)
                                           : rtk_copy(scenario)};
    if (file.golden_path && RTK_PUSH(files, file))
        return true;
    free_file(&file);
    return rtk_fail_memory(err);
}

static bool check_game(const char *folder, rtk_error *err) {
    rtk_program program = {0};
    bool found = rtk_find_entry(&program, folder, err);
    if (!found)
        rtk_error_append(err, " (it has no scenarios either: no .lua file lies directly in it)");
    rtk_program_free(&program);
    return found;
}

static bool add_path(suite_files *files, const char *path, const char *folder, rtk_error *err) {
    if (!rtk_is_folder(path))
        return add_file(files, rtk_copy(path), folder, err);
    rtk_strings names = {0};
    size_t before = files->count;
    bool ok = rtk_list_folder(path, &names, err), is_game = false;
    for (size_t i = 0; i < names.count; i++)
        is_game |=
            strcmp(names.items[i], "main.lua") == 0 || (!folder && rtk_names_entry(names.items[i]));
    if (ok && is_game)
        ok = add_file(files, rtk_copy(path), folder, err);
    for (size_t i = 0; ok && !is_game && i < names.count; i++) {
        if (rtk_ends_with(names.items[i], ".lua"))
            ok = add_file(files, rtk_path_join(path, names.items[i]), folder, err);
    }
    rtk_strings_free(&names);
    return ok && (files->count > before || ((!folder || check_game(path, err)) &&
                                            add_file(files, rtk_copy(path), folder, err)));
}

static int by_golden(const void *first, const void *second) {
    const suite_file *a = first, *b = second;
    int order = strcmp(a->golden_path, b->golden_path);
    return order ? order : strcmp(a->scenario, b->scenario);
}

static bool refuse_clashes(const suite_files *files, rtk_error *err) {
    for (size_t i = 1; i < files->count; i++) {
        const suite_file *a = &files->items[i - 1], *b = &files->items[i];
        if (strcmp(a->golden_path, b->golden_path) == 0 && strcmp(a->scenario, b->scenario) != 0 &&
            !rtk_same_file(a->scenario, b->scenario))
            return rtk_fail(err,
                            "%s and %s would share %s; rename one, or give each a command with "
                            "its own --golden folder",
                            a->scenario, b->scenario, a->golden_path);
    }
    return true;
}

/* Drops a scenario that was named twice, and those of other shards. */
static void keep_shard(suite_files *files, const suite_options *options) {
    size_t kept = 0;
    int64_t distinct = 0;
    for (size_t i = 0; i < files->count; i++) {
        suite_file file = files->items[i];
        bool twice =
            i + 1 < files->count && strcmp(file.golden_path, files->items[i + 1].golden_path) == 0;
        if (!twice && (!options->shards || distinct++ % options->shards == options->shard - 1))
            files->items[kept++] = file;
        else
            free_file(&file);
    }
    files->count = kept;
}

bool find_suite_files(suite_files *files, const suite_options *options, rtk_error *err) {
    const char *folder = options->golden_folder ? options->golden_folder : "golden";
    for (size_t i = 0; i < options->path_count; i++) {
        if (!add_path(files, options->paths[i], options->without_goldens ? NULL : folder, err))
            return false;
    }
    RTK_SORT(files, by_golden);
    if (!refuse_clashes(files, err))
        return false;
    keep_shard(files, options);
    return files->count ||
           rtk_fail(err, "no scenarios in shard %" PRId64 "/%" PRId64 "; use fewer shards",
                    options->shard, options->shards);
}

void free_suite_files(suite_files *files) {
    for (size_t i = 0; i < files->count; i++)
        free_file(&files->items[i]);
    free(files->items);
}
