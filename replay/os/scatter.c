#include "replay/os/scatter.h"

#include "sim/base/hash.h"

#include <stdlib.h>

bool rtk_scatter_heap(rtk_scatter *scatter, uint64_t seed) {
    void *volatile holes[RTK_HOLES] = {0};
    bool ok = true;
    for (uint64_t i = 0; ok && i < RTK_HOLES; i++) {
        uint64_t chance = rtk_hash_pair(seed, i);
        size_t least = (size_t)16 << chance % 11, size = least + (chance >> 32) % least;
        ok = (holes[i] = malloc(size)) && (scatter->posts[i] = malloc(size));
    }
    /* An odd stride visits each once. */
    for (uint64_t i = 0, stride = rtk_hash_pair(seed, RTK_HOLES) | 1; i < RTK_HOLES; i++)
        free(holes[i * stride % RTK_HOLES]);
    return ok;
}

void rtk_scatter_free(rtk_scatter *scatter) {
    for (int i = 0; i < RTK_HOLES; i++)
        free(scatter->posts[i]);
}
