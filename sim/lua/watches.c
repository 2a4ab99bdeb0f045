/* Finds what scripts can reach, breadth first and in key order, and takes a shallow copy of each.
 * In a copy, a light userdata stands for an entry that may change. */
#include "sim/lua/context.h"

enum { LONGEST_NAME = 200 };

int rtk_lua_push_item(lua_State *L, size_t watch, rtk_lua_item item) {
    rtk_lua_push_store(L, RTK_LUA_WATCHED);
    int type = lua_rawgeti(L, -1, rtk_lua_item_at(watch, item));
    lua_remove(L, -2);
    return type;
}

static void pop_into_item(lua_State *L, size_t watch, rtk_lua_item item) {
    rtk_lua_push_store(L, RTK_LUA_WATCHED);
    lua_insert(L, -2);
    lua_rawseti(L, -2, rtk_lua_item_at(watch, item));
    lua_pop(L, 1);
}

static rtk_text *start_path(lua_State *L, size_t watch) {
    rtk_text *path = &rtk_lua_of(L)->audit.path;
    rtk_text_truncate(path, 0);
    rtk_lua_push_item(L, watch, RTK_LUA_NAME);
    rtk_text_put(path, lua_tostring(L, -1));
    lua_pop(L, 1);
    return path;
}

static const char *end_path(lua_State *L, const rtk_text *path) {
    rtk_lua_need_memory(L, !path->failed);
    return rtk_text_string(path);
}

const char *rtk_lua_key_path(lua_State *L, size_t watch, int key) {
    rtk_value value = rtk_lua_hashed_key(L, key, RTK_STATE);
    rtk_text *path = start_path(L, watch);
    if (value.kind == RTK_ABSENT)
        rtk_text_printf(path, "[%s]", luaL_typename(L, key));
    else
        rtk_path_extend(path, value);
    return end_path(L, path);
}

/* The upvalues of a C function, such as an iterator, have no names of their own. */
const char *rtk_lua_upvalue_path(lua_State *L, size_t watch, const char *name) {
    return *name ? name : end_path(L, start_path(L, watch));
}

static bool is_covered(const rtk_lua *lua, const void *address) {
    return rtk_lua_lives_in(&lua->homes[RTK_STATE], address) ||
           rtk_lua_lives_in(&lua->homes[RTK_VIEW], address);
}

static void enqueue(rtk_lua *lua, size_t index) {
    rtk_lua_watch *watch = &lua->audit.watches.items[index];
    if (!watch->waiting && !RTK_PUSH(&lua->audit.waiting, index))
        rtk_lua_out_of_memory(lua);
    watch->waiting = true;
}

static bool can_change(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TTABLE:
    case LUA_TTHREAD:
        return true;
    case LUA_TUSERDATA:
        return lua_rawlen(L, index) > sizeof(rtk_lua_handle);
    case LUA_TFUNCTION:
        if (!lua_getupvalue(L, index, 1))
            return false;
        lua_pop(L, 1);
        return true;
    default:
        return false;
    }
}

void rtk_lua_give_name(lua_State *L, int store, int index, const char *name) {
    int top = lua_gettop(L);
    if (rtk_lua_look_up(L, store, index) == LUA_TNIL) {
        name = lua_pushstring(L, *name ? name : "_G");
        rtk_lua_look_up(L, store, top + 2);
        lua_Integer uses = lua_tointeger(L, -1) + 1;
        lua_pushinteger(L, uses);
        rtk_lua_put(L, store, top + 2);
        lua_pushfstring(L, uses > 1 ? "%s#%I" : "%s", name, uses);
        rtk_lua_put(L, store, index);
    }
    lua_settop(L, top);
}

static size_t add_watch(lua_State *L, int index, const char *name, rtk_lua_watch how) {
    rtk_lua *lua = rtk_lua_of(L);
    rtk_lua_audit *audit = &lua->audit;
    size_t at = audit->watches.count;
    how.address = lua_topointer(L, index);
    if (lua_isfunction(L, index)) {
        lua_Debug function;
        lua_pushvalue(L, index);
        lua_getinfo(L, ">S", &function);
        const char *file = rtk_lua_file_of(lua, function.source);
        if (file)
            how.place = (rtk_lua_place){file, function.linedefined};
        how.lane = RTK_LUA_VARIABLES;
    }
    lua_pushvalue(L, index);
    pop_into_item(L, at, RTK_LUA_OBJECT);
    lua_pushboolean(L, false);
    pop_into_item(L, at, RTK_LUA_COPY);
    lua_pushlstring(L, name, RTK_MIN(strlen(name), LONGEST_NAME));
    pop_into_item(L, at, RTK_LUA_NAME);
    rtk_lua_need_memory(L, RTK_PUSH(&audit->watches, how) &&
                               RTK_PUSH(&audit->rounds[how.lane].members, at) &&
                               rtk_map_put(&audit->by_address, (uintptr_t)how.address, at));
    return at;
}

/* The watch lasts until the next one is added. */
static rtk_lua_watch *watch_value(lua_State *L, int index, const char *name, rtk_lua_watch how) {
    rtk_lua *lua = rtk_lua_of(L);
    rtk_lua_audit *audit = &lua->audit;
    size_t at = rtk_map_get(&audit->by_address, (uintptr_t)lua_topointer(L, index));
    if (at == RTK_NOT_FOUND)
        at = add_watch(L, index, name, how);
    rtk_lua_watch *watch = &audit->watches.items[at];
    bool widened = (watch->shallow && !how.shallow) || (watch->nameless && !how.nameless);
    if (watch->nameless && !how.nameless) {
        lua_pushlstring(L, name, RTK_MIN(strlen(name), LONGEST_NAME));
        pop_into_item(L, at, RTK_LUA_NAME);
    }
    watch->shallow &= how.shallow;
    watch->nameless &= how.nameless;
    if (widened || !watch->copied)
        enqueue(lua, at);
    return watch;
}

void rtk_lua_hold(lua_State *L, int index, const char *name, rtk_lua_watch how) {
    if (can_change(L, index))
        watch_value(L, lua_absindex(L, index), name, how)->holds++;
}

void rtk_lua_pin(lua_State *L, int index, const char *name) {
    const rtk_lua_audit *audit = &rtk_lua_of(L)->audit;
    size_t at = rtk_map_get(&audit->by_address, (uintptr_t)lua_topointer(L, index));
    if (at != RTK_NOT_FOUND && audit->watches.items[at].pinned)
        return;
    rtk_lua_watch *watch =
        watch_value(L, lua_absindex(L, index), name, (rtk_lua_watch){.lane = RTK_LUA_DATA});
    watch->pinned = true;
    watch->holds++;
}

void rtk_lua_let_go(rtk_lua *lua, const void *address) {
    size_t at = rtk_map_get(&lua->audit.by_address, (uintptr_t)address);
    if (at == RTK_NOT_FOUND)
        return;
    rtk_lua_watch *watch = &lua->audit.watches.items[at];
    if (--watch->holds == 0 && !watch->inner)
        watch->copied = false;
}

void rtk_lua_copy_again(rtk_lua *lua, const void *address) {
    size_t at = rtk_map_get(&lua->audit.by_address, (uintptr_t)address);
    if (at != RTK_NOT_FOUND) {
        lua->audit.watches.items[at].copied = false;
        enqueue(lua, at);
    }
}

void rtk_lua_note_covered(rtk_lua *lua, rtk_part part) {
    const rtk_lua_homes *homes = &lua->homes[part];
    if (homes->list.count - homes->systems <= lua->audit.watches.count) {
        for (size_t i = homes->systems; i < homes->list.count; i++)
            rtk_lua_copy_again(lua, homes->list.items[i].address);
        return;
    }
    for (size_t i = 0; i < lua->audit.watches.count; i++) {
        const rtk_lua_watch *watch = &lua->audit.watches.items[i];
        if (watch->copied && rtk_lua_lives_in(homes, watch->address))
            rtk_lua_copy_again(lua, watch->address);
    }
}

/* The stack while one watch is copied. */
typedef struct copying {
    size_t index;
    rtk_lua_watch watch;
    int object, copy;
    size_t size;
} copying;

static bool needs_label(lua_State *L, int index) {
    return lua_isfunction(L, index) && !rtk_lua_of(L)->started;
}

static void follow(lua_State *L, const copying *from, int index, const char *name) {
    if (needs_label(L, index))
        rtk_lua_label(L, index, name);
    if (!can_change(L, index) || (from->watch.shallow && lua_istable(L, index)))
        return;
    bool nameless = from->watch.nameless && lua_istable(L, index);
    rtk_lua_watch *watch = watch_value(L, index, name,
                                       (rtk_lua_watch){.place = from->watch.place,
                                                       .lane = RTK_LUA_DATA,
                                                       .shallow = from->watch.shallow,
                                                       .nameless = nameless});
    watch->inner = true;
    /* The walk will cover the metatable, but not the upvalues of its functions. */
    watch->holds += from->watch.nameless && !nameless;
}

/* Follows the value on top, or replaces it if it is waived. */
static void take_entry(lua_State *L, copying *c, const char *path, bool exempt) {
    if (exempt || rtk_lua_waived(L, path)) {
        lua_pop(L, 1);
        lua_pushlightuserdata(L, NULL);
    } else {
        follow(L, c, lua_gettop(L), path);
        c->size++;
    }
}

static bool is_part_name(lua_State *L, int key) {
    return lua_type(L, key) == LUA_TSTRING && (strcmp(lua_tostring(L, key), "state") == 0 ||
                                               strcmp(lua_tostring(L, key), "view") == 0);
}

static void copy_table(lua_State *L, copying *c) {
    rtk_lua *lua = rtk_lua_of(L);
    bool is_system = rtk_lua_system_at(lua, c->watch.address);
    lua_Integer count = rtk_lua_push_keys(L, c->object, false);
    int keys = lua_gettop(L), key = keys + 1;
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, keys, i);
        lua_pushvalue(L, key);
        lua_rawget(L, c->object);
        bool needs_path = lua->audit.waivers.count || can_change(L, -1) || can_change(L, key) ||
                          needs_label(L, -1) || needs_label(L, key);
        const char *path = needs_path ? rtk_lua_key_path(L, c->index, key) : "";
        take_entry(L, c, path, is_system && is_part_name(L, key));
        if (!lua_islightuserdata(L, -1))
            follow(L, c, key, path);
        lua_rawset(L, c->copy);
    }
    for (rtk_part part = RTK_STATE; is_system && part <= RTK_VIEW; part++) {
        lua_pushlightuserdata(L, NULL);
        lua_setfield(L, c->copy, rtk_lua_part_names[part]);
    }
    c->watch.metatable = NULL;
    if (lua_getmetatable(L, c->object)) {
        c->watch.metatable = lua_topointer(L, -1);
        lua_pushliteral(L, RTK_LUA_METATABLE_KEY);
        const char *path = rtk_lua_key_path(L, c->index, key + 1);
        if (!rtk_lua_waived(L, path))
            follow(L, c, key, path);
        lua_pop(L, 1);
        lua_rawsetp(L, c->copy, NULL);
    }
}

static void copy_upvalues(lua_State *L, copying *c) {
    const char *name;
    for (int i = 1; (name = lua_getupvalue(L, c->object, i)); i++) {
        take_entry(L, c, rtk_lua_upvalue_path(L, c->index, name), false);
        lua_rawseti(L, c->copy, i);
    }
}

/* A watch that has its copy already is only searched again. */
static void copy_watch(lua_State *L, size_t index) {
    rtk_lua *lua = rtk_lua_of(L);
    int top = lua_gettop(L);
    copying c = {index, lua->audit.watches.items[index], top + 1, top + 2, 0};
    int type = rtk_lua_push_item(L, index, RTK_LUA_OBJECT);
    if (type == LUA_TUSERDATA)
        lua_pushlstring(L, lua_touserdata(L, c.object), lua_rawlen(L, c.object));
    else
        lua_newtable(L);
    if (type == LUA_TTABLE && !lua->started && !c.watch.nameless) {
        rtk_lua_push_item(L, index, RTK_LUA_NAME);
        rtk_lua_give_name(L, RTK_LUA_NAMES, c.object, lua_tostring(L, -1));
    } else if (type == LUA_TFUNCTION && !lua->started) {
        lua_pushboolean(L, true);
        rtk_lua_put(L, RTK_LUA_NAMES, c.object);
    }
    if (type == LUA_TTABLE)
        copy_table(L, &c);
    else if (type == LUA_TFUNCTION)
        copy_upvalues(L, &c);
    lua->audit.saw_coroutine |= type == LUA_TTHREAD;

    rtk_lua_watch *watch = &lua->audit.watches.items[index];
    if (!watch->copied) {
        lua_settop(L, c.copy);
        pop_into_item(L, index, RTK_LUA_COPY);
        watch->metatable = c.watch.metatable;
        watch->size = c.size;
        watch->copied = true;
        /* It pays for its first check, or new watches could keep a round from ever ending. */
        lua->audit.rounds[watch->lane].credit += lua->started ? rtk_lua_cost_of(watch) : 0;
    }
    lua_settop(L, top);
}

void rtk_lua_copy_waiting(lua_State *L) {
    rtk_lua *lua = rtk_lua_of(L);
    rtk_lua_audit *audit = &lua->audit;
    size_t kept = 0;
    for (size_t i = 0; i < audit->waiting.count; i++) {
        size_t index = audit->waiting.items[i];
        const rtk_lua_watch *watch = &audit->watches.items[index];
        bool wanted = watch->holds || watch->inner;
        if (wanted && is_covered(lua, watch->address)) {
            audit->waiting.items[kept++] = index;
            continue;
        }
        if (wanted)
            copy_watch(L, index);
        audit->watches.items[index].waiting = false;
    }
    audit->waiting.count = kept;
}
