#include "replay/game/kept.h"

#include "replay/os/workers.h"

#include <stdatomic.h>
#include <string.h>

enum { ROOM = 32 << 20 };
static const char ORDER[] = "option kept ";

struct rtk_kept_texts {
    atomic_bool is_busy;
    atomic_size_t length; /* What lies before this never changes. */
    char orders[ROOM];
};

rtk_kept_texts *rtk_kept_create(void) {
    return rtk_shared_create(sizeof(rtk_kept_texts));
}

void rtk_kept_destroy(rtk_kept_texts *kept) {
    rtk_shared_destroy(kept, sizeof *kept);
}

void rtk_kept_add(rtk_kept_texts *kept, const char *text, size_t length) {
    if (atomic_exchange(&kept->is_busy, true))
        return;
    size_t start = kept->length, verb = strlen(ORDER), end = start + verb + length + 1;
    if (end <= ROOM) {
        memcpy(kept->orders + start, ORDER, verb);
        memcpy(kept->orders + start + verb, text, length);
        kept->orders[end - 1] = '\n';
        kept->length = end;
    }
    kept->is_busy = false;
}

void rtk_kept_write_orders(const rtk_kept_texts *kept, rtk_text *orders) {
    rtk_text_add(orders, kept->orders, kept->length);
}
