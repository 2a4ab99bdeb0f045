#include "replay/compare/changes.h"

#include "sim/base/map.h"

#include <stdlib.h>

static void keep(rtk_changes *changes, uint64_t id, const char *path, rtk_value reference,
                 rtk_value value) {
    if (rtk_value_equal(reference, value))
        return;
    rtk_fields_add(&changes->reference, id, path, reference);
    rtk_fields_add(&changes->other, id, path, value);
}

/* Fills the two lists in step, with an absent value where only one side has the field. */
static bool pair_up(rtk_changes *changes, const rtk_fields *reference, const rtk_fields *other) {
    rtk_map unmatched = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < other->count; i++)
        ok = rtk_map_put(&unmatched, other->items[i].id, i);
    for (size_t i = 0; ok && i < reference->count; i++) {
        const rtk_field *field = &reference->items[i];
        size_t match = rtk_map_get(&unmatched, field->id);
        rtk_map_remove(&unmatched, field->id);
        keep(changes, field->id, rtk_field_path(reference, i), field->value,
             match == RTK_NOT_FOUND ? (rtk_value){0} : other->items[match].value);
    }
    for (size_t i = 0; ok && i < other->count; i++) {
        const rtk_field *field = &other->items[i];
        if (rtk_map_get(&unmatched, field->id) != RTK_NOT_FOUND)
            keep(changes, field->id, rtk_field_path(other, i), (rtk_value){0}, field->value);
    }
    rtk_map_free(&unmatched);
    return ok && rtk_fields_end(&changes->reference) && rtk_fields_end(&changes->other);
}

static int by_path(const void *a, const void *b) {
    return rtk_path_order(((const rtk_change *)a)->path, ((const rtk_change *)b)->path);
}

bool rtk_changes_find(rtk_changes *changes, const rtk_fields *reference, const rtk_fields *other,
                      rtk_error *err) {
    rtk_changes_free(changes);
    if (!pair_up(changes, reference, other) || !RTK_RESERVE(changes, changes->reference.count))
        return rtk_fail_memory(err);
    for (size_t i = 0; i < changes->reference.count; i++) {
        const rtk_field *field = &changes->reference.items[i];
        changes->items[changes->count++] =
            (rtk_change){rtk_field_path(&changes->reference, i), field->id, field->value,
                         changes->other.items[i].value};
    }
    RTK_SORT(changes, by_path);
    return true;
}

bool rtk_changes_at_end(rtk_changes *changes, const rtk_tape tapes[2], rtk_error *err) {
    rtk_reader first, second;
    rtk_reader_open(&first, &tapes[0]);
    rtk_reader_open(&second, &tapes[1]);
    bool ok = !rtk_reader_find(&first, RTK_ROW_END) || !rtk_reader_find(&second, RTK_ROW_END) ||
              rtk_changes_find(changes, &first.state, &second.state, err);
    ok &= rtk_reader_close(&first, err);
    return rtk_reader_close(&second, err) && ok;
}

void rtk_changes_free(rtk_changes *changes) {
    free(changes->items);
    rtk_fields_free(&changes->reference);
    rtk_fields_free(&changes->other);
    *changes = (rtk_changes){0};
}
