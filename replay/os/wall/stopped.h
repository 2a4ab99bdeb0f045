/* What the wall has stopped. Every process that is forked after it
 * was created adds to the same list. */
#pragma once

#include "sim/base/text.h"

typedef enum rtk_stop { RTK_STOP_FILE, RTK_STOP_SERVER, RTK_STOP_SIGNAL, RTK_STOP_KINDS } rtk_stop;
enum { RTK_MOST_STOPS = 100 }; /* Of each kind. Later ones are not kept. */

typedef struct rtk_stopped rtk_stopped;

rtk_stopped *rtk_stopped_create(rtk_error *err);
void rtk_stopped_destroy(rtk_stopped *stopped); /* Accepts NULL, as do the others. */

void rtk_stopped_add(rtk_stopped *stopped, rtk_stop kind, const char *name);
/* Fills `names`, sorted and each once, and returns their count. They last as long as `stopped`. */
size_t rtk_stopped_list(const rtk_stopped *stopped, rtk_stop kind,
                        const char *names[RTK_MOST_STOPS]);
