/* `unwatched`: names that the audit leaves alone, with all that lies below them. */
#include "sim/lua/context.h"

void rtk_lua_read_waivers(lua_State *L, int table) {
    rtk_strings *waivers = &rtk_lua_of(L)->audit.waivers;
    lua_Integer count = rtk_lua_list_field(L, table, "unwatched");
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i);
        const char *pattern = rtk_lua_string(L, -1, "each name in unwatched");
        size_t at = 0;
        while (at < waivers->count && strcmp(waivers->items[at], pattern) != 0)
            at++;
        if (at == waivers->count)
            rtk_lua_need_memory(L, rtk_strings_take(waivers, rtk_copy(pattern)));
    }
    lua_pop(L, 1);
}

static bool matches(const rtk_strings *waivers, const char *path) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; i < waivers->count; i++) {
        if (rtk_pattern_matches(waivers->items[i], path) ||
            (dot && rtk_pattern_matches(waivers->items[i], dot + 1)))
            return true;
    }
    return false;
}

/* A system that is attached late can waive a name whose contents are watched already. */
bool rtk_lua_waived(lua_State *L, const char *path) {
    rtk_lua *lua = rtk_lua_of(L);
    if (lua->audit.waivers.count == 0)
        return false;
    rtk_text *prefix = &lua->other_text;
    rtk_text_truncate(prefix, 0);
    while (*path) {
        size_t step = 1 + strcspn(path + 1, ".[");
        rtk_text_add(prefix, path, step);
        rtk_lua_need_memory(L, !prefix->failed);
        if (matches(&lua->audit.waivers, prefix->items))
            return true;
        path += step;
    }
    return false;
}
