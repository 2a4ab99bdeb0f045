#include "replay/game/census.h"

#include "sim/base/names.h"

#include <stdlib.h>

/* A pattern that spells out the end of a field's path names it; `player.*` does not. */
static bool is_named(const rtk_script *script, const char *path) {
    for (size_t i = 0; i < script->options.count; i++) {
        const rtk_option *option = &script->options.items[i];
        if (strcmp(option->key, "watch") == 0 && !rtk_ends_with(option->value, "*") &&
            rtk_pattern_matches(option->value, path))
            return true;
    }
    return false;
}

static bool enrol(rtk_census *census, const rtk_subject *subject, const rtk_fields *fields,
                  size_t index, rtk_part part) {
    const char *path = rtk_field_path(fields, index);
    rtk_habit habit = {.id = fields->items[index].id,
                       .path = rtk_copy(path),
                       .part = part,
                       .first = rtk_sample_of(fields->items[index].value),
                       .least = INFINITY,
                       .most = -INFINITY};
    if (subject->judge && !is_named(&subject->script, path))
        habit.suspicion = rtk_suspect(path);
    if (habit.path && RTK_PUSH(&census->habits, habit))
        return rtk_map_put(&census->by_id, habit.id, census->habits.count - 1);
    free(habit.path);
    return false;
}

static bool count_part(rtk_census *census, const rtk_subject *subject, const rtk_row *row,
                       rtk_part part, const rtk_rhythm *rhythm) {
    const rtk_fields *fields = part == RTK_STATE ? row->state : row->view;
    for (size_t i = 0, at = 0; fields && i < fields->count; i++, at++) {
        const rtk_field *field = &fields->items[i];
        /* Fields mostly come in the order in which they were enrolled. */
        if (at >= census->habits.count || census->habits.items[at].id != field->id)
            at = rtk_map_get(&census->by_id, field->id);
        if (at >= census->habits.count) {
            at = census->habits.count;
            if (!enrol(census, subject, fields, i, part))
                return false;
        }
        rtk_habit *habit = &census->habits.items[at];
        rtk_value value = field->value;
        if (row->kind != RTK_ROW_START && !rtk_value_equal(value, habit->last)) {
            habit->changed = true;
            habit->between_ticks |= row->kind == RTK_ROW_FRAME;
        }
        habit->last = (rtk_value){.kind = value.kind, .bits = value.bits};
        if (value.kind == RTK_NUMBER && value.number < habit->least)
            habit->least = value.number;
        if (value.kind == RTK_NUMBER && value.number > habit->most)
            habit->most = value.number;
        if (part == RTK_VIEW && row->kind != RTK_ROW_END)
            rtk_suspicion_update(&habit->suspicion, rhythm, value);
    }
    return true;
}

bool rtk_census_take(rtk_census *census, const rtk_subject *subject, const rtk_tape *tape,
                     rtk_error *err) {
    rtk_rhythm rhythm = {0};
    rtk_reader reader;
    bool ok = true;
    rtk_reader_open(&reader, tape);
    for (const rtk_row *row; ok && (row = rtk_reader_next(&reader));) {
        if (row->kind == RTK_ROW_FRAME)
            rtk_rhythm_add(&rhythm, &row->at);
        ok = count_part(census, subject, row, RTK_STATE, &rhythm) &&
             count_part(census, subject, row, RTK_VIEW, &rhythm);
    }
    for (size_t i = 0; i < census->habits.count; i++)
        census->habits.items[i].noise = rtk_noise_reason(&census->habits.items[i].suspicion);
    return rtk_reader_close(&reader, err) && (ok || rtk_fail_memory(err));
}

const rtk_habit *rtk_census_find(const rtk_census *census, uint64_t id) {
    size_t index = rtk_map_get(&census->by_id, id);
    return index < census->habits.count ? &census->habits.items[index] : NULL;
}

void rtk_census_free(rtk_census *census) {
    for (size_t i = 0; i < census->habits.count; i++)
        free(census->habits.items[i].path);
    free(census->habits.items);
    rtk_map_free(&census->by_id);
    *census = (rtk_census){0};
}
