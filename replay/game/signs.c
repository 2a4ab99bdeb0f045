#include "replay/game/game.h"

#include "replay/os/os.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 16 << 20, DEEPEST = 4 };

typedef struct reading {
    const char *suffix;
    rtk_text *source;
    rtk_text imports; /* The words of the lines that import, each between spaces. */
    rtk_strings done;
} reading;

static void keep_imports(rtk_text *words, char *text) {
    for (char *line = text, *end; *line; line = end + 1) {
        end = line + strcspn(line, "\r\n");
        bool is_last = !*end;
        *end = '\0';
        for (const char *at = strstr(line, "import") ? line : end; at <= end; at++) {
            bool in_word = isalnum((unsigned char)*at) || *at == '_' || (*at & 0x80);
            rtk_text_add(words, in_word ? at : " ", 1);
        }
        if (is_last)
            return;
    }
}

/* One that cannot be read shows no sign; the engine will say why. */
static bool read_once(reading *r, const char *path) {
    for (size_t i = 0; i < r->done.count; i++) {
        if (strcmp(r->done.items[i], path) == 0)
            return true;
    }
    rtk_text text = {0};
    rtk_error ignored;
    if (rtk_is_plain_file(path) && rtk_read_file(path, MOST_BYTES, &text, &ignored) && text.items) {
        rtk_text_printf(r->source, "%s\n", text.items);
        keep_imports(&r->imports, text.items);
    }
    rtk_text_free(&text);
    return rtk_strings_take(&r->done, rtk_copy(path));
}

static bool is_imported(reading *r, const char *name, int depth) {
    char *word = rtk_format(" %.*s ", (int)strcspn(name, "."), name);
    r->imports.failed |= !word;
    bool named = word && *name != '.' && strstr(rtk_text_string(&r->imports), word);
    free(word);
    return named || (depth > 0 && rtk_starts_with(name, "__init__."));
}

static bool read_imported(reading *r, const char *folder, int depth) {
    rtk_strings names = {0};
    rtk_error ignored;
    bool listed = rtk_list_folder(folder, &names, &ignored), ok = true;
    for (size_t i = 0; listed && ok && i < names.count; i++) {
        if (!is_imported(r, names.items[i], depth))
            continue;
        char *path = rtk_path_join(folder, names.items[i]);
        if (!path)
            ok = false;
        else if (rtk_is_folder(path))
            ok = depth == DEEPEST || read_imported(r, path, depth + 1);
        else if (rtk_ends_with(path, r->suffix))
            ok = read_once(r, path);
        free(path);
    }
    rtk_strings_free(&names);
    return ok;
}

bool rtk_read_with_imports(const char *entry, const char *suffix, rtk_text *source,
                           rtk_error *err) {
    reading r = {.suffix = suffix, .source = source};
    char *folder = rtk_path_folder(entry);
    rtk_text_put(&r.imports, " ");
    bool ok = folder && read_once(&r, entry);
    for (size_t before = 0; ok && before < r.done.count;) {
        before = r.done.count;
        ok = read_imported(&r, folder, 0);
    }
    ok = ok && !r.imports.failed && !source->failed;
    free(folder);
    rtk_text_free(&r.imports);
    rtk_strings_free(&r.done);
    return ok || rtk_fail_memory(err);
}

size_t rtk_count_signs(const rtk_adapter *adapter, const char *source) {
    size_t count = 0;
    for (const char *const *sign = adapter->signs; *sign; sign++)
        count += strstr(source, *sign) != NULL;
    return count;
}
