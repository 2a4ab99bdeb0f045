/* Calls from the kernel into Lua. No error jumps past these. */
#include "sim/lua/context.h"

static bool call(rtk_lua *lua, lua_CFunction body, void *argument, bool script) {
    lua_State *L = lua->running;
    if (!lua_checkstack(L, LUA_MINSTACK)) {
        rtk_lua_out_of_memory(lua);
        return false;
    }
    bool was_in_script = lua->in_script;
    lua->in_script = script;
    lua_pushcfunction(L, rtk_lua_describe);
    lua_pushcfunction(L, body);
    lua_pushlightuserdata(L, argument);
    int status = lua_pcall(L, 1, 0, -3);
    lua->in_script = was_in_script;
    lua_pop(L, status == LUA_OK ? 1 : 2);
    if (status == LUA_ERRMEM)
        rtk_lua_out_of_memory(lua);
    else if (status == LUA_ERRERR)
        rtk_lua_halt(lua, rtk_lua_here(lua), "stack overflow while handling an error");
    else if (status != LUA_OK && !lua->halted)
        rtk_sim_break(lua->sim, &lua->caught);
    else if (status == LUA_OK)
        rtk_lua_check_weak_tables(L);
    return status == LUA_OK;
}

bool rtk_lua_protect(rtk_lua *lua, lua_CFunction body, void *argument) {
    return call(lua, body, argument, false);
}

/* What had to wait until the script had finished setting things up. */
static int follow_up(lua_State *L) {
    rtk_lua_review_systems(L);
    rtk_lua_start_tweens(L);
    return 0;
}

void rtk_lua_run(rtk_lua *lua, lua_CFunction body, void *argument) {
    lua->calls += lua->depth++ == 0;
    bool ran = call(lua, body, argument, true);
    if (--lua->depth > 0)
        return;
    lua->traced = (rtk_lua_place){0};
    if (ran && lua->started && (lua->unreviewed || lua->tweens.count))
        rtk_lua_protect(lua, follow_up, NULL);
}

rtk_lua_callback *rtk_lua_keep_callback(lua_State *L, int index, bool once) {
    rtk_lua *lua = rtk_lua_of(L);
    index = lua_absindex(L, index);
    rtk_lua_hold(L, index, "a callback",
                 (rtk_lua_watch){.place = rtk_lua_here(lua), .shallow = once && lua->started});
    rtk_lua_callback *callback = lua_newuserdatauv(L, sizeof *callback, 1);
    *callback = (rtk_lua_callback){.lua = lua, .address = lua_topointer(L, index)};
    lua_pushvalue(L, index);
    lua_setiuservalue(L, -2, 1);
    callback->self = luaL_ref(L, LUA_REGISTRYINDEX);
    return callback;
}

void rtk_lua_push_callback(lua_State *L, const rtk_lua_callback *callback) {
    rtk_lua_push_ref(L, callback->self);
    lua_getiuservalue(L, -1, 1);
}

static int fire(lua_State *L) {
    rtk_lua_push_callback(L, lua_touserdata(L, 1));
    lua_call(L, 0, 0);
    return 0;
}

void rtk_lua_fire(rtk_sim *sim, void *user) {
    (void)sim;
    const rtk_lua_callback *callback = user;
    rtk_lua_run(callback->lua, fire, user);
}

void rtk_lua_release_callback(void *user) {
    const rtk_lua_callback *callback = user;
    rtk_lua_let_go(callback->lua, callback->address);
    luaL_unref(callback->lua->running, LUA_REGISTRYINDEX, callback->self);
}
