/* pairs and next in sorted order: numbers, strings, false, true, entities as spawned, then other
 * objects as made. Lua's own order follows addresses, and so changes from process to process. */
#include "sim/lua/context.h"

rtk_value rtk_lua_plain_key(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TSTRING: {
        size_t length;
        const char *text = lua_tolstring(L, index, &length);
        return (rtk_value){.kind = RTK_TEXT, .length = (uint32_t)length, .text = text};
    }
    case LUA_TNUMBER:
        return lua_isinteger(L, index) ? rtk_integer_value(lua_tointeger(L, index))
                                       : rtk_number_value(lua_tonumber(L, index));
    case LUA_TBOOLEAN:
        return rtk_boolean_value(lua_toboolean(L, index));
    default: {
        const rtk_lua_handle *handle = rtk_lua_to(L, index, RTK_LUA_ENTITY);
        return handle ? (rtk_value){.kind = RTK_ENTITY, .bits = handle->entity.id} : (rtk_value){0};
    }
    }
}

/* The integer is one that no double holds, so the two are never equal. */
static int integer_order(int64_t integer, double number) {
    if ((double)integer != number)
        return RTK_ORDER((double)integer, number);
    return number >= 0x1p63 ? -1 : RTK_ORDER(integer, (int64_t)number);
}

int rtk_lua_key_order(const void *first, const void *second) {
    static const int ranks[] = {
        [RTK_NUMBER] = 0, [RTK_INTEGER] = 0, [RTK_TEXT] = 1,      [RTK_BOOLEAN] = 2,
        [RTK_ENTITY] = 3, [RTK_NTH_KEY] = 4, [RTK_NTH_VALUE] = 5, [RTK_ABSENT] = 6};
    const rtk_value *a = first, *b = second;
    if (ranks[a->kind] != ranks[b->kind])
        return ranks[a->kind] - ranks[b->kind];
    if (a->kind != b->kind)
        return a->kind == RTK_INTEGER ? integer_order((int64_t)a->bits, b->number)
                                      : -integer_order((int64_t)b->bits, a->number);
    if (a->kind == RTK_TEXT) {
        int order = memcmp(a->text, b->text, RTK_MIN(a->length, b->length));
        return order ? order : RTK_ORDER(a->length, b->length);
    }
    if (a->kind == RTK_NUMBER)
        return RTK_ORDER(a->number, b->number);
    if (a->kind == RTK_INTEGER)
        return RTK_ORDER((int64_t)a->bits, (int64_t)b->bits);
    if (a->kind == RTK_NTH_KEY && a->text && b->text)
        return strcmp(a->text, b->text);
    return RTK_ORDER(a->bits, b->bits);
}

/* A component's handle is made when it is first asked for, which may follow the frame. */
static uint64_t userdata_order(lua_State *L, int index) {
    const rtk_lua_generator *generator = rtk_lua_to(L, index, RTK_LUA_GENERATOR);
    const rtk_lua_handle *handle = rtk_lua_to(L, index, RTK_LUA_COMPONENT);
    if (handle)
        return UINT64_C(1) << 63 | handle->entity.id << 3 | (uint64_t)handle->component;
    return generator ? generator->birth : UINT64_MAX;
}

/* A plain C function was never made, so it goes by its label, and has no order without one. */
static rtk_value sort_key(lua_State *L, int index) {
    rtk_value key = rtk_lua_plain_key(L, index);
    if (key.kind != RTK_ABSENT)
        return key;
    if (lua_isuserdata(L, index))
        return (rtk_value){.kind = RTK_NTH_KEY, .bits = userdata_order(L, index)};
    if (lua_iscfunction(L, index)) {
        if (!lua_getupvalue(L, index, 1)) {
            rtk_lua_look_up(L, RTK_LUA_LABELS, index);
            key.text = lua_tostring(L, -1);
            key.kind = key.text ? RTK_NTH_KEY : RTK_ABSENT;
            lua_pop(L, 1);
            return key;
        }
        lua_pop(L, 1);
    }
    return (rtk_value){.kind = RTK_NTH_KEY, .bits = rtk_lua_birth_of(L, index)};
}

static rtk_value ordered_key(lua_State *L, int index) {
    rtk_value key = sort_key(L, index);
    if (key.kind == RTK_ABSENT)
        rtk_lua_fail(L, "a table has one of Lua's own iterators as a key, so its order would vary "
                        "from run to run; wrap it in a function");
    return key;
}

/* Keys that are objects cannot be made again from a value, so `objects` keeps them by `length`. */
static void push_key(lua_State *L, const rtk_value *key, int objects) {
    lua_Integer integer;
    if (key->kind == RTK_TEXT)
        lua_pushlstring(L, key->text, key->length);
    else if (key->kind == RTK_INTEGER)
        lua_pushinteger(L, (lua_Integer)key->bits);
    else if (key->kind == RTK_BOOLEAN)
        lua_pushboolean(L, (int)key->bits);
    else if (key->kind != RTK_NUMBER)
        lua_rawgeti(L, objects, key->length);
    else if (key->number == floor(key->number) && lua_numbertointeger(key->number, &integer))
        lua_pushinteger(L, integer);
    else
        lua_pushnumber(L, key->number);
}

static lua_Integer push_keys(lua_State *L, int table, bool strict, bool only_objects) {
    rtk_lua *lua = rtk_lua_of(L);
    table = lua_absindex(L, table);
    lua_pushnil(L);
    int objects = lua_gettop(L);
    uint32_t object_count = 0;
    size_t count = 0;
    bool sorted = true;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        rtk_value key = strict ? ordered_key(L, -2) : sort_key(L, -2);
        if (only_objects && key.kind != RTK_NTH_KEY)
            continue;
        if (key.kind == RTK_ENTITY || key.kind == RTK_NTH_KEY || key.kind == RTK_ABSENT) {
            if (object_count == 0) {
                lua_newtable(L);
                lua_replace(L, objects);
            }
            key.length = ++object_count;
            lua_pushvalue(L, -2);
            lua_rawseti(L, objects, key.length);
        }
        rtk_lua_need_memory(L, RTK_RESERVE(&lua->keys, count + 1));
        sorted = sorted && (count == 0 || rtk_lua_key_order(&lua->keys.items[count - 1], &key) < 0);
        lua->keys.items[count++] = key;
    }
    if (!sorted)
        rtk_sort(lua->keys.items, count, sizeof(rtk_value), rtk_lua_key_order);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        push_key(L, &lua->keys.items[i], objects);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_replace(L, objects);
    return (lua_Integer)count;
}

lua_Integer rtk_lua_push_keys(lua_State *L, int table, bool strict) {
    return push_keys(L, table, strict, false);
}

lua_Integer rtk_lua_push_object_keys(lua_State *L, int table) {
    return push_keys(L, table, true, true);
}

/* Pushes the first entry after `*position` in `keys` that is still in the table, or nil. */
static int push_next_entry(lua_State *L, int table, int keys, lua_Integer *position) {
    while (lua_rawgeti(L, keys, *position + 1) != LUA_TNIL) {
        ++*position;
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL)
            return 2;
        lua_pop(L, 2);
    }
    return 1;
}

static int step_pairs(lua_State *L) {
    /* As with Lua's own iterator, a nil key starts again. */
    bool again = lua_gettop(L) == 2 && lua_isnil(L, 2);
    lua_Integer position = again ? 0 : lua_tointeger(L, lua_upvalueindex(3));
    int results = push_next_entry(L, lua_upvalueindex(1), lua_upvalueindex(2), &position);
    lua_pushinteger(L, position);
    lua_replace(L, lua_upvalueindex(3));
    return results;
}

static int sorted_pairs(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL)
        return rtk_lua_call_original(L);
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushvalue(L, 1);
    rtk_lua_push_keys(L, 1, true);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, step_pairs, 3);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

/* One scan and no sort, since this is also how scripts ask whether a table is empty. */
static int push_first_entry(lua_State *L) {
    enum { TABLE = 1, LEAST };
    rtk_value least = {0};
    for (lua_pushnil(L); lua_next(L, TABLE); lua_pop(L, 1)) {
        rtk_value key = ordered_key(L, -2);
        if (rtk_lua_key_order(&key, &least) < 0) {
            least = key;
            lua_copy(L, -2, LEAST);
        }
    }
    if (least.kind == RTK_ABSENT)
        return 1;
    lua_pushvalue(L, LEAST);
    lua_rawget(L, TABLE);
    return 2;
}

/* Counts the keys up to `key`. False if it is not among them. */
static bool find_key(lua_State *L, int keys, rtk_value key, lua_Integer *position) {
    lua_Integer low = 0, high = (lua_Integer)lua_rawlen(L, keys);
    bool found = false;
    while (low < high) {
        lua_Integer middle = low + (high - low) / 2;
        lua_rawgeti(L, keys, middle + 1);
        rtk_value other = sort_key(L, -1);
        int order = rtk_lua_key_order(&other, &key);
        lua_pop(L, 1);
        found |= order == 0;
        if (order <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    *position = low;
    return found;
}

/* A traversal's keys are sorted once, and trusted until it starts again or the callback ends. */
static bool is_current(lua_State *L, int keys) {
    lua_rawgeti(L, keys, 0);
    bool current = lua_tointeger(L, -1) == rtk_lua_of(L)->calls;
    lua_pop(L, 1);
    return current;
}

static int sorted_next(lua_State *L) {
    enum { TABLE = 1, KEY, KEYS };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    if (lua_isnil(L, KEY)) {
        lua_pushnil(L);
        rtk_lua_put(L, RTK_LUA_TRAVERSALS, TABLE);
        return push_first_entry(L);
    }
    rtk_value key = ordered_key(L, KEY);
    lua_Integer position;
    if (rtk_lua_look_up(L, RTK_LUA_TRAVERSALS, TABLE) == LUA_TNIL || !is_current(L, KEYS) ||
        !find_key(L, KEYS, key, &position)) {
        lua_settop(L, KEY);
        rtk_lua_push_keys(L, TABLE, true);
        lua_pushinteger(L, rtk_lua_of(L)->calls);
        lua_rawseti(L, KEYS, 0);
        lua_pushvalue(L, KEYS);
        rtk_lua_put(L, RTK_LUA_TRAVERSALS, TABLE);
        find_key(L, KEYS, key, &position);
    }
    return push_next_entry(L, TABLE, KEYS, &position);
}

void rtk_lua_open_order(lua_State *L) {
    lua_pushglobaltable(L);
    rtk_lua_wrap(L, 1, "pairs", sorted_pairs);
    lua_register(L, "next", sorted_next);
}
