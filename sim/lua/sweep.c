/* Drops the watches that no root leads to any more, so that memory stays flat while callbacks come
 * and go. Lua's collector could tell, but when it runs varies from process to process. */
#include "sim/lua/context.h"

static void reach(rtk_lua_audit *audit, size_t index) {
    if (index != RTK_NOT_FOUND && !audit->watches.items[index].reached) {
        audit->watches.items[index].reached = true;
        audit->trail.items[audit->trail.count++] = index;
    }
}

void rtk_lua_mark_reached(lua_State *L) {
    rtk_lua_audit *audit = &rtk_lua_of(L)->audit;
    rtk_lua_need_memory(L, RTK_RESERVE(&audit->trail, audit->watches.count));
    for (size_t i = 0; i < audit->watches.count; i++) {
        audit->watches.items[i].reached = false;
        if (audit->watches.items[i].holds)
            reach(audit, i);
    }
    while (audit->trail.count) {
        size_t index = audit->trail.items[--audit->trail.count];
        if (rtk_lua_push_item(L, index, RTK_LUA_COPY) == LUA_TTABLE &&
            audit->watches.items[index].copied) {
            for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
                reach(audit, rtk_map_get(&audit->by_address, (uintptr_t)lua_topointer(L, -2)));
                reach(audit, rtk_map_get(&audit->by_address, (uintptr_t)lua_topointer(L, -1)));
            }
        }
        lua_pop(L, 1);
    }
}

/* Renumbers a list by `places`, keeping its order. Returns the new position of `cursor`. */
static size_t renumber(rtk_lua_indexes *list, const size_t *places, size_t cursor) {
    size_t kept = 0, before_cursor = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (places[list->items[i]] != RTK_NOT_FOUND) {
            list->items[kept++] = places[list->items[i]];
            before_cursor += i < cursor;
        }
    }
    list->count = kept;
    return before_cursor;
}

void rtk_lua_sweep(lua_State *L) {
    rtk_lua *lua = rtk_lua_of(L);
    rtk_lua_audit *audit = &lua->audit;
    rtk_lua_mark_reached(L);
    size_t *places = audit->trail.items, kept = 0;
    rtk_lua_push_store(L, RTK_LUA_WATCHED);
    lua_newtable(L);
    for (size_t i = 0; i < audit->watches.count; i++) {
        for (rtk_lua_item item = RTK_LUA_OBJECT;
             audit->watches.items[i].reached && item <= RTK_LUA_NAME; item++) {
            lua_rawgeti(L, -2, rtk_lua_item_at(i, item));
            lua_rawseti(L, -2, rtk_lua_item_at(kept, item));
        }
        places[i] = audit->watches.items[i].reached ? kept++ : RTK_NOT_FOUND;
    }
    lua_rawseti(L, LUA_REGISTRYINDEX, lua->stores[RTK_LUA_WATCHED]);
    lua_pop(L, 1);

    /* Nothing fails from here on. */
    for (size_t i = 0; i < audit->watches.count; i++) {
        rtk_lua_watch watch = audit->watches.items[i];
        if (watch.reached) {
            audit->watches.items[places[i]] = watch;
            rtk_map_put(&audit->by_address, (uintptr_t)watch.address, places[i]);
        } else {
            rtk_map_remove(&audit->by_address, (uintptr_t)watch.address);
        }
    }
    audit->kept = audit->watches.count = kept;
    renumber(&audit->waiting, places, 0);
    for (struct rtk_lua_round *round = audit->rounds; round < audit->rounds + RTK_LUA_LANES;
         round++)
        round->next = renumber(&round->members, places, round->next);
}
