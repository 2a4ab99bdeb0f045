#include "sim/lua/components.h"

enum { SELF = 1, KEY, VALUE };
enum { BOUNDS = RTK_BODY_MAX_Y - RTK_BODY_MIN_X + 1 };

static const char *component_name(int component) {
    return component == RTK_LUA_BOUNDS ? "bounds" : rtk_component_names[component];
}

static bool belongs_to(int property, int component) {
    if (component == RTK_LUA_BOUNDS)
        return property >= RTK_BODY_MIN_X && property <= RTK_BODY_MAX_Y;
    if (property == RTK_LUA_BOUNDS_FIELD)
        return 1U << component == RTK_BODY;
    return rtk_properties[property].component == 1U << component;
}

static const char *field_name(int property) {
    return property == RTK_LUA_BOUNDS_FIELD ? "bounds" : rtk_properties[property].name;
}

static _Noreturn void fail_field(lua_State *L, int component, int key) {
    const char *names[RTK_PROPERTIES + 2] = {0};
    for (int property = 0, count = 0; property <= RTK_LUA_BOUNDS_FIELD; property++) {
        if (belongs_to(property, component))
            names[count++] = field_name(property);
    }
    rtk_lua_fail_name(L, key, names, lua_pushfstring(L, "%s field", component_name(component)));
}

int rtk_lua_check_field(lua_State *L, int component, int key) {
    rtk_lua_push_ref(L, rtk_lua_of(L)->component_fields[component]);
    lua_pushvalue(L, key);
    if (lua_rawget(L, -2) == LUA_TNIL)
        fail_field(L, component, key);
    int property = (int)lua_tointeger(L, -1);
    lua_pop(L, 2);
    return property;
}

void rtk_lua_check_value(lua_State *L, rtk_property property, int value) {
    const rtk_property_info *info = &rtk_properties[property];
    int wanted = info->kind == RTK_NUMBER ? LUA_TNUMBER
                 : info->kind == RTK_TEXT ? LUA_TSTRING
                                          : LUA_TBOOLEAN;
    int type = lua_type(L, value);
    /* nil counts as false, as that is what `a and b` often gives. */
    if (type == wanted || (type == LUA_TNIL && wanted == LUA_TBOOLEAN))
        return;
    int component = 0;
    while (!belongs_to((int)property, component))
        component++;
    value = lua_absindex(L, value);
    rtk_lua_want(L, value, wanted,
                 lua_pushfstring(L, "%s.%s", component_name(component), info->name));
}

bool rtk_lua_set_property(lua_State *L, rtk_entity entity, rtk_property property, int value) {
    rtk_sim *sim = rtk_lua_of(L)->sim;
    switch (rtk_properties[property].kind) {
    case RTK_TEXT:
        return rtk_set_text(sim, entity, property, lua_tostring(L, value));
    case RTK_BOOLEAN:
        return rtk_set(sim, entity, property, lua_toboolean(L, value));
    default:
        return rtk_set(sim, entity, property, lua_tonumber(L, value));
    }
}

void rtk_lua_read_bounds(lua_State *L, int value, int first) {
    const rtk_lua_handle *other = rtk_lua_to(L, value, RTK_LUA_COMPONENT);
    if (other && other->component == RTK_LUA_BOUNDS) {
        for (int i = 0; i < BOUNDS; i++) {
            lua_geti(L, value, i + 1);
            lua_replace(L, first + i);
        }
    } else if (lua_toboolean(L, value)) {
        if (!lua_istable(L, value))
            rtk_lua_fail_type(L, value, "Body.bounds", "{ minX, minY, maxX, maxY }");
        for (lua_pushnil(L); lua_next(L, value);) {
            int property = rtk_lua_check_field(L, RTK_LUA_BOUNDS, lua_gettop(L) - 1);
            int slot = first + property - RTK_BODY_MIN_X;
            rtk_lua_check_value(L, (rtk_property)property, -1);
            if (!lua_isnil(L, slot))
                rtk_lua_fail(L, "Body.bounds gives %s twice", field_name(property));
            lua_replace(L, slot);
        }
    }
}

void rtk_lua_new_component(lua_State *L, rtk_entity entity, int component) {
    rtk_lua_handle *handle = lua_newuserdatauv(L, sizeof *handle, 1);
    *handle = (rtk_lua_handle){RTK_LUA_COMPONENT, component, entity};
    rtk_lua_push_ref(L, rtk_lua_of(L)->component_metatables[component]);
    lua_setmetatable(L, -2);
}

static void push_bounds(lua_State *L, rtk_sim *sim, rtk_entity entity) {
    bool bounded = false;
    for (rtk_property bound = RTK_BODY_MIN_X; bound <= RTK_BODY_MAX_Y; bound++)
        bounded |= rtk_get(sim, entity, bound) != rtk_properties[bound].initial;
    if (bounded)
        rtk_lua_new_component(L, entity, RTK_LUA_BOUNDS);
    else
        lua_pushnil(L);
}

static void set_bounds(lua_State *L, rtk_entity entity) {
    lua_settop(L, VALUE);
    lua_settop(L, VALUE + BOUNDS);
    rtk_lua_read_bounds(L, VALUE, VALUE + 1);
    /* The old bounds go first, so that they never cross the new. */
    for (rtk_property bound = RTK_BODY_MIN_X; bound <= RTK_BODY_MAX_Y; bound++)
        rtk_set(rtk_lua_of(L)->sim, entity, bound, rtk_properties[bound].initial);
    for (int i = 0; i < BOUNDS; i++) {
        if (!lua_isnil(L, VALUE + 1 + i))
            rtk_lua_set_property(L, entity, (rtk_property)(RTK_BODY_MIN_X + i), VALUE + 1 + i);
    }
}

/* The first upvalue is the component's table of fields. */
static int own_field(lua_State *L, const rtk_lua_handle *handle) {
    lua_pushvalue(L, KEY);
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL)
        fail_field(L, handle->component, KEY);
    return (int)lua_tointeger(L, -1);
}

static int get_field(lua_State *L) {
    rtk_sim *sim = rtk_lua_of(L)->sim;
    const rtk_lua_handle *handle = lua_touserdata(L, SELF);
    int field = own_field(L, handle);
    rtk_property property = (rtk_property)field;
    if (field == RTK_LUA_BOUNDS_FIELD)
        push_bounds(L, sim, handle->entity);
    else if (rtk_properties[property].kind == RTK_TEXT)
        lua_pushstring(L, rtk_get_text(sim, handle->entity, property));
    else if (rtk_properties[property].kind == RTK_BOOLEAN)
        lua_pushboolean(L, rtk_get(sim, handle->entity, property) != 0);
    else if (rtk_lua_is_whole(property))
        lua_pushinteger(L, (lua_Integer)rtk_get(sim, handle->entity, property));
    else
        lua_pushnumber(L, rtk_get(sim, handle->entity, property));
    rtk_lua_check(L);
    return 1;
}

static int set_field(lua_State *L) {
    const rtk_lua_handle *handle = lua_touserdata(L, SELF);
    int field = own_field(L, handle);
    if (field == RTK_LUA_BOUNDS_FIELD) {
        set_bounds(L, handle->entity);
    } else {
        rtk_lua_check_value(L, (rtk_property)field, VALUE);
        rtk_lua_set_property(L, handle->entity, (rtk_property)field, VALUE);
    }
    rtk_lua_check(L);
    return 0;
}

static int to_string(lua_State *L) {
    const rtk_lua_handle *handle = lua_touserdata(L, SELF);
    const char *name = rtk_entity_name(rtk_lua_of(L)->sim, handle->entity);
    lua_pushfstring(L, "%s.%s", name ? name : "despawned", component_name(handle->component));
    return 1;
}

static void push_fields(lua_State *L, int component) {
    lua_newtable(L);
    for (int property = 0; property <= RTK_LUA_BOUNDS_FIELD; property++) {
        if (!belongs_to(property, component))
            continue;
        lua_pushinteger(L, property);
        lua_setfield(L, -2, field_name(property));
        if (component == RTK_LUA_BOUNDS) {
            lua_pushinteger(L, property);
            lua_rawseti(L, -2, property - RTK_BODY_MIN_X + 1);
        }
    }
}

void rtk_lua_open_components(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"__index", get_field}, {"__newindex", set_field}, {"__tostring", to_string}, {NULL, NULL}};
    rtk_lua *lua = rtk_lua_of(L);
    for (int component = 0; component < RTK_LUA_COMPONENT_KINDS; component++) {
        rtk_lua_new_metatable(L, component_name(component));
        push_fields(L, component);
        lua_pushvalue(L, -1);
        lua->component_fields[component] = luaL_ref(L, LUA_REGISTRYINDEX);
        luaL_setfuncs(L, methods, 1);
        lua->component_metatables[component] = luaL_ref(L, LUA_REGISTRYINDEX);
    }
}
