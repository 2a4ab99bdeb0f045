/* Source files: compiling one, and `require`. */
#include "sim/lua/context.h"

#include <stdio.h>

static const char *add_file(lua_State *L, const char *name, const char *path) {
    enum { ROOM = LUA_IDSIZE - 16 };
    rtk_lua *lua = rtk_lua_of(L);
    rtk_lua_file file;
    size_t length = strlen(name);
    if (length <= ROOM)
        snprintf(file.chunk, sizeof file.chunk, "=%s", name);
    else
        snprintf(file.chunk, sizeof file.chunk, "=%zu...%s", lua->files.count,
                 name + length - ROOM);
    rtk_lua_need_memory(L, RTK_RESERVE(&lua->files, lua->files.count + 1));
    file.path = rtk_copy(path);
    rtk_lua_need_memory(L, file.path);
    lua->files.items[lua->files.count] = file;
    return lua->files.items[lua->files.count++].chunk;
}

void rtk_lua_push_chunk(lua_State *L, const char *name, const char *path, const char *source,
                        size_t length) {
    const char *chunk = add_file(L, name, path);
    size_t start = length >= 3 && memcmp(source, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (start < length && source[start] == '#') {
        while (start < length && source[start] != '\n' && source[start] != '\r')
            start++;
    }
    if (start < length && source[start] == LUA_SIGNATURE[0])
        rtk_lua_fail_at(L, (rtk_lua_place){path, 0}, "this is compiled Lua; give its source");
    int status = luaL_loadbufferx(L, length ? source + start : "", length - start, chunk, "t");
    rtk_lua_need_memory(L, status != LUA_ERRMEM);
    if (status != LUA_OK)
        lua_error(L);
}

static const char *push_path(lua_State *L, const char *name) {
    if (!name[0] || strchr("./", name[0]) || strstr(name, "..") || strpbrk(name, "\\:"))
        rtk_lua_fail(L,
                     "cannot require '%s'; name a file below the scenario's folder, as in "
                     "require \"lib.vector\"",
                     name);
    luaL_gsub(L, name, ".", "/");
    lua_pushliteral(L, ".lua");
    lua_concat(L, 2);
    return lua_tostring(L, -1);
}

static void push_module(lua_State *L, const char *name, const char *path) {
    rtk_lua *lua = rtk_lua_of(L);
    const rtk_host *host = rtk_sim_host(lua->sim);
    rtk_text *source = &lua->text, *shown = &lua->other_text;
    rtk_text_truncate(source, 0);
    rtk_text_truncate(shown, 0);
    rtk_error err = {.message = "there are no modules here"};
    if (!host->read_module || !host->read_module(host->user, path, source, shown, &err)) {
        rtk_lua_need_memory(L, !rtk_ends_with(err.message, "out of memory"));
        rtk_lua_fail(L, "cannot require '%s': %s%s", name, err.message,
                     rtk_ends_with(name, ".lua") ? "; leave out the \".lua\"" : "");
    }
    rtk_lua_need_memory(L, !source->failed && !shown->failed);
    rtk_lua_push_chunk(L, path, shown->count ? shown->items : path, source->items, source->count);
}

/* Closes the mark that a module is loading, so that one which failed can be tried again. */
static int unmark(lua_State *L) {
    lua_getiuservalue(L, 1, 1);
    int path = lua_gettop(L);
    rtk_lua_look_up(L, RTK_LUA_MODULES, path);
    if (lua_rawequal(L, 1, -1)) {
        lua_pushnil(L);
        rtk_lua_put(L, RTK_LUA_MODULES, path);
    }
    return 0;
}

static int require(lua_State *L) {
    enum { NAME = 1, PATH, MARK, MODULE };
    rtk_lua *lua = rtk_lua_of(L);
    const char *name = rtk_lua_string(L, NAME, "a module's name");
    lua_settop(L, NAME);
    const char *path = push_path(L, name);
    if (rtk_lua_look_up(L, RTK_LUA_MODULES, PATH) != LUA_TNIL) {
        if (lua_getmetatable(L, MARK) && lua_rawequal(L, -1, lua_upvalueindex(1)))
            rtk_lua_fail(L,
                         "'%s' is required while it is still loading; move what the modules "
                         "share into one of its own",
                         name);
        lua_settop(L, MARK);
        return 1;
    }
    lua_settop(L, PATH);
    lua_newuserdatauv(L, 0, 1);
    lua_pushvalue(L, PATH);
    lua_setiuservalue(L, MARK, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_setmetatable(L, MARK);
    lua_toclose(L, MARK);
    lua_pushvalue(L, MARK);
    rtk_lua_put(L, RTK_LUA_MODULES, PATH);

    push_module(L, name, path);
    rtk_lua_place place = {lua->files.items[lua->files.count - 1].path, 0};
    lua_pushvalue(L, NAME);
    lua_call(L, 1, 1);
    if (lua_isnil(L, MODULE)) {
        lua_pushboolean(L, true);
        lua_replace(L, MODULE);
    }
    rtk_lua_hold(L, MODULE, name, (rtk_lua_watch){.place = place, .lane = RTK_LUA_DATA});
    lua_pushvalue(L, MODULE);
    rtk_lua_put(L, RTK_LUA_MODULES, PATH);
    return 1;
}

void rtk_lua_open_modules(lua_State *L) {
    lua_newtable(L);
    lua_pushcfunction(L, unmark);
    lua_setfield(L, -2, "__close");
    lua_pushcclosure(L, require, 1);
    lua_setglobal(L, "require");
}
