/* Texts that an adapter has worked out in one run, and is given again in the command's later runs.
 * Workers share them. */
#pragma once

#include "sim/base/text.h"

typedef struct rtk_kept_texts rtk_kept_texts;

rtk_kept_texts *rtk_kept_create(void);       /* NULL if memory runs out. */
void rtk_kept_destroy(rtk_kept_texts *kept); /* Accepts NULL. */

/* It is only a saving, so a text is dropped if there is no room, or another is being added. */
void rtk_kept_add(rtk_kept_texts *kept, const char *text, size_t length);
void rtk_kept_write_orders(const rtk_kept_texts *kept, rtk_text *orders);
