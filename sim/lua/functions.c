/* What a hash sees of functions and coroutines: which code it is, and the variables that it has. */
#include "sim/lua/context.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

void rtk_lua_label(lua_State *L, int function, const char *name) {
    function = lua_absindex(L, function);
    rtk_lua_give_name(L, RTK_LUA_LABELS, function, lua_pushfstring(L, "function %s", name));
    lua_pop(L, 1);
}

static void label_functions_in(lua_State *L, const char *library) {
    int table = lua_gettop(L);
    lua_Integer count = rtk_lua_push_keys(L, table, true);
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, table + 1)) {
        lua_rawgeti(L, table + 1, i);
        const char *key = lua_pushstring(L, lua_tostring(L, -1));
        int type = lua_getfield(L, table, key);
        if (type == LUA_TFUNCTION)
            rtk_lua_label(L, table + 4, lua_pushfstring(L, "%s%s", library, key));
        else if (type == LUA_TTABLE && !*library && !lua_rawequal(L, table, -1)) {
            const char *prefix = lua_pushfstring(L, "%s.", key);
            lua_insert(L, -2);
            label_functions_in(L, prefix);
        }
    }
}

void rtk_lua_label_built_ins(lua_State *L) {
    lua_pushglobaltable(L);
    label_functions_in(L, "");
}

/* Some lines of a file, without their spaces and what follows a `--`. */
typedef struct code {
    uint64_t hash;
    lua_Integer lines; /* That are not empty then. */
} code;

static code read_code(const rtk_text *source, int first, int last) {
    code read = {0};
    const char *at = rtk_text_string(source), *end = at + source->count;
    for (int line = 1; at < end && line <= last; line++) {
        bool comment = line < first, filled = false;
        for (; at < end && *at != '\n' && *at != '\r'; at++) {
            comment |= at[0] == '-' && at[1] == '-';
            if (!comment && !isspace((unsigned char)*at))
                read.hash = rtk_hash_pair(read.hash, (unsigned char)*at), filled = true;
        }
        read.lines += filled;
        bool pair = at + 1 < end && at[1] != at[0] && (at[1] == '\n' || at[1] == '\r');
        at += 1 + pair;
    }
    return read;
}

/* From the function's first line to `last`. */
static code code_of(lua_State *L, const lua_Debug *function, int last) {
    rtk_lua *lua = rtk_lua_of(L);
    int first = function->linedefined;
    const rtk_lua_file *file = rtk_lua_file_named(lua, function->source);
    if (!file) /* It came from `load`. */
        return (code){rtk_hash_pair(rtk_hash_string(function->source), (uint64_t)first),
                      last - first + 1};
    uint64_t key =
        rtk_hash_pair((uint64_t)(file - lua->files.items), (uint64_t)first << 32 | (uint32_t)last);
    if (rtk_map_get(&lua->code_hashes, key) == RTK_NOT_FOUND) {
        code read = read_code(&file->source, first, last);
        rtk_lua_need_memory(L, rtk_map_put(&lua->code_lines, key, (size_t)read.lines) &&
                                   rtk_map_put(&lua->code_hashes, key, read.hash >> 32));
    }
    return (code){(uint64_t)rtk_map_get(&lua->code_hashes, key) << 32,
                  (lua_Integer)rtk_map_get(&lua->code_lines, key)};
}

static void push_label(lua_State *L, int function) {
    if (rtk_lua_look_up(L, RTK_LUA_LABELS, function) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    char label[32] = "function";
    if (!lua_iscfunction(L, function)) {
        lua_Debug info;
        lua_pushvalue(L, function);
        lua_getinfo(L, ">S", &info);
        snprintf(label, sizeof label, "function %08" PRIx64,
                 code_of(L, &info, info.lastlinedefined).hash >> 32);
    }
    lua_pushstring(L, label);
}

rtk_value rtk_lua_label_of(lua_State *L, int function) {
    push_label(L, lua_absindex(L, function));
    rtk_value label = rtk_text_value(lua_tostring(L, -1), lua_rawlen(L, -1));
    lua_pop(L, 1);
    return label;
}

bool rtk_lua_is_outside(lua_State *L, int function) {
    bool named = rtk_lua_look_up(L, RTK_LUA_NAMES, function) != LUA_TNIL;
    lua_pop(L, 1);
    return named;
}

/* Whether the value on top is no data: the globals, or a built-in function's own helper. */
static bool is_plumbing(lua_State *L, const char *name) {
    if (!*name)
        return lua_iscfunction(L, -1);
    lua_pushglobaltable(L);
    bool globals = lua_rawequal(L, -1, -2) && strcmp(name, "_ENV") == 0;
    lua_pop(L, 1);
    return globals;
}

bool rtk_lua_has_variables(lua_State *L, int index) {
    if (lua_isthread(L, index))
        return true;
    index = lua_absindex(L, index);
    bool found = false;
    const char *name;
    for (int i = 1; !found && (name = lua_getupvalue(L, index, i)); i++, lua_pop(L, 1))
        found = !is_plumbing(L, name);
    return found && !rtk_lua_is_outside(L, index);
}

static bool is_opaque(lua_State *L, int index) {
    return lua_isuserdata(L, index) && rtk_lua_leaf(L, index, RTK_STATE).kind == RTK_ABSENT;
}

/* Pops a variable into the table, with a number after its name if that is taken. The table above
 * that one counts the uses of each name. */
static void add_variable(lua_State *L, int variables, const char *name) {
    int value = lua_gettop(L), counts = variables + 1;
    if (!is_opaque(L, value) && !rtk_lua_waived(L, name)) {
        lua_getfield(L, counts, name);
        lua_Integer uses = lua_tointeger(L, -1) + 1;
        lua_pushinteger(L, uses);
        lua_setfield(L, counts, name);
        lua_pushfstring(L, uses > 1 ? "%s#%I" : "%s", name, uses);
        lua_pushvalue(L, value);
        lua_rawset(L, variables);
    }
    lua_settop(L, value - 1);
}

static bool add_upvalues(lua_State *L, int function, int variables) {
    bool whole = true;
    push_label(L, function);
    lua_setfield(L, variables, "(function)");
    const char *name;
    for (int i = 1; (name = lua_getupvalue(L, function, i)); i++) {
        if (is_plumbing(L, name)) {
            lua_pop(L, 1);
        } else if (*name) {
            add_variable(L, variables, name);
        } else if (is_opaque(L, -1)) {
            whole = false;
            lua_pop(L, 1);
        } else {
            lua_rawseti(L, variables, i);
        }
    }
    return whole;
}

/* Temporaries are left out: which there are, and whether they are stale, is Lua's own affair. */
static void add_call(lua_State *L, lua_State *coroutine, lua_Debug *call, int variables) {
    lua_getinfo(coroutine, "Slf", call);
    lua_xmove(coroutine, L, 1);
    if (call->currentline <= 0) {
        lua_pop(L, 1);
        return;
    }
    add_variable(L, variables, "(function)");
    lua_pushinteger(L, code_of(L, call, call->currentline).lines);
    add_variable(L, variables, "(line)");
    const char *name;
    for (int i = 1; (name = lua_getlocal(coroutine, call, i)); i++) {
        lua_xmove(coroutine, L, 1);
        if (strcmp(name, "(temporary)") == 0)
            lua_pop(L, 1);
        else
            add_variable(L, variables, name);
    }
    for (int i = -1; lua_getlocal(coroutine, call, i); i--) {
        lua_xmove(coroutine, L, 1);
        add_variable(L, variables, "...");
    }
}

static void add_calls(lua_State *L, lua_State *coroutine, int variables) {
    rtk_lua_need_memory(L, lua_checkstack(coroutine, 1));
    lua_Debug call;
    int depth = 0;
    const char *status = "dead";
    if (lua_status(coroutine) == LUA_YIELD) {
        status = "suspended";
        while (lua_getstack(coroutine, depth, &call))
            depth++;
    } else if (lua_status(coroutine) == LUA_OK && lua_getstack(coroutine, 0, &call)) {
        status = "running";
    } else if (lua_status(coroutine) == LUA_OK && lua_gettop(coroutine) > 0) {
        status = "new";
        lua_pushvalue(coroutine, 1);
        lua_xmove(coroutine, L, 1);
        add_variable(L, variables, "(function)");
    }
    while (depth-- > 0 && lua_getstack(coroutine, depth, &call))
        add_call(L, coroutine, &call, variables);
    lua_pushstring(L, status);
    lua_setfield(L, variables, "(coroutine)");
}

bool rtk_lua_push_variables(lua_State *L, int index) {
    index = lua_absindex(L, index);
    lua_newtable(L);
    int variables = lua_gettop(L);
    lua_newtable(L);
    bool whole = true;
    if (lua_isfunction(L, index))
        whole = add_upvalues(L, index, variables);
    else
        add_calls(L, lua_tothread(L, index), variables);
    lua_settop(L, variables);
    return whole;
}
