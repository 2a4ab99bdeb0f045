/* Blackman and Vigna's xoshiro256** generator. Its output is part of the golden format. */
#include "sim/base/hash.h"

#include <retick/sim.h>

static uint64_t rotate(uint64_t word, int bits) {
    return word << bits | word >> (64 - bits);
}

static uint64_t draw(rtk_random *random) {
    uint64_t a = random->words[0], b = random->words[1];
    uint64_t c = random->words[2] ^ a, d = random->words[3] ^ b;
    *random = (rtk_random){{a ^ d, b ^ c, c ^ b << 17, rotate(d, 45)}};
    return rotate(b * 5, 7) * 9;
}

rtk_random rtk_random_seeded(int64_t seed) {
    rtk_random random;
    for (uint64_t i = 0; i < 4; i++)
        random.words[i] = rtk_hash_pair((uint64_t)seed, i);
    return random;
}

double rtk_random_unit(rtk_random *random) {
    return (double)(draw(random) >> 11) * 0x1p-53;
}

int64_t rtk_random_between(rtk_random *random, int64_t low, int64_t high) {
    uint64_t span = high > low ? (uint64_t)high - (uint64_t)low : 0, mask = span, offset;
    for (int shift = 1; shift < 64; shift *= 2)
        mask |= mask >> shift;
    do /* A remainder would favour the low numbers. */
        offset = draw(random) & mask;
    while (offset > span);
    return (int64_t)((uint64_t)low + offset);
}
