/* Stepping in while a script runs: to trace its lines, or to stop it for its time or its memory.
 * A hook halves Lua's speed, so none is set until one of those needs it. */
#include "sim/lua/context.h"

#include <stdlib.h>

#define HEAP_CAP ((size_t)2 << 30)
/* Lua's own stack never grows this large. While that is being moved, it cannot be read. */
#define LARGE_BLOCK ((size_t)64 << 20)

static const char too_much_memory[] =
    "the script needs over 2 GB of memory; look for a table or a string that grows without end";
static const char too_long[] = "the script ran too long; look for a loop that never ends";

static void trace(rtk_lua *lua, lua_State *L, int event) {
    rtk_lua_place ran = lua->traced;
    /* After a return, the rest of the calling line runs with no event of its own. */
    lua->traced = rtk_lua_place_in(lua, L, event == LUA_HOOKRET);
    if (ran.file)
        rtk_sim_line_ran(lua->sim, ran.file, ran.line);
}

static void hook(lua_State *L, lua_Debug *event) {
    rtk_lua *lua = rtk_lua_of(L);
    if (event->event != LUA_HOOKCOUNT) {
        if (lua->tracing && lua->in_script)
            trace(lua, L, event->event);
        return;
    }
    if (lua->interrupted) {
        rtk_lua_halt(lua, rtk_lua_here(lua), too_long);
    } else if (lua->crowded) {
        lua_gc(L, LUA_GCCOLLECT);
        lua->crowded = false;
        /* With no room to spare, it would do little but collect. */
        if (lua->heap > HEAP_CAP - HEAP_CAP / 16)
            rtk_lua_halt(lua, rtk_lua_here(lua), too_much_memory);
    }
    rtk_lua_switch(lua, L);
    if (lua->halted)
        rtk_lua_check(L);
}

static void set_hook(const rtk_lua *lua, lua_State *L) {
    int mask = (lua->tracing ? LUA_MASKLINE | LUA_MASKRET : 0) |
               (lua->interrupted || lua->crowded ? LUA_MASKCOUNT : 0);
    if (mask != lua_gethookmask(L))
        lua_sethook(L, hook, mask, 1);
}

void rtk_lua_switch(rtk_lua *lua, lua_State *L) {
    lua->running = L;
    set_hook(lua, L);
}

void rtk_lua_trace_lines(void *user, bool on) {
    rtk_lua *lua = user;
    lua->tracing = on;
    lua->traced = (rtk_lua_place){0};
    set_hook(lua, lua->running);
}

void rtk_lua_interrupt(void *user, bool last) {
    rtk_lua *lua = user;
    lua->interrupted = true;
    set_hook(lua, lua->running);
    if (last)
        rtk_lua_halt(lua, rtk_lua_here(lua), too_long);
}

/* A refusal unwinds the stack before anything can ask for the line. So small blocks are granted a
 * while longer, and the hook stops the script; for a large one, the line is noted first. */
static bool may_pass_the_cap(rtk_lua *lua, size_t size, size_t heap) {
    if (size >= LARGE_BLOCK) {
        lua->refused_at = rtk_lua_here(lua);
        return false;
    }
    lua->crowded = true;
    set_hook(lua, lua->running);
    return heap < HEAP_CAP + HEAP_CAP / 8;
}

void *rtk_lua_allocate(void *user, void *block, size_t old_size, size_t size) {
    rtk_lua *lua = user;
    size_t rest = lua->heap - (block ? old_size : 0);
    if (size == 0) {
        free(block);
        lua->heap = rest;
        return NULL;
    }
    if (rest + size > HEAP_CAP && rest + size > lua->heap &&
        !may_pass_the_cap(lua, size, rest + size))
        return NULL;
    void *moved = block ? realloc(block, size) : malloc(size);
    if (moved)
        lua->heap = rest + size;
    return moved;
}

void rtk_lua_out_of_memory(rtk_lua *lua) {
    if (lua->refused_at.file)
        rtk_lua_halt(lua, lua->refused_at, too_much_memory);
    else
        rtk_lua_halt(lua, rtk_lua_here(lua), lua->crowded ? too_much_memory : "out of memory");
}
