#include "replay/game/adapter_cache.h"

#include "replay/os/workers.h"

#include <stdatomic.h>
#include <string.h>

enum { ROOM = 32 << 20 };
static const char ORDER[] = "option kept ";

struct rtk_adapter_cache {
    atomic_bool is_busy;
    atomic_size_t length; /* What lies before this never changes. */
    char orders[ROOM];
};

rtk_adapter_cache *rtk_adapter_cache_create(void) {
    return rtk_shared_create(sizeof(rtk_adapter_cache));
}

void rtk_adapter_cache_destroy(rtk_adapter_cache *cache) {
    rtk_shared_destroy(cache, sizeof *cache);
}

void rtk_adapter_cache_add(rtk_adapter_cache *cache, const char *text, size_t length) {
    if (atomic_exchange(&cache->is_busy, true))
        return;
    size_t start = cache->length, verb = strlen(ORDER), end = start + verb + length + 1;
    if (end <= ROOM) {
        memcpy(cache->orders + start, ORDER, verb);
        memcpy(cache->orders + start + verb, text, length);
        cache->orders[end - 1] = '\n';
        cache->length = end;
    }
    cache->is_busy = false;
}

void rtk_adapter_cache_write_orders(const rtk_adapter_cache *cache, rtk_text *orders) {
    rtk_text_add(orders, cache->orders, cache->length);
}
