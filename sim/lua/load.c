#include "sim/lua/load.h"

#include "sim/lua/context.h"

#include <stdlib.h>

typedef struct scenario_file {
    const char *path, *source;
    size_t length;
} scenario_file;

static void open_stores(lua_State *L) {
    for (int i = 0; i < RTK_LUA_STORES; i++) {
        lua_newtable(L);
        if (i >= RTK_LUA_FIRST_WEAK || i == RTK_LUA_NEW_ENTITIES) {
            lua_newtable(L);
            lua_pushstring(L, i == RTK_LUA_NEW_ENTITIES ? "v" : "k");
            lua_setfield(L, -2, "__mode");
            lua_setmetatable(L, -2);
        }
        rtk_lua_of(L)->stores[i] = luaL_ref(L, LUA_REGISTRYINDEX);
    }
}

static void hold_globals(lua_State *L, const char *path) {
    static const char *const libraries[] = {"coroutine", "math", "string",
                                            "table",     "utf8", "Input"};
    rtk_lua_watch how = {.place = {path, 0}, .lane = RTK_LUA_VARIABLES};
    lua_pushglobaltable(L);
    rtk_lua_hold(L, -1, "", how);
    how.lane = RTK_LUA_LIBRARIES;
    for (size_t i = 0; i < RTK_COUNT(libraries); i++) {
        lua_getglobal(L, libraries[i]);
        rtk_lua_hold(L, -1, libraries[i], how);
    }
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    rtk_lua_hold(L, -1, "getmetatable('')", how);
}

static int run_top_level(lua_State *L) {
    static void (*const parts[])(lua_State *) = {
        open_stores,           rtk_lua_open_sandbox,    rtk_lua_open_catching,
        rtk_lua_open_modules,  rtk_lua_open_order,      rtk_lua_open_sort,
        rtk_lua_open_strings,  rtk_lua_open_maths,      rtk_lua_open_scenario,
        rtk_lua_open_systems,  rtk_lua_open_time,       rtk_lua_open_input,
        rtk_lua_open_entities, rtk_lua_open_components, rtk_lua_open_clips,
        rtk_lua_open_tweens,   rtk_lua_label_built_ins};
    const scenario_file *file = lua_touserdata(L, 1);
    for (size_t i = 0; i < RTK_COUNT(parts); i++) {
        parts[i](L);
        lua_settop(L, 0);
    }
    const char *slash = strrchr(file->path, '/');
    rtk_lua_push_chunk(L, slash ? slash + 1 : file->path, file->path, file->source, file->length);
    hold_globals(L, rtk_lua_of(L)->files.items[0].path);
    lua_settop(L, 1);
    lua_call(L, 0, 0);
    return 0;
}

static int end_set_up(lua_State *L) {
    rtk_lua *lua = rtk_lua_of(L);
    rtk_lua_review_systems(L);
    rtk_lua_start_audit(L);
    lua->started = true;
    rtk_lua_start_tweens(L);
    return 0;
}

static void started(void *user) {
    rtk_lua_protect(user, end_set_up, NULL);
}

static void locate(void *user, const char **file, int *line) {
    rtk_lua_place place = rtk_lua_here(user);
    *file = place.file;
    *line = place.line;
}

static void release(void *user) {
    rtk_lua *lua = user;
    lua->running = NULL;
    lua_sethook(lua->main, NULL, 0, 0);
    lua_close(lua->main);
    for (size_t i = 0; i < lua->files.count; i++) {
        free(lua->files.items[i].path);
        rtk_text_free(&lua->files.items[i].source);
    }
    rtk_map_free(&lua->code_hashes);
    rtk_map_free(&lua->code_lines);
    free(lua->files.items);
    free(lua->systems.items);
    free(lua->handlers.items);
    free(lua->tweens.items);
    free(lua->keys.items);
    for (size_t i = 0; i < RTK_COUNT(lua->homes); i++)
        rtk_lua_free_homes(&lua->homes[i]);
    rtk_lua_free_audit(&lua->audit);
    rtk_text_free(&lua->text);
    rtk_text_free(&lua->other_text);
    free(lua);
}

void rtk_lua_load(rtk_sim *sim, const char *path, const char *source, size_t length) {
    rtk_lua *lua = calloc(1, sizeof *lua);
    lua_State *L = lua ? lua_newstate(rtk_lua_allocate, lua) : NULL;
    if (!L) {
        rtk_error err;
        rtk_error_set_at(&err, path, 0, "out of memory");
        rtk_sim_break(sim, &err);
        free(lua);
        return;
    }
    *(rtk_lua **)lua_getextraspace(L) = lua;
    lua_gc(L, LUA_GCSTOP);
    lua->sim = sim;
    for (rtk_part part = RTK_STATE; part <= RTK_VIEW; part++)
        lua->fixed_keys[part] = rtk_string_value(rtk_lua_part_names[part]);
    lua->fixed_keys[RTK_LUA_METATABLE] = rtk_string_value(RTK_LUA_METATABLE_KEY);
    lua->main = L;
    rtk_lua_switch(lua, L);
    rtk_sim_bind(sim, &(rtk_binding){.user = lua,
                                     .walk = rtk_lua_walk,
                                     .started = started,
                                     .audit = rtk_lua_run_audit,
                                     .locate = locate,
                                     .peek = rtk_lua_peek,
                                     .trace_lines = rtk_lua_trace_lines,
                                     .interrupt = rtk_lua_interrupt,
                                     .release = release});
    rtk_lua_run(lua, run_top_level, &(scenario_file){path, source, length});
}
