#include "sim/base/hash.h"

#include <string.h>

uint64_t rtk_hash_bytes(const void *bytes, size_t length) {
    return XXH3_64bits(bytes, length);
}

uint64_t rtk_hash_string(const char *string) {
    return rtk_hash_bytes(string, strlen(string));
}
