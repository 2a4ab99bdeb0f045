/* `scenario {}` and `expect`. */
#include "sim/lua/context.h"

enum { TABLE = 1 };

#define OPTIONS                                                                                    \
    "runs", "game", "command", "watch", "ignore", "tick", "random", "args", "cwd", "interpreter",  \
        "timeout"

static const char *const options[] = {OPTIONS, NULL};
static const char *const keys[] = {"duration", "seed",  "input",    "tolerance",
                                   "tickRate", "maxDt", "unscaled", "unwatched",
                                   "allowNaN", OPTIONS, NULL};

/* The kernel takes 0 for "none", which a script says by other means. */
static double seconds_field(lua_State *L, const char *key, double fallback) {
    if (!rtk_lua_field(L, TABLE, key, LUA_TNUMBER))
        return fallback;
    if (!(lua_tonumber(L, -1) > 0))
        rtk_lua_fail(L, "%s must be more than 0 seconds, not %s", key, rtk_lua_push_text(L, -1));
    return lua_tonumber(L, -1);
}

static void read_settings(lua_State *L, rtk_sim *sim) {
    rtk_settings settings = rtk_get_settings(sim);
    settings.duration = seconds_field(L, "duration", settings.duration);
    settings.tick_rate = rtk_lua_number_field(L, TABLE, "tickRate", settings.tick_rate);
    settings.seed = rtk_lua_integer_field(L, TABLE, "seed", settings.seed);
    settings.allow_nan = rtk_lua_boolean_field(L, TABLE, "allowNaN", settings.allow_nan);
    bool unclamped = lua_getfield(L, TABLE, "maxDt") == LUA_TBOOLEAN && !lua_toboolean(L, -1);
    settings.max_dt = unclamped ? 0 : seconds_field(L, "maxDt", settings.max_dt);
    lua_Integer count = rtk_lua_list_field(L, TABLE, "unscaled");
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i);
        settings.unscaled |= 1U << rtk_lua_choice(L, -1, rtk_unscaled_names, "engine");
    }
    rtk_configure(sim, &settings);
    rtk_lua_check(L);
}

static void read_tolerances(lua_State *L, rtk_config *config, int line) {
    if (!rtk_lua_field(L, TABLE, "tolerance", LUA_TTABLE))
        return;
    int tolerances = lua_gettop(L);
    lua_Integer count = rtk_lua_push_keys(L, tolerances, true);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 2)) {
        lua_rawgeti(L, -1, i);
        const char *pattern =
            rtk_lua_string(L, -1, "each key of tolerance, as in { [\"camera.view.*\"] = 6 },");
        int type = lua_getfield(L, tolerances, pattern);
        double amount = lua_tonumber(L, -1);
        bool percent = false;
        if (type == LUA_TSTRING ? !rtk_tolerance_parse(lua_tostring(L, -1), &amount, &percent)
                                : type != LUA_TNUMBER || !(amount >= 0))
            rtk_lua_fail(L,
                         "the tolerance for '%s' is %s; give a number from 0 up, a share such as "
                         "\"2%%\", or math.huge",
                         pattern, rtk_lua_push_text(L, -1));
        rtk_lua_need_memory(L, rtk_config_add_tolerance(config, pattern, amount, percent, line));
    }
}

static void read_option(lua_State *L, rtk_config *config, const char *key, int line) {
    lua_Integer count = rtk_lua_list_field(L, TABLE, key);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        int type = lua_rawgeti(L, -1, i);
        if (type != LUA_TNUMBER && type != LUA_TSTRING)
            rtk_lua_fail_type(L, -1, key, "strings or numbers");
        rtk_digits digits = rtk_number_text(lua_tonumber(L, -1));
        const char *value = type == LUA_TNUMBER ? digits.text : rtk_lua_string(L, -1, key);
        rtk_lua_need_memory(L, rtk_config_add_option(config, key, value, line));
    }
    lua_pop(L, 1);
}

static int scenario(lua_State *L) {
    rtk_lua *lua = rtk_lua_of(L);
    if (lua->started)
        rtk_lua_fail(L,
                     "scenario {} is called while the game runs; move it to the top of the file");
    if (lua->declared)
        rtk_lua_fail(L, "scenario {} is called a second time; put all of its keys in one");
    rtk_lua_want(L, TABLE, LUA_TTABLE, "what follows `scenario`");
    rtk_lua_known_keys(L, TABLE, keys, "scenario key");
    lua->declared = true;

    rtk_config *config = rtk_sim_config(lua->sim);
    int line = rtk_lua_here(lua).line;
    read_settings(L, lua->sim);
    read_tolerances(L, config, line);
    for (size_t i = 0; options[i]; i++)
        read_option(L, config, options[i], line);
    lua_settop(L, TABLE);
    rtk_lua_read_input(L, TABLE);
    rtk_lua_read_waivers(L, TABLE);

    lua->halted |= rtk_sim_host(lua->sim)->declarations_only;
    rtk_lua_check(L);
    return 0;
}

static int expect(lua_State *L) {
    luaL_checkany(L, 1);
    if (!lua_toboolean(L, 1)) {
        rtk_lua *lua = rtk_lua_of(L);
        const char *message = lua_isnoneornil(L, 2) ? "expect() failed" : rtk_lua_push_text(L, 2);
        rtk_lua_place place = rtk_lua_here(lua);
        rtk_expect(lua->sim, false, message, place.file, place.line);
        rtk_lua_check(L);
    }
    lua_settop(L, 1);
    return 1;
}

void rtk_lua_open_scenario(lua_State *L) {
    lua_register(L, "scenario", scenario);
    lua_register(L, "expect", expect);
}
