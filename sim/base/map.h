/* A hash map from 64-bit keys (hashes, ids, addresses) to indexes. A zeroed one is empty. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RTK_NOT_FOUND SIZE_MAX

typedef struct rtk_map {
    struct rtk_map_slot *slots;
    size_t count, capacity;
} rtk_map;

size_t rtk_map_get(const rtk_map *map, uint64_t key); /* Or RTK_NOT_FOUND. */
/* False if memory runs out, which replacing a key's value never does. */
bool rtk_map_put(rtk_map *map, uint64_t key, size_t value);
void rtk_map_remove(rtk_map *map, uint64_t key);
bool rtk_map_unshare(rtk_map *map); /* As RTK_UNSHARE. */
void rtk_map_free(rtk_map *map);    /* Leaves it empty and usable. */
