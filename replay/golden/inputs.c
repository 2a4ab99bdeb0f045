/* A golden's --input flags, and the files among them. */
#include "replay/golden/golden.h"

#include "replay/os/os.h"

#include <stdlib.h>

/* A pipe has no path to keep, and cannot be read again. */
static bool names_file(const char *input) {
    return input[0] == '@' && rtk_is_plain_file(input + 1) && !rtk_starts_with(input, "@/dev/");
}

static bool hash_file(const char *path, uint64_t *hash, rtk_error *err) {
    rtk_text content = {0};
    rtk_sources file = {0};
    bool ok = rtk_read_text_file(path, RTK_MAX_GOLDEN_BYTES, &content, err) &&
              rtk_sources_add(&file, path, &content, false, err);
    *hash = ok ? file.items[0].hash : 0;
    rtk_sources_free(&file);
    rtk_text_free(&content);
    return ok;
}

bool rtk_golden_keep_inputs(rtk_golden *golden, const char *const *inputs, rtk_error *err) {
    for (; inputs && *inputs; inputs++) {
        uint64_t hash = 0;
        if (names_file(*inputs) && !hash_file(*inputs + 1, &hash, err))
            return false;
        if (!RTK_PUSH(&golden->input_hashes, hash) ||
            !rtk_strings_take(&golden->inputs, rtk_copy(*inputs)))
            return rtk_fail_memory(err);
    }
    return true;
}

/* Takes `path`. */
static bool replace_path(char **input, char *path) {
    char *moved = path ? rtk_format("@%s", path) : NULL;
    free(path);
    if (!moved)
        return false;
    free(*input);
    *input = moved;
    return true;
}

bool rtk_golden_store_inputs(rtk_golden *golden, const char *folder) {
    bool ok = true;
    for (size_t i = 0; ok && i < golden->input_hashes.count; i++) {
        char **input = &golden->inputs.items[i];
        ok = !golden->input_hashes.items[i] ||
             replace_path(input, rtk_path_relative(*input + 1, folder));
    }
    return ok;
}

bool rtk_golden_restore_inputs(rtk_golden *golden, const char *golden_path) {
    bool ok = true;
    for (size_t i = 0; ok && i < golden->input_hashes.count; i++) {
        char **input = &golden->inputs.items[i];
        if (golden->input_hashes.items[i])
            ok = replace_path(input, rtk_path_beside(golden_path, *input + 1)) &&
                 (!rtk_file_exists(*input + 1) ||
                  replace_path(input, rtk_path_relative(*input + 1, ".")));
    }
    return ok;
}

bool rtk_golden_has_inputs(const rtk_golden *golden, const char *const *inputs, size_t count) {
    bool same = count == golden->inputs.count;
    for (size_t i = 0; same && i < count; i++) {
        const char *recorded = golden->inputs.items[i];
        same = strcmp(inputs[i], recorded) == 0 || (inputs[i][0] == '@' && recorded[0] == '@' &&
                                                    rtk_same_file(inputs[i] + 1, recorded + 1));
    }
    return same;
}

bool rtk_golden_changed_inputs(const rtk_golden *golden, rtk_strings *changed, rtk_error *err) {
    for (size_t i = 0; i < golden->input_hashes.count; i++) {
        const char *path = golden->inputs.items[i] + 1;
        uint64_t recorded = golden->input_hashes.items[i], hash = 0;
        if (recorded && !hash_file(path, &hash, err))
            return false;
        if (hash != recorded && !rtk_strings_take(changed, rtk_copy(path)))
            return rtk_fail_memory(err);
    }
    return true;
}
