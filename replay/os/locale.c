#define _GNU_SOURCE
#include "replay/os/locale.h"

#include <locale.h>

void *rtk_locale_pin(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    return plain ? uselocale(plain) : NULL;
}

void rtk_locale_restore(void *before) {
    if (before)
        freelocale(uselocale(before));
}
