/* `Input`, and the scripted input of `scenario {}`. */
#include "sim/lua/context.h"

static const char *check_code(lua_State *L, int index) {
    const char *code = rtk_lua_string(L, index, "a key code");
    if (!code[0] || strlen(code) >= sizeof((rtk_input){0}.code))
        rtk_lua_fail(L, "the key code '%s' is %s; use the web's, such as \"Space\" or \"KeyA\"",
                     code, code[0] ? "too long" : "empty");
    return code;
}

static _Noreturn void refuse_value(lua_State *L, rtk_input_type type) {
    rtk_lua_fail(L, "%s needs %s; write %s = %s", rtk_input_names[type], rtk_input_forms[type].noun,
                 rtk_input_names[type], rtk_input_forms[type].in_lua);
}

/* Of the table on top, by its position or else its name. */
static void push_member(lua_State *L, rtk_input_type type, int position, const char *name,
                        int wanted) {
    if (!lua_istable(L, -1))
        refuse_value(L, type);
    if (lua_geti(L, -1, position) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_getfield(L, -1, name);
    }
    if (lua_type(L, -1) != wanted || !isfinite(wanted == LUA_TNUMBER ? lua_tonumber(L, -1) : 0))
        refuse_value(L, type);
}

static const char *number_name(rtk_input_type type, int index) {
    return type == RTK_PADAXIS ? "value" : index ? "y" : "x";
}

static void check_name(lua_State *L, rtk_input_type type, const char *code) {
    rtk_error err;
    if (!rtk_input_check_code(type, code, &err))
        rtk_lua_fail(L, "%s", err.message);
}

static void read_code(lua_State *L, rtk_input *input) {
    const char *code = input->type <= RTK_PRESS
                           ? check_code(L, -1)
                           : rtk_lua_string(L, -1, rtk_input_names[input->type]);
    check_name(L, input->type, code);
    strcpy(input->code, code);
}

static void read_value(lua_State *L, rtk_input *input) {
    const rtk_input_form *form = &rtk_input_forms[input->type];
    if (!form->numbers) {
        read_code(L, input);
    } else if (form->has_code) {
        push_member(L, input->type, 1, "code", LUA_TSTRING);
        read_code(L, input);
        lua_pop(L, 1);
    }
    for (int i = 0; i < form->numbers; i++, lua_pop(L, 1)) {
        push_member(L, input->type, 1 + form->has_code + i, number_name(input->type, i),
                    LUA_TNUMBER);
        *(i ? &input->y : &input->x) = lua_tonumber(L, -1);
    }
}

static rtk_input read_event(lua_State *L, int entry, lua_Integer number) {
    rtk_input input = {0};
    int found = 0;
    for (int type = 0; rtk_input_names[type]; type++, lua_pop(L, 1)) {
        if (lua_getfield(L, entry, rtk_input_names[type]) == LUA_TNIL)
            continue;
        found++;
        input.type = (rtk_input_type)type;
        read_value(L, &input);
    }
    if (found != 1)
        rtk_lua_fail(L, "input %lld has %d events; give each entry one, such as press = \"Space\"",
                     (long long)number, found);
    return input;
}

static void read_entry(lua_State *L, int entry, lua_Integer number) {
    const char *keys[2 + RTK_PADAXIS + 2] = {"at", "tick"};
    memcpy(keys + 2, rtk_input_names, sizeof keys - 2 * sizeof *keys);
    rtk_sim *sim = rtk_lua_of(L)->sim;
    rtk_lua_want(L, entry, LUA_TTABLE, "each entry of input");
    rtk_lua_known_keys(L, entry, keys, "input key");
    rtk_input input = read_event(L, entry, number);
    bool timed = rtk_lua_field(L, entry, "at", LUA_TNUMBER);
    if (timed == rtk_lua_field(L, entry, "tick", LUA_TNUMBER))
        rtk_lua_fail(L, "input %lld needs either `at`, in seconds, or `tick`", (long long)number);
    if (timed)
        rtk_input_at(sim, lua_tonumber(L, -1), &input);
    else
        rtk_input_at_tick(sim, rtk_lua_integer_field(L, entry, "tick", 0), &input);
    rtk_lua_check(L);
}

void rtk_lua_read_input(lua_State *L, int table) {
    lua_Integer count = rtk_lua_list_field(L, table, "input");
    int list = lua_gettop(L);
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, list)) {
        lua_rawgeti(L, list, i);
        read_entry(L, list + 1, i);
    }
    lua_pop(L, 1);
}

typedef struct delivery {
    const rtk_lua_callback *handler;
    const rtk_input *input;
} delivery;

static int deliver(lua_State *L) {
    const delivery *event = lua_touserdata(L, 1);
    rtk_lua_push_callback(L, event->handler);
    lua_createtable(L, 0, 3);
    lua_pushstring(L, rtk_input_names[event->input->type]);
    lua_setfield(L, -2, "type");
    const rtk_input *input = event->input;
    const rtk_input_form *form = &rtk_input_forms[input->type];
    if (form->has_code) {
        lua_pushstring(L, input->code);
        lua_setfield(L, -2, input->type == RTK_TYPED_TEXT ? "text" : "code");
    }
    if (input->type < RTK_PRESS) {
        lua_pushboolean(L, input->repeated);
        lua_setfield(L, -2, "repeated");
    }
    for (int i = 0; i < form->numbers; i++) {
        lua_pushnumber(L, i ? input->y : input->x);
        lua_setfield(L, -2, number_name(input->type, i));
    }
    lua_call(L, 1, 0);
    return 0;
}

static void handle(rtk_sim *sim, void *user, const rtk_input *input) {
    (void)sim;
    const rtk_lua_callback *handler = user;
    rtk_lua_run(handler->lua, deliver, &(delivery){handler, input});
}

static void release_handler(void *user) {
    rtk_lua *lua = ((rtk_lua_callback *)user)->lua;
    size_t kept = 0;
    for (size_t i = 0; i < lua->handlers.count; i++) {
        if (lua->handlers.items[i] != user)
            lua->handlers.items[kept++] = lua->handlers.items[i];
    }
    lua->handlers.count = kept;
    rtk_lua_release_callback(user);
}

static rtk_input_type check_subscription(lua_State *L) {
    rtk_input_type type = (rtk_input_type)rtk_lua_choice(L, 1, rtk_input_names, "input event");
    if (type == RTK_PRESS)
        rtk_lua_fail(L, "a press reaches handlers as two events; listen for \"keydown\"");
    rtk_lua_want(L, 2, LUA_TFUNCTION, "a handler");
    return type;
}

static int input_on(lua_State *L) {
    rtk_lua *lua = rtk_lua_of(L);
    rtk_input_type type = check_subscription(L);
    rtk_lua_callback *handler = rtk_lua_keep_callback(L, 2, false);
    handler->type = type;
    rtk_lua_need_memory(L, RTK_PUSH(&lua->handlers, handler));
    rtk_id id = rtk_on_input(lua->sim, type, handle, handler, release_handler);
    rtk_lua_check(L);
    handler->id = id;
    lua_pushinteger(L, id);
    return 1;
}

static int input_off(lua_State *L) {
    rtk_lua *lua = rtk_lua_of(L);
    if (lua_isinteger(L, 1)) {
        rtk_cancel(lua->sim, lua_tointeger(L, 1));
        return 0;
    }
    rtk_input_type type = check_subscription(L);
    for (size_t i = 0; i < lua->handlers.count; i++) {
        const rtk_lua_callback *handler = lua->handlers.items[i];
        if (handler->type == type && handler->address == lua_topointer(L, 2))
            rtk_cancel(lua->sim, handler->id);
    }
    return 0;
}

static int input_down(lua_State *L) {
    lua_pushboolean(L, rtk_key_down(rtk_lua_of(L)->sim, check_code(L, 1)));
    return 1;
}

static int input_pressed(lua_State *L) {
    lua_pushboolean(L, rtk_key_pressed(rtk_lua_of(L)->sim, check_code(L, 1)));
    return 1;
}

static int input_pointer(lua_State *L) {
    double x, y;
    bool down = rtk_pointer(rtk_lua_of(L)->sim, &x, &y);
    lua_pushnumber(L, x);
    lua_pushnumber(L, y);
    lua_pushboolean(L, down);
    return 3;
}

static int input_axis(lua_State *L) {
    const char *axis = rtk_lua_string(L, 1, "an axis");
    check_name(L, RTK_PADAXIS, axis);
    lua_pushnumber(L, rtk_pad_axis(rtk_lua_of(L)->sim, axis));
    return 1;
}

static int refuse_unknown(lua_State *L) {
    static const char *const names[] = {"on", "off", "down", "pressed", "pointer", "axis", NULL};
    rtk_lua_fail_name(L, 2, names, "Input function");
}

void rtk_lua_open_input(lua_State *L) {
    static const luaL_Reg functions[] = {{"on", input_on},
                                         {"off", input_off},
                                         {"down", input_down},
                                         {"pressed", input_pressed},
                                         {"pointer", input_pointer},
                                         {"axis", input_axis},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    rtk_lua_new_metatable(L, "Input");
    lua_pushcfunction(L, refuse_unknown);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_setglobal(L, "Input");
}
