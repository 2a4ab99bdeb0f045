/* "Nothing hides". Every table, closure and generator that scripts can reach outside state and
 * view is watched: copied once, and compared with its copy from then on. */
#pragma once

#include "sim/base/map.h"
#include "sim/base/text.h"

#include <lua.h>

typedef struct rtk_lua_place {
    const char *file; /* Lasts as long as the binding. NULL if there is none. */
    int line;
} rtk_lua_place;

/* Each lane has its own budget, so that a large table cannot keep variables from being checked. */
typedef enum rtk_lua_lane {
    RTK_LUA_VARIABLES,
    RTK_LUA_DATA,
    RTK_LUA_LIBRARIES, /* Checked only at the end. */
    RTK_LUA_LANES
} rtk_lua_lane;

typedef struct rtk_lua_watch {
    const void *address, *metatable;
    rtk_lua_place place; /* Of the function or system that holds it. */
    size_t size;         /* Entries in the copy, waived ones aside. */
    size_t holds;        /* As a root. */
    rtk_lua_lane lane;
    bool copied, waiting, reached;
    bool inner; /* Another watch leads to it. */
    /* Only a callback that fires once leads to it. Its tables are not watched: they may have left
     * the game since it was made. */
    bool shallow;
    bool nameless; /* Only a metatable of state leads to it. */
    bool pinned;
} rtk_lua_watch;

static inline int64_t rtk_lua_cost_of(const rtk_lua_watch *watch) {
    return (int64_t)watch->size + 2;
}

typedef RTK_VECTOR(size_t) rtk_lua_indexes;

typedef struct rtk_lua_audit {
    RTK_VECTOR(rtk_lua_watch) watches;
    rtk_map by_address;
    rtk_lua_indexes waiting; /* For a copy: they are new, or state or view covers them for now. */
    struct rtk_lua_round {
        rtk_lua_indexes members;
        size_t next;
        int64_t credit;
    } rounds[RTK_LUA_LANES];
    rtk_lua_indexes trail;
    size_t kept; /* By the last sweep. */
    int64_t count;
    bool marked, saw_coroutine;
    rtk_strings waivers;
    rtk_text path;
} rtk_lua_audit;

/* RTK_LUA_WATCHED holds these three for each watch. */
typedef enum rtk_lua_item { RTK_LUA_OBJECT = 1, RTK_LUA_COPY, RTK_LUA_NAME } rtk_lua_item;

static inline lua_Integer rtk_lua_item_at(size_t watch, rtk_lua_item item) {
    return (lua_Integer)watch * RTK_LUA_NAME + item;
}

struct rtk_lua;

/* ---- watches.c: what is watched ---- */

/* Makes the value a root until it is let go. Of `how`, the place, lane and flags count. */
void rtk_lua_hold(lua_State *L, int index, const char *name, rtk_lua_watch how);
/* Holds for good a table or a function that a hash knows only by its name. */
void rtk_lua_pin(lua_State *L, int index, const char *name);
/* Files the name for a value that has none in that store, with a number if it is taken. */
void rtk_lua_give_name(lua_State *L, int store, int index, const char *name);
void rtk_lua_let_go(struct rtk_lua *lua, const void *address);
void rtk_lua_copy_again(struct rtk_lua *lua, const void *address);
void rtk_lua_note_covered(struct rtk_lua *lua, rtk_part part); /* After each walk. */
void rtk_lua_copy_waiting(lua_State *L);
int rtk_lua_push_item(lua_State *L, size_t watch, rtk_lua_item item);
/* The path to a watched table's key, or to an upvalue. It lasts until the next call. */
const char *rtk_lua_key_path(lua_State *L, size_t watch, int key);
const char *rtk_lua_upvalue_path(lua_State *L, size_t watch, const char *name);

/* ---- sweep.c: what need not be watched any more ---- */

void rtk_lua_mark_reached(lua_State *L);
void rtk_lua_sweep(lua_State *L);

/* ---- waivers.c ---- */

void rtk_lua_read_waivers(lua_State *L, int table);
bool rtk_lua_waived(lua_State *L, const char *path);

/* ---- audit.c ---- */

void rtk_lua_start_audit(lua_State *L);
void rtk_lua_run_audit(void *user, bool last);
void rtk_lua_free_audit(rtk_lua_audit *audit);
