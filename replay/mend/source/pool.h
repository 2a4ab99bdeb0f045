/* Strings that live as long as their pool, so that code can be put together from pieces. */
#pragma once

#include "replay/mend/syntax/tree.h"

/* A zeroed one is empty. After memory runs out it is `failed`, and gives "". */
typedef struct rtk_pool {
    rtk_strings strings;
    bool failed;
} rtk_pool;

RTK_PRINTF(2, 3) const char *rtk_pool_format(rtk_pool *pool, const char *format, ...);
const char *rtk_pool_take(rtk_pool *pool, rtk_text *text); /* Leaves `text` empty. */
const char *rtk_pool_slice(rtk_pool *pool, const rtk_script *script, size_t start, size_t end);
const char *rtk_pool_source(rtk_pool *pool, const rtk_node *node); /* As it is written. */

/* Fills in a form's slots, from pairs of a name and a text. A text of several lines gets the tabs
 * of its slot's line on each. */
#define RTK_FILL(pool, form, ...) rtk_pool_fill(pool, form, (const char *[]){__VA_ARGS__, NULL})
const char *rtk_pool_fill(rtk_pool *pool, const char *form, const char *const *slots);
