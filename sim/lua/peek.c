/* Reads one field by its path, without a walk. */
#include "sim/lua/context.h"

#include <ctype.h>
#include <stdlib.h>

enum { TABLE = 2, KEY };

typedef struct peek {
    const rtk_lua_system *system;
    rtk_part part;
    const char *rest; /* Of the path. */
    rtk_lua_route route;
    rtk_value value;
} peek;

/* For keys that are not worth parsing: finds the one that is written as `path` starts. */
static const char *push_matching_key(lua_State *L, const char *path, rtk_part part) {
    rtk_text *written = &rtk_lua_of(L)->other_text;
    for (lua_pushnil(L); lua_next(L, TABLE);) {
        lua_pop(L, 1);
        rtk_text_truncate(written, 0);
        rtk_text_put(written, "?");
        rtk_path_extend(written, rtk_lua_hashed_key(L, KEY, part));
        rtk_lua_need_memory(L, !written->failed);
        if (rtk_starts_with(path, written->items + 1))
            return path + written->count - 1;
    }
    return NULL;
}

/* Returns the rest of the path, or NULL if the table has no such key. */
static const char *push_key(lua_State *L, const char *path, rtk_part part) {
    if (path[0] == '.') {
        size_t length = strcspn(path + 1, ".[");
        lua_pushlstring(L, path + 1, length);
        return path + 1 + length;
    }
    if (path[1] == '"') {
        size_t length = strcspn(path + 2, "\"\\");
        if (rtk_starts_with(path + 2 + length, "\"]")) {
            lua_pushlstring(L, path + 2, length);
            return path + length + 4;
        }
    } else if (isdigit((unsigned char)path[1]) || path[1] == '-') {
        char *end;
        long long index = strtoll(path + 1, &end, 10);
        if (*end == ']') {
            lua_pushinteger(L, index);
            return end + 1;
        }
    }
    return push_matching_key(L, path, part);
}

/* Pushes what a step such as [key 2] leads to, and returns the rest of the path. */
static const char *push_nth(lua_State *L, const char *path, rtk_value *nth) {
    char *end;
    *nth = (rtk_value){.kind = path[1] == 'k' ? RTK_NTH_KEY : RTK_NTH_VALUE,
                       .bits = strtoull(strchr(path, ' '), &end, 10)};
    rtk_lua_push_object_keys(L, TABLE);
    lua_rawgeti(L, -1, (lua_Integer)nth->bits);
    if (nth->kind == RTK_NTH_VALUE)
        lua_rawget(L, TABLE);
    return *end == ']' ? end + 1 : NULL;
}

/* Takes one step of the path, and pushes what it leads to. Returns its key, or RTK_ABSENT. */
static rtk_value push_step(lua_State *L, peek *p) {
    rtk_value key = {0};
    if (rtk_starts_with(p->rest, "[key ") || rtk_starts_with(p->rest, "[value ")) {
        p->rest = push_nth(L, p->rest, &key);
        return p->rest ? key : (rtk_value){0};
    }
    bool to_metatable = rtk_starts_with(p->rest, "[\"" RTK_LUA_METATABLE_KEY "\"]");
    p->rest = push_key(L, p->rest, p->part);
    if (!p->rest)
        return key;
    key = rtk_lua_hashed_key(L, KEY, p->part);
    if (to_metatable)
        p->route = rtk_lua_into_class(p->route);
    if (!to_metatable || !lua_getmetatable(L, TABLE))
        lua_rawget(L, TABLE);
    return key;
}

static bool has_variables(lua_State *L, const peek *p) {
    bool is_code =
        lua_isthread(L, TABLE) || (lua_isfunction(L, TABLE) && p->route != RTK_LUA_IN_CLASS);
    return is_code && rtk_lua_has_variables(L, TABLE);
}

/* Homes are as of the last walk, which is enough to tell when a link starts to lead elsewhere. */
static rtk_value object_value(lua_State *L, uint64_t id, rtk_lua_route route) {
    if (route != RTK_LUA_IN_DATA && rtk_lua_table_name(L, TABLE).kind != RTK_ABSENT)
        return rtk_lua_table_name(L, TABLE);
    for (rtk_part part = RTK_STATE; part <= RTK_VIEW; part++) {
        const rtk_lua_homes *homes = &rtk_lua_of(L)->homes[part];
        size_t home = rtk_lua_home_of(homes, lua_topointer(L, TABLE));
        if (home != RTK_NOT_FOUND && homes->list.items[home].id != id)
            return (rtk_value){.kind = RTK_LINK, .bits = homes->list.items[home].id, .text = ""};
    }
    lua_pushnil(L);
    bool filled = !lua_istable(L, TABLE) || lua_next(L, TABLE) || lua_getmetatable(L, TABLE);
    return (rtk_value){.kind = filled ? RTK_ABSENT : RTK_TABLE};
}

static int follow(lua_State *L) {
    peek *p = lua_touserdata(L, 1);
    uint64_t id =
        rtk_path_id(rtk_path_id(0, p->system->name.bits), rtk_lua_of(L)->fixed_keys[p->part].bits);
    rtk_lua_push_ref(L, p->system->table);
    lua_pushstring(L, rtk_lua_part_names[p->part]);
    lua_rawget(L, TABLE);
    lua_replace(L, TABLE);
    while (*p->rest) {
        if (has_variables(L, p)) {
            rtk_lua_push_variables(L, TABLE);
            lua_replace(L, TABLE);
            p->route = RTK_LUA_IN_VARIABLE;
        }
        rtk_value key = lua_istable(L, TABLE) ? push_step(L, p) : (rtk_value){0};
        if (key.kind == RTK_ABSENT)
            return 0;
        id = rtk_path_id(id, rtk_key_hash(key));
        lua_replace(L, TABLE);
        lua_settop(L, TABLE);
    }
    if (lua_istable(L, TABLE) || has_variables(L, p))
        p->value = object_value(L, id, p->route);
    else if (lua_isfunction(L, TABLE))
        p->value = p->route == RTK_LUA_IN_CLASS ? rtk_string_value("function")
                                                : rtk_lua_label_of(L, TABLE);
    else
        p->value = rtk_lua_leaf(L, TABLE, p->part);
    return 0;
}

static const char *past(const char *path, const char *prefix) {
    return path && rtk_starts_with(path, prefix) ? path + strlen(prefix) : NULL;
}

bool rtk_lua_peek(void *user, const char *path, rtk_value *value) {
    rtk_lua *lua = user;
    for (size_t i = 0; i < lua->systems.count; i++) {
        for (rtk_part part = RTK_STATE; part <= RTK_VIEW; part++) {
            peek p = {.system = lua->systems.items[i], .part = part};
            p.rest = past(past(past(path, p.system->name.text), "."), rtk_lua_part_names[part]);
            if (p.rest && strchr(".[", *p.rest)) {
                rtk_lua_protect(lua, follow, &p);
                *value = p.value;
                return true;
            }
        }
    }
    return false;
}
