/* Finds the homes of a part, breadth first and in key order. Each pass goes over all that has a
 * home so far, and follows one more kind of path. */
#include "sim/lua/context.h"

typedef enum pass { PLAIN_KEYS, OBJECT_KEYS, VARIABLES } pass;

typedef struct rtk_lua_queued {
    rtk_lua_route route;
    bool is_code, has_object_keys;
} rtk_lua_queued;

typedef struct search {
    lua_State *L;
    rtk_lua *lua;
    rtk_lua_homes *homes;
    rtk_part part;
    int queue, metatables;
    uint32_t parent;
    size_t candidates; /* They wait past the end of the list. */
    pass needed;
    bool glanced;
} search;

static void find_homes(lua_State *L, int which, int metatables, pass last);

/* Whether the view holds the value on top, or once did: when it lets go may follow the frame. */
static bool is_view(search *s) {
    lua_State *L = s->L;
    int index = lua_gettop(L);
    bool viewed = rtk_lua_look_up(L, RTK_LUA_VIEWED, index) != LUA_TNIL;
    if (!viewed && !s->glanced) {
        s->glanced = true;
        lua_newtable(L);
        find_homes(L, RTK_LUA_GLANCE, lua_gettop(L), OBJECT_KEYS);
    }
    if (!viewed && rtk_lua_lives_in(&s->lua->homes[RTK_LUA_GLANCE], lua_topointer(L, index))) {
        viewed = true;
        lua_pushboolean(L, true);
        rtk_lua_put(L, RTK_LUA_VIEWED, index);
    }
    lua_settop(L, index);
    return viewed;
}

static bool can_have_a_home(const search *s, int type, rtk_lua_route route) {
    switch (type) {
    case LUA_TTABLE:
        return route == RTK_LUA_IN_DATA || rtk_lua_table_name(s->L, -1).kind == RTK_ABSENT;
    case LUA_TFUNCTION:
        return route != RTK_LUA_IN_CLASS && (s->metatables || rtk_lua_has_variables(s->L, -1));
    case LUA_TUSERDATA:
        return rtk_lua_to(s->L, -1, RTK_LUA_GENERATOR);
    default:
        return type == LUA_TTHREAD;
    }
}

/* Offers the value on top a home under `key`. */
static void offer(search *s, rtk_value key, rtk_lua_route route) {
    lua_State *L = s->L;
    rtk_lua_homes *homes = s->homes;
    const void *address = lua_topointer(L, -1);
    int type = lua_type(L, -1);
    if (type <= LUA_TSTRING || rtk_lua_home_of(homes, address) != RTK_NOT_FOUND ||
        !can_have_a_home(s, type, route) ||
        (s->part == RTK_VIEW ? rtk_lua_lives_in(&s->lua->homes[RTK_STATE], address)
                             : route == RTK_LUA_IN_VARIABLE && is_view(s)))
        return;
    rtk_lua_queued queued = {route, .is_code = type == LUA_TFUNCTION || type == LUA_TTHREAD};
    if (queued.is_code)
        queued.route = RTK_LUA_IN_VARIABLE, s->needed = VARIABLES;
    else if (s->lua->any_detached && rtk_lua_is_detached(L, -1))
        queued.route = rtk_lua_into_class(route);
    rtk_lua_need_memory(L, RTK_PUSH(&homes->queued, queued) &&
                               RTK_RESERVE(&homes->list, homes->list.count + s->candidates + 1));
    lua_pushvalue(L, -1);
    lua_rawseti(L, s->queue, (lua_Integer)homes->queued.count);
    homes->list.items[homes->list.count + s->candidates++] =
        (rtk_lua_home){.key = key,
                       .address = address,
                       .id = rtk_path_id(homes->list.items[s->parent].id, rtk_key_hash(key)),
                       .parent = s->parent,
                       .queued = (uint32_t)homes->queued.count};
}

static void settle(search *s) {
    rtk_lua_home *candidates = s->homes->list.items + s->homes->list.count;
    size_t count = s->candidates, ordered = 1;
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
    s->candidates = 0;
}

/* Returns whether it passed over a key that is an object. */
static bool offer_plain_keys(search *s, int table, rtk_lua_route route) {
    lua_State *L = s->L;
    bool has_object_keys = false;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) > LUA_TSTRING && !rtk_lua_to(L, -2, RTK_LUA_ENTITY))
            has_object_keys = true;
        else if (lua_type(L, -1) > LUA_TSTRING)
            offer(s, rtk_lua_hashed_key(L, -2, s->part), route);
    }
    if (lua_getmetatable(L, table)) {
        if (s->metatables)
            lua_rawseti(L, s->metatables, (lua_Integer)lua_rawlen(L, s->metatables) + 1);
        else
            offer(s, s->lua->fixed_keys[RTK_LUA_METATABLE], rtk_lua_into_class(route));
    }
    return has_object_keys;
}

static void offer_object_keys(search *s, int table, rtk_lua_route route) {
    lua_State *L = s->L;
    lua_Integer count = rtk_lua_push_object_keys(L, table);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i);
        offer(s, (rtk_value){.kind = RTK_NTH_KEY, .bits = (uint64_t)i}, route);
        lua_rawget(L, table);
        offer(s, (rtk_value){.kind = RTK_NTH_VALUE, .bits = (uint64_t)i}, route);
    }
}

/* Follows what this pass allows, and no earlier one has. `fresh` says that this one found it. */
static void search_home(search *s, pass now, bool fresh) {
    lua_State *L = s->L;
    uint32_t place = s->homes->list.items[s->parent].queued;
    rtk_lua_queued queued = s->homes->queued.items[place - 1];
    if (queued.is_code ? now != VARIABLES : !fresh && !queued.has_object_keys)
        return;
    if (lua_rawgeti(L, s->queue, place) == LUA_TUSERDATA)
        return;
    if (queued.is_code) {
        rtk_lua_push_variables(L, -1);
        lua_pushvalue(L, -1);
        lua_rawseti(L, s->queue, place);
    }
    int table = lua_gettop(L);
    bool left = fresh || queued.is_code ? offer_plain_keys(s, table, queued.route) : true;
    if (left && now == PLAIN_KEYS)
        s->needed = RTK_MAX(s->needed, OBJECT_KEYS);
    else if (left)
        offer_object_keys(s, table, queued.route);
    s->homes->queued.items[place - 1].has_object_keys = left && now == PLAIN_KEYS;
    settle(s);
}

static void find_homes(lua_State *L, int which, int metatables, pass last) {
    rtk_lua *lua = rtk_lua_of(L);
    rtk_lua_homes *homes = &lua->homes[which];
    rtk_part part = which == RTK_STATE ? RTK_STATE : RTK_VIEW;
    rtk_lua_need_memory(L, lua_checkstack(L, 2 * LUA_MINSTACK));
    rtk_lua_reset_homes(L, homes);
    homes->queued.count = 0;
    rtk_lua_push_store(L, RTK_LUA_QUEUES + which);
    search s = {L, lua, homes, part, .queue = lua_gettop(L), .metatables = metatables};
    for (; s.parent < homes->systems; s.parent++, lua_settop(L, s.queue)) {
        if (rtk_lua_push_part(L, lua->systems.items[s.parent], part) == LUA_TTABLE)
            offer(&s, lua->fixed_keys[part], RTK_LUA_IN_DATA);
        settle(&s);
    }
    size_t searched = 0;
    for (pass now = PLAIN_KEYS; now <= RTK_MIN(s.needed, last); now++) {
        for (s.parent = (uint32_t)homes->systems; s.parent < homes->list.count; s.parent++) {
            search_home(&s, now, s.parent >= searched);
            lua_settop(L, s.queue);
        }
        searched = homes->list.count;
    }
    lua_pop(L, 1);
}

void rtk_lua_find_homes(lua_State *L, rtk_part part, int metatables) {
    find_homes(L, (int)part, metatables, metatables ? OBJECT_KEYS : VARIABLES);
}

void rtk_lua_push_found(lua_State *L, rtk_part part, size_t home) {
    rtk_lua_push_store(L, RTK_LUA_QUEUES + part);
    lua_rawgeti(L, -1, rtk_lua_of(L)->homes[part].list.items[home].queued);
    lua_remove(L, -2);
}

void rtk_lua_label_by_homes(lua_State *L, rtk_part part) {
    rtk_lua *lua = rtk_lua_of(L);
    const rtk_lua_homes *homes = &lua->homes[part];
    for (size_t i = homes->systems; i < homes->list.count; i++, lua_pop(L, 1)) {
        rtk_lua_push_found(L, part, i);
        if (!lua_isfunction(L, -1))
            continue;
        rtk_text_truncate(&lua->text, 0);
        rtk_lua_write_home(&lua->text, homes, i);
        rtk_lua_need_memory(L, !lua->text.failed);
        rtk_lua_label(L, -1, lua->text.items);
    }
}
