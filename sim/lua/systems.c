/* `system` and `detach`. */
#include "sim/lua/context.h"

typedef enum callback {
    ON_ATTACH,
    UPDATE_BEFORE,
    UPDATE_FIXED,
    UPDATE,
    ON_ANIM_EVENT,
    ON_DETACH,
    ON_FINISH
} callback;

static const char *const callback_names[] = {"onAttach",    "updateBefore", "updateFixed", "update",
                                             "onAnimEvent", "onDetach",     "onFinish",    NULL};
static const char *const data_names[] = {"state", "view", "updateWhilePaused", "unwatched", NULL};
const char *const rtk_lua_part_names[] = {"state", "view"};

typedef struct call {
    const rtk_lua_system *system;
    callback callback;
    double dt;
    rtk_entity entity;
    const char *event;
} call;

static int call_method(lua_State *L) {
    const call *method = lua_touserdata(L, 1);
    rtk_lua_push_ref(L, method->system->table);
    if (lua_getfield(L, 2, callback_names[method->callback]) == LUA_TNIL)
        return 0;
    lua_insert(L, 2);
    if (method->callback == ON_ANIM_EVENT) {
        rtk_lua_push_entity(L, method->entity);
        lua_pushstring(L, method->event);
    } else if (method->callback >= UPDATE_BEFORE && method->callback <= UPDATE) {
        lua_pushnumber(L, method->dt);
    }
    lua_call(L, lua_gettop(L) - 2, 0);
    return 0;
}

static void run(call method) {
    rtk_lua *lua = method.system->lua;
    bool was_per_frame = lua->per_frame;
    lua->per_frame |= method.callback == UPDATE_BEFORE || method.callback == UPDATE;
    rtk_lua_run(lua, call_method, &method);
    lua->per_frame = was_per_frame;
}

#define PLAIN_CALLBACK(name, which)                                                                \
    static void name(rtk_sim *sim, void *user) {                                                   \
        (void)sim;                                                                                 \
        run((call){.system = user, .callback = (which)});                                          \
    }
#define UPDATE_CALLBACK(name, which)                                                               \
    static void name(rtk_sim *sim, void *user, double dt) {                                        \
        (void)sim;                                                                                 \
        run((call){.system = user, .callback = (which), .dt = dt});                                \
    }

PLAIN_CALLBACK(on_attach, ON_ATTACH)
PLAIN_CALLBACK(on_detach, ON_DETACH)
PLAIN_CALLBACK(on_finish, ON_FINISH)
UPDATE_CALLBACK(update_before, UPDATE_BEFORE)
UPDATE_CALLBACK(update_fixed, UPDATE_FIXED)
UPDATE_CALLBACK(update, UPDATE)

static void on_anim_event(rtk_sim *sim, void *user, rtk_entity entity, const char *name) {
    (void)sim;
    run((call){.system = user, .callback = ON_ANIM_EVENT, .entity = entity, .event = name});
}

const rtk_lua_system *rtk_lua_system_at(const rtk_lua *lua, const void *address) {
    for (size_t i = 0; i < lua->systems.count; i++) {
        if (lua->systems.items[i]->address == address)
            return lua->systems.items[i];
    }
    return NULL;
}

int rtk_lua_push_part(lua_State *L, const rtk_lua_system *system, rtk_part part) {
    rtk_lua_push_ref(L, system->table);
    lua_pushstring(L, rtk_lua_part_names[part]);
    int type = lua_rawget(L, -2);
    lua_remove(L, -2);
    if (type != LUA_TNIL && type != LUA_TTABLE)
        rtk_lua_fail_at(L, system->place, "%s.%s must be a table, not %s", system->name.text,
                        rtk_lua_part_names[part], rtk_lua_type_name(L, -1));
    return type;
}

static void add_to_list(rtk_lua *lua, rtk_lua_system *system) {
    rtk_lua_system **systems = lua->systems.items;
    size_t at = lua->systems.count++;
    for (; at > 0 && strcmp(systems[at - 1]->name.text, system->name.text) > 0; at--)
        systems[at] = systems[at - 1];
    systems[at] = system;
}

static void take_off_list(const rtk_lua_system *system) {
    rtk_lua *lua = system->lua;
    size_t kept = 0;
    for (size_t i = 0; i < lua->systems.count; i++) {
        if (lua->systems.items[i] != system)
            lua->systems.items[kept++] = lua->systems.items[i];
    }
    if (kept == lua->systems.count)
        return;
    lua->systems.count = kept;
    rtk_lua_copy_again(lua, system->address);
    rtk_lua_let_go(lua, system->address);
}

static void release(void *user) {
    const rtk_lua_system *system = user;
    take_off_list(system);
    luaL_unref(system->lua->running, LUA_REGISTRYINDEX, system->table);
    luaL_unref(system->lua->running, LUA_REGISTRYINDEX, system->self);
}

static bool has(lua_State *L, int table, const char *name) {
    bool found = lua_getfield(L, table, name) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

static rtk_system describe(lua_State *L, int table, rtk_lua_system *system) {
    bool present[ON_FINISH + 1];
    for (int i = 0; i <= ON_FINISH; i++, lua_pop(L, 1)) {
        present[i] = lua_getfield(L, table, callback_names[i]) != LUA_TNIL;
        if (present[i] && !lua_isfunction(L, -1))
            rtk_lua_fail_at(L, system->place, "%s.%s must be a function, not %s", system->name.text,
                            callback_names[i], rtk_lua_type_name(L, -1));
    }
    lua_getfield(L, table, "updateWhilePaused");
    bool while_paused = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return (rtk_system){.name = system->name.text,
                        .user = system,
                        .on_attach = present[ON_ATTACH] ? on_attach : NULL,
                        .update_before = present[UPDATE_BEFORE] ? update_before : NULL,
                        .update_fixed = present[UPDATE_FIXED] ? update_fixed : NULL,
                        .update = present[UPDATE] ? update : NULL,
                        .on_anim_event = present[ON_ANIM_EVENT] ? on_anim_event : NULL,
                        .on_detach = on_detach,
                        .on_finish = present[ON_FINISH] ? on_finish : NULL,
                        .release = release,
                        .update_while_paused = while_paused};
}

/* The key and its value are on top. */
static void check_spelling(lua_State *L, int table, const rtk_lua_system *system) {
    static const char *const real_words[] = {"stats", "states", "views", NULL};
    const char *key = lua_tostring(L, -2);
    if (rtk_name_index(key, callback_names) >= 0 || rtk_name_index(key, real_words) >= 0)
        return;
    const char *const *names = lua_isfunction(L, -1)                        ? callback_names
                               : lua_istable(L, -1) || lua_isboolean(L, -1) ? data_names
                                                                            : NULL;
    rtk_guess guess = {.typed = key};
    for (; names && *names; names++) {
        if (!has(L, table, *names))
            rtk_guess_offer(&guess, *names);
    }
    if (!guess.best || rtk_lua_waived(L, lua_pushfstring(L, "%s.%s", system->name.text, key)))
        return;
    rtk_lua_place place = system->place;
    lua_Debug function;
    lua_pushvalue(L, -2);
    if (lua_isfunction(L, -1) && lua_getinfo(L, ">S", &function) &&
        rtk_lua_file_of(system->lua, function.source))
        place =
            (rtk_lua_place){rtk_lua_file_of(system->lua, function.source), function.linedefined};
    rtk_lua_fail_at(L, place, "system '%s' has '%s'%s If not, add unwatched = { \"%s\" }",
                    system->name.text, key, rtk_guess_hint(guess).text, key);
}

/* Looks at the system's own fields, then at those of each class above it. */
static void check_for_typos(lua_State *L, int table, const rtk_lua_system *system) {
    enum { MOST_CLASSES = 32 };
    lua_pushvalue(L, table);
    int class = lua_gettop(L);
    for (int i = 0; i < MOST_CLASSES; i++) {
        for (lua_pushnil(L); lua_next(L, class); lua_settop(L, class + 1)) {
            if (lua_type(L, -2) == LUA_TSTRING)
                check_spelling(L, table, system);
        }
        if (luaL_getmetafield(L, class, "__index") != LUA_TTABLE)
            break;
        lua_replace(L, class);
    }
}

/* This waits, because a script may add to a system's table after attaching it. */
void rtk_lua_review_systems(lua_State *L) {
    rtk_lua *lua = rtk_lua_of(L);
    int table = lua_gettop(L) + 1;
    lua->unreviewed = false;
    for (size_t i = 0; i < lua->systems.count; i++, lua_settop(L, table - 1)) {
        rtk_lua_system *system = lua->systems.items[i];
        if (system->reviewed)
            continue;
        system->reviewed = true;
        rtk_lua_push_ref(L, system->self); /* An __index function could detach it. */
        rtk_lua_push_ref(L, system->table);
        lua_insert(L, table);
        rtk_lua_read_waivers(L, table);
        check_for_typos(L, table, system);
        rtk_system described = describe(L, table, system);
        rtk_sim_amend_system(lua->sim, &described);
    }
}

static int attach(lua_State *L) {
    enum { TABLE = 1, NAME = 2, SYSTEM };
    rtk_lua *lua = rtk_lua_of(L);
    lua_settop(L, TABLE);
    lua_pushvalue(L, lua_upvalueindex(1));
    const char *name = lua_tostring(L, NAME);
    rtk_lua_want(L, TABLE, LUA_TTABLE, "what follows a system's name");
    rtk_lua_system *system = lua_newuserdatauv(L, sizeof *system, 1);
    *system = (rtk_lua_system){.lua = lua,
                               .address = lua_topointer(L, TABLE),
                               .place = rtk_lua_here(lua),
                               .name = rtk_string_value(name)};
    lua_pushvalue(L, NAME);
    lua_setiuservalue(L, SYSTEM, 1);
    rtk_system described = describe(L, TABLE, system);
    rtk_lua_read_waivers(L, TABLE);

    rtk_lua_hold(L, TABLE, name, (rtk_lua_watch){.place = system->place});
    rtk_lua_copy_again(lua, system->address);
    lua_pushvalue(L, TABLE);
    system->table = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_pushvalue(L, SYSTEM);
    system->self = luaL_ref(L, LUA_REGISTRYINDEX);
    rtk_lua_need_memory(L, RTK_RESERVE(&lua->systems, lua->systems.count + 1));
    add_to_list(lua, system);
    lua->unreviewed = true;
    rtk_attach(lua->sim, &described);
    rtk_lua_check(L);
    lua_settop(L, TABLE);
    return 1;
}

static int name_system(lua_State *L) {
    rtk_lua_string(L, 1, "a system's name, as in system \"player\" { ... },");
    lua_pushvalue(L, 1);
    lua_pushcclosure(L, attach, 1);
    if (lua_gettop(L) > 2) {
        lua_pushvalue(L, 2);
        lua_call(L, 1, 1);
    }
    return 1;
}

static int detach(lua_State *L) {
    rtk_lua *lua = rtk_lua_of(L);
    rtk_lua_want(L, 1, LUA_TTABLE, "the system to detach");
    const rtk_lua_system *system = rtk_lua_system_at(lua, lua_topointer(L, 1));
    if (system) {
        lua->any_detached = true;
        lua_pushboolean(L, true);
        rtk_lua_put(L, RTK_LUA_DETACHED, 1);
        rtk_lua_push_ref(L, system->self); /* Outlasts its release. */
        take_off_list(system);
        rtk_detach(lua->sim, system->name.text);
        rtk_lua_check(L);
    }
    lua_pushboolean(L, system != NULL);
    return 1;
}

void rtk_lua_open_systems(lua_State *L) {
    lua_register(L, "system", name_system);
    lua_register(L, "detach", detach);
}
