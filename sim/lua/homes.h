/* Where each table of state or view lives. One that many paths lead to is hashed at its home, the
 * shortest of them and then the first in key order; the other paths hold links to that. A path
 * through a key that is an object counts only if there is no other, and one through a function
 * only after that. */
#pragma once

#include "sim/base/map.h"
#include "sim/value.h"

#include <lua.h>

#define RTK_LUA_METATABLE_KEY "(metatable)"
#define RTK_LUA_IN_VIEW "(view)" /* What state sees of a variable that leads to the view. */

/* There are homes for each rtk_part, and for a look at the view while the state is searched. */
enum { RTK_LUA_GLANCE = RTK_VIEW + 1, RTK_LUA_SEARCHES };

/* How a value is reached. Except in data, a table that has a name stands for itself by that. */
typedef enum rtk_lua_route {
    RTK_LUA_IN_DATA,
    RTK_LUA_IN_CLASS,   /* Through a metatable or a detached system: all functions are alike. */
    RTK_LUA_IN_VARIABLE /* Of a function or a coroutine. */
} rtk_lua_route;

static inline rtk_lua_route rtk_lua_into_class(rtk_lua_route route) {
    return route == RTK_LUA_IN_DATA ? RTK_LUA_IN_CLASS : route;
}

typedef struct rtk_lua_home {
    rtk_value key; /* First, so that homes sort as keys do. Its text lasts until a script runs. */
    const void *address;
    uint64_t id;
    uint32_t parent; /* A system is its own parent. */
    uint32_t queued; /* Its place in the search's queue, or 0. */
} rtk_lua_home;

typedef struct rtk_lua_slot {
    const void *address;
    uint32_t stamp, home;
} rtk_lua_slot;

/* As of the part's last walk. Generators have homes too, so that the audit knows them covered. */
typedef struct rtk_lua_homes {
    RTK_VECTOR(rtk_lua_home) list; /* Starts with the systems. */
    size_t systems;
    rtk_lua_slot *slots; /* Those with an old stamp are free. */
    size_t slot_count;
    uint32_t stamp;
    bool shared;
    RTK_VECTOR(struct rtk_lua_queued) queued;
} rtk_lua_homes;

/* String keys by address, so that one walk hashes each only once. */
typedef struct rtk_lua_key_cache {
    uint64_t stamp;
    struct rtk_lua_cached_key {
        const void *address;
        uint64_t stamp;
        rtk_value value;
    } keys[256]; /* In pairs. */
} rtk_lua_key_cache;

static inline rtk_lua_slot *rtk_lua_slot_of(const rtk_lua_homes *homes, const void *address) {
    /* Tables in one page get neighbouring slots, which spares the cache. */
    uint64_t bits = (uintptr_t)address;
    size_t i = (size_t)(((bits >> 12) * UINT64_C(0x9E3779B97F4A7C15) >> 32) + (bits >> 6 & 63));
    for (;; i++) {
        rtk_lua_slot *slot = &homes->slots[i & (homes->slot_count - 1)];
        if (slot->stamp != homes->stamp || slot->address == address)
            return slot;
    }
}

/* Its index in the list, or RTK_NOT_FOUND. */
static inline size_t rtk_lua_home_of(const rtk_lua_homes *homes, const void *address) {
    if (homes->list.count == 0)
        return RTK_NOT_FOUND;
    const rtk_lua_slot *slot = rtk_lua_slot_of(homes, address);
    return slot->stamp == homes->stamp ? slot->home : RTK_NOT_FOUND;
}

static inline bool rtk_lua_lives_in(const rtk_lua_homes *homes, const void *address) {
    size_t home = rtk_lua_home_of(homes, address);
    return home != RTK_NOT_FOUND && home >= homes->systems;
}

void rtk_lua_reset_homes(lua_State *L, rtk_lua_homes *homes); /* Leaves only the systems. */
void rtk_lua_grow_homes(lua_State *L, rtk_lua_homes *homes);

/* Gives a home to an address that has none. Returns the index of the one that it has. */
static inline size_t rtk_lua_add_home(lua_State *L, rtk_lua_homes *homes, const void *address,
                                      size_t parent, const rtk_value *key, uint64_t id) {
    if (homes->list.count * 2 >= homes->slot_count || homes->list.count == homes->list.capacity)
        rtk_lua_grow_homes(L, homes);
    rtk_lua_slot *slot = rtk_lua_slot_of(homes, address);
    if (slot->stamp != homes->stamp) {
        *slot = (rtk_lua_slot){address, homes->stamp, (uint32_t)homes->list.count};
        homes->list.items[homes->list.count++] =
            (rtk_lua_home){*key, address, id, (uint32_t)parent, 0};
    }
    return slot->home;
}

/* Finds every home of the part, breadth first. With `metatables`, the index of a list, they are
 * added to that, and neither they nor functions are entered. */
void rtk_lua_find_homes(lua_State *L, rtk_part part, int metatables);
/* After such a search: labels the functions that have no label yet by their paths. */
void rtk_lua_label_by_homes(lua_State *L, rtk_part part);
/* Pushes the variables that the last search found for a function or a coroutine. */
void rtk_lua_push_found(lua_State *L, rtk_part part, size_t home);
void rtk_lua_write_home(rtk_text *path, const rtk_lua_homes *homes, size_t index);
void rtk_lua_free_homes(rtk_lua_homes *homes);

/* RTK_ABSENT for a table, a function, a coroutine and what cannot be hashed. */
rtk_value rtk_lua_leaf(lua_State *L, int index, rtk_part part);
rtk_value rtk_lua_hashed_key(lua_State *L, int index, rtk_part part); /* Absent for objects. */
/* The name that the table had when set-up ended, or RTK_ABSENT. */
rtk_value rtk_lua_table_name(lua_State *L, int index);
bool rtk_lua_is_detached(lua_State *L, int index);
