#include "replay/compare/compare.h"

#include "sim/base/hash.h"

/* A sum, since the order in which a game lists its fields means nothing. */
static uint64_t digest(const rtk_fields *fields, const rtk_map *skipped) {
    uint64_t sum = 0;
    for (const rtk_field *field = fields->items; field < fields->items + fields->count; field++) {
        if (rtk_map_get(skipped, field->id) == RTK_NOT_FOUND)
            sum += rtk_hash_pair(field->id + field->value.kind, field->value.bits);
    }
    return sum;
}

/* `changes` starts zeroed, and the caller frees it either way. */
static bool find_changes(rtk_changes *changes, const rtk_fields *a, const rtk_fields *b,
                         const rtk_map *skipped, rtk_error *err) {
    if (!a || !b || digest(a, skipped) == digest(b, skipped))
        return true;
    if (!rtk_changes_find(changes, a, b, err))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < changes->count; i++) {
        if (rtk_map_get(skipped, changes->items[i].id) == RTK_NOT_FOUND)
            changes->items[kept++] = changes->items[i];
    }
    changes->count = kept;
    return true;
}

bool rtk_compare_game_ticks(const rtk_tape *reference, const rtk_tape *other,
                            const rtk_map *skipped, rtk_divergence *divergence, rtk_error *err) {
    if (!reference->outcome.end.tick)
        return true;
    rtk_reader first, second;
    rtk_reader_open(&first, reference);
    rtk_reader_open(&second, other);
    bool ok = true;
    for (const rtk_row *a, *b; ok && (a = rtk_reader_find(&first, RTK_ROW_TICK)) &&
                               (b = rtk_reader_find(&second, RTK_ROW_TICK));) {
        divergence->compared_ticks++;
        if (divergence->state_differs)
            continue;
        ok = find_changes(&divergence->changes, a->state, b->state, skipped, err);
        divergence->state_differs = divergence->changes.count > 0;
        divergence->first_tick = a->at.tick;
        divergence->first_tick_at = a->at.now; /* Its frame's time: a game reports no finer one. */
    }
    ok &= rtk_reader_close(&first, err);
    return rtk_reader_close(&second, err) && ok;
}

static bool add_unstable(rtk_instability *found, rtk_map *known, const rtk_fields *a,
                         const rtk_fields *b, rtk_error *err) {
    rtk_changes changes = {0};
    bool ok = find_changes(&changes, a, b, known, err);
    for (size_t i = 0; ok && i < changes.count; i++)
        ok = (rtk_map_put(known, changes.items[i].id, 0) &&
              rtk_strings_take(&found->paths, rtk_copy(changes.items[i].path))) ||
             rtk_fail_memory(err);
    rtk_changes_free(&changes);
    return ok;
}

bool rtk_find_instability(const rtk_tape *first, const rtk_tape *again, rtk_instability *found,
                          rtk_error *err) {
    rtk_map known = {0};
    rtk_reader one, two;
    rtk_reader_open(&one, first);
    rtk_reader_open(&two, again);
    bool ok = true;
    for (const rtk_row *a, *b;
         ok && !found->timing && (a = rtk_reader_next(&one)) && (b = rtk_reader_next(&two));) {
        found->timing = a->kind != b->kind;
        ok = found->timing || (add_unstable(found, &known, a->state, b->state, err) &&
                               add_unstable(found, &known, a->view, b->view, err));
    }
    rtk_map_free(&known);
    ok &= rtk_reader_close(&one, err);
    return rtk_reader_close(&two, err) && ok;
}
