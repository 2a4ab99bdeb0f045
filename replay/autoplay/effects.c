/* What a brief trial has done, as digests that can be held against another's. */
#include "replay/autoplay/lookahead.h"

#include "sim/base/hash.h"

rtk_effects rtk_effects_of(const rtk_catalog *catalog, const rtk_take *take) {
    rtk_effects effects = {.lines = take->ending};
    for (size_t i = 0; i < take->ran.count; i++)
        effects.lines += rtk_hash_pair(take->ran.items[i].site, take->ran.items[i].row);
    for (size_t i = 0; i < take->fields.count; i++) {
        size_t field = take->fields.items[i];
        rtk_value first = rtk_take_value(take, field, 0);
        rtk_value last = rtk_take_value(take, field, rtk_take_last(take));
        bool is_drawn = rtk_is_drawn(&catalog->fields.items[field]);
        if (take->drew ? is_drawn : first.kind == RTK_NUMBER)
            effects.looks += rtk_hash_pair(field, last.bits);
        if (!is_drawn && last.kind != RTK_BOOLEAN && !rtk_value_equal(first, last))
            effects.values += rtk_hash_pair(field, last.bits);
    }
    return effects;
}

size_t rtk_count_moving(const rtk_catalog *catalog, const rtk_take *take) {
    size_t count = 0;
    for (size_t i = 0; i < take->fields.count; i++) {
        size_t field = take->fields.items[i];
        count += !rtk_is_drawn(&catalog->fields.items[field]) &&
                 !rtk_value_equal(rtk_take_value(take, field, 1), rtk_take_value(take, field, 2));
    }
    return count;
}

/* 0 for a field that is no call, or one that is not in the last picture. */
static uint64_t look_of(const rtk_catalog *catalog, const rtk_take *take, size_t call) {
    size_t row = rtk_take_last(take);
    rtk_value what = rtk_take_value(take, call, row);
    if (catalog->fields.items[call].part != RTK_CALL_WHAT || what.kind == RTK_ABSENT)
        return 0;
    return rtk_hash_pair(what.bits, rtk_take_value(take, call + RTK_CALL_TEXT, row).bits);
}

bool rtk_picture_is_replaced(const rtk_catalog *catalog, const rtk_take *old,
                             const rtk_take *take) {
    enum { SEVERAL = 2 };
    rtk_map looks = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < old->fields.count; i++)
        ok = rtk_map_put(&looks, look_of(catalog, old, old->fields.items[i]), 0);
    rtk_map_remove(&looks, 0);
    size_t all = looks.count;
    for (size_t i = 0; i < take->fields.count; i++)
        rtk_map_remove(&looks, look_of(catalog, take, take->fields.items[i]));
    size_t missing = looks.count;
    rtk_map_free(&looks);
    return ok && (missing >= SEVERAL || 2 * missing > all);
}
