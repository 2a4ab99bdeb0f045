#include "cli/outputs.h"

#include "replay/os/os.h"

#include <stdlib.h>

const output_kind junit_output = {"a JUnit report", "<testsuite", ".xml"};
const output_kind html_output = {"a page that retick wrote", "'unsafe-inline'\">\n<title>retick",
                                 ".html"};
const output_kind svg_output = {"a plot of frame times", "<title>Frame times</title>", ".svg"};
const output_kind trace_output = {"a trace that retick wrote", "retick trace ", NULL};
const output_kind sarif_output = {"SARIF that retick wrote", "\"driver\":{\"name\":\"retick\"",
                                  NULL};
/* People edit it freely. Its reader refuses any other file. */
const output_kind baseline_output = {"a baseline", "", NULL};

bool spare_input(const output_file *outputs, size_t count, const char *input, rtk_error *err) {
    for (size_t i = 0; i < count; i++) {
        if (outputs[i].path && rtk_is_plain_file(input) && rtk_same_file(outputs[i].path, input))
            return rtk_fail_at(err, outputs[i].path, 0,
                               "this is an input, and would be lost; write to another file");
    }
    return true;
}

/* Without its carriage returns, which version control may have added. */
static size_t read_start(FILE *file, char *start, size_t size) {
    size_t length = 0;
    for (int letter; length + 1 < size && (letter = getc(file)) != EOF;) {
        if (letter != '\r')
            start[length++] = letter ? (char)letter : ' ';
    }
    start[length] = '\0';
    return length;
}

static bool may_replace(const output_file *output) {
    const output_kind *kind = output->kind;
    FILE *file = fopen(output->path, "rb");
    if (!file)
        return false;
    char start[1024];
    size_t length = read_start(file, start, sizeof start);
    bool whole = feof(file);
    fclose(file);
    char *target = kind->suffix ? rtk_path_resolve(output->path) : NULL; /* It may be a link. */
    bool leftover = whole && target && rtk_ends_with(target, kind->suffix) && !strchr(start, '<');
    free(target);
    return strstr(start, kind->mark) || leftover || (whole && length == 0);
}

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

bool spare_other_files(const output_file *outputs, size_t count, rtk_error *err) {
    for (size_t i = 0; i < count; i++) {
        const char *path = outputs[i].path;
        if (!path)
            continue;
        if (rtk_ends_with(path, ".golden"))
            return rtk_fail_at(err, path, 0,
                               "this is a golden's name, and the golden would be lost; write to "
                               "another file");
        if (rtk_is_plain_file(path) && !may_replace(&outputs[i]))
            return rtk_fail_at(err, path, 0,
                               "this is not %s, and would be lost; write to another file, or "
                               "delete this one first",
                               outputs[i].kind->noun);
        for (size_t k = 0; k < i; k++) {
            if (outputs[k].path && same_place(outputs[k].path, path))
                return rtk_fail_at(err, path, 0, "two flags write here; give each its own file");
        }
    }
    return true;
}
