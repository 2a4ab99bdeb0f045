/* Reading what scripts pass in, with messages that name the value and what was wanted. */
#include "sim/lua/context.h"

static const char *const type_names[] = {"nil",        "true or false", "a userdata",
                                         "a number",   "a string",      "a table",
                                         "a function", "a userdata",    "a coroutine"};

const char *rtk_lua_type_name(lua_State *L, int index) {
    if (rtk_lua_to(L, index, RTK_LUA_ENTITY))
        return "an entity";
    if (rtk_lua_to(L, index, RTK_LUA_COMPONENT))
        return "a component";
    if (rtk_lua_to(L, index, RTK_LUA_GENERATOR))
        return "a generator";
    if (lua_isboolean(L, index))
        return lua_toboolean(L, index) ? "true" : "false";
    return lua_isnone(L, index) ? "nil" : type_names[lua_type(L, index)];
}

void rtk_lua_fail_type(lua_State *L, int index, const char *what, const char *wanted) {
    rtk_lua_fail(L, "%s must be %s, not %s", what, wanted, rtk_lua_type_name(L, index));
}

void rtk_lua_want(lua_State *L, int index, int type, const char *what) {
    if (lua_type(L, index) != type)
        rtk_lua_fail_type(L, index, what, type_names[type]);
}

const char *rtk_lua_string(lua_State *L, int index, const char *what) {
    rtk_lua_want(L, index, LUA_TSTRING, what);
    size_t length;
    const char *string = lua_tolstring(L, index, &length);
    if (strlen(string) != length)
        rtk_lua_fail(L, "%s must not hold a zero byte", what);
    return string;
}

void rtk_lua_fail_name(lua_State *L, int index, const char *const *names, const char *what) {
    const char *typed = rtk_lua_push_text(L, index);
    rtk_guess guess = rtk_guess_among(typed, names);
    if (guess.best)
        rtk_lua_fail(L, "unknown %s '%s'%s", what, typed, rtk_guess_hint(guess).text);
    rtk_error choices = {0};
    for (size_t i = 0; names[i]; i++)
        rtk_error_append(&choices, "%s%s", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    rtk_lua_fail(L, "unknown %s '%s'; use %s", what, typed, choices.message);
}

int rtk_lua_choice(lua_State *L, int index, const char *const *names, const char *what) {
    int choice =
        lua_type(L, index) == LUA_TSTRING ? rtk_name_index(lua_tostring(L, index), names) : -1;
    if (choice < 0)
        rtk_lua_fail_name(L, index, names, what);
    return choice;
}

void rtk_lua_known_keys(lua_State *L, int table, const char *const *names, const char *what) {
    table = lua_absindex(L, table);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        rtk_lua_choice(L, -2, names, what);
}

bool rtk_lua_field(lua_State *L, int table, const char *key, int type) {
    if (lua_getfield(L, table, key) == LUA_TNIL) {
        lua_pop(L, 1);
        return false;
    }
    rtk_lua_want(L, -1, type, key);
    return true;
}

double rtk_lua_number_field(lua_State *L, int table, const char *key, double fallback) {
    if (!rtk_lua_field(L, table, key, LUA_TNUMBER))
        return fallback;
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

int64_t rtk_lua_integer_field(lua_State *L, int table, const char *key, int64_t fallback) {
    if (!rtk_lua_field(L, table, key, LUA_TNUMBER))
        return fallback;
    int whole;
    int64_t integer = lua_tointegerx(L, -1, &whole);
    if (!whole)
        rtk_lua_fail(L, "%s must be a whole number, not %s", key, rtk_lua_push_text(L, -1));
    lua_pop(L, 1);
    return integer;
}

bool rtk_lua_boolean_field(lua_State *L, int table, const char *key, bool fallback) {
    if (!rtk_lua_field(L, table, key, LUA_TBOOLEAN))
        return fallback;
    bool boolean = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return boolean;
}

lua_Integer rtk_lua_list_field(lua_State *L, int table, const char *key) {
    int type = lua_getfield(L, table, key);
    if (type == LUA_TNIL)
        return 0;
    if (type != LUA_TTABLE) {
        lua_createtable(L, 1, 0);
        lua_insert(L, -2);
        lua_rawseti(L, -2, 1);
    }
    lua_Integer count = 0, last = 0;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1), count++) {
        if (!lua_isinteger(L, -2) || lua_tointeger(L, -2) < 1)
            rtk_lua_fail(L, "%s must be a list, but has the key '%s'; write %s = { first, second }",
                         key, rtk_lua_push_text(L, -2), key);
        last = RTK_MAX(last, lua_tointeger(L, -2));
    }
    if (last != count)
        rtk_lua_fail(L, "%s has a nil among its entries", key);
    return count;
}
