/* One pass over nested tables. It always hashes them, and lists their fields if asked to.
 * A table's hash is a sum over its entries, so they may come in any order. */
#pragma once

#include "sim/base/hash.h"
#include "sim/value.h"

enum { RTK_MAX_DEPTH = 1000 };

typedef struct rtk_walk_level {
    rtk_value key;
    uint64_t key_hash, id, sum;
    bool filled;
} rtk_walk_level;

typedef struct rtk_walk {
    rtk_walk_level *top; /* The table being walked. */
    size_t leaves;
    bool saw_nan;
    rtk_fields *fields; /* Or NULL. */
    uint64_t poke_id;   /* Only heeded while listing. */
    const rtk_value *poke;
    rtk_text path;
    rtk_walk_level levels[RTK_MAX_DEPTH + 1];
} rtk_walk;

/* Starts afresh, or starts over: a binding's data comes first, so it may do so when it finds that
 * it needs another order. */
void rtk_walk_restart(rtk_walk *walk);

static inline uint64_t rtk_key_hash(rtk_value key) {
    return key.kind == RTK_TEXT ? key.bits : rtk_hash_pair(key.kind, key.bits);
}

/* What identifies the path to `key` in the table whose id is `parent`. The root's is 0. */
static inline uint64_t rtk_path_id(uint64_t parent, uint64_t key_hash) {
    return rtk_hash_pair(parent, key_hash);
}

static inline uint64_t rtk_entry_hash(uint64_t key_hash, rtk_value value) {
    return rtk_hash_pair(key_hash + value.kind, value.bits);
}

void rtk_walk_add_field(rtk_walk *walk, uint64_t id, rtk_value key, rtk_value value);

static inline const rtk_value *rtk_walk_list(rtk_walk *walk, rtk_value key, rtk_value value) {
    uint64_t id = rtk_path_id(walk->top->id, rtk_key_hash(key));
    if (!rtk_fields_refill(walk->fields, id, value))
        rtk_walk_add_field(walk, id, key, value);
    return id == walk->poke_id ? walk->poke : NULL;
}

/* Adds an entry to the current table. Returns NULL, or a value to store in its place. */
static inline const rtk_value *rtk_walk_value(rtk_walk *walk, rtk_value key, rtk_value value) {
    walk->top->sum += rtk_entry_hash(rtk_key_hash(key), value);
    walk->top->filled = true;
    walk->leaves++;
    walk->saw_nan |= rtk_value_is_nan(value);
    return walk->fields ? rtk_walk_list(walk, key, value) : NULL;
}

/* Opens the table under `key`, whose text must last until it is left. False if it is too deep. */
static inline bool rtk_walk_enter(rtk_walk *walk, rtk_value key) {
    if (walk->top == walk->levels + RTK_MAX_DEPTH)
        return false;
    uint64_t key_hash = rtk_key_hash(key), id = rtk_path_id(walk->top->id, key_hash);
    *++walk->top = (rtk_walk_level){.key = key, .key_hash = key_hash, .id = id};
    return true;
}

static inline void rtk_walk_leave(rtk_walk *walk) {
    const rtk_walk_level *table = walk->top--;
    walk->top->sum += rtk_hash_pair(table->key_hash + RTK_TABLE, table->sum);
    walk->top->filled = true;
    /* A system's own empty `state` is no field. */
    if (!table->filled && walk->top > walk->levels + 1) {
        walk->leaves++;
        if (walk->fields)
            rtk_walk_list(walk, table->key, (rtk_value){.kind = RTK_TABLE});
    }
}

/* The path to `key` in the current table. It lasts until the next call on this walk. */
const char *rtk_walk_path(rtk_walk *walk, rtk_value key);
