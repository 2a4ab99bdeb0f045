/* Shows the systems' state or view to the kernel's hash. This is the hot path of a Lua scenario.
 *
 * While no table is met twice, each one's home is where it is met, and any order will do.
 * Otherwise the homes are found first. */
#include "sim/lua/context.h"
#include "sim/lua/records.h"

#define EXACT 0x1p53 /* Below this, a double holds every integer. */

enum { MOST_NODES = 32 }; /* Of a record. */

typedef struct walker {
    lua_State *L;
    rtk_lua *lua;
    rtk_walk *walk;
    rtk_part part;
    rtk_lua_homes *homes;
    const rtk_lua_system *system;
    bool homes_known, linked;
    const void *named; /* The last table whose name was looked up, since many share a class. */
    rtk_value name;
} walker;

/* Where a value lies. */
typedef struct parent {
    int table; /* On the stack. The value is on top, above its key. */
    size_t home;
    rtk_lua_route route;
} parent;

static bool walk_table(walker *w, const parent *self);

static _Noreturn void fail_value(walker *w, rtk_value key) {
    rtk_lua_fail_at(
        w->L, w->system->place, "%s is %s, which cannot be hashed; keep plain values here",
        rtk_walk_path(w->walk, key),
        lua_isfunction(w->L, -1) ? "an iterator over text" : rtk_lua_type_name(w->L, -1));
}

static inline struct rtk_lua_cached_key *pair_for(rtk_lua_key_cache *cache, const void *address) {
    return &cache->keys[((uint64_t)(uintptr_t)address * UINT64_C(0x9E3779B97F4A7C15) >> 57) * 2];
}

/* Or NULL. */
static inline const rtk_value *cached_key(rtk_lua_key_cache *cache, const void *address) {
    const struct rtk_lua_cached_key *key = pair_for(cache, address);
    key += key->address != address;
    return key->address == address && key->stamp == cache->stamp ? &key->value : NULL;
}

/* Keys go by pointer: copying a value that was just written, field by field, stalls the processor.
 * The result lasts until the next call, or as long as `spare` if it is that. */
static inline const rtk_value *key_at(walker *w, int index, rtk_value *spare) {
    const void *address = lua_topointer(w->L, index);
    if (!address) {
        double number = lua_tonumber(w->L, index);
        if (number != 0 && fabs(number) < EXACT)
            *spare = rtk_number_value(number);
        else
            *spare = rtk_lua_hashed_key(w->L, index, w->part);
        return spare;
    }
    rtk_lua_key_cache *cache = &w->lua->key_cache;
    const rtk_value *known = cached_key(cache, address);
    if (known)
        return known;
    struct rtk_lua_cached_key *pair = pair_for(cache, address);
    pair[1] = pair[0];
    pair[0] = (struct rtk_lua_cached_key){address, cache->stamp,
                                          rtk_lua_hashed_key(w->L, index, w->part)};
    return &pair[0].value;
}

static void poke(lua_State *L, int table, const rtk_value *value) {
    int type = lua_type(L, -1);
    lua_Integer integer;
    if (type != LUA_TNUMBER && type != LUA_TBOOLEAN && type != LUA_TSTRING)
        return;
    bool was_integer = lua_isinteger(L, -1);
    lua_pushvalue(L, -2);
    if (value->kind == RTK_TEXT)
        lua_pushlstring(L, value->text, value->length);
    else if (value->kind == RTK_BOOLEAN)
        lua_pushboolean(L, (int)value->bits);
    else if (value->kind == RTK_INTEGER)
        lua_pushinteger(L, (lua_Integer)value->bits);
    else if (value->kind != RTK_NUMBER)
        lua_pushvalue(L, -2);
    else if (was_integer && value->number == floor(value->number) &&
             lua_numbertointeger(value->number, &integer))
        lua_pushinteger(L, integer);
    else
        lua_pushnumber(L, value->number);
    lua_rawset(L, table);
}

static bool link_to(walker *w, rtk_value key, const rtk_lua_homes *homes, size_t home) {
    rtk_value link = {.kind = RTK_LINK, .bits = homes->list.items[home].id};
    if (w->walk->fields) {
        rtk_text *path = &w->lua->text;
        rtk_text_truncate(path, 0);
        rtk_lua_write_home(path, homes, home);
        rtk_lua_need_memory(w->L, !path->failed);
        link.text = rtk_text_string(path);
        link.length = (uint32_t)path->count;
    }
    rtk_walk_value(w->walk, key, link);
    return true;
}

/* Whether the table on top has a name to stand for it. */
static bool visit_by_name(walker *w, const parent *in, const rtk_value *key) {
    const void *address = lua_topointer(w->L, -1);
    if (address != w->named)
        w->named = address, w->name = rtk_lua_table_name(w->L, -1);
    if (w->name.kind == RTK_ABSENT)
        return false;
    if (in->route == RTK_LUA_IN_VARIABLE)
        rtk_lua_pin(w->L, -1, w->name.text);
    rtk_walk_value(w->walk, *key, w->name);
    return true;
}

/* Hashes the table on top, or the variables of the function or coroutine there. False if the homes
 * must be found first. */
static bool visit_object(walker *w, const parent *in, const rtk_value *key, bool is_table) {
    lua_State *L = w->L;
    const void *address = lua_topointer(L, -1);
    if (w->part == RTK_VIEW) {
        const rtk_lua_homes *state = &w->lua->homes[RTK_STATE];
        size_t home = rtk_lua_home_of(state, address);
        if (home != RTK_NOT_FOUND)
            return link_to(w, *key, state, home);
    } else if (in->route == RTK_LUA_IN_VARIABLE &&
               rtk_lua_home_of(w->homes, address) == RTK_NOT_FOUND) {
        rtk_walk_value(w->walk, *key, rtk_string_value(RTK_LUA_IN_VIEW));
        return true;
    }
    uint64_t id = rtk_path_id(w->walk->top->id, rtk_key_hash(*key));
    size_t home = rtk_lua_add_home(L, w->homes, address, in->home, key, id);
    if (home < w->homes->systems)
        return link_to(w, *key, w->homes, home);
    if (w->homes->list.items[home].id != id) {
        w->linked = true;
        return w->homes_known && link_to(w, *key, w->homes, home);
    }
    if (!rtk_walk_enter(w->walk, *key)) {
        if (!w->homes_known)
            return false;
        rtk_lua_fail_at(L, w->system->place,
                        "%s.%s holds tables over %d deep; keep a long chain in a list instead",
                        w->system->name.text, rtk_lua_part_names[w->part], RTK_MAX_DEPTH - 1);
    }
    parent self = {lua_gettop(L), home, is_table ? in->route : RTK_LUA_IN_VARIABLE};
    if (!is_table) {
        rtk_lua_push_found(L, w->part, home);
        lua_replace(L, self.table);
    } else if (w->lua->any_detached && rtk_lua_is_detached(L, -1)) {
        self.route = rtk_lua_into_class(self.route);
    }
    if (!walk_table(w, &self))
        return false;
    rtk_walk_leave(w->walk);
    return true;
}

static bool visit_table(walker *w, const parent *in, const rtk_value *key) {
    return (in->route != RTK_LUA_IN_DATA && visit_by_name(w, in, key)) ||
           visit_object(w, in, key, true);
}

/* A function or a coroutine. */
static bool visit_code(walker *w, const parent *in, const rtk_value *key) {
    lua_State *L = w->L;
    if (in->route == RTK_LUA_IN_CLASS && lua_isfunction(L, -1)) {
        rtk_walk_value(w->walk, *key, rtk_string_value("function"));
        return true;
    }
    if (!rtk_lua_has_variables(L, -1)) {
        if (rtk_lua_is_outside(L, -1))
            rtk_lua_pin(L, -1, "a function");
        rtk_walk_value(w->walk, *key, rtk_lua_label_of(L, -1));
        return true;
    }
    if (in->route == RTK_LUA_IN_DATA && lua_iscfunction(L, -1)) {
        bool readable = rtk_lua_push_variables(L, -1);
        lua_pop(L, 1);
        if (!readable)
            fail_value(w, *key);
    }
    w->linked = true; /* Only a search tells whose its variables are. */
    return w->homes_known && visit_object(w, in, key, false);
}

static bool visit_value(walker *w, const parent *in, const rtk_value *key, int type) {
    if (type == LUA_TTABLE)
        return visit_table(w, in, key);
    if (type == LUA_TFUNCTION || type == LUA_TTHREAD)
        return visit_code(w, in, key);
    rtk_value value = rtk_lua_leaf(w->L, -1, w->part);
    if (value.kind == RTK_ABSENT)
        fail_value(w, *key);
    if (value.kind == RTK_RANDOM)
        rtk_lua_add_home(w->L, w->homes, lua_topointer(w->L, -1), in->home, key, 0);
    const rtk_value *replacement = rtk_walk_value(w->walk, *key, value);
    if (replacement)
        poke(w->L, in->table, replacement);
    return true;
}

/* An object has no name to be a step of a path, so such keys are numbered in their order. */
static bool walk_object_keys(walker *w, const parent *self) {
    lua_State *L = w->L;
    lua_Integer count = rtk_lua_push_object_keys(L, self->table);
    int keys = lua_gettop(L);
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, keys)) {
        rtk_value nth = {.kind = RTK_NTH_KEY, .bits = (uint64_t)i};
        int type = lua_rawgeti(L, keys, i);
        lua_pushvalue(L, -1);
        if (!visit_value(w, self, &nth, type))
            return false;
        nth.kind = RTK_NTH_VALUE;
        lua_copy(L, -2, -1);
        if (!visit_value(w, self, &nth, lua_rawget(L, self->table)))
            return false;
    }
    lua_pop(L, 1);
    return true;
}

/* Hashes the numbers and booleans of a record whose keys have all been met in this walk. Returns
 * false, having done nothing, for any other table. `rest` gets a bit for each node that is left. */
static inline bool walk_plain_values(walker *w, const rtk_lua_record *record, uint64_t *rest) {
    size_t count = rtk_lua_count_nodes(record), leaves = 0;
    if (count == 0 || count > MOST_NODES)
        return false;
    uint64_t sum = 0, left = 0;
    for (size_t i = 0; i < count; i++) {
        const rtk_lua_node *node = &record->nodes[i];
        if ((node->tag & RTK_LUA_TAG_TYPE) == LUA_TNIL)
            continue;
        const rtk_value *key = node->key_tag == RTK_LUA_TAG_NAME
                                   ? cached_key(&w->lua->key_cache, node->key.object)
                                   : NULL;
        if (!key)
            return false;
        rtk_value value;
        if (node->tag == RTK_LUA_TAG_FLOAT && !isnan(node->value.number)) {
            value = rtk_number_value(node->value.number);
        } else if (node->tag == RTK_LUA_TAG_INTEGER) {
            value = rtk_integer_value(node->value.integer);
        } else if (node->tag == RTK_LUA_TAG_TRUE || node->tag == RTK_LUA_TAG_FALSE) {
            value = rtk_boolean_value(node->tag == RTK_LUA_TAG_TRUE);
        } else {
            left |= UINT64_C(1) << i;
            continue;
        }
        sum += rtk_entry_hash(key->bits, value);
        leaves++;
    }
    w->walk->top->sum += sum;
    w->walk->top->filled |= leaves > 0;
    w->walk->leaves += leaves;
    *rest = left;
    return true;
}

/* The keys are copied first, since going deeper may push them out of the cache. */
static bool walk_other_values(walker *w, const parent *self, const rtk_lua_record *record,
                              uint64_t rest) {
    rtk_value keys[MOST_NODES];
    size_t count = 0;
    for (size_t i = 0; rest; i++, rest >>= 1) {
        if (rest & 1)
            keys[count++] = *cached_key(&w->lua->key_cache, record->nodes[i].key.object);
    }
    for (size_t i = 0; i < count; i++, lua_pop(w->L, 1)) {
        lua_pushlstring(w->L, keys[i].text, keys[i].length);
        if (!visit_value(w, self, &keys[i], lua_rawget(w->L, self->table)))
            return false;
    }
    return true;
}

static bool walk_entries(walker *w, const parent *self) {
    lua_State *L = w->L;
    rtk_walk *walk = w->walk;
    bool has_object_keys = false;
    for (lua_pushnil(L); lua_next(L, self->table); lua_pop(L, 1)) {
        rtk_value spare;
        const rtk_value *key = key_at(w, -2, &spare);
        int type = lua_type(L, -1);
        double number = type == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
        if (key->kind == RTK_ABSENT)
            has_object_keys = true;
        else if (fabs(number) < EXACT && !walk->poke)
            rtk_walk_value(walk, *key, rtk_number_value(number));
        else if (!visit_value(w, self, key, type))
            return false;
    }
    return !has_object_keys || walk_object_keys(w, self);
}

static bool walk_table(walker *w, const parent *self) {
    enum { LEVELS_AT_ONCE = 16, SLOTS_A_LEVEL = 3 };
    lua_State *L = w->L;
    if ((w->walk->top - w->walk->levels) % LEVELS_AT_ONCE == 2)
        rtk_lua_need_memory(L, lua_checkstack(L, SLOTS_A_LEVEL * LEVELS_AT_ONCE + LUA_MINSTACK));
    const rtk_lua_record *record = lua_topointer(L, self->table);
    uint64_t rest;
    bool walked = !w->walk->fields && walk_plain_values(w, record, &rest)
                      ? !rest || walk_other_values(w, self, record, rest)
                      : walk_entries(w, self);
    if (!walked)
        return false;
    if (!lua_getmetatable(L, self->table))
        return true;
    bool done = visit_table(w, &(parent){self->table, self->home, rtk_lua_into_class(self->route)},
                            &w->lua->fixed_keys[RTK_LUA_METATABLE]);
    lua_pop(L, 1);
    return done;
}

static bool walk_systems(walker *w) {
    lua_State *L = w->L;
    for (size_t i = 0; i < w->lua->systems.count; i++) {
        w->system = w->lua->systems.items[i];
        lua_settop(L, 1);
        if (rtk_lua_push_part(L, w->system, w->part) == LUA_TNIL)
            continue;
        rtk_walk_enter(w->walk, w->system->name);
        if (!visit_table(w, &(parent){.home = i}, &w->lua->fixed_keys[w->part]))
            return false;
        rtk_walk_leave(w->walk);
    }
    return true;
}

static int walk_part(lua_State *L) {
    walker *w = lua_touserdata(L, 1);
    w->L = L;
    w->lua->key_cache.stamp++;
    if (!w->homes->shared) {
        rtk_lua_reset_homes(L, w->homes);
        if (walk_systems(w))
            return 0;
        lua_settop(L, 1);
        rtk_walk_restart(w->walk);
    }
    rtk_lua_find_homes(L, w->part, 0);
    w->homes_known = true;
    w->linked = false;
    walk_systems(w);
    w->homes->shared = w->linked;
    return 0;
}

void rtk_lua_walk(void *user, rtk_walk *walk, rtk_part part) {
    rtk_lua *lua = user;
    walker w = {.lua = lua, .walk = walk, .part = part, .homes = &lua->homes[part]};
    if (rtk_lua_protect(lua, walk_part, &w))
        rtk_lua_note_covered(lua, part);
    else
        rtk_walk_restart(walk);
}
