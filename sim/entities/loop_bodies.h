/* The code behind rtk_loops, for each of the files that compile it. */
#pragma once

#include "sim/entities/loops.h"

static inline uint64_t hash(const void *bytes, size_t length) {
    return XXH3_64bits(bytes, length);
}

/* gcc vectorises no loop that names a union's member, so cells are copied. */
static inline double load_number(const void *address) {
    double number;
    memcpy(&number, address, sizeof number);
    return number;
}

static inline uint64_t load_bits(const void *address) {
    uint64_t bits;
    memcpy(&bits, address, sizeof bits);
    return bits;
}

static inline bool integrate(rtk_cell *restrict sums, const rtk_cell *restrict rates, size_t count,
                             double dt) {
    uint64_t nan_flags = 0;
    for (size_t row = 0; row < count; row++) {
        double sum = load_number(sums + row) + load_number(rates + row) * dt;
        nan_flags |= rtk_nan_flag(load_bits(&sum));
        memcpy(sums + row, &sum, sizeof sum);
    }
    return nan_flags >> 63;
}

/* Sums and limits are never negative, so the top bit of a difference says which is less. */
static inline bool advance(rtk_cell *restrict sums, const rtk_cell *restrict steps,
                           const rtk_cell *restrict limits, size_t count) {
    uint64_t all_short = UINT64_MAX;
    for (size_t row = 0; row < count; row++) {
        uint64_t sum = load_bits(sums + row) + load_bits(steps + row);
        all_short &= sum - load_bits(limits + row);
        memcpy(sums + row, &sum, sizeof sum);
    }
    return !(all_short >> 63);
}
