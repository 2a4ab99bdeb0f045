/* The two forms of XXH3-64 that every hash is built from. They are a file format:
 * docs/reference/hashes.md.
 */
#pragma once

#define XXH_INLINE_ALL
#include <stdint.h>
#include <xxhash.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "words are hashed as they lie in memory, which must be little-endian"
#endif

uint64_t rtk_hash_bytes(const void *bytes, size_t length);
uint64_t rtk_hash_string(const char *string);

static inline uint64_t rtk_hash_pair(uint64_t first, uint64_t second) {
    const uint64_t words[2] = {first, second};
    return XXH3_64bits(words, sizeof words);
}
