/* A golden as a file: its line endings, its version and its checksum. */
#include "replay/game/secrets.h"
#include "replay/golden/golden.h"
#include "replay/golden/parser.h"
#include "replay/os/os.h"
#include "sim/base/hash.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

/* Undoes what editors and version control do: a BOM, other line endings, blanks at the ends of
 * lines. */
static void normalise(rtk_text *text, const char *bytes, size_t length) {
    size_t start = length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0, kept = 0;
    rtk_text_add(text, bytes + start, length - start);
    for (size_t i = 0; i < text->count; i++) {
        bool line_ends = text->items[i] == '\r' || text->items[i] == '\n';
        while (line_ends && kept && isblank((unsigned char)text->items[kept - 1]))
            kept--;
        if (text->items[i] != '\r' || text->items[i + 1] != '\n')
            text->items[kept++] = line_ends ? '\n' : text->items[i];
    }
    while (kept && isspace((unsigned char)text->items[kept - 1]))
        kept--;
    rtk_text_truncate(text, kept);
}

static bool read_version(rtk_golden *golden, const char *text, const char *path, rtk_error *err) {
    static const char title[] = "retick golden ";
    if (!*text)
        return rtk_fail_at(err, path, 0, "the golden is empty" RTK_GOLDEN_REMEDY);
    if (!rtk_starts_with(text, title))
        return rtk_fail_at(err, path, 1,
                           "not a golden: those are UTF-8, and start with '%s'" RTK_GOLDEN_REMEDY,
                           title);
    long long version = strtoll(text + strlen(title), NULL, 10);
    if (version > RTK_GOLDEN_VERSION)
        return rtk_fail_at(err, path, 1,
                           "this golden has format version %lld, from a newer retick; this one "
                           "reads up to version %d, so upgrade it",
                           version, RTK_GOLDEN_VERSION);
    golden->version = version > 0 ? (int)version : 0;
    return version > 0 ||
           rtk_fail_at(err, path, 1, "damaged golden: expected a format version" RTK_GOLDEN_REMEDY);
}

static int64_t line_of(const char *text, const char *place) {
    int64_t line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

/* Takes the checksum's line off the text. */
static bool check_sum(rtk_text *text, const char *path, rtk_error *err) {
    const char *all = rtk_text_string(text), *conflict = strstr(all, "\n<<<<<<< ");
    if (conflict)
        return rtk_fail_at(err, path, line_of(all, conflict + 1),
                           "the golden has a merge conflict; run 'retick record' to replace it");
    size_t length = text->count;
    while (length && all[length - 1] != '\n')
        length--;
    char expected[32];
    snprintf(expected, sizeof expected, "checksum %016" PRIx64, rtk_hash_bytes(all, length));
    if (text->count - length != strlen(expected) || !rtk_starts_with(all + length, "checksum "))
        return rtk_fail_at(
            err, path, line_of(all, all + length),
            "the golden is cut short: it does not end with a checksum" RTK_GOLDEN_REMEDY);
    if (strcmp(all + length, expected) != 0 || strlen(all) != text->count)
        return rtk_fail_at(
            err, path, line_of(all, all + length),
            "the golden is damaged or was edited: its checksum is wrong" RTK_GOLDEN_REMEDY);
    rtk_text_truncate(text, length);
    return true;
}

bool rtk_golden_parse(rtk_golden *golden, const char *bytes, size_t length, const char *path,
                      rtk_error *err) {
    rtk_text text = {0};
    normalise(&text, bytes, length);
    rtk_golden_parser p = {.at = rtk_text_string(&text), .path = path, .line = 1, .err = err};
    bool ok = rtk_allocated(&p, !text.failed) && read_version(golden, p.at, path, err) &&
              check_sum(&text, path, err);
    if (ok)
        rtk_golden_read_body(&p, golden);
    rtk_text_free(&p.word);
    rtk_text_free(&text);
    return ok && !p.failed;
}

static bool restore_cwd(rtk_golden *golden, const char *golden_path) {
    char *stored = golden->cwd;
    bool ok = !stored || (golden->cwd = rtk_path_beside(golden_path, stored));
    free(stored);
    return ok;
}

static bool restore_arguments(rtk_golden *golden) {
    for (size_t i = 0; golden->version > 2 && i < golden->arguments.count; i++) {
        char *restored = rtk_restore_argument(golden->arguments.items[i]);
        if (!restored)
            return false;
        free(golden->arguments.items[i]);
        golden->arguments.items[i] = restored;
    }
    return true;
}

bool rtk_golden_load(rtk_golden *golden, const char *path, rtk_error *err) {
    if (!rtk_file_exists(path))
        return rtk_fail_at(err, path, 0,
                           "there is no such golden; write it with 'retick record', or name its "
                           "folder with --golden");
    rtk_text content = {0};
    bool ok = rtk_read_file(path, RTK_MAX_GOLDEN_BYTES, &content, err) &&
              rtk_golden_parse(golden, rtk_text_string(&content), content.count, path, err) &&
              ((rtk_golden_restore_inputs(golden, path) && restore_cwd(golden, path) &&
                restore_arguments(golden)) ||
               rtk_fail_memory(err));
    rtk_text_free(&content);
    return ok;
}
