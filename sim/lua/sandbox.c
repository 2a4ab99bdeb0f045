/* Lua's libraries, less what reaches outside the run or shows the garbage collector at work. */
#include "sim/lua/context.h"

#include <lualib.h>

void rtk_lua_new_metatable(lua_State *L, const char *name) {
    lua_newtable(L);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__metatable");
}

void rtk_lua_wrap(lua_State *L, int library, const char *name, lua_CFunction wrapper) {
    lua_getfield(L, library, name);
    lua_pushcclosure(L, wrapper, 1);
    lua_setfield(L, library, name);
}

static int load_text(lua_State *L) {
    lua_settop(L, RTK_MAX(lua_gettop(L), 3));
    lua_pushliteral(L, "t");
    lua_replace(L, 3);
    int results = rtk_lua_call_original(L);
    /* It catches whatever goes wrong while it reads. */
    if (results == 2 && lua_type(L, -1) == LUA_TSTRING &&
        strcmp(lua_tostring(L, -1), "not enough memory") == 0)
        rtk_lua_out_of_memory(rtk_lua_of(L));
    rtk_lua_check(L);
    return results;
}

static bool has(lua_State *L, int table, const char *key) {
    lua_pushstring(L, key);
    bool found = lua_rawget(L, table) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

static int set_metatable(lua_State *L) {
    if (lua_istable(L, 2)) {
        if (has(L, 2, "__gc"))
            rtk_lua_fail(L, "a metatable has __gc, but when a finaliser runs varies from run to "
                            "run; clean up in a function that you call");
        lua_pushboolean(L, false);
        rtk_lua_put(L, RTK_LUA_METATABLES, 2);
    }
    return rtk_lua_call_original(L);
}

static void remove_field(lua_State *L, int table, const char *name) {
    lua_pushnil(L);
    lua_setfield(L, table, name);
}

void rtk_lua_open_sandbox(lua_State *L) {
    enum { GLOBALS = 1, STRING };
    luaL_requiref(L, LUA_GNAME, luaopen_base, true);
    luaL_requiref(L, LUA_STRLIBNAME, luaopen_string, true);
    luaL_requiref(L, LUA_COLIBNAME, luaopen_coroutine, true);
    luaL_requiref(L, LUA_MATHLIBNAME, luaopen_math, true);
    luaL_requiref(L, LUA_TABLIBNAME, luaopen_table, true);
    luaL_requiref(L, LUA_UTF8LIBNAME, luaopen_utf8, true);
    remove_field(L, GLOBALS, "collectgarbage");
    remove_field(L, GLOBALS, "dofile");
    remove_field(L, GLOBALS, "loadfile");
    remove_field(L, STRING, "dump");
    rtk_lua_wrap(L, GLOBALS, "load", load_text);
    rtk_lua_wrap(L, GLOBALS, "setmetatable", set_metatable);
    /* Its name in LuaJIT, which most libraries for games are written against. */
    lua_getglobal(L, LUA_TABLIBNAME);
    lua_getfield(L, -1, "unpack");
    lua_setglobal(L, "unpack");
}
