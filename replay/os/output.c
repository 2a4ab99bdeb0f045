#include "replay/os/output.h"

#include "replay/os/os.h"
#include "sim/base/hash.h"

#include <inttypes.h>
#include <string.h>

#define REMEDY "and would be lost; write to another file, or delete this one first"

enum { DIGITS = 16, MOST_BYTES = INT32_MAX };

/* A seal is `opening`, the digest and `closing`: a comment, where the format has them. */
static const struct {
    const char *noun, *opening, *closing;
} kinds[RTK_OUTPUT_KINDS] = {
    [RTK_OUTPUT_JUNIT] = {"a JUnit report", "<!-- retick seal: junit ", " -->"},
    [RTK_OUTPUT_PAGE] = {"a page", "<!-- retick seal: page ", " -->"},
    [RTK_OUTPUT_PLOT] = {"a plot of frame times", "<!-- retick seal: plot ", " -->"},
    [RTK_OUTPUT_SARIF] = {"a SARIF log", ",\"properties\":{\"retickSeal\":\"sarif ", "\"}}"},
    [RTK_OUTPUT_CONVERTED_TRACE] = {"a converted trace", "# retick seal: converted ", ""},
    [RTK_OUTPUT_FOUND_TRACE] = {"a hunt's find", "# retick seal: found ", ""},
    [RTK_OUTPUT_INPUT] = {"a file of saved input", "# retick seal: input ", ""},
};

/* Version control changes line endings, and that is no edit. */
static void unify_line_ends(rtk_text *text) {
    size_t kept = 0;
    for (size_t i = 0; i < text->count; i++) {
        char letter = text->items[i];
        if (letter != '\r' || text->items[i + 1] != '\n')
            text->items[kept++] = (char)(letter == '\r' ? '\n' : letter);
    }
    rtk_text_truncate(text, kept);
}

typedef struct seal {
    char text[80];
} seal;

static seal seal_of(const char *content, size_t length, rtk_output_kind kind) {
    seal made;
    snprintf(made.text, sizeof made.text, "%s%0*" PRIx64 "%s", kinds[kind].opening, DIGITS,
             rtk_hash_bytes(content, length), kinds[kind].closing);
    return made;
}

static bool is_sealed(const rtk_text *file, rtk_output_kind kind) {
    size_t end = file->count;
    while (end && file->items[end - 1] == '\n')
        end--;
    size_t length = strlen(kinds[kind].opening) + DIGITS + strlen(kinds[kind].closing);
    return end >= length && memcmp(file->items + end - length,
                                   seal_of(file->items, end - length, kind).text, length) == 0;
}

static bool refuse(const char *path, const rtk_text *file, rtk_output_kind kind, rtk_error *err) {
    const char *text = rtk_text_string(file);
    if (strstr(text, kinds[kind].opening))
        return rtk_fail_at(err, path, 0, "this has been edited since retick wrote it, " REMEDY);
    for (size_t other = 0; other < RTK_OUTPUT_KINDS; other++) {
        if (strstr(text, kinds[other].opening))
            return rtk_fail_at(err, path, 0, "this is %s, not %s, " REMEDY, kinds[other].noun,
                               kinds[kind].noun);
    }
    return rtk_fail_at(err, path, 0, "this is not %s with retick's seal, " REMEDY,
                       kinds[kind].noun);
}

bool rtk_output_may_replace(const char *path, rtk_output_kind kind, rtk_error *err) {
    if (!rtk_is_plain_file(path))
        return rtk_refuse_broken_link(path, err);
    rtk_text file = {0};
    bool ok = rtk_read_text_file(path, MOST_BYTES, &file, err);
    if (ok && file.count) {
        unify_line_ends(&file);
        ok = is_sealed(&file, kind) || refuse(path, &file, kind, err);
    } else if (!ok) {
        rtk_error_append(err, "\nit is not known to be retick's, " REMEDY);
    }
    rtk_text_free(&file);
    return ok;
}

bool rtk_output_save(const char *path, rtk_output_kind kind, rtk_text *content, rtk_error *err) {
    if (content->failed)
        return rtk_fail_memory(err);
    unify_line_ends(content);
    rtk_text_printf(content, "%s\n", seal_of(content->items, content->count, kind).text);
    return rtk_output_may_replace(path, kind, err) && rtk_write_file(path, content, err);
}
