/* Turning values into text, with serial numbers in place of addresses and one spelling of NaN. */
#include "sim/lua/context.h"

/* How often frames run varies with the pacing, so they draw on a series that ticks never see. */
static void push_serial(lua_State *L, int index, bool per_frame) {
    if (rtk_lua_look_up(L, RTK_LUA_SERIALS, index) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    rtk_lua_store store = per_frame ? RTK_LUA_FRAME_SERIALS : RTK_LUA_SERIALS;
    if (rtk_lua_look_up(L, store, index) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    lua_pushfstring(L, per_frame ? "#f%I" : "#%I",
                    (lua_Integer)++rtk_lua_of(L)->serials[per_frame]);
    lua_pushvalue(L, -1);
    rtk_lua_put(L, store, index);
}

static bool is_nan(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TNUMBER && isnan(lua_tonumber(L, index));
}

static const char *push_text(lua_State *L, int index, bool per_frame) {
    if (lua_isnone(L, index))
        return lua_pushliteral(L, "nil");
    if (is_nan(L, index))
        return lua_pushliteral(L, "nan");
    index = lua_absindex(L, index);
    if (lua_type(L, index) <= LUA_TSTRING)
        return luaL_tolstring(L, index, NULL);
    if (luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
        lua_pop(L, 1);
        return luaL_tolstring(L, index, NULL);
    }
    int top = lua_gettop(L);
    bool named = luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
    const char *kind = named ? lua_tostring(L, -1) : luaL_typename(L, index);
    push_serial(L, index, per_frame);
    const char *text = lua_pushfstring(L, "%s: %s", kind, lua_tostring(L, -1));
    lua_replace(L, top + 1);
    lua_settop(L, top + 1);
    return text;
}

const char *rtk_lua_push_text(lua_State *L, int index) {
    return push_text(L, index, true);
}

static int to_string(lua_State *L) {
    luaL_checkany(L, 1);
    push_text(L, 1, rtk_lua_of(L)->per_frame);
    return 1;
}

/* Processors disagree on the sign of a NaN. */
static int call_with_one_nan(lua_State *L) {
    for (int i = lua_gettop(L); i > 1; i--) {
        if (is_nan(L, i)) {
            lua_pushnumber(L, rtk_number_value(NAN).number);
            lua_replace(L, i);
        }
    }
    return rtk_lua_call_original(L);
}

static int format(lua_State *L) {
    size_t length;
    const char *at = luaL_checklstring(L, 1, &length), *end = at + length;
    for (int argument = 2; at < end && (at = memchr(at, '%', (size_t)(end - at))); at++) {
        if (*++at == '%')
            continue;
        at += strspn(at, "-+ #.0123456789");
        if (*at == 'p')
            rtk_lua_fail(L, "%%p shows an address, which varies from run to run; use %%s");
        if (*at == 's' && argument <= lua_gettop(L)) {
            push_text(L, argument, rtk_lua_of(L)->per_frame);
            lua_replace(L, argument);
        }
        argument++;
    }
    return call_with_one_nan(L);
}

static int print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1)
            luaL_addchar(&line, '\t');
        rtk_lua_push_text(L, i);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    const rtk_host *host = rtk_sim_host(rtk_lua_of(L)->sim);
    if (host->print)
        host->print(host->user, lua_tostring(L, -1), lua_rawlen(L, -1));
    return 0;
}

void rtk_lua_open_strings(lua_State *L) {
    lua_register(L, "tostring", to_string);
    lua_register(L, "print", print);
    lua_getglobal(L, "string");
    rtk_lua_wrap(L, 1, "format", format);
    rtk_lua_wrap(L, 1, "pack", call_with_one_nan);
}
