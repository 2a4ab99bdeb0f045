/* `animate`: one kernel tween for each key. Only a walk tells whether a table is state or view,
 * and the script may yet put it there, so most tweens wait until the callback has returned. */
#include "sim/lua/components.h"

/* A userdata, whose user values are the target and the key. */
typedef struct rtk_lua_tween {
    rtk_lua *lua;
    int self;
    rtk_tween tween;
    rtk_lua_place place;
    const void *table; /* Or NULL, for an entity's property. */
    rtk_entity entity;
    rtk_property property;
    double value;
    rtk_lua_callback *on_done;
} rtk_lua_tween;

enum { TARGET = 1, GOALS, OPTIONS, ON_DONE, KEYS, MADE, KEY };

static int store_value(lua_State *L) {
    const rtk_lua_tween *tween = lua_touserdata(L, 1);
    rtk_lua_push_ref(L, tween->self);
    lua_getiuservalue(L, 2, 1);
    lua_getiuservalue(L, 2, 2);
    lua_pushnumber(L, tween->value);
    lua_rawset(L, 3);
    return 0;
}

static void set(rtk_sim *sim, void *user, double value) {
    rtk_lua_tween *tween = user;
    tween->value = value;
    if (tween->table)
        rtk_lua_protect(tween->lua, store_value, tween);
    else if (rtk_components(sim, tween->entity))
        rtk_set(sim, tween->entity, tween->property,
                rtk_lua_is_whole(tween->property) ? floor(value) : value);
}

static void finish(rtk_sim *sim, void *user) {
    const rtk_lua_tween *tween = user;
    if (tween->table || rtk_components(sim, tween->entity))
        rtk_lua_fire(sim, tween->on_done);
}

static void release(void *user) {
    const rtk_lua_tween *tween = user;
    if (tween->on_done)
        rtk_lua_release_callback(tween->on_done);
    luaL_unref(tween->lua->running, LUA_REGISTRYINDEX, tween->self);
}

static void check_clock(lua_State *L, rtk_lua_place place, const rtk_tween *tween) {
    if (tween->wall && tween->part == RTK_STATE)
        rtk_lua_fail_at(L, place,
                        "clock = \"wall\" is for view only, and this target is state, which moves "
                        "in ticks; move it to view, or use the game clock");
}

void rtk_lua_start_tweens(lua_State *L) {
    rtk_lua *lua = rtk_lua_of(L);
    if (lua->tweens.count)
        rtk_sim_rewalk(lua->sim);
    for (size_t i = 0; i < lua->tweens.count; i++) {
        rtk_lua_check(L);
        rtk_lua_tween *tween = lua->tweens.items[i];
        bool in_state = rtk_lua_lives_in(&lua->homes[RTK_STATE], tween->table);
        if (!in_state && !rtk_lua_lives_in(&lua->homes[RTK_VIEW], tween->table))
            rtk_lua_fail_at(L, tween->place,
                            "animate's target is in neither state nor view, so no hash would see "
                            "it move; put it in a system's state or view");
        tween->tween.part = in_state ? RTK_STATE : RTK_VIEW;
        check_clock(L, tween->place, &tween->tween);
        rtk_start_tween(lua->sim, &tween->tween);
    }
    lua->tweens.count = 0;
}

void rtk_lua_cancel_waiting_tweens(rtk_lua *lua, rtk_id id) {
    size_t kept = 0;
    for (size_t i = 0; i < lua->tweens.count; i++) {
        rtk_lua_tween *tween = lua->tweens.items[i];
        if (tween->tween.id == id)
            release(tween);
        else
            lua->tweens.items[kept++] = tween;
    }
    lua->tweens.count = kept;
}

/* A view's own table could be state as well, if state leads to it. */
static bool is_a_systems_state(lua_State *L, const rtk_lua *lua) {
    bool found = false;
    for (size_t i = 0; i < lua->systems.count && !found; i++, lua_pop(L, 1)) {
        rtk_lua_push_part(L, lua->systems.items[i], RTK_STATE);
        found = lua_rawequal(L, -1, TARGET);
    }
    return found;
}

/* Leaves onDone, or nil, at ON_DONE. */
static rtk_tween read_options(lua_State *L) {
    static const char *const keys[] = {"duration", "ease", "clock", "onDone", NULL};
    static const char *const clocks[] = {"game", "wall", NULL};
    lua_settop(L, OPTIONS);
    if (lua_isnil(L, OPTIONS)) {
        lua_newtable(L);
        lua_replace(L, OPTIONS);
    }
    rtk_lua_want(L, OPTIONS, LUA_TTABLE, "animate's options, as in { duration = 1 },");
    rtk_lua_known_keys(L, OPTIONS, keys, "animate option");
    rtk_tween tween = {
        .seconds = rtk_lua_number_field(L, OPTIONS, "duration", 1), .set = set, .release = release};
    if (!rtk_time_from_seconds(tween.seconds, &(rtk_time){0}))
        rtk_lua_fail(L, "a tween cannot last %s seconds", rtk_number_text(tween.seconds).text);
    if (rtk_lua_field(L, OPTIONS, "ease", LUA_TSTRING))
        tween.ease = rtk_ease_names[rtk_lua_choice(L, -1, rtk_ease_names, "ease")];
    if (rtk_lua_field(L, OPTIONS, "clock", LUA_TSTRING))
        tween.wall = rtk_lua_choice(L, -1, clocks, "clock") == 1;
    lua_settop(L, OPTIONS);
    if (!rtk_lua_field(L, OPTIONS, "onDone", LUA_TFUNCTION))
        lua_pushnil(L);
    return tween;
}

static double number_under_key(lua_State *L, int table, const char *role) {
    lua_pushvalue(L, KEY);
    if (lua_gettable(L, table) != LUA_TNUMBER) {
        const char *found = rtk_lua_type_name(L, -1);
        rtk_lua_fail(L, "animate moves numbers, but '%s' is %s in %s", rtk_lua_push_text(L, KEY),
                     found, role);
    }
    return lua_tonumber(L, -1);
}

/* Pushes a tween for the key at KEY. */
static void push_tween(lua_State *L, rtk_lua_tween made, const rtk_lua_handle *component) {
    made.tween.from = number_under_key(L, TARGET, "the target");
    made.tween.to = number_under_key(L, GOALS, "the end values");
    if (component) {
        made.entity = component->entity;
        made.property = (rtk_property)rtk_lua_check_field(L, component->component, KEY);
        if (made.property == RTK_EMITTER_COUNT)
            rtk_lua_fail(L, "Emitter.count is read-only");
    }
    rtk_lua_tween *tween = lua_newuserdatauv(L, sizeof *tween, 2);
    *tween = made;
    tween->tween.user = tween;
    lua_pushvalue(L, TARGET);
    lua_setiuservalue(L, -2, 1);
    lua_pushvalue(L, KEY);
    lua_setiuservalue(L, -2, 2);
}

static int animate(lua_State *L) {
    rtk_lua *lua = rtk_lua_of(L);
    const rtk_lua_handle *component = rtk_lua_to(L, TARGET, RTK_LUA_COMPONENT);
    if (!component && !lua_istable(L, TARGET))
        rtk_lua_fail_type(L, TARGET, "animate's target", "a table or a component");
    rtk_lua_want(L, GOALS, LUA_TTABLE, "animate's end values");
    rtk_lua_tween made = {.lua = lua,
                          .tween = read_options(L),
                          .place = rtk_lua_here(lua),
                          .table = component ? NULL : lua_topointer(L, TARGET)};
    bool part_is_known = component || is_a_systems_state(L, lua);
    made.tween.part = component ? rtk_entity_part(component->entity) : RTK_STATE;
    if (part_is_known)
        check_clock(L, made.place, &made.tween);

    /* Every key is checked before any tween starts. */
    lua_Integer count = rtk_lua_push_keys(L, GOALS, true);
    if (count == 0)
        rtk_lua_fail(L, "animate has nothing to move; give end values, as in { x = 100 }");
    lua_newtable(L);
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, MADE)) {
        lua_rawgeti(L, KEYS, i);
        push_tween(L, made, component);
        lua_rawseti(L, MADE, i);
    }

    rtk_id id = rtk_sim_new_id(lua->sim);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, MADE, i);
        rtk_lua_tween *tween = lua_touserdata(L, -1);
        tween->self = luaL_ref(L, LUA_REGISTRYINDEX);
        tween->tween.id = id;
        if (i == count && !lua_isnil(L, ON_DONE)) {
            tween->on_done = rtk_lua_keep_callback(L, ON_DONE, true);
            tween->tween.on_done = finish;
        }
        if (part_is_known)
            rtk_start_tween(lua->sim, &tween->tween);
        else
            rtk_lua_need_memory(L, RTK_PUSH(&lua->tweens, tween));
        rtk_lua_check(L);
    }
    lua_pushinteger(L, id);
    return 1;
}

void rtk_lua_open_tweens(lua_State *L) {
    lua_register(L, "animate", animate);
}
