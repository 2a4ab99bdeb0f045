#include "sim/base/map.h"

#include "sim/base/vector.h"

#include <stdlib.h>

struct rtk_map_slot {
    uint64_t key;
    size_t successor; /* The value plus one, so that a zeroed slot reads as RTK_NOT_FOUND. */
};

static size_t home(const rtk_map *map, uint64_t key) {
    return (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (map->capacity - 1);
}

static struct rtk_map_slot *find(const rtk_map *map, uint64_t key) {
    size_t i = home(map, key);
    while (map->slots[i].successor && map->slots[i].key != key)
        i = (i + 1) & (map->capacity - 1);
    return &map->slots[i];
}

static bool grow(rtk_map *map) {
    rtk_map larger = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].successor)
            *find(&larger, map->slots[i].key) = map->slots[i];
    }
    free(map->slots);
    *map = larger;
    return true;
}

size_t rtk_map_get(const rtk_map *map, uint64_t key) {
    return map->count ? find(map, key)->successor - 1 : RTK_NOT_FOUND;
}

bool rtk_map_put(rtk_map *map, uint64_t key, size_t value) {
    if (rtk_map_get(map, key) == RTK_NOT_FOUND) {
        if (map->count * 2 >= map->capacity && !grow(map))
            return false;
        map->count++;
    }
    *find(map, key) = (struct rtk_map_slot){key, value + 1};
    return true;
}

void rtk_map_remove(rtk_map *map, uint64_t key) {
    if (rtk_map_get(map, key) == RTK_NOT_FOUND)
        return;
    /* Later slots of the cluster move into the hole, unless that would put them before home. */
    size_t mask = map->capacity - 1, hole = (size_t)(find(map, key) - map->slots);
    for (size_t i = (hole + 1) & mask; map->slots[i].successor; i = (i + 1) & mask) {
        if (((i - home(map, map->slots[i].key)) & mask) >= ((i - hole) & mask)) {
            map->slots[hole] = map->slots[i];
            hole = i;
        }
    }
    map->slots[hole].successor = 0;
    map->count--;
}

bool rtk_map_unshare(rtk_map *map) {
    size_t slots = map->capacity;
    bool ok = rtk_unshare(&map->slots, &slots, &map->capacity, sizeof *map->slots);
    map->count = ok ? map->count : 0;
    return ok;
}

void rtk_map_free(rtk_map *map) {
    free(map->slots);
    *map = (rtk_map){0};
}
