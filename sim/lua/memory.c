/* Lua's heap: its limit, the order in which objects were made, and when garbage is collected.
 *
 * When a weak table loses an entry would vary from run to run. So Lua's collector is stopped, and
 * is run from here with each __mode hidden, which makes weak tables strong. */
#include "sim/lua/context.h"

#include <stdlib.h>

#define HEAP_CAP ((size_t)2 << 30)
/* Lua's own stack never grows this large. While that is being moved, it cannot be read. */
#define LARGE_BLOCK ((size_t)64 << 20)
#define LEAST_GARBAGE ((size_t)64 << 10)

static const char too_much_memory[] =
    "the script needs over 2 GB of memory; look for a table or a string that grows without end";

/* Each block follows the count of those that were made before it. */
typedef uint64_t birth;

uint64_t rtk_lua_birth_of(lua_State *L, int index) {
    lua_State *thread = lua_tothread(L, index);
    const birth *block = thread ? lua_getextraspace(thread) : lua_topointer(L, index);
    return block[-1];
}

static void ask_for_collection(rtk_lua *lua) {
    lua->collection_due = true;
    if (lua->running)
        rtk_lua_switch(lua, lua->running);
}

/* A refusal unwinds the stack before anything can ask for the line. So small blocks are granted a
 * while longer, and the hook stops the script; for a large one, the line is noted first. */
static bool may_pass_the_cap(rtk_lua *lua, size_t size, size_t heap) {
    if (size >= LARGE_BLOCK) {
        lua->refused_at = rtk_lua_here(lua);
        return false;
    }
    lua->crowded = true;
    return heap < HEAP_CAP + HEAP_CAP / 8;
}

void *rtk_lua_allocate(void *user, void *block, size_t old_size, size_t size) {
    rtk_lua *lua = user;
    size_t heap = lua->heap - (block ? old_size : 0) + size;
    birth *start = block ? (birth *)block - 1 : NULL;
    if (size == 0) {
        free(start);
        lua->heap = heap;
        return NULL;
    }
    bool allowed = heap <= HEAP_CAP || heap <= lua->heap || may_pass_the_cap(lua, size, heap);
    size += sizeof *start;
    start = !allowed ? NULL : start ? realloc(start, size) : malloc(size);
    lua->starved |= !start;
    if (!lua->collection_due && (!start || heap > lua->heap_to_collect))
        ask_for_collection(lua);
    if (!start)
        return NULL;
    lua->heap = heap;
    *start = ++lua->births;
    return start + 1;
}

/* Trades each metatable's __mode for the value beside it in the store, which is false between
 * collections. That allocates nothing. Returns whether there was one. */
static bool trade_modes(lua_State *L) {
    bool found = false;
    int top = lua_gettop(L), name = top + 1, store = top + 2, metatable = top + 3;
    lua_pushliteral(L, "__mode");
    rtk_lua_push_store(L, RTK_LUA_METATABLES);
    for (lua_pushnil(L); lua_next(L, store); lua_settop(L, metatable)) {
        lua_pushvalue(L, name);
        if (lua_rawget(L, metatable) != LUA_TSTRING && !lua_toboolean(L, -2))
            continue;
        found = true;
        rtk_lua_put(L, RTK_LUA_METATABLES, metatable);
        lua_pushvalue(L, name);
        lua_insert(L, -2);
        lua_rawset(L, metatable);
    }
    lua_settop(L, top);
    return found;
}

/* Refused memory, Lua has collected by itself, and weak tables may have lost entries. */
void rtk_lua_check_weak_tables(lua_State *L) {
    rtk_lua *lua = rtk_lua_of(L);
    if (lua->starved && trade_modes(L) && trade_modes(L))
        rtk_lua_out_of_memory(lua);
    lua->starved = false;
}

void rtk_lua_collect(lua_State *L) {
    rtk_lua *lua = rtk_lua_of(L);
    rtk_lua_check_weak_tables(L);
    bool any_weak = trade_modes(L);
    lua_gc(L, LUA_GCCOLLECT);
    if (any_weak)
        trade_modes(L);
    /* With no room to spare, it would do little but collect. */
    if (lua->crowded && lua->heap > HEAP_CAP - HEAP_CAP / 16)
        rtk_lua_halt(lua, rtk_lua_here(lua), too_much_memory);
    lua->heap_to_collect = RTK_MIN(lua->heap * 2 + LEAST_GARBAGE, HEAP_CAP);
    lua->collection_due = lua->crowded = false;
    rtk_lua_switch(lua, L);
}

void rtk_lua_out_of_memory(rtk_lua *lua) {
    if (lua->refused_at.file)
        rtk_lua_halt(lua, lua->refused_at, too_much_memory);
    else
        rtk_lua_halt(lua, rtk_lua_here(lua), lua->crowded ? too_much_memory : "out of memory");
}
