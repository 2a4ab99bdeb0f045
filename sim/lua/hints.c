/* Remedies for Lua's own messages. What the sandbox lacks is plain nil, so that a library can test
 * for it; the reason is given here, once a script has tripped over it. */
#include "sim/lua/context.h"

#include <stdio.h>

static const struct {
    const char *name, *hint;
} absent[] = {
    {"os", "scenarios have no os library, since every run must be the same: read Time instead"},
    {"io", "scenarios have no io library: use print, and keep data in a Lua file for require"},
    {"debug", "scenarios have no debug library"},
    {"collectgarbage", "scenarios have no collectgarbage, since its results vary from run to run"},
    {"dofile", "scenarios have no dofile: use require"},
    {"loadfile", "scenarios have no loadfile: use require"},
    {"dump", "scenarios have no string.dump, nor binary chunks"},
    {"loadstring", "in Lua 5.4 it is load"},
};

static const char *const package_fields[] = {"loaded",  "preload",   "cpath",      "config",
                                             "loadlib", "searchers", "searchpath", NULL};

static void offer_keys(lua_State *L, rtk_guess *guess) {
    lua_Integer count = rtk_lua_push_keys(L, -1, false);
    for (lua_Integer i = 1; i <= count; i++) {
        if (lua_rawgeti(L, -1, i) == LUA_TSTRING)
            rtk_guess_offer(guess, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
}

void rtk_lua_add_hint(lua_State *L, rtk_error *err) {
    if (strstr(err->message, "near '<\\"))
        rtk_error_append(err, "; Lua takes no such character outside a string: look for a no-break "
                              "space, a curly quote or an accent");
    const char *nil = strstr(err->message, "a nil value (");
    char kind[16], name[64];
    if (!nil || sscanf(nil, "a nil value (%15s '%63[^']", kind, name) != 2)
        return;
    if (strcmp(kind, "field") == 0 && rtk_name_index(name, package_fields) >= 0)
        rtk_error_append(err, "; scenarios have no package.%s, only package.path", name);
    bool is_member = strcmp(kind, "field") == 0 || strcmp(kind, "method") == 0;
    for (size_t i = 0; i < RTK_COUNT(absent); i++) {
        if (strcmp(name, absent[i].name) == 0 && is_member == (strcmp(name, "dump") == 0)) {
            rtk_error_append(err, "; %s", absent[i].hint);
            return;
        }
    }
    if (strcmp(kind, "global") == 0) {
        rtk_guess guess = {.typed = name};
        lua_pushglobaltable(L);
        offer_keys(L, &guess);
        rtk_error_append(err, "%s", rtk_guess_hint(guess).text);
    } else if (rtk_name_index(name, rtk_component_names) >= 0) {
        rtk_error_append(err, "; the entity was spawned without a %s, or has been despawned", name);
    }
}
