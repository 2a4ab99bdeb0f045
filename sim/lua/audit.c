/* Compares what is watched with its copy. A value may change and change back, so this goes on all
 * through a run, on a budget that is counted in entries so that every process finds the same. */
#include "sim/lua/context.h"

#include <stdlib.h>

enum { EARLY_AUDITS = 4096, EARLY_BUDGET = 512, LATE_BUDGET = 4 };

/* The stack while one watch is checked. FOUND is the path of a change, or nil. */
enum { WATCHED = 2, FOUND, OBJECT, COPY, KEY, VALUE };

static bool is_same(lua_State *L) {
    return lua_rawequal(L, -1, -2) ||
           (lua_type(L, -1) == LUA_TNUMBER && lua_type(L, -2) == LUA_TNUMBER &&
            isnan(lua_tonumber(L, -1)) && isnan(lua_tonumber(L, -2)));
}

/* Of several changes the first by name is kept, whatever order Lua finds them in. */
static void note_change(lua_State *L, const char *path) {
    if (rtk_lua_waived(L, path) ||
        (!lua_isnil(L, FOUND) && rtk_path_order(lua_tostring(L, FOUND), path) <= 0))
        return;
    lua_pushstring(L, path);
    lua_replace(L, FOUND);
}

static void check_table(lua_State *L, size_t index, const rtk_lua_watch *watch) {
    size_t same = 0;
    for (lua_pushnil(L); lua_next(L, OBJECT); lua_settop(L, KEY)) {
        lua_pushvalue(L, KEY);
        if (lua_rawget(L, COPY) == LUA_TLIGHTUSERDATA)
            continue;
        if (is_same(L))
            same++;
        else
            note_change(L, rtk_lua_key_path(L, index, KEY));
    }
    for (lua_pushnil(L); same != watch->size && lua_next(L, COPY); lua_settop(L, KEY)) {
        lua_pushvalue(L, KEY);
        if (!lua_islightuserdata(L, KEY) && !lua_islightuserdata(L, VALUE) &&
            lua_rawget(L, OBJECT) == LUA_TNIL)
            note_change(L, rtk_lua_key_path(L, index, KEY));
    }
    if ((lua_getmetatable(L, OBJECT) ? lua_topointer(L, -1) : NULL) != watch->metatable) {
        lua_pushliteral(L, RTK_LUA_METATABLE_KEY);
        note_change(L, rtk_lua_key_path(L, index, -1));
    }
}

static void check_upvalues(lua_State *L, size_t index) {
    const char *name;
    for (int i = 1; (name = lua_getupvalue(L, OBJECT, i)); i++, lua_settop(L, COPY)) {
        if (lua_rawgeti(L, COPY, i) != LUA_TLIGHTUSERDATA && !is_same(L))
            note_change(L, rtk_lua_upvalue_path(L, index, name));
    }
}

static bool is_suspended(lua_State *coroutine) {
    lua_Debug frame;
    return lua_status(coroutine) == LUA_YIELD ||
           (lua_status(coroutine) == LUA_OK && !lua_getstack(coroutine, 0, &frame) &&
            lua_gettop(coroutine) > 0);
}

static _Noreturn void report(lua_State *L, const rtk_lua_watch *watch) {
    rtk_text *quoted = &rtk_lua_of(L)->text;
    const char *path = lua_tostring(L, FOUND);
    rtk_text_truncate(quoted, 0);
    rtk_text_quote(quoted, path, strlen(path));
    rtk_lua_need_memory(L, !quoted->failed);
    if (lua_isthread(L, OBJECT))
        rtk_lua_fail_at(L, watch->place,
                        "'%s' is a suspended coroutine, whose progress no hash covers; keep it "
                        "in a system's state or view, or waive it with unwatched = { %s }",
                        path, quoted->items);
    lua_pushglobaltable(L);
    rtk_lua_fail_at(L, watch->place,
                    "%s'%s' changes after set-up, where no hash covers it; move it into a system's "
                    "state or view, or waive it with unwatched = { %s }",
                    lua_rawequal(L, -1, OBJECT) ? "the global " : "", path, quoted->items);
}

/* Returns what it cost. */
static int64_t check(lua_State *L, rtk_lua_audit *audit, size_t index) {
    rtk_lua_watch *watch = &audit->watches.items[index];
    if (!watch->copied)
        return 1;
    lua_settop(L, WATCHED);
    lua_pushnil(L);
    int type = lua_rawgeti(L, WATCHED, rtk_lua_item_at(index, RTK_LUA_OBJECT));
    lua_rawgeti(L, WATCHED, rtk_lua_item_at(index, RTK_LUA_COPY));
    if (type == LUA_TTABLE)
        check_table(L, index, watch);
    else if (type == LUA_TFUNCTION)
        check_upvalues(L, index);
    else if (type == LUA_TTHREAD ? is_suspended(lua_tothread(L, OBJECT))
                                 : memcmp(lua_touserdata(L, OBJECT), lua_tostring(L, COPY),
                                          lua_rawlen(L, COPY)) != 0)
        note_change(L, rtk_lua_upvalue_path(L, index, ""));

    if (!lua_isnil(L, FOUND)) {
        if (!audit->marked)
            rtk_lua_mark_reached(L);
        audit->marked = true;
        if (watch->reached)
            report(L, watch);
        watch->copied = false;
    }
    return rtk_lua_cost_of(watch);
}

/* A large table is checked whole, and its lane then rests until it has paid for that. */
static void check_some(lua_State *L, rtk_lua_audit *audit, struct rtk_lua_round *round) {
    for (size_t i = 0; i < round->members.count && round->credit > 0; i++) {
        round->next %= round->members.count;
        round->credit -= check(L, audit, round->members.items[round->next++]);
    }
    round->credit = RTK_MIN(round->credit, 0);
}

static int run_audit(lua_State *L) {
    const bool *last = lua_touserdata(L, 1);
    rtk_lua_audit *audit = &rtk_lua_of(L)->audit;
    rtk_lua_copy_waiting(L);
    if (audit->watches.count > audit->kept * 2 + 64)
        rtk_lua_sweep(L);
    audit->marked = false;
    rtk_lua_push_store(L, RTK_LUA_WATCHED);
    if (*last || audit->saw_coroutine) {
        audit->saw_coroutine = false;
        for (size_t i = 0; i < audit->watches.count; i++)
            check(L, audit, i);
        return 0;
    }
    int64_t budget = ++audit->count <= EARLY_AUDITS ? EARLY_BUDGET : LATE_BUDGET;
    for (rtk_lua_lane lane = RTK_LUA_VARIABLES; lane <= RTK_LUA_DATA; lane++) {
        audit->rounds[lane].credit += budget;
        check_some(L, audit, &audit->rounds[lane]);
    }
    return 0;
}

void rtk_lua_run_audit(void *user, bool last) {
    rtk_lua_protect(user, run_audit, &last);
}

void rtk_lua_start_audit(lua_State *L) {
    lua_newtable(L);
    int metatables = lua_gettop(L);
    rtk_lua_find_homes(L, RTK_STATE, metatables);
    rtk_lua_find_homes(L, RTK_VIEW, metatables);
    rtk_lua_copy_waiting(L);
    rtk_lua_watch how = {.lane = RTK_LUA_DATA, .nameless = true};
    for (lua_Integer i = 1; lua_rawgeti(L, metatables, i) != LUA_TNIL; i++, lua_pop(L, 1))
        rtk_lua_hold(L, -1, RTK_LUA_METATABLE_KEY, how);
    rtk_lua_copy_waiting(L);
    rtk_lua_label_by_homes(L, RTK_STATE);
    rtk_lua_label_by_homes(L, RTK_VIEW);
    lua_settop(L, metatables - 1);
}

void rtk_lua_free_audit(rtk_lua_audit *audit) {
    free(audit->watches.items);
    rtk_map_free(&audit->by_address);
    free(audit->waiting.items);
    for (int lane = 0; lane < RTK_LUA_LANES; lane++)
        free(audit->rounds[lane].members.items);
    free(audit->trail.items);
    rtk_strings_free(&audit->waivers);
    rtk_text_free(&audit->path);
}
