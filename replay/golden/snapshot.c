#include "replay/golden/snapshot.h"

#include "replay/golden/field_names.h"
#include "replay/text/style.h"
#include "sim/base/hash.h"
#include "sim/base/map.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { ALL_FIELDS = 120, MOST_FAMILIES = 48, EXAMPLES = 3, LONGEST_TEXT = 80 };
_Static_assert((EXAMPLES + 1) * MOST_FAMILIES + 1 <= RTK_MOST_ENTRIES,
               "an excerpt must be readable");

int rtk_entry_order(const rtk_entry *a, const rtk_entry *b) {
    return a->group != b->group ? RTK_ORDER(a->group, b->group) : rtk_path_order(a->path, b->path);
}

static int by_entry(const void *a, const void *b) {
    return rtk_entry_order(a, b);
}

bool rtk_snapshot_add(rtk_snapshot *snapshot, const char *path, const char *value, bool group) {
    rtk_entry entry = {rtk_copy(path), rtk_copy(value), group};
    if (entry.path && entry.value && RTK_PUSH(snapshot, entry))
        return true;
    free(entry.path);
    free(entry.value);
    return false;
}

static bool add_field(rtk_snapshot *snapshot, const rtk_fields *fields, size_t index) {
    rtk_value value = fields->items[index].value;
    rtk_text written = {0}, plain = {0};
    bool shortened = value.kind == RTK_TEXT && value.length > LONGEST_TEXT;
    if (shortened)
        value.length = LONGEST_TEXT;
    rtk_value_write(&written, value);
    if (shortened)
        rtk_text_printf(&written, "... %016" PRIx64, value.bits);
    else if (!written.count || written.items[written.count - 1] == ' ')
        rtk_text_put(&written, "\"\""); /* An odd name: no line of a golden ends in a blank. */
    rtk_write_plain(&plain, rtk_text_string(&written));
    bool ok =
        !written.failed && !plain.failed &&
        rtk_snapshot_add(snapshot, rtk_field_path(fields, index), rtk_text_string(&plain), false);
    rtk_text_free(&written);
    rtk_text_free(&plain);
    return ok;
}

/* The fields whose paths differ only in their numbers. */
typedef struct family {
    char *pattern;
    size_t size, depth, examples[EXAMPLES];
    uint64_t hash;
} family;

typedef RTK_VECTOR(family) families;

static void join(family *kin, const rtk_fields *fields, size_t index) {
    rtk_value value = fields->items[index].value;
    uint64_t name = rtk_hash_string(rtk_field_path(fields, index));
    kin->hash += rtk_hash_pair(name + value.kind, value.bits);
    if (kin->size < EXAMPLES)
        kin->examples[kin->size] = index;
    kin->size++;
}

static bool found_family(families *all, const char *pattern) {
    family kin = {.pattern = rtk_copy(pattern)};
    for (; *pattern; pattern++)
        kin.depth += *pattern == '.' || *pattern == '[';
    if (kin.pattern && RTK_PUSH(all, kin))
        return true;
    free(kin.pattern);
    return false;
}

static bool find_families(families *all, family *everything, const rtk_fields *fields) {
    size_t *order = rtk_fields_sorted(fields);
    rtk_map by_pattern = {0};
    rtk_text pattern = {0};
    bool ok = order != NULL;
    for (size_t i = 0; ok && i < fields->count; i++) {
        rtk_write_family(&pattern, rtk_field_path(fields, order[i]));
        uint64_t key = rtk_hash_string(rtk_text_string(&pattern));
        size_t at = rtk_map_get(&by_pattern, key);
        if (at >= all->count) {
            at = all->count;
            ok = found_family(all, rtk_text_string(&pattern)) && rtk_map_put(&by_pattern, key, at);
        }
        ok = ok && !pattern.failed;
        if (ok) {
            join(&all->items[at], fields, order[i]);
            join(everything, fields, order[i]);
        }
    }
    rtk_text_free(&pattern);
    rtk_map_free(&by_pattern);
    free(order);
    return ok;
}

static bool add_group(rtk_snapshot *snapshot, const char *pattern, const family *kin, bool hashed) {
    char value[64];
    snprintf(value, sizeof value, "%zu fields", kin->size);
    if (hashed)
        snprintf(value, sizeof value, "%zu fields %016" PRIx64, kin->size, kin->hash);
    return rtk_snapshot_add(snapshot, pattern, value, true);
}

/* Shallow paths first, since those are a game's main variables. */
static int by_depth(const void *first, const void *second) {
    const family *a = first, *b = second;
    return a->depth != b->depth ? RTK_ORDER(a->depth, b->depth) : strcmp(a->pattern, b->pattern);
}

/* Adds every family's group; or, for an `excerpt`, a few fields of a few families. */
static bool add_families(rtk_snapshot *snapshot, const rtk_fields *fields, bool excerpt,
                         bool hashed) {
    families all = {0};
    family everything = {0};
    bool ok =
        find_families(&all, &everything, fields) && add_group(snapshot, "*", &everything, hashed);
    RTK_SORT(&all, by_depth);
    for (size_t i = 0; i < all.count; i++) {
        const family *kin = &all.items[i];
        bool excerpted = excerpt && i < MOST_FAMILIES;
        for (size_t k = 0; excerpted && k < RTK_MIN(kin->size, EXAMPLES); k++)
            ok = ok && add_field(snapshot, fields, kin->examples[k]);
        if ((!excerpt || (excerpted && kin->size > EXAMPLES)) && strcmp(kin->pattern, "*") != 0)
            ok = ok && add_group(snapshot, kin->pattern, kin, hashed);
        free(kin->pattern);
    }
    free(all.items);
    return ok;
}

static bool add_fields(rtk_snapshot *snapshot, const rtk_fields *fields) {
    bool ok = true;
    for (size_t i = 0; ok && i < fields->count; i++)
        ok = add_field(snapshot, fields, i);
    return ok;
}

/* Two fields can be spelt alike, as when a system is named "a.state.b". The first one stays. */
static void sort_entries(rtk_snapshot *snapshot) {
    RTK_SORT(snapshot, by_entry);
    size_t kept = 0;
    for (size_t i = 0; i < snapshot->count; i++) {
        rtk_entry entry = snapshot->items[i];
        if (kept && rtk_entry_order(&snapshot->items[kept - 1], &entry) == 0) {
            free(entry.path);
            free(entry.value);
        } else {
            snapshot->items[kept++] = entry;
        }
    }
    snapshot->count = kept;
}

bool rtk_snapshot_take(rtk_snapshot *snapshot, const rtk_fields *fields) {
    bool ok = fields->count <= ALL_FIELDS ? add_fields(snapshot, fields)
                                          : add_families(snapshot, fields, true, false);
    sort_entries(snapshot);
    return ok;
}

void rtk_snapshot_free(rtk_snapshot *snapshot) {
    for (size_t i = 0; i < snapshot->count; i++) {
        free(snapshot->items[i].path);
        free(snapshot->items[i].value);
    }
    free(snapshot->items);
    *snapshot = (rtk_snapshot){0};
}

void rtk_edit_free(rtk_edit *edit) {
    free(edit->path);
    free(edit->before);
    free(edit->after);
}

static bool add_edit(rtk_edits *edits, const rtk_entry *entry, const char *before,
                     const char *after) {
    if (strcmp(before, after) == 0)
        return true;
    rtk_edit edit = {rtk_copy(entry->path), rtk_copy(before), rtk_copy(after), entry->group};
    if (edit.path && edit.before && edit.after && RTK_PUSH(edits, edit))
        return true;
    rtk_edit_free(&edit);
    return false;
}

static bool find_edits(const rtk_snapshot *before, const rtk_snapshot *after, bool additions,
                       rtk_edits *edits) {
    bool ok = true;
    for (size_t i = 0, k = 0; ok && (i < before->count || k < after->count);) {
        int order = i == before->count  ? 1
                    : k == after->count ? -1
                                        : rtk_entry_order(&before->items[i], &after->items[k]);
        if (order <= 0)
            ok = add_edit(edits, &before->items[i], before->items[i].value,
                          order ? "nil" : after->items[k].value);
        else if (additions)
            ok = add_edit(edits, &after->items[k], "nil", after->items[k].value);
        i += order <= 0;
        k += order >= 0;
    }
    return ok;
}

bool rtk_snapshot_diff(const rtk_snapshot *before, const rtk_snapshot *after, rtk_edits *edits) {
    return find_edits(before, after, true, edits);
}

bool rtk_snapshot_check(const rtk_snapshot *recorded, const rtk_fields *fields, bool hashed,
                        rtk_edits *edits) {
    bool excerpt = recorded->count && recorded->items[recorded->count - 1].group;
    rtk_snapshot whole = {0};
    bool ok =
        add_fields(&whole, fields) && (!excerpt || add_families(&whole, fields, false, hashed));
    sort_entries(&whole);
    ok = ok && find_edits(recorded, &whole, !excerpt, edits);
    rtk_snapshot_free(&whole);

    /* That "everything" differs is news only if nothing else does. */
    for (size_t i = 0; edits->count > 1 && i < edits->count; i++) {
        rtk_edit *edit = &edits->items[i];
        if (edit->group && strcmp(edit->path, "*") == 0) {
            rtk_edit_free(edit);
            memmove(edit, edit + 1, (--edits->count - i) * sizeof *edit);
            break;
        }
    }
    return ok;
}

bool rtk_could_be_secret(const char *value) {
    enum { LONG_NUMBER = 6 };
    size_t digits = strspn(value, "0123456789");
    return value[0] == '"' ? value[1] != '"' : digits >= LONG_NUMBER && !value[digits];
}

static bool withhold(char **value) {
    free(*value);
    return (*value = rtk_copy("(not shown)")) != NULL;
}

bool rtk_edits_withhold(rtk_edits *edits) {
    bool ok = true;
    size_t kept = 0;
    for (size_t i = 0; i < edits->count; i++) {
        rtk_edit edit = edits->items[i];
        /* A key that only the golden has cannot be checked against today's secrets. */
        bool gone_key = strcmp(edit.after, "nil") == 0 && strpbrk(edit.path, ".[");
        if (gone_key || strstr(edit.path, "${") || strstr(edit.after, "${")) {
            rtk_edit_free(&edit);
            continue;
        }
        if (rtk_could_be_secret(edit.before))
            ok &= withhold(&edit.before);
        if (edit.after[0] != '"' && rtk_could_be_secret(edit.after))
            ok &= withhold(&edit.after);
        edits->items[kept++] = edit;
    }
    edits->count = kept;
    return ok;
}

void rtk_edits_free(rtk_edits *edits) {
    for (size_t i = 0; i < edits->count; i++)
        rtk_edit_free(&edits->items[i]);
    free(edits->items);
    *edits = (rtk_edits){0};
}
