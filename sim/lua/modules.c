/* Source files: compiling one, and `require`. */
#include "sim/lua/context.h"

#include <stdio.h>

static rtk_lua_file *add_file(lua_State *L, const char *name, const char *path) {
    enum { ROOM = LUA_IDSIZE - 16 };
    rtk_lua *lua = rtk_lua_of(L);
    rtk_lua_file file = {0};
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
    return &lua->files.items[lua->files.count++];
}

void rtk_lua_push_chunk(lua_State *L, const char *name, const char *path, const char *source,
                        size_t length) {
    rtk_lua_file *file = add_file(L, name, path);
    size_t start = length >= 3 && memcmp(source, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (start < length && source[start] == '#') {
        while (start < length && source[start] != '\n' && source[start] != '\r')
            start++;
    }
    if (start < length && source[start] == LUA_SIGNATURE[0])
        rtk_lua_fail_at(L, (rtk_lua_place){path, 0}, "this is compiled Lua; give its source");
    rtk_text_add(&file->source, length ? source + start : "", length - start);
    rtk_lua_need_memory(L, !file->source.failed);
    int status =
        luaL_loadbufferx(L, rtk_text_string(&file->source), file->source.count, file->chunk, "t");
    rtk_lua_need_memory(L, status != LUA_ERRMEM);
    if (status != LUA_OK)
        lua_error(L);
}

#define DEFAULT_PATH "?.lua;?/init.lua"

/* The name with slashes for its dots. */
static const char *push_stem(lua_State *L, const char *name) {
    if (!name[0] || strchr("./", name[0]) || strstr(name, "..") || strpbrk(name, "\\:"))
        rtk_lua_fail(L,
                     "cannot require '%s'; name a file below the scenario's folder, as in "
                     "require \"lib.vector\", or add its folder to package.path",
                     name);
    return luaL_gsub(L, name, ".", "/");
}

/* Compiles the file that one pattern of package.path leads to. False if there is none. */
static bool try_pattern(lua_State *L, const char *name, const char *stem, const char *pattern) {
    rtk_lua *lua = rtk_lua_of(L);
    const rtk_host *host = rtk_sim_host(lua->sim);
    if (!rtk_ends_with(pattern, ".lua"))
        rtk_lua_fail(
            L, "package.path has '%s'; each of its parts must end in .lua, as \"lib/?.lua\" does",
            pattern);
    const char *path = luaL_gsub(L, pattern, "?", stem);
    size_t length = strcspn(pattern, "?");
    while (length > 0 && pattern[length - 1] != '/')
        length--;
    const char *folder = lua_pushlstring(L, pattern, length);

    rtk_text *source = &lua->text, *shown = &lua->other_text;
    rtk_text_truncate(source, 0);
    rtk_text_truncate(shown, 0);
    rtk_error err;
    if (host->read_module && !host->read_module(host->user, folder, path, source, shown, &err)) {
        rtk_lua_need_memory(L, !rtk_ends_with(err.message, "out of memory"));
        rtk_lua_fail(L, "cannot require '%s': %s", name, err.message);
    }
    rtk_lua_need_memory(L, !source->failed && !shown->failed);
    if (!shown->count)
        return false;
    rtk_lua_push_chunk(L, path, shown->items, source->items, source->count);
    return true;
}

/* `package` is the second upvalue of require. */
static void push_module(lua_State *L, const char *name, const char *stem) {
    int tried = lua_gettop(L) + 1;
    lua_pushliteral(L, "");
    lua_getfield(L, lua_upvalueindex(2), "path");
    const char *rest = rtk_lua_string(L, -1, "package.path");
    for (size_t length; *(rest += strspn(rest, ";")); rest += length, lua_settop(L, tried + 1)) {
        length = strcspn(rest, ";");
        size_t here = rtk_starts_with(rest, "./") ? 2 : 0;
        const char *pattern = lua_pushlstring(L, rest + here, length - here);
        if (try_pattern(L, name, stem, pattern)) {
            lua_replace(L, tried);
            lua_settop(L, tried);
            return;
        }
        lua_pushfstring(L, "%s%s%s", lua_tostring(L, tried), lua_rawlen(L, tried) ? " or " : "",
                        luaL_gsub(L, pattern, "?", stem));
        lua_replace(L, tried);
    }
    rtk_lua_fail(L, "cannot require '%s': there is no %s; %s", name,
                 lua_rawlen(L, tried) ? lua_tostring(L, tried) : "place to look",
                 rtk_ends_with(name, ".lua")
                     ? "leave out the \".lua\""
                     : "package.path says where to look, from the scenario's folder");
}

/* Closes the mark that a module is loading, so that one which failed can be tried again. */
static int unmark(lua_State *L) {
    lua_getiuservalue(L, 1, 1);
    int stem = lua_gettop(L);
    rtk_lua_look_up(L, RTK_LUA_MODULES, stem);
    if (lua_rawequal(L, 1, -1)) {
        lua_pushnil(L);
        rtk_lua_put(L, RTK_LUA_MODULES, stem);
    }
    return 0;
}

static int require(lua_State *L) {
    enum { NAME = 1, STEM, MARK, MODULE };
    rtk_lua *lua = rtk_lua_of(L);
    const char *name = rtk_lua_string(L, NAME, "a module's name");
    lua_settop(L, NAME);
    const char *stem = push_stem(L, name);
    if (rtk_lua_look_up(L, RTK_LUA_MODULES, STEM) != LUA_TNIL) {
        if (lua_getmetatable(L, MARK) && lua_rawequal(L, -1, lua_upvalueindex(1)))
            rtk_lua_fail(L,
                         "'%s' is required while it is still loading; move what the modules "
                         "share into one of its own",
                         name);
        lua_settop(L, MARK);
        return 1;
    }
    lua_settop(L, STEM);
    lua_newuserdatauv(L, 0, 1);
    lua_pushvalue(L, STEM);
    lua_setiuservalue(L, MARK, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_setmetatable(L, MARK);
    lua_toclose(L, MARK);
    lua_pushvalue(L, MARK);
    rtk_lua_put(L, RTK_LUA_MODULES, STEM);

    push_module(L, name, stem);
    rtk_lua_place place = {lua->files.items[lua->files.count - 1].path, 0};
    lua_pushvalue(L, NAME);
    lua_call(L, 1, 1);
    if (lua_isnil(L, MODULE)) {
        lua_pushboolean(L, true);
        lua_replace(L, MODULE);
    }
    rtk_lua_hold(L, MODULE, name, (rtk_lua_watch){.place = place, .lane = RTK_LUA_DATA});
    lua_pushvalue(L, MODULE);
    rtk_lua_put(L, RTK_LUA_MODULES, STEM);
    return 1;
}

void rtk_lua_open_modules(lua_State *L) {
    lua_newtable(L);
    lua_pushcfunction(L, unmark);
    lua_setfield(L, -2, "__close");
    lua_newtable(L);
    lua_pushliteral(L, DEFAULT_PATH);
    lua_setfield(L, -2, "path");
    lua_pushvalue(L, -1);
    lua_setglobal(L, "package");
    lua_pushcclosure(L, require, 2);
    lua_setglobal(L, "require");
}
