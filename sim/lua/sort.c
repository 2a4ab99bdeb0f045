/* A stable table.sort. Lua's own picks pivots by the clock, so ties land differently in each run.
 */
#include "sim/lua/context.h"

#include <limits.h>

enum { LIST = 1, LESS, VALUES };

static bool less(lua_State *L, int a, int b) {
    bool custom = !lua_isnil(L, LESS);
    if (custom)
        lua_pushvalue(L, LESS);
    lua_rawgeti(L, VALUES, a);
    lua_rawgeti(L, VALUES, b);
    if (custom)
        lua_call(L, 2, 1);
    bool result = custom ? lua_toboolean(L, -1) : lua_compare(L, -2, -1, LUA_OPLT);
    lua_pop(L, custom ? 1 : 2);
    return result;
}

static void merge_sort(lua_State *L, int *order, int *spare, size_t count) {
    if (count < 2)
        return;
    size_t half = count / 2;
    merge_sort(L, order, spare, half);
    merge_sort(L, order + half, spare, count - half);
    if (!less(L, order[half], order[half - 1]))
        return;
    memcpy(spare, order, half * sizeof *order);
    for (size_t left = 0, right = half, out = 0; left < half; out++)
        order[out] =
            right < count && less(L, order[right], spare[left]) ? order[right++] : spare[left++];
}

static int stable_sort(lua_State *L) {
    luaL_checktype(L, LIST, LUA_TTABLE);
    if (!lua_isnoneornil(L, LESS))
        luaL_checktype(L, LESS, LUA_TFUNCTION);
    lua_Integer length = luaL_len(L, LIST);
    luaL_argcheck(L, length < INT_MAX, LIST, "array too big");
    if (length < 2)
        return 0;
    int count = (int)length;
    lua_settop(L, LESS);
    lua_createtable(L, count, 0);
    int *order = lua_newuserdatauv(L, (size_t)count * 2 * sizeof *order, 0);
    for (int i = 1; i <= count; i++) {
        lua_geti(L, LIST, i);
        lua_rawseti(L, VALUES, i);
        order[i - 1] = i;
    }
    merge_sort(L, order, order + count, (size_t)count);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, VALUES, order[i - 1]);
        lua_seti(L, LIST, i);
    }
    return 0;
}

void rtk_lua_open_sort(lua_State *L) {
    lua_getglobal(L, "table");
    lua_pushcfunction(L, stable_sort);
    lua_setfield(L, -2, "sort");
}
