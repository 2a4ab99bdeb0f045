/* Errors on their way into Lua and out again, and the places that they name. */
#include "sim/lua/context.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

/* Finding a level takes as many steps as it is deep. */
enum { DEEPEST_LEVEL = 250 };

const rtk_lua_file *rtk_lua_file_named(const rtk_lua *lua, const char *chunk) {
    for (size_t i = 0; i < lua->files.count; i++) {
        if (strcmp(chunk, lua->files.items[i].chunk) == 0)
            return &lua->files.items[i];
    }
    return NULL;
}

const char *rtk_lua_file_of(const rtk_lua *lua, const char *chunk) {
    const rtk_lua_file *file = rtk_lua_file_named(lua, chunk);
    return file ? file->path : NULL;
}

rtk_lua_place rtk_lua_place_in(const rtk_lua *lua, lua_State *L, int level) {
    lua_Debug frame;
    for (; level < DEEPEST_LEVEL && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        const char *file = frame.currentline > 0 ? rtk_lua_file_of(lua, frame.source) : NULL;
        if (file)
            return (rtk_lua_place){file, frame.currentline};
    }
    return (rtk_lua_place){0};
}

rtk_lua_place rtk_lua_here(const rtk_lua *lua) {
    rtk_lua_place place = rtk_lua_place_in(lua, lua->running, 0);
    return place.file ? place : rtk_lua_place_in(lua, lua->main, 0);
}

static rtk_lua_place or_the_scenario(const rtk_lua *lua, rtk_lua_place place) {
    if (!place.file && lua->files.count)
        place.file = lua->files.items[0].path;
    return place;
}

static _Noreturn void raise_top(lua_State *L) {
    lua_error(L);
    abort();
}

void rtk_lua_throw(lua_State *L, const rtk_error *err) {
    rtk_lua *lua = rtk_lua_of(L);
    lua->thrown = *err;
    /* A script may keep the message in state, so it must not tell where the scenario lies. */
    for (size_t i = 0; i < lua->files.count; i++) {
        const rtk_lua_file *file = &lua->files.items[i];
        if (err->line && strcmp(err->file, file->path) == 0) {
            lua_pushfstring(L, "%s%s", file->chunk + 1, err->message + strlen(err->file));
            raise_top(L);
        }
    }
    lua_pushstring(L, err->message);
    raise_top(L);
}

void rtk_lua_fail(lua_State *L, const char *format, ...) {
    rtk_lua_place place = or_the_scenario(rtk_lua_of(L), rtk_lua_here(rtk_lua_of(L)));
    rtk_error err;
    va_list arguments;
    va_start(arguments, format);
    rtk_error_vset(&err, place.file, place.line, format, arguments);
    va_end(arguments);
    rtk_lua_throw(L, &err);
}

void rtk_lua_fail_at(lua_State *L, rtk_lua_place place, const char *format, ...) {
    place = or_the_scenario(rtk_lua_of(L), place);
    rtk_error err;
    va_list arguments;
    va_start(arguments, format);
    rtk_error_vset(&err, place.file, place.line, format, arguments);
    va_end(arguments);
    rtk_lua_throw(L, &err);
}

void rtk_lua_halt(rtk_lua *lua, rtk_lua_place place, const char *message) {
    rtk_error err;
    place = or_the_scenario(lua, place);
    rtk_error_set_at(&err, place.file, place.line, "%s", message);
    rtk_sim_break(lua->sim, &err);
    lua->halted = true;
}

void rtk_lua_need_memory(lua_State *L, bool got_it) {
    if (got_it)
        return;
    rtk_lua *lua = rtk_lua_of(L);
    rtk_lua_halt(lua, rtk_lua_here(lua), "out of memory");
    rtk_lua_check(L);
}

void rtk_lua_check(lua_State *L) {
    rtk_lua *lua = rtk_lua_of(L);
    if (rtk_sim_status(lua->sim) == RTK_RUNNING && !lua->halted)
        return;
    /* A script may not catch a lack of memory: that comes by chance, so the run would not be
     * deterministic. */
    lua->halted |= rtk_ends_with(rtk_sim_error(lua->sim)->message, "out of memory");
    rtk_error err;
    if (!lua->halted && rtk_sim_take_error(lua->sim, &err))
        rtk_lua_throw(L, &err);
    lua->halted = true;
    lua_pushliteral(L, "the run has ended");
    raise_top(L);
}

/* Takes Lua's "chunk:line: " from the front of `message`, if it is there. */
static const char *take_place(const rtk_lua *lua, const char *message, rtk_lua_place *place) {
    for (size_t i = 0; i < lua->files.count; i++) {
        const char *name = lua->files.items[i].chunk + 1;
        if (!rtk_starts_with(message, name))
            continue;
        const char *colon = message + strlen(name);
        if (colon[0] != ':' || !isdigit((unsigned char)colon[1]))
            continue;
        char *end;
        long line = strtol(colon + 1, &end, 10);
        if (rtk_starts_with(end, ": ")) {
            *place = (rtk_lua_place){lua->files.items[i].path, (int)line};
            return end + 2;
        }
    }
    return message;
}

static const char *push_message(lua_State *L) {
    if (lua_isstring(L, 1) || luaL_getmetafield(L, 1, "__tostring") != LUA_TNIL)
        return rtk_lua_push_text(L, 1);
    if (lua_istable(L, 1)) {
        lua_pushliteral(L, "message");
        if (lua_rawget(L, 1) == LUA_TSTRING)
            return lua_tostring(L, -1);
    }
    return lua_pushfstring(L, "error() was called with %s and no message", rtk_lua_type_name(L, 1));
}

int rtk_lua_describe(lua_State *L) {
    rtk_lua *lua = rtk_lua_of(L);
    if (lua->halted)
        return 1;
    rtk_lua_place place = or_the_scenario(lua, rtk_lua_here(lua));
    /* This stands if the error's own __tostring fails. */
    rtk_error_set_at(&lua->caught, place.file, place.line, "an error could not be described");
    const char *message = push_message(L);
    if (lua->thrown.file[0] && strcmp(message, lua->thrown.message) == 0) {
        lua->caught = lua->thrown;
    } else {
        message = take_place(lua, message, &place);
        rtk_error_set_at(&lua->caught, place.file, place.line, "%s", message);
        rtk_lua_add_hint(L, &lua->caught);
    }
    lua_settop(L, 1);
    return 1;
}
