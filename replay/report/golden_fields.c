#include "replay/report/golden_fields.h"

#include "replay/text/style.h"
#include "sim/base/hash.h"

enum { NAMES_SHOWN = 8 };

void rtk_field_names_write_text(rtk_text *out, const char *title, const rtk_field_names *names) {
    if (!names->count)
        return;
    rtk_text_printf(out, "  fields %s: ", title);
    for (size_t i = 0; i < RTK_MIN(names->count, NAMES_SHOWN); i++) {
        rtk_text_put(out, i ? ", " : "");
        rtk_write_plain(out, names->items[i].path);
    }
    if (names->count > NAMES_SHOWN)
        rtk_text_printf(out, ", and %zu more", names->count - NAMES_SHOWN);
    rtk_text_put(out, "\n");
}

static void write_change(rtk_text *out, const rtk_field_change *change, size_t width) {
    const rtk_field_name *name = change->name;
    rtk_text_put(out, "    ");
    rtk_write_plain(out, name->path);
    rtk_text_printf(out, "%*s  %s", (int)(width - strlen(name->path)), "",
                    name->group ? "one or more of these, " : "");
    if (change->at_end)
        rtk_text_put(out, "at the end");
    else
        rtk_write_range(out, "from", name->part, change->first, change->latest);
    if (name->part == RTK_VIEW) {
        rtk_text_put(out, " of run ");
        rtk_write_plain(out, rtk_pacing_name(change->run->pacing));
    }
    rtk_text_put(out, "\n");
}

/* A run that ends early leaves the rest of each field unchecked. */
static bool all_were_compared(const rtk_verify_result *v) {
    bool differs = false;
    for (size_t i = 0; i < v->count; i++) {
        if (v->runs[i].tape.outcome.failed || v->runs[i].ends_apart)
            return false;
        differs |= !v->runs[i].same;
    }
    return differs && v->golden->version > 1;
}

void rtk_field_changes_write_text(rtk_text *out, const rtk_verify_result *v) {
    const rtk_field_changes *fields = &v->fields;
    rtk_field_names_write_text(out, "added", &fields->added);
    rtk_field_names_write_text(out, "removed", &fields->removed);
    if (!fields->changed.count && all_were_compared(v))
        rtk_text_put(out, fields->added.count || fields->removed.count
                              ? "  no other field changed\n"
                              : RTK_NO_FIELD_CHANGED);
    size_t shown = RTK_MIN(fields->changed.count, NAMES_SHOWN), width = 0;
    for (size_t i = 0; i < shown; i++)
        width = RTK_MAX(width, strlen(fields->changed.items[i].name->path));
    rtk_text_put(out, shown ? "  fields changed:\n" : "");
    for (size_t i = 0; i < shown; i++)
        write_change(out, &fields->changed.items[i], width);
    if (fields->changed.count > shown)
        rtk_text_printf(out, "    and %zu more\n", fields->changed.count - shown);
}

/* Shared by all the fields of a class or a table that has been renamed: it covers the two paths up
 * to the end of the key in which they last differ, less its number. */
static uint64_t hash_of_rename(const rtk_rename *rename) {
    const char *from = rename->from->path, *to = rename->to;
    size_t from_end = strlen(from), to_end = strlen(to);
    while (from_end && to_end && from[from_end - 1] == to[to_end - 1])
        from_end--, to_end--;
    size_t rest = strcspn(from + from_end, ".[#");
    return rtk_hash_pair(rtk_hash_bytes(from, from_end + rest), rtk_hash_bytes(to, to_end + rest));
}

void rtk_refactor_write_text(rtk_text *out, const rtk_refactor *refactor) {
    rtk_field_names_write_text(out, "added", &refactor->added);
    rtk_map told = {0};
    size_t untold = 0;
    for (size_t i = 0; i < refactor->renamed.count; i++) {
        const rtk_rename *rename = &refactor->renamed.items[i];
        if (told.count == NAMES_SHOWN ||
            rtk_map_get(&told, hash_of_rename(rename)) != RTK_NOT_FOUND) {
            untold++;
            continue;
        }
        rtk_text_put(out, i ? ", " : "  fields renamed: ");
        rtk_write_plain(out, rename->from->path);
        rtk_text_put(out, " to ");
        rtk_write_plain(out, rename->to);
        out->failed |= !rtk_map_put(&told, hash_of_rename(rename), 0);
    }
    if (untold)
        rtk_text_printf(out, ", and %zu more", untold);
    rtk_text_put(out, refactor->renamed.count ? "\n" : "");
    rtk_text_put(out, "  the picture and every recorded field are as they were\n");
    rtk_map_free(&told);
}

static void write_renames_json(rtk_json *json, const rtk_refactor *refactor) {
    rtk_json_open(json, "renamed", '[');
    for (size_t i = 0; i < refactor->renamed.count; i++) {
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "from", refactor->renamed.items[i].from->path);
        rtk_json_string(json, "to", refactor->renamed.items[i].to);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
}

void rtk_field_names_write_json(rtk_json *json, const char *key, const rtk_field_names *names) {
    rtk_json_open(json, key, '[');
    for (size_t i = 0; i < names->count; i++)
        rtk_json_string(json, NULL, names->items[i].path);
    rtk_json_close(json, ']');
}

void rtk_field_changes_write_json(rtk_json *json, const rtk_verify_result *v) {
    if (v->golden->version == 1) {
        rtk_json_string(json, "fields", NULL);
        return;
    }
    rtk_json_open(json, "fields", '{');
    bool is_innocent = v->refactor.is_innocent;
    rtk_field_names_write_json(json, "added", is_innocent ? &v->refactor.added : &v->fields.added);
    rtk_field_names_write_json(json, "removed",
                               is_innocent ? &(rtk_field_names){0} : &v->fields.removed);
    if (is_innocent)
        write_renames_json(json, &v->refactor);
    rtk_json_open(json, "changed", '[');
    for (size_t i = 0; i < v->fields.changed.count; i++) {
        const rtk_field_change *change = &v->fields.changed.items[i];
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "path", change->name->path);
        rtk_json_boolean(json, "group", change->name->group);
        rtk_json_string(json, "run", rtk_pacing_name(change->run->pacing));
        rtk_json_integer(json, change->name->part == RTK_STATE ? "tick" : "frame", change->first);
        rtk_json_integer(json, "latest", change->latest);
        rtk_json_boolean(json, "atEnd", change->at_end);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
}

void rtk_notes_write_text(rtk_text *out, const rtk_strings *notes) {
    for (size_t i = 0; i < notes->count; i++) {
        rtk_text_put(out, "  note: ");
        rtk_write_plain(out, notes->items[i]);
        rtk_text_put(out, "\n");
    }
}

void rtk_notes_write_json(rtk_json *json, const rtk_strings *notes) {
    rtk_json_open(json, "unseen", '[');
    for (size_t i = 0; i < notes->count; i++)
        rtk_json_string(json, NULL, notes->items[i]);
    rtk_json_close(json, ']');
}
