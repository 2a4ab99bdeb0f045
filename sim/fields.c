#include "sim/value.h"

#include <stdlib.h>

void rtk_fields_begin(rtk_fields *fields) {
    fields->filled = 0;
    rtk_text_truncate(&fields->texts, 0);
}

void rtk_fields_keep_text(rtk_fields *fields, rtk_field *field) {
    field->text_at = fields->texts.count;
    rtk_text_add(&fields->texts, field->value.text, field->value.length);
    rtk_text_add(&fields->texts, "", 1);
}

static void drop_unfilled(rtk_fields *fields) {
    if (fields->filled < fields->count) {
        rtk_text_truncate(&fields->paths, fields->items[fields->filled].path_at);
        fields->count = fields->filled;
        fields->layout++;
    }
}

void rtk_fields_add(rtk_fields *fields, uint64_t id, const char *path, rtk_value value) {
    drop_unfilled(fields);
    if (!RTK_PUSH(fields, (rtk_field){.id = id, .path_at = fields->paths.count})) {
        fields->failed = true;
        return;
    }
    rtk_text_add(&fields->paths, path, strlen(path) + 1);
    rtk_fields_refill(fields, id, value);
    fields->layout++;
}

bool rtk_fields_end(rtk_fields *fields) {
    drop_unfilled(fields);
    fields->failed |= fields->paths.failed || fields->texts.failed;
    if (fields->failed)
        fields->count = fields->filled = 0;
    for (size_t i = 0; fields->texts.count && i < fields->count; i++) {
        if (fields->items[i].value.text)
            fields->items[i].value.text = fields->texts.items + fields->items[i].text_at;
    }
    return !fields->failed;
}

bool rtk_fields_copy(rtk_fields *to, const rtk_fields *from) {
    rtk_fields_begin(to);
    for (size_t i = 0; i < from->count; i++) {
        const rtk_field *field = &from->items[i];
        if (!rtk_fields_refill(to, field->id, field->value))
            rtk_fields_add(to, field->id, rtk_field_path(from, i), field->value);
    }
    return rtk_fields_end(to);
}

rtk_value rtk_fields_find(const rtk_fields *fields, const char *path) {
    for (size_t i = 0; i < fields->count; i++) {
        if (strcmp(rtk_field_path(fields, i), path) == 0)
            return fields->items[i].value;
    }
    return (rtk_value){0};
}

void rtk_fields_free(rtk_fields *fields) {
    free(fields->items);
    rtk_text_free(&fields->paths);
    rtk_text_free(&fields->texts);
    *fields = (rtk_fields){0};
}

typedef struct named_index {
    const char *path;
    size_t index;
} named_index;

static int by_path(const void *a, const void *b) {
    return rtk_path_order(((const named_index *)a)->path, ((const named_index *)b)->path);
}

size_t *rtk_fields_sorted(const rtk_fields *fields) {
    named_index *named = calloc(fields->count + 1, sizeof *named);
    size_t *order = named ? calloc(fields->count + 1, sizeof *order) : NULL;
    if (order) {
        for (size_t i = 0; i < fields->count; i++)
            named[i] = (named_index){rtk_field_path(fields, i), i};
        rtk_sort(named, fields->count, sizeof *named, by_path);
        for (size_t i = 0; i < fields->count; i++)
            order[i] = named[i].index;
    }
    free(named);
    return order;
}
