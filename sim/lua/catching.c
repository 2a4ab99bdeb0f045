/* pcall, xpcall and coroutines as in Lua, except that none of them can catch the end of the run. */
#include "sim/lua/context.h"

static void pass_on_the_end(lua_State *L, int status) {
    if (status == LUA_ERRMEM)
        rtk_lua_out_of_memory(rtk_lua_of(L));
    if (rtk_lua_of(L)->halted)
        rtk_lua_check(L);
}

/* Index 1 holds the message handler or nil, and becomes the first result. */
static int finish_call(lua_State *L, int status, lua_KContext unused) {
    (void)unused;
    pass_on_the_end(L, status);
    luaL_checkstack(L, 1, NULL);
    lua_pushboolean(L, status == LUA_OK || status == LUA_YIELD);
    lua_replace(L, 1);
    return lua_gettop(L);
}

static int call_protected(lua_State *L) {
    int handler = lua_isnil(L, 1) ? 0 : 1;
    return finish_call(L, lua_pcallk(L, lua_gettop(L) - 2, LUA_MULTRET, handler, 0, finish_call),
                       0);
}

static int guarded_pcall(lua_State *L) {
    luaL_checkany(L, 1);
    lua_pushnil(L);
    lua_insert(L, 1);
    return call_protected(L);
}

static int handle_unless_halted(lua_State *L) {
    if (!rtk_lua_of(L)->halted) {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_insert(L, 1);
        lua_call(L, 1, 1);
    }
    return 1;
}

static int guarded_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_remove(L, 2);
    lua_pushcclosure(L, handle_unless_halted, 1);
    lua_insert(L, 1);
    return call_protected(L);
}

/* Runs Lua's resume or close, whose first result says whether it went well. */
static int enter_coroutine(lua_State *L) {
    rtk_lua *lua = rtk_lua_of(L);
    luaL_checktype(L, 1, LUA_TTHREAD);
    lua_State *coroutine = lua_tothread(L, 1);
    lua_pushvalue(L, 1); /* Keeps it alive. */
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_rotate(L, 1, 2);
    rtk_lua_switch(lua, coroutine);
    int status = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0);
    rtk_lua_switch(lua, L);
    pass_on_the_end(L, status == LUA_OK ? lua_status(coroutine) : status);
    return status == LUA_OK ? lua_gettop(L) - 1 : lua_error(L);
}

/* Upvalues: our resume, our close and the coroutine. */
static int resume_wrapped(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, lua_upvalueindex(3));
    lua_rotate(L, 1, 2);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    if (lua_toboolean(L, 1))
        return lua_gettop(L) - 1;
    if (lua_status(lua_tothread(L, lua_upvalueindex(3))) > LUA_YIELD) {
        lua_pushvalue(L, lua_upvalueindex(2));
        lua_pushvalue(L, lua_upvalueindex(3));
        lua_call(L, 1, 2);
    }
    return lua_error(L);
}

static int wrap(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_State *coroutine = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, coroutine, 1);
    lua_pushcclosure(L, resume_wrapped, 3);
    return 1;
}

void rtk_lua_open_catching(lua_State *L) {
    lua_register(L, "pcall", guarded_pcall);
    lua_register(L, "xpcall", guarded_xpcall);
    lua_getglobal(L, "coroutine");
    rtk_lua_wrap(L, 1, "resume", enter_coroutine);
    rtk_lua_wrap(L, 1, "close", enter_coroutine);
    lua_getfield(L, 1, "resume");
    lua_getfield(L, 1, "close");
    lua_pushcclosure(L, wrap, 2);
    lua_setfield(L, 1, "wrap");
}
