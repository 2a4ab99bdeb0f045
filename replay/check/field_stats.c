#include "replay/check/field_stats.h"

#include <stdlib.h>

static bool enrol(rtk_run_stats *stats, const rtk_fields *fields, size_t index, rtk_part part) {
    const char *path = rtk_field_path(fields, index);
    rtk_field_stats field_stats = {.id = fields->items[index].id,
                                   .path = rtk_copy(path),
                                   .part = part,
                                   .first = rtk_sample_of(fields->items[index].value),
                                   .least = INFINITY,
                                   .most = -INFINITY};
    if (field_stats.path && RTK_PUSH(&stats->fields, field_stats))
        return rtk_map_put(&stats->by_id, field_stats.id, stats->fields.count - 1);
    free(field_stats.path);
    return false;
}

static bool count_part(rtk_run_stats *stats, const rtk_row *row, rtk_part part) {
    const rtk_fields *fields = part == RTK_STATE ? row->state : row->view;
    for (size_t i = 0, at = 0; fields && i < fields->count; i++, at++) {
        const rtk_field *field = &fields->items[i];
        /* Fields mostly come in the order in which they were enrolled. */
        if (at >= stats->fields.count || stats->fields.items[at].id != field->id)
            at = rtk_map_get(&stats->by_id, field->id);
        if (at >= stats->fields.count) {
            at = stats->fields.count;
            if (!enrol(stats, fields, i, part))
                return false;
        }
        rtk_field_stats *field_stats = &stats->fields.items[at];
        rtk_value value = field->value;
        if (row->kind != RTK_ROW_START && !rtk_value_equal(value, field_stats->last)) {
            field_stats->changed = true;
            field_stats->between_ticks |= row->kind == RTK_ROW_FRAME;
        }
        field_stats->last = (rtk_value){.kind = value.kind, .bits = value.bits};
        if (value.kind == RTK_NUMBER && value.number < field_stats->least)
            field_stats->least = value.number;
        if (value.kind == RTK_NUMBER && value.number > field_stats->most)
            field_stats->most = value.number;
    }
    return true;
}

bool rtk_stats_gather(rtk_run_stats *stats, const rtk_tape *tape, rtk_error *err) {
    rtk_reader reader;
    bool ok = true;
    rtk_reader_open(&reader, tape);
    for (const rtk_row *row; ok && (row = rtk_reader_next(&reader));)
        ok = count_part(stats, row, RTK_STATE) && count_part(stats, row, RTK_VIEW);
    return rtk_reader_close(&reader, err) && (ok || rtk_fail_memory(err));
}

const rtk_field_stats *rtk_stats_find(const rtk_run_stats *stats, uint64_t id) {
    size_t index = rtk_map_get(&stats->by_id, id);
    return index < stats->fields.count ? &stats->fields.items[index] : NULL;
}

void rtk_stats_free(rtk_run_stats *stats) {
    for (size_t i = 0; i < stats->fields.count; i++)
        free(stats->fields.items[i].path);
    free(stats->fields.items);
    rtk_map_free(&stats->by_id);
    *stats = (rtk_run_stats){0};
}
