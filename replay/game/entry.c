/* Finds a game's main file, and so its adapter, as the manifests say. */
#include "replay/game/game.h"

#include "replay/os/os.h"
#include "sim/base/names.h"

#include <stdlib.h>

enum { MOST_ENTRY_BYTES = 16 << 20, DEEPEST = 2, MOST_LISTED = 8 };

static bool has_suffix(const char *path, const char *const *suffixes) {
    while (*suffixes && !rtk_ends_with(path, *suffixes))
        suffixes++;
    return *suffixes;
}

static bool is_entry(const rtk_adapter *adapter, const char *path) {
    return adapter->entry && strcmp(rtk_path_name(path), adapter->entry) == 0;
}

static bool matches_any(const char *const *patterns, const char *text) {
    while (*patterns && !rtk_pattern_matches(*patterns, text))
        patterns++;
    return *patterns;
}

static bool has_magic(const rtk_adapter *adapter, const char *path) {
    if (!adapter->magic || matches_any(adapter->not_entries, rtk_path_name(path)) ||
        !rtk_is_plain_file(path))
        return false;
    FILE *file = fopen(path, "rb");
    const char *wanted = adapter->magic;
    while (file && *wanted && getc(file) == (unsigned char)*wanted)
        wanted++;
    if (file)
        fclose(file);
    return !*wanted;
}

static const rtk_adapter *adapter_of_file(const char *path) {
    for (const rtk_adapter *adapter = rtk_adapters; adapter->program; adapter++) {
        if (is_entry(adapter, path) || has_suffix(path, adapter->suffixes) ||
            has_suffix(path, adapter->archives) || has_magic(adapter, path))
            return adapter;
    }
    return NULL;
}

/* Whether the file has `word`, or else matches one of the `patterns`. */
static bool holds(const char *path, const char *word, const char *const *patterns) {
    rtk_text source = {0};
    rtk_error ignored;
    bool found = rtk_read_file(path, MOST_ENTRY_BYTES, &source, &ignored) &&
                 (word ? strstr(rtk_text_string(&source), word) != NULL
                       : matches_any(patterns, rtk_text_string(&source)));
    rtk_text_free(&source);
    return found;
}

const char *rtk_query_in(const char *path) {
    if (rtk_file_exists(path))
        return NULL;
    for (const char *query = path; (query = strpbrk(query, "?#")); query++) {
        char *file = rtk_format("%.*s", (int)(query - path), path);
        const rtk_adapter *adapter = file && rtk_is_plain_file(file) ? adapter_of_file(file) : NULL;
        free(file);
        if (adapter && adapter->takes_query)
            return query;
    }
    return NULL;
}

bool rtk_is_game(const char *path) {
    const rtk_adapter *adapter = adapter_of_file(path);
    /* A file with an entry's name must also mention the engine, as a scenario may have that name.
     */
    return rtk_is_folder(path) || rtk_query_in(path) ||
           (adapter && (!adapter->entry_mentions || !is_entry(adapter, path) ||
                        holds(path, adapter->entry_mentions, NULL)));
}

bool rtk_names_entry(const char *path) {
    const rtk_adapter *adapter = adapter_of_file(path);
    return adapter && is_entry(adapter, path);
}

bool rtk_stands_for_folder(const char *path) {
    const rtk_adapter *adapter = adapter_of_file(path);
    return adapter && adapter->takes_folder && is_entry(adapter, path);
}

static const char *usual_suffix(const rtk_adapter *adapter) {
    return *adapter->suffixes   ? *adapter->suffixes
           : *adapter->archives ? *adapter->archives
                                : adapter->entry;
}

/* Several engines may have one entry. The first of them stands for all until the file is read. */
static bool are_rivals(const rtk_adapter *one, const rtk_adapter *other) {
    return one->entry && other->entry && strcmp(one->entry, other->entry) == 0;
}

static const rtk_adapter *next_with_own_entry(const rtk_adapter *adapter) {
    do
        adapter++;
    while (adapter->entry && adapter_of_file(adapter->entry) != adapter);
    return adapter;
}

static bool choose_among_rivals(rtk_program *program, rtk_error *err) {
    const rtk_adapter *first = program->adapter;
    rtk_text source = {0};
    bool ok =
        !*first->signs || rtk_read_with_imports(program->entry, usual_suffix(first), &source, err);
    const char *text = rtk_text_string(&source);
    for (const rtk_adapter *other = first; ok && other->entry; other++) {
        if (are_rivals(first, other) &&
            rtk_count_signs(other, text) > rtk_count_signs(program->adapter, text))
            program->adapter = other;
    }
    rtk_text_free(&source);
    return ok;
}

static bool refuse_unknown(const char *path, bool folder, rtk_error *err) {
    rtk_error_set_at(err, path, 0,
                     folder ? "a folder with no " : "not a game that retick knows: those are ");
    for (const rtk_adapter *adapter = rtk_adapters; adapter->entry;
         adapter = next_with_own_entry(adapter)) {
        const char *joint = adapter == rtk_adapters               ? ""
                            : next_with_own_entry(adapter)->entry ? ", "
                            : folder                              ? " or "
                                                                  : " and ";
        rtk_error_append(err, "%s%s", joint, folder ? adapter->entry : usual_suffix(adapter));
    }
    rtk_error_append(
        err, folder ? "; name a scenario or a game"
                    : " files, their folders, and compiled programs; any other needs a `command`");
    return false;
}

/* Why a file may be a folder's entry point, from the best reason to the worst. */
typedef enum evidence {
    NAMED_AT_THE_TOP,
    MARKED_AT_THE_TOP,
    NAMED_ONE_DOWN,
    NAMED_TWO_DOWN,
    MARKED_ONE_DOWN,
    SOURCE_AT_THE_TOP,
    NO_EVIDENCE
} evidence;

typedef struct search {
    evidence best;
    rtk_strings found; /* All that have that evidence. */
} search;

static evidence weigh(const char *path, int depth) {
    static const evidence named[] = {NAMED_AT_THE_TOP, NAMED_ONE_DOWN, NAMED_TWO_DOWN};
    const rtk_adapter *adapter = adapter_of_file(path);
    if (!adapter || !adapter->entry || !rtk_is_plain_file(path) ||
        matches_any(adapter->not_entries, rtk_path_name(path)))
        return NO_EVIDENCE;
    if (is_entry(adapter, path) || matches_any(adapter->other_entries, rtk_path_name(path)))
        return rtk_is_game(path) ? named[depth] : NO_EVIDENCE;
    for (const rtk_adapter *other = adapter; depth < DEEPEST && other->entry; other++) {
        if (are_rivals(adapter, other) && holds(path, NULL, other->entry_marks))
            return depth ? MARKED_ONE_DOWN : MARKED_AT_THE_TOP;
    }
    return depth ? NO_EVIDENCE : SOURCE_AT_THE_TOP;
}

static bool holds_no_game(const char *name) {
    static const char *const names[] = {"node_modules", "venv", "env",  "test",
                                        "tests",        "doc",  "docs", NULL};
    return rtk_name_index(name, names) >= 0;
}

static bool consider(search *s, const char *path, int depth, rtk_error *err) {
    evidence weight = weigh(path, depth);
    if (weight < s->best) {
        rtk_strings_free(&s->found);
        *s = (search){.best = weight};
    }
    return weight == NO_EVIDENCE || weight > s->best ||
           rtk_strings_take(&s->found, rtk_copy(path)) || rtk_fail_memory(err);
}

static bool search_in(search *s, const char *folder, int depth, rtk_error *err) {
    rtk_strings names = {0};
    bool ok = rtk_list_folder(folder, &names, err);
    for (size_t i = 0; ok && i < names.count; i++) {
        char *path = rtk_path_join(folder, names.items[i]);
        if (!path)
            ok = rtk_fail_memory(err);
        else if (!rtk_is_folder(path))
            ok = consider(s, path, depth, err);
        else if (depth < DEEPEST && !holds_no_game(names.items[i]))
            ok = search_in(s, path, depth + 1, err);
        free(path);
    }
    rtk_strings_free(&names);
    return ok;
}

static bool refuse_several(const char *folder, const rtk_strings *found, rtk_error *err) {
    rtk_error_set_at(err, folder, 0, "several files could start a game; name one of them: ");
    for (size_t i = 0; i < found->count && i < MOST_LISTED; i++)
        rtk_error_append(err, "%s%s", i ? ", " : "", found->items[i]);
    if (found->count > MOST_LISTED)
        rtk_error_append(err, " and %zu more", found->count - MOST_LISTED);
    return false;
}

/* A known kind of project is refused unless its script uses an engine, since projects of any kind
 * keep scripts at their top. */
static bool refuse_other_kind(const search *s, const char *folder, rtk_error *err) {
    const rtk_adapter *first = s->found.count == 1 ? adapter_of_file(s->found.items[0]) : NULL;
    rtk_text source = {0};
    bool ok = !first || !*first->signs ||
              rtk_read_with_imports(s->found.items[0], usual_suffix(first), &source, err);
    size_t signs = 0;
    for (const rtk_adapter *adapter = rtk_adapters; adapter->entry; adapter++)
        signs += rtk_count_signs(adapter, rtk_text_string(&source));
    rtk_text_free(&source);
    return ok && (signs || rtk_refuse_unplayable(folder, err));
}

static bool find_in_folder(char **entry, const char *folder, rtk_error *err) {
    for (const rtk_adapter *adapter = rtk_adapters; adapter->entry; adapter++) {
        free(*entry);
        if (!(*entry = rtk_path_join(folder, adapter->entry)))
            return rtk_fail_memory(err);
        if (rtk_file_exists(*entry))
            return true;
    }
    search s = {.best = NO_EVIDENCE};
    bool ok = search_in(&s, folder, 0, err) &&
              (s.best < SOURCE_AT_THE_TOP || refuse_other_kind(&s, folder, err));
    if (ok && s.found.count == 1) {
        free(*entry);
        *entry = s.found.items[--s.found.count];
    } else if (ok) {
        ok = s.found.count ? refuse_several(folder, &s.found, err)
                           : refuse_unknown(folder, true, err);
    }
    rtk_strings_free(&s.found);
    return ok;
}

bool rtk_find_entry(rtk_program *program, const char *path, rtk_error *err) {
    if (!rtk_file_exists(path))
        return rtk_fail_at(err, path, 0, "there is no such game");
    if (rtk_is_folder(path) ? !find_in_folder(&program->entry, path, err)
                            : !((program->entry = rtk_copy(path)) || rtk_fail_memory(err)))
        return false;
    if (!(program->adapter = adapter_of_file(program->entry)))
        return rtk_refuse_unplayable(path, err) && refuse_unknown(path, false, err);
    program->packed =
        program->adapter->magic || has_suffix(program->entry, program->adapter->archives);
    return choose_among_rivals(program, err);
}
