#include "sim/base/vector.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool rtk_grow(void *items, size_t *capacity, size_t total, size_t item_size) {
    size_t wanted = RTK_MAX(total, *capacity * 2 + 8);
    if (wanted > SIZE_MAX / 2 / item_size)
        return false;
    void *block;
    memcpy(&block, items, sizeof block);
    block = realloc(block, wanted * item_size);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = wanted;
    return true;
}

bool rtk_unshare(void *items, size_t *count, size_t *capacity, size_t item_size) {
    void *shared, *own = *count ? malloc(*count * item_size) : NULL;
    memcpy(&shared, items, sizeof shared);
    memcpy(items, &own, sizeof own);
    if (own)
        memcpy(own, shared, *count * item_size);
    bool ok = own || *count == 0;
    *capacity = *count = own ? *count : 0;
    return ok;
}

void rtk_sort(void *items, size_t count, size_t item_size,
              int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, item_size, compare);
}
