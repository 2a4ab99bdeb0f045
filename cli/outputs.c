#include "cli/outputs.h"

#include "replay/os/os.h"

#include <stdlib.h>

/* Neither need exist yet. */
static bool same_place(const char *a, const char *b) {
    if (rtk_file_exists(a))
        return rtk_is_plain_file(a) && rtk_same_file(a, b);
    char *a_folder = rtk_path_folder(a), *b_folder = rtk_path_folder(b);
    bool same = strcmp(rtk_path_name(a), rtk_path_name(b)) == 0 &&
                (!a_folder || !b_folder || rtk_same_file(a_folder, b_folder));
    free(a_folder);
    free(b_folder);
    return same;
}

bool spare_input(const output_file *outputs, size_t count, const char *input, rtk_error *err) {
    for (size_t i = 0; i < count; i++) {
        if (outputs[i].path && same_place(input, outputs[i].path))
            return rtk_fail_at(err, outputs[i].path, 0,
                               "this is an input, and would be lost; write to another file");
    }
    return true;
}

bool spare_other_files(const output_file *outputs, size_t count, rtk_error *err) {
    for (size_t i = 0; i < count; i++) {
        const char *path = outputs[i].path;
        if (!path)
            continue;
        if (rtk_ends_with(path, ".golden"))
            return rtk_fail_at(err, path, 0,
                               "this is a golden's name, and the golden would be lost; write to "
                               "another file");
        if (!rtk_output_may_replace(path, outputs[i].kind, err))
            return false;
        for (size_t k = 0; k < i; k++) {
            if (outputs[k].path && same_place(outputs[k].path, path))
                return rtk_fail_at(err, path, 0, "two flags write here; give each its own file");
        }
    }
    return true;
}
