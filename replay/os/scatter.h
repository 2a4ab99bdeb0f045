/* Workers are forks, so each would get the same addresses from malloc. This leaves holes of many
 * sizes in the heap, so that blocks come at other distances and in another order. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { RTK_HOLES = 128 };

typedef struct rtk_scatter {
    void *posts[RTK_HOLES]; /* They keep the holes from joining up. */
} rtk_scatter;

/* `scatter` starts zeroed, and is freed either way. False if memory runs out. */
bool rtk_scatter_heap(rtk_scatter *scatter, uint64_t seed);
void rtk_scatter_free(rtk_scatter *scatter);
