/* The math library on the kernel's functions and dice, and newRandom. */
#include "sim/lua/context.h"

#define UNARY(name)                                                                                \
    static int math_##name(lua_State *L) {                                                         \
        lua_pushnumber(L, rtk_##name(luaL_checknumber(L, 1)));                                     \
        return 1;                                                                                  \
    }

UNARY(sin)
UNARY(cos)
UNARY(tan)
UNARY(asin)
UNARY(acos)
UNARY(exp)
UNARY(log10)

static int math_atan(lua_State *L) {
    double y = luaL_checknumber(L, 1);
    lua_pushnumber(L, rtk_atan2(y, luaL_optnumber(L, 2, 1)));
    return 1;
}

static int math_pow(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    lua_pushnumber(L, rtk_pow(x, luaL_checknumber(L, 2)));
    return 1;
}

static int math_log(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    if (lua_isnoneornil(L, 2)) {
        lua_pushnumber(L, rtk_log(x));
        return 1;
    }
    double base = luaL_checknumber(L, 2);
    lua_pushnumber(L, base == 2    ? rtk_log2(x)
                      : base == 10 ? rtk_log10(x)
                                   : rtk_log(x) / rtk_log(base));
    return 1;
}

static int draw(lua_State *L, rtk_random *random, int first) {
    int last = lua_gettop(L), count = last - first + 1;
    if (count == 0) {
        lua_pushnumber(L, rtk_random_unit(random));
        return 1;
    }
    if (count > 2)
        rtk_lua_fail(L, "a random number takes at most two arguments, its least and its greatest");
    lua_Integer low = count == 2 ? luaL_checkinteger(L, first) : 1;
    lua_Integer high = luaL_checkinteger(L, last);
    if (count == 1 && high == 0)
        low = LUA_MININTEGER, high = LUA_MAXINTEGER;
    luaL_argcheck(L, low <= high, last, "interval is empty");
    lua_pushinteger(L, rtk_random_between(random, low, high));
    return 1;
}

static int math_random(lua_State *L) {
    return draw(L, rtk_dice(rtk_lua_of(L)->sim), 1);
}

static rtk_random seeded(lua_State *L, const char *name) {
    if (lua_isnoneornil(L, 1))
        rtk_lua_fail(L, "%s needs a seed, so that every run is the same; write %s(1)", name, name);
    int whole;
    lua_Integer seed = lua_tointegerx(L, 1, &whole);
    return rtk_random_seeded(whole ? seed : (int64_t)rtk_number_value(luaL_checknumber(L, 1)).bits);
}

static int math_randomseed(lua_State *L) {
    rtk_random random = seeded(L, "math.randomseed");
    *rtk_dice(rtk_lua_of(L)->sim) = random;
    return 0;
}

static int call_generator(lua_State *L) {
    rtk_lua_generator *generator = lua_touserdata(L, 1);
    return draw(L, &generator->random, 2);
}

static int new_random(lua_State *L) {
    rtk_random random = seeded(L, "newRandom");
    rtk_lua_generator *generator = lua_newuserdatauv(L, sizeof *generator, 0);
    memset(generator, 0, sizeof *generator); /* The audit compares its padding too. */
    generator->kind = RTK_LUA_GENERATOR;
    generator->birth = ++rtk_lua_of(L)->births;
    generator->random = random;
    rtk_lua_push_ref(L, rtk_lua_of(L)->generator_metatable);
    lua_setmetatable(L, -2);
    return 1;
}

void rtk_lua_open_maths(lua_State *L) {
    static const luaL_Reg functions[] = {{"sin", math_sin},
                                         {"cos", math_cos},
                                         {"tan", math_tan},
                                         {"asin", math_asin},
                                         {"acos", math_acos},
                                         {"atan", math_atan},
                                         {"atan2", math_atan},
                                         {"exp", math_exp},
                                         {"log", math_log},
                                         {"log10", math_log10},
                                         {"pow", math_pow},
                                         {"random", math_random},
                                         {"randomseed", math_randomseed},
                                         {NULL, NULL}};
    /* Only some builds of Lua have these. */
    static const char *const dropped[] = {"cosh", "sinh", "tanh", "frexp", "ldexp"};
    lua_getglobal(L, "math");
    luaL_setfuncs(L, functions, 0);
    for (size_t i = 0; i < RTK_COUNT(dropped); i++) {
        lua_pushnil(L);
        lua_setfield(L, -2, dropped[i]);
    }

    rtk_lua_new_metatable(L, "generator");
    lua_pushcfunction(L, call_generator);
    lua_setfield(L, -2, "__call");
    rtk_lua_of(L)->generator_metatable = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_register(L, "newRandom", new_random);
}
