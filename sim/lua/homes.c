#include "sim/lua/context.h"

#include <stdlib.h>

rtk_value rtk_lua_leaf(lua_State *L, int index, rtk_part part) {
    const rtk_lua_handle *handle = lua_touserdata(L, index);
    if (!handle) {
        rtk_value value = rtk_lua_plain_key(L, index);
        return value.kind == RTK_TEXT ? rtk_text_value(value.text, value.length) : value;
    }
    if (handle->kind == RTK_LUA_GENERATOR)
        return rtk_random_value(&((const rtk_lua_generator *)lua_touserdata(L, index))->random);
    if (handle->kind != RTK_LUA_ENTITY && handle->kind != RTK_LUA_COMPONENT)
        return (rtk_value){0};
    rtk_value value = rtk_entity_value(rtk_lua_of(L)->sim, handle->entity, part);
    if (handle->kind == RTK_LUA_COMPONENT)
        value.bits = rtk_hash_pair(value.bits, UINT64_C(1) << handle->component);
    return value;
}

rtk_value rtk_lua_hashed_key(lua_State *L, int index, rtk_part part) {
    if (lua_isuserdata(L, index) && !rtk_lua_to(L, index, RTK_LUA_ENTITY))
        return (rtk_value){0};
    return rtk_lua_leaf(L, index, part);
}

rtk_value rtk_lua_table_name(lua_State *L, int index) {
    rtk_value name = {0};
    if (rtk_lua_look_up(L, RTK_LUA_NAMES, index) == LUA_TSTRING)
        name = rtk_text_value(lua_tostring(L, -1), lua_rawlen(L, -1));
    lua_pop(L, 1);
    return name;
}

bool rtk_lua_is_detached(lua_State *L, int index) {
    bool detached = rtk_lua_look_up(L, RTK_LUA_DETACHED, index) != LUA_TNIL;
    lua_pop(L, 1);
    return detached;
}

void rtk_lua_grow_homes(lua_State *L, rtk_lua_homes *homes) {
    rtk_lua_need_memory(L, RTK_RESERVE(&homes->list, homes->list.count + 1));
    if (homes->list.count * 2 < homes->slot_count)
        return;
    size_t count = RTK_MAX(homes->slot_count * 2, 256);
    rtk_lua_slot *slots = calloc(count, sizeof *slots);
    rtk_lua_need_memory(L, slots);
    free(homes->slots);
    homes->slots = slots;
    homes->slot_count = count;
    homes->stamp = 1;
    for (size_t i = homes->list.count; i-- > 0;) {
        const void *address = homes->list.items[i].address;
        *rtk_lua_slot_of(homes, address) = (rtk_lua_slot){address, 1, (uint32_t)i};
    }
}

void rtk_lua_reset_homes(lua_State *L, rtk_lua_homes *homes) {
    const rtk_lua *lua = rtk_lua_of(L);
    homes->list.count = 0;
    if (++homes->stamp == 0) {
        memset(homes->slots, 0, homes->slot_count * sizeof *homes->slots);
        homes->stamp = 1;
    }
    for (uint32_t i = 0; i < lua->systems.count; i++) {
        const rtk_lua_system *system = lua->systems.items[i];
        uint64_t id = rtk_path_id(0, system->name.bits);
        /* If one table is attached under two names, links lead to the first. */
        if (rtk_lua_add_home(L, homes, system->address, i, &system->name, id) != i)
            rtk_lua_add_home(L, homes, system, i, &system->name, id);
    }
    homes->systems = lua->systems.count;
}

void rtk_lua_write_home(rtk_text *path, const rtk_lua_homes *homes, size_t index) {
    /* A home that lies deeper than this is an error, which the walk will come to. */
    size_t chain[RTK_MAX_DEPTH], length = 0;
    for (; length < RTK_MAX_DEPTH; index = homes->list.items[index].parent) {
        chain[length++] = index;
        if (index < homes->systems)
            break;
    }
    while (length)
        rtk_path_extend(path, homes->list.items[chain[--length]].key);
}

void rtk_lua_free_homes(rtk_lua_homes *homes) {
    free(homes->list.items);
    free(homes->slots);
    free(homes->queued.items);
}
