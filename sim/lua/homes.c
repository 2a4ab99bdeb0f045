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
    if (handle->kind == RTK_LUA_OTHER)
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

void rtk_lua_reset_homes(lua_State *L, rtk_part part) {
    rtk_lua *lua = rtk_lua_of(L);
    rtk_lua_homes *homes = &lua->homes[part];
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

typedef struct search {
    lua_State *L;
    rtk_lua *lua;
    rtk_lua_homes *homes;
    rtk_part part;
    int queue, metatables;
    uint32_t parent;
    bool behaviour;
} search;

/* Offers the value on top a home under `key`. Candidates wait past the end of the list. */
static void offer(search *s, size_t *candidates, rtk_value key, bool behaviour) {
    lua_State *L = s->L;
    rtk_lua_homes *homes = s->homes;
    const void *address = lua_topointer(L, -1);
    if (rtk_lua_home_of(homes, address) != RTK_NOT_FOUND ||
        (s->part == RTK_VIEW && rtk_lua_lives_in(&s->lua->homes[RTK_STATE], address)) ||
        (behaviour && rtk_lua_table_name(L, -1).kind != RTK_ABSENT))
        return;
    behaviour |= s->lua->any_detached && rtk_lua_is_detached(L, -1);
    rtk_lua_need_memory(L, RTK_PUSH(&homes->behaviour, behaviour) &&
                               RTK_RESERVE(&homes->list, homes->list.count + *candidates + 1));
    lua_pushvalue(L, -1);
    lua_rawseti(L, s->queue, (lua_Integer)homes->behaviour.count);
    homes->list.items[homes->list.count + (*candidates)++] =
        (rtk_lua_home){.key = key,
                       .address = address,
                       .id = rtk_path_id(homes->list.items[s->parent].id, rtk_key_hash(key)),
                       .parent = s->parent,
                       .queued = (uint32_t)homes->behaviour.count};
}

static void settle(search *s, size_t count) {
    rtk_lua_home *candidates = s->homes->list.items + s->homes->list.count;
    size_t ordered = 1;
    while (ordered < count && rtk_lua_key_order(candidates + ordered - 1, candidates + ordered) < 0)
        ordered++;
    if (ordered < count)
        rtk_sort(candidates, count, sizeof *candidates, rtk_lua_key_order);
    for (size_t i = 0; i < count; i++) {
        rtk_lua_home home = candidates[i];
        size_t end = s->homes->list.count;
        if (rtk_lua_add_home(s->L, s->homes, home.address, home.parent, &home.key, home.id) == end)
            s->homes->list.items[end].queued = home.queued;
    }
}

static void search_table(search *s, int table) {
    lua_State *L = s->L;
    size_t candidates = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        int type = lua_type(L, -1);
        if (type != LUA_TTABLE && (type != LUA_TUSERDATA || !rtk_lua_to(L, -1, RTK_LUA_GENERATOR)))
            continue;
        rtk_value key = rtk_lua_hashed_key(L, -2, s->part);
        if (key.kind != RTK_ABSENT)
            offer(s, &candidates, key, s->behaviour);
    }
    if (lua_getmetatable(L, table)) {
        if (s->metatables)
            lua_rawseti(L, s->metatables, (lua_Integer)lua_rawlen(L, s->metatables) + 1);
        else
            offer(s, &candidates, s->lua->fixed_keys[RTK_LUA_METATABLE], true);
    }
    settle(s, candidates);
}

void rtk_lua_find_homes(lua_State *L, rtk_part part, int metatables) {
    rtk_lua *lua = rtk_lua_of(L);
    rtk_lua_homes *homes = &lua->homes[part];
    rtk_lua_reset_homes(L, part);
    homes->behaviour.count = 0;
    rtk_lua_push_store(L, RTK_LUA_QUEUE);
    search s = {L, lua, homes, part, lua_gettop(L), metatables, 0, false};
    for (; s.parent < homes->list.count; s.parent++, lua_settop(L, s.queue)) {
        uint32_t queued = homes->list.items[s.parent].queued;
        if (s.parent < homes->systems) {
            size_t candidates = 0;
            if (rtk_lua_push_part(L, lua->systems.items[s.parent], part) == LUA_TTABLE)
                offer(&s, &candidates, lua->fixed_keys[part], false);
            settle(&s, candidates);
        } else if (lua_rawgeti(L, s.queue, queued) == LUA_TTABLE) {
            s.behaviour = homes->behaviour.items[queued - 1];
            search_table(&s, s.queue + 1);
        }
    }
    lua_pop(L, 1);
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
    free(homes->behaviour.items);
}
