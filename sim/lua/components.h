/* Components as scripts see them: handles whose fields are the kernel's properties. */
#pragma once

#include "sim/lua/context.h"

/* Stands among the properties for Body.bounds, which is four of them. */
enum { RTK_LUA_BOUNDS_FIELD = RTK_PROPERTIES };

void rtk_lua_new_component(lua_State *L, rtk_entity entity, int component);
/* The property that the key at an absolute index names. */
int rtk_lua_check_field(lua_State *L, int component, int key);
/* Raises unless the value suits the property. */
void rtk_lua_check_value(lua_State *L, rtk_property property, int value);
/* Puts the four bounds, or nil for those not given, in the slots from `first` on. */
void rtk_lua_read_bounds(lua_State *L, int value, int first);
/* The value has been checked. False with the cause in the kernel. */
bool rtk_lua_set_property(lua_State *L, rtk_entity entity, rtk_property property, int value);

static inline bool rtk_lua_is_whole(rtk_property property) {
    return property == RTK_SPRITE_CELL || property == RTK_ANIMATOR_FRAME ||
           property == RTK_EMITTER_COUNT;
}
