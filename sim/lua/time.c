/* `Time` and the timers. */
#include "sim/lua/context.h"

enum { KEY = 2, VALUE };

/* The first upvalue maps names to fields. */
static rtk_clock_field check_field(lua_State *L) {
    lua_pushvalue(L, KEY);
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL)
        rtk_lua_fail_name(L, KEY, rtk_clock_names, "Time field");
    return (rtk_clock_field)lua_tointeger(L, -1);
}

static int get_time(lua_State *L) {
    rtk_clock_field field = check_field(L);
    double value = rtk_clock(rtk_lua_of(L)->sim, field);
    if (field == RTK_PAUSED)
        lua_pushboolean(L, value != 0);
    else if (field == RTK_FRAME || field == RTK_TICK)
        lua_pushinteger(L, (lua_Integer)value);
    else
        lua_pushnumber(L, value);
    return 1;
}

static int set_time(lua_State *L) {
    rtk_sim *sim = rtk_lua_of(L)->sim;
    rtk_clock_field field = check_field(L);
    if (field == RTK_SCALE) {
        rtk_lua_want(L, VALUE, LUA_TNUMBER, "Time.scale");
        rtk_set_scale(sim, lua_tonumber(L, VALUE));
    } else if (field == RTK_PAUSED) {
        if (!lua_isnil(L, VALUE))
            rtk_lua_want(L, VALUE, LUA_TBOOLEAN, "Time.paused");
        rtk_set_paused(sim, lua_toboolean(L, VALUE));
    } else {
        rtk_lua_fail(L, "Time.%s is read-only; only Time.scale and Time.paused can be assigned",
                     rtk_clock_names[field]);
    }
    rtk_lua_check(L);
    return 0;
}

static int start_timer(lua_State *L, rtk_timer timer, int function) {
    rtk_lua_callback *callback = rtk_lua_keep_callback(L, function, !timer.repeat);
    timer.fire = rtk_lua_fire;
    timer.user = callback;
    timer.release = rtk_lua_release_callback;
    lua_pushinteger(L, rtk_start_timer(rtk_lua_of(L)->sim, &timer));
    rtk_lua_check(L);
    return 1;
}

static int start_wall_timer(lua_State *L, bool repeat) {
    luaL_argcheck(L, lua_isfunction(L, 1), 1, "give the function first, then the milliseconds");
    double ms = repeat ? luaL_checknumber(L, 2) : luaL_optnumber(L, 2, 0);
    return start_timer(L, (rtk_timer){.seconds = ms / 1000, .repeat = repeat, .wall = true}, 1);
}

static int start_game_timer(lua_State *L, bool repeat) {
    luaL_argcheck(L, lua_type(L, 1) == LUA_TNUMBER, 1, "give the seconds first, then the function");
    luaL_checktype(L, 2, LUA_TFUNCTION);
    return start_timer(L, (rtk_timer){.seconds = lua_tonumber(L, 1), .repeat = repeat}, 2);
}

static int set_timeout(lua_State *L) {
    return start_wall_timer(L, false);
}

static int set_interval(lua_State *L) {
    return start_wall_timer(L, true);
}

static int after(lua_State *L) {
    return start_game_timer(L, false);
}

static int every(lua_State *L) {
    return start_game_timer(L, true);
}

static int cancel(lua_State *L) {
    if (lua_toboolean(L, 1)) {
        rtk_id id = luaL_checkinteger(L, 1);
        rtk_lua_cancel_waiting_tweens(rtk_lua_of(L), id);
        rtk_cancel(rtk_lua_of(L)->sim, id);
    }
    return 0;
}

void rtk_lua_open_time(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"__index", get_time}, {"__newindex", set_time}, {NULL, NULL}};
    static const luaL_Reg globals[] = {{"setTimeout", set_timeout},
                                       {"setInterval", set_interval},
                                       {"clearTimeout", cancel},
                                       {"clearInterval", cancel},
                                       {"after", after},
                                       {"every", every},
                                       {"cancel", cancel},
                                       {NULL, NULL}};
    rtk_lua_handle *time = lua_newuserdatauv(L, sizeof *time, 0);
    *time = (rtk_lua_handle){.kind = RTK_LUA_OTHER};
    rtk_lua_new_metatable(L, "Time");
    lua_newtable(L);
    for (int i = 0; rtk_clock_names[i]; i++) {
        lua_pushinteger(L, i);
        lua_setfield(L, -2, rtk_clock_names[i]);
    }
    luaL_setfuncs(L, methods, 1);
    lua_setmetatable(L, -2);
    lua_setglobal(L, "Time");
    lua_pushglobaltable(L);
    luaL_setfuncs(L, globals, 0);
}
