/* The loops over whole columns, where a crowd's time goes. They are compiled once for each kind of
 * vector unit. All give the same bits: each row gets the same arithmetic, with nothing fused. */
#pragma once

#include "sim/entities/world.h"

typedef struct rtk_loops {
    uint64_t (*hash)(const void *bytes, size_t length);
    /* Adds each rate times `dt` to its sum. Returns whether that made a NaN. */
    bool (*integrate)(rtk_cell *sums, const rtk_cell *rates, size_t count, double dt);
    /* Adds each step to its sum. Returns whether some sum has reached its limit. */
    bool (*advance)(rtk_cell *sums, const rtk_cell *steps, const rtk_cell *limits, size_t count);
} rtk_loops;

extern const rtk_loops rtk_plain_loops, rtk_avx2_loops; /* The second is only on x86-64. */

const rtk_loops *rtk_fastest_loops(void); /* Of those that this processor can run. */

/* Sets the top bit for a NaN. It is in integers, and has no branch, so that loops vectorise. */
static inline uint64_t rtk_nan_flag(uint64_t bits) {
    return (bits & INT64_MAX) + ((UINT64_C(1) << 52) - 1);
}
