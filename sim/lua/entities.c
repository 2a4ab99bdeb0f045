/* `spawn`, `despawn`, `query`, and the one handle that each living entity has. A handle keeps its
 * components' handles as user values, so that `e.Transform.x` allocates only the first time. */
#include "sim/lua/components.h"

enum { COMPONENTS = RTK_LUA_BOUNDS, NAME = COMPONENTS, ALIVE, VIEW };

static void push_new_entity(lua_State *L, rtk_entity entity) {
    rtk_lua_handle *handle = lua_newuserdatauv(L, sizeof *handle, COMPONENTS);
    *handle = (rtk_lua_handle){.kind = RTK_LUA_ENTITY, .entity = entity};
    rtk_lua_push_ref(L, rtk_lua_of(L)->entity_metatable);
    lua_setmetatable(L, -2);
}

static bool push_known_entity(lua_State *L, rtk_lua_store store, rtk_entity entity) {
    rtk_lua_push_store(L, store);
    bool known = lua_rawgeti(L, -1, (lua_Integer)entity.id) != LUA_TNIL;
    lua_replace(L, -2);
    if (!known)
        lua_pop(L, 1);
    return known;
}

/* Stores the value on top, and leaves it there. */
static void file_entity(lua_State *L, rtk_lua_store store, rtk_entity entity) {
    rtk_lua_push_store(L, store);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, (lua_Integer)entity.id);
    lua_pop(L, 1);
}

void rtk_lua_push_entity(lua_State *L, rtk_entity entity) {
    if (push_known_entity(L, RTK_LUA_ENTITIES, entity))
        return;
    if (!push_known_entity(L, RTK_LUA_NEW_ENTITIES, entity))
        push_new_entity(L, entity);
    bool alive = rtk_components(rtk_lua_of(L)->sim, entity);
    file_entity(L, alive ? RTK_LUA_ENTITIES : RTK_LUA_NEW_ENTITIES, entity);
}

static void push_component(lua_State *L, int handle, rtk_entity entity, int component) {
    if (lua_getiuservalue(L, handle, component + 1) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    rtk_lua_new_component(L, entity, component);
    lua_pushvalue(L, handle); /* So that the entity's handle lasts as long. */
    lua_setiuservalue(L, -2, 1);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, handle, component + 1);
}

/* `first` and `second` are the names that are allowed beside the components', or NULL. */
static _Noreturn void fail_component(lua_State *L, int key, const char *first, const char *second) {
    const char *names[COMPONENTS + 3] = {[COMPONENTS] = first, second};
    memcpy(names, rtk_component_names, COMPONENTS * sizeof *names);
    rtk_lua_fail_name(L, key, names, "component");
}

static int get_member(lua_State *L) {
    rtk_sim *sim = rtk_lua_of(L)->sim;
    rtk_entity entity = ((const rtk_lua_handle *)lua_touserdata(L, 1))->entity;
    lua_pushvalue(L, 2);
    int member = lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL ? VIEW : (int)lua_tointeger(L, -1);
    if (member == VIEW)
        fail_component(L, 2, "name", "alive");
    if (member == NAME)
        lua_pushstring(L, rtk_entity_name(sim, entity));
    else if (member == ALIVE)
        lua_pushboolean(L, rtk_components(sim, entity) != 0);
    else if (rtk_components(sim, entity) & 1U << member)
        push_component(L, 1, entity, member);
    else
        lua_pushnil(L);
    return 1;
}

static int refuse_assignment(lua_State *L) {
    rtk_lua_fail(L,
                 "cannot assign '%s' on an entity; set a component's field, as in "
                 "e.Transform.x = 1, or keep the value in state",
                 rtk_lua_push_text(L, 2));
}

static int to_string(lua_State *L) {
    const rtk_lua_handle *handle = lua_touserdata(L, 1);
    const char *name = rtk_entity_name(rtk_lua_of(L)->sim, handle->entity);
    lua_pushstring(L, name ? name : "despawned");
    return 1;
}

/* spawn's stack: each property has a slot, so that they can be set in the kernel's order. */
enum { SPAWN_NAME = 1, SPAWN_TABLE, SLOTS, COMPONENT_KEY = SLOTS + RTK_PROPERTIES, FIELDS };

static void read_fields(lua_State *L, int component) {
    enum { KEY = FIELDS + 1, VALUE };
    rtk_lua_want(L, FIELDS, LUA_TTABLE, rtk_component_names[component]);
    for (lua_pushnil(L); lua_next(L, FIELDS); lua_settop(L, KEY)) {
        int field = rtk_lua_check_field(L, component, KEY);
        if (field == RTK_LUA_BOUNDS_FIELD)
            continue;
        rtk_lua_check_value(L, (rtk_property)field, VALUE);
        lua_copy(L, VALUE, SLOTS + field);
    }
    if (1U << component == RTK_BODY) {
        lua_getfield(L, FIELDS, "bounds");
        rtk_lua_read_bounds(L, FIELDS + 1, SLOTS + RTK_BODY_MIN_X);
    }
}

static unsigned read_components(lua_State *L, rtk_part *part) {
    unsigned components = 0;
    for (lua_pushnil(L); lua_next(L, SPAWN_TABLE); lua_settop(L, COMPONENT_KEY)) {
        lua_pushvalue(L, COMPONENT_KEY);
        int member =
            lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL ? NAME : (int)lua_tointeger(L, -1);
        lua_pop(L, 1);
        if (member == VIEW) {
            rtk_lua_want(L, FIELDS, LUA_TBOOLEAN, "an entity's view");
            *part = lua_toboolean(L, FIELDS) ? RTK_VIEW : RTK_STATE;
        } else if (member < COMPONENTS) {
            components |= 1U << member;
            read_fields(L, member);
        } else {
            fail_component(L, COMPONENT_KEY, "view", NULL);
        }
    }
    return components;
}

static int spawn(lua_State *L) {
    rtk_sim *sim = rtk_lua_of(L)->sim;
    const char *name = rtk_lua_string(L, SPAWN_NAME, "an entity's name");
    lua_settop(L, SPAWN_TABLE);
    rtk_lua_need_memory(L, lua_checkstack(L, FIELDS + LUA_MINSTACK));
    lua_settop(L, COMPONENT_KEY - 1);
    rtk_part part = RTK_STATE;
    unsigned components = 0;
    if (!lua_isnil(L, SPAWN_TABLE)) {
        rtk_lua_want(L, SPAWN_TABLE, LUA_TTABLE, "an entity's components");
        components = read_components(L, &part);
    }
    rtk_entity entity = rtk_spawn(sim, name, components, part);
    rtk_lua_check(L);
    for (int property = 0; property < RTK_PROPERTIES; property++) {
        if ((rtk_properties[property].component & components) && !lua_isnil(L, SLOTS + property) &&
            !rtk_lua_set_property(L, entity, (rtk_property)property, SLOTS + property)) {
            rtk_despawn(sim, entity);
            break;
        }
    }
    rtk_lua_check(L);
    /* Most of a crowd is never looked at again, and should not burden the collector. */
    push_new_entity(L, entity);
    file_entity(L, RTK_LUA_NEW_ENTITIES, entity);
    return 1;
}

static int despawn(lua_State *L) {
    const rtk_lua_handle *handle = rtk_lua_to(L, 1, RTK_LUA_ENTITY);
    if (!handle)
        rtk_lua_fail_type(L, 1, "what is despawned", "an entity");
    rtk_despawn(rtk_lua_of(L)->sim, handle->entity);
    if (push_known_entity(L, RTK_LUA_ENTITIES, handle->entity)) {
        file_entity(L, RTK_LUA_NEW_ENTITIES, handle->entity); /* An event may yet name it. */
        lua_pushnil(L);
        file_entity(L, RTK_LUA_ENTITIES, handle->entity);
    }
    rtk_lua_check(L);
    return 0;
}

/* Upvalues: the last entity's id, and the components asked for, as a string of their indexes. */
static int step_query(lua_State *L) {
    size_t count;
    const char *wanted = lua_tolstring(L, lua_upvalueindex(2), &count);
    unsigned components = 0;
    for (size_t i = 0; i < count; i++)
        components |= 1U << wanted[i];
    rtk_entity entity = {(uint64_t)lua_tointeger(L, lua_upvalueindex(1))};
    if (!rtk_query(rtk_lua_of(L)->sim, components, &entity))
        return 0;
    lua_pushinteger(L, (lua_Integer)entity.id);
    lua_replace(L, lua_upvalueindex(1));
    lua_settop(L, 0);
    rtk_lua_push_entity(L, entity);
    for (size_t i = 0; i < count; i++)
        push_component(L, 1, entity, wanted[i]);
    return (int)count + 1;
}

static int query(lua_State *L) {
    char wanted[COMPONENTS];
    int count = lua_gettop(L);
    luaL_argcheck(L, count <= COMPONENTS, count, "name each component once");
    for (int i = 0; i < count; i++)
        wanted[i] = (char)rtk_lua_choice(L, i + 1, rtk_component_names, "component");
    lua_pushinteger(L, 0);
    lua_pushlstring(L, wanted, (size_t)count);
    lua_pushcclosure(L, step_query, 2);
    return 1;
}

static void push_members(lua_State *L) {
    static const char *const others[] = {"name", "alive", "view"};
    lua_newtable(L);
    for (int i = 0; i <= VIEW; i++) {
        lua_pushinteger(L, i);
        lua_setfield(L, -2, i < COMPONENTS ? rtk_component_names[i] : others[i - COMPONENTS]);
    }
}

void rtk_lua_open_entities(lua_State *L) {
    static const luaL_Reg methods[] = {{"__index", get_member},
                                       {"__newindex", refuse_assignment},
                                       {"__tostring", to_string},
                                       {NULL, NULL}};
    rtk_lua_new_metatable(L, "entity");
    push_members(L);
    luaL_setfuncs(L, methods, 1);
    rtk_lua_of(L)->entity_metatable = luaL_ref(L, LUA_REGISTRYINDEX);
    push_members(L);
    lua_pushcclosure(L, spawn, 1);
    lua_setglobal(L, "spawn");
    lua_register(L, "despawn", despawn);
    lua_register(L, "query", query);
}
