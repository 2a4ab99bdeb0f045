/* Texts that an adapter has worked out in one run, and is given again in the command's later runs.
 * Workers share them. */
#pragma once

#include "sim/base/text.h"

typedef struct rtk_adapter_cache rtk_adapter_cache;

rtk_adapter_cache *rtk_adapter_cache_create(void);        /* NULL if memory runs out. */
void rtk_adapter_cache_destroy(rtk_adapter_cache *cache); /* Accepts NULL. */

/* It is only a saving, so a text is dropped if there is no room, or another is being added. */
void rtk_adapter_cache_add(rtk_adapter_cache *cache, const char *text, size_t length);
void rtk_adapter_cache_write_orders(const rtk_adapter_cache *cache, rtk_text *orders);
