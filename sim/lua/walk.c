/* Shows the systems' state or view to the kernel's hash. This is the hot path of a Lua scenario.
 *
 * While no table is met twice, each one's home is where it is met, and any order will do.
 * Otherwise the homes are found first. */
#include "sim/lua/context.h"

#define EXACT 0x1p53 /* Below this, a double holds every integer. */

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

/* Where a value lies. Below a metatable or a detached system there is `behaviour`: functions are
 * at home there, and a table that has a name stands for itself by that. */
typedef struct parent {
    int table; /* On the stack, below the key and the value. */
    size_t home;
    bool behaviour;
} parent;

static bool walk_table(walker *w, const parent *self);

static _Noreturn void fail_key(walker *w, int index) {
    const char *path = rtk_walk_path(w->walk, rtk_string_value("?"));
    rtk_lua_fail_at(w->L, w->system->place,
                    "%.*s has %s as a key, which cannot be hashed; use numbers, strings or "
                    "entities as keys",
                    (int)RTK_MAX(strlen(path), 5) - 5, path, rtk_lua_type_name(w->L, index));
}

static _Noreturn void fail_value(walker *w, rtk_value key) {
    lua_State *L = w->L;
    rtk_lua_fail_at(L, w->system->place, "%s is %s, which cannot be hashed; %s",
                    rtk_walk_path(w->walk, key), rtk_lua_type_name(L, -1),
                    lua_isfunction(L, -1)
                        ? "keep its name here, and the function in a table or a metatable outside"
                    : lua_isthread(L, -1) ? "keep its progress in plain fields instead"
                                          : "keep plain values here");
}

static rtk_value other_key(walker *w, int index) {
    rtk_value key = rtk_lua_hashed_key(w->L, index, w->part);
    if (key.kind == RTK_ABSENT)
        fail_key(w, index);
    return key;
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
            *spare = other_key(w, index);
        return spare;
    }
    rtk_lua_key_cache *cache = &w->lua->key_cache;
    struct rtk_lua_cached_key *cached =
        &cache->keys[(uint64_t)(uintptr_t)address * UINT64_C(0x9E3779B97F4A7C15) >> 56];
    if (cached->address != address || cached->stamp != cache->stamp)
        *cached = (struct rtk_lua_cached_key){address, cache->stamp, other_key(w, index)};
    return &cached->value;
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

/* Hashes the table on top. False if the homes must be found first. */
static bool visit_table(walker *w, const parent *in, const rtk_value *key) {
    lua_State *L = w->L;
    const void *address = lua_topointer(L, -1);
    if (in->behaviour) {
        if (address != w->named)
            w->named = address, w->name = rtk_lua_table_name(L, -1);
        if (w->name.kind != RTK_ABSENT) {
            rtk_walk_value(w->walk, *key, w->name);
            return true;
        }
    }
    if (w->part == RTK_VIEW) {
        const rtk_lua_homes *state = &w->lua->homes[RTK_STATE];
        size_t home = rtk_lua_home_of(state, address);
        if (home != RTK_NOT_FOUND)
            return link_to(w, *key, state, home);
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
    bool behaviour = in->behaviour || (w->lua->any_detached && rtk_lua_is_detached(L, -1));
    if (!walk_table(w, &(parent){in->table + 2, home, behaviour}))
        return false;
    rtk_walk_leave(w->walk);
    return true;
}

static void visit_leaf(walker *w, const parent *in, const rtk_value *key) {
    rtk_value value = in->behaviour && lua_isfunction(w->L, -1) ? rtk_string_value("function")
                                                                : rtk_lua_leaf(w->L, -1, w->part);
    if (value.kind == RTK_ABSENT)
        fail_value(w, *key);
    if (value.kind == RTK_RANDOM)
        rtk_lua_add_home(w->L, w->homes, lua_topointer(w->L, -1), in->home, key, 0);
    const rtk_value *replacement = rtk_walk_value(w->walk, *key, value);
    if (replacement)
        poke(w->L, in->table, replacement);
}

static bool walk_table(walker *w, const parent *self) {
    enum { LEVELS_AT_ONCE = 16 };
    lua_State *L = w->L;
    rtk_walk *walk = w->walk;
    if ((walk->top - walk->levels) % LEVELS_AT_ONCE == 2)
        rtk_lua_need_memory(L, lua_checkstack(L, 2 * LEVELS_AT_ONCE + LUA_MINSTACK));
    for (lua_pushnil(L); lua_next(L, self->table); lua_pop(L, 1)) {
        rtk_value spare;
        const rtk_value *key = key_at(w, -2, &spare);
        int type = lua_type(L, -1);
        double number = type == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
        if (fabs(number) < EXACT && !walk->poke)
            rtk_walk_value(walk, *key, rtk_number_value(number));
        else if (type != LUA_TTABLE)
            visit_leaf(w, self, key);
        else if (!visit_table(w, self, key))
            return false;
    }
    if (!lua_getmetatable(L, self->table))
        return true;
    lua_pushvalue(L, -1); /* To lie where a value would. */
    bool done = visit_table(w, &(parent){self->table, self->home, true},
                            &w->lua->fixed_keys[RTK_LUA_METATABLE]);
    lua_pop(L, 2);
    return done;
}

static bool walk_systems(walker *w) {
    lua_State *L = w->L;
    for (size_t i = 0; i < w->lua->systems.count; i++) {
        w->system = w->lua->systems.items[i];
        lua_settop(L, 2);
        if (rtk_lua_push_part(L, w->system, w->part) == LUA_TNIL)
            continue;
        rtk_walk_enter(w->walk, w->system->name);
        if (!visit_table(w, &(parent){.table = 1, .home = i}, &w->lua->fixed_keys[w->part]))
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
        rtk_lua_reset_homes(L, w->part);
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
