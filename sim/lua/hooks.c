/* Stepping in while a script runs: to trace its lines, to collect its garbage, or to stop it.
 * A hook halves Lua's speed, so none is set until one of those needs it. */
#include "sim/lua/context.h"

static const char too_long[] = "the script ran too long; look for a loop that never ends";

static void trace(rtk_lua *lua, lua_State *L, int event) {
    rtk_lua_place ran = lua->traced;
    /* After a return, the rest of the calling line runs with no event of its own. */
    lua->traced = rtk_lua_place_in(lua, L, event == LUA_HOOKRET);
    if (ran.file)
        rtk_sim_line_ran(lua->sim, ran.file, ran.line);
}

static void hook(lua_State *L, lua_Debug *event) {
    rtk_lua *lua = rtk_lua_of(L);
    if (event->event != LUA_HOOKCOUNT) {
        if (lua->tracing && lua->in_script)
            trace(lua, L, event->event);
        return;
    }
    if (lua->interrupted)
        rtk_lua_halt(lua, rtk_lua_here(lua), too_long);
    else if (lua->collection_due)
        rtk_lua_collect(L);
    rtk_lua_switch(lua, L);
    if (lua->halted)
        rtk_lua_check(L);
}

static void set_hook(const rtk_lua *lua, lua_State *L) {
    int mask = (lua->tracing ? LUA_MASKLINE | LUA_MASKRET : 0) |
               (lua->interrupted || lua->collection_due ? LUA_MASKCOUNT : 0);
    if (mask != lua_gethookmask(L))
        lua_sethook(L, hook, mask, 1);
}

void rtk_lua_switch(rtk_lua *lua, lua_State *L) {
    lua->running = L;
    set_hook(lua, L);
}

void rtk_lua_trace_lines(void *user, bool on) {
    rtk_lua *lua = user;
    lua->tracing = on;
    lua->traced = (rtk_lua_place){0};
    set_hook(lua, lua->running);
}

void rtk_lua_interrupt(void *user, bool last) {
    rtk_lua *lua = user;
    lua->interrupted = true;
    set_hook(lua, lua->running);
    if (last)
        rtk_lua_halt(lua, rtk_lua_here(lua), too_long);
}
