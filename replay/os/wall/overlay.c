#include "replay/os/wall/overlay.h"

#include "sim/base/hash.h"

#include <stdlib.h>

static uint64_t hash_of(rtk_fact fact, const char *key) {
    return rtk_hash_string(key) + fact;
}

const char *rtk_overlay_get(const rtk_overlay *overlay, rtk_fact fact, const char *key) {
    size_t index = rtk_map_get(&overlay->latest, hash_of(fact, key));
    return index == RTK_NOT_FOUND ? NULL : overlay->list.items[index].value;
}

bool rtk_overlay_set(rtk_overlay *overlay, rtk_fact fact, const char *key, const char *value) {
    size_t previous = rtk_map_get(&overlay->latest, hash_of(fact, key));
    char *copy = rtk_copy(value);
    if (copy && previous != RTK_NOT_FOUND &&
        overlay->list.items[previous].depth == overlay->depth) {
        free(overlay->list.items[previous].value);
        overlay->list.items[previous].value = copy;
        return true;
    }
    rtk_override change = {fact,  rtk_copy(key), copy, overlay->depth, overlay->by_helper,
                           false, previous};
    if (!change.key || !copy || !RTK_RESERVE(&overlay->list, overlay->list.count + 1) ||
        !rtk_map_put(&overlay->latest, hash_of(fact, key), overlay->list.count)) {
        free(change.key);
        free(copy);
        return false;
    }
    if (previous != RTK_NOT_FOUND)
        overlay->list.items[previous].hidden = true;
    overlay->list.items[overlay->list.count++] = change;
    return true;
}

size_t rtk_overlay_count_to(const rtk_overlay *overlay, int depth) {
    size_t count = overlay->list.count;
    while (count && overlay->list.items[count - 1].depth > depth)
        count--;
    return count;
}

void rtk_overlay_undo(rtk_overlay *overlay, size_t kept) {
    while (overlay->list.count > kept) {
        rtk_override *last = &overlay->list.items[--overlay->list.count];
        uint64_t hash = hash_of(last->fact, last->key);
        if (last->previous == RTK_NOT_FOUND) {
            rtk_map_remove(&overlay->latest, hash);
        } else {
            rtk_map_put(&overlay->latest, hash, last->previous);
            overlay->list.items[last->previous].hidden = false;
        }
        free(last->key);
        free(last->value);
    }
}

void rtk_overlay_free(rtk_overlay *overlay) {
    rtk_overlay_undo(overlay, 0);
    free(overlay->list.items);
    rtk_map_free(&overlay->latest);
}
