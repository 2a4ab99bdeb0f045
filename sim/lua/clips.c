/* `registerAnimClip` and `getAnimClip`, on tables shaped like an .esanim file. */
#include "sim/lua/context.h"

#include <limits.h>

/* The stack of register_clip. STRINGS keeps alive the text that the clip points to. */
enum { CLIP = 1, STRINGS };

static const char *string_field(lua_State *L, int table, const char *key, const char *fallback) {
    if (!rtk_lua_field(L, table, key, LUA_TSTRING))
        return fallback;
    const char *string = rtk_lua_string(L, -1, key);
    lua_rawsetp(L, STRINGS, string);
    return string;
}

static int index_field(lua_State *L, int table, const char *key) {
    int64_t index = rtk_lua_integer_field(L, table, key, 0);
    if (index < 0 || index > INT_MAX)
        rtk_lua_fail(L, "%s counts from 0, and cannot be %lld", key, (long long)index);
    return (int)index;
}

/* Keys that mean nothing here are ignored, as in a file, unless they look like a slip. */
static void check_table(lua_State *L, int table, const char *const *keys, const char *what) {
    rtk_lua_want(L, table, LUA_TTABLE, what);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : keys[0];
        if (rtk_name_index(key, keys) < 0 && rtk_guess_among(key, keys).best)
            rtk_lua_fail_name(L, -2, keys, "clip key");
    }
}

static rtk_cel read_cel(lua_State *L, int frame, const char *sheet) {
    static const char *const keys[] = {"texture", "cell", "duration", NULL};
    check_table(L, frame, keys, "each of a clip's frames");
    bool has_cell = rtk_lua_field(L, frame, "cell", LUA_TNUMBER);
    rtk_cel cel = {.texture = string_field(L, frame, "texture", has_cell ? sheet : NULL),
                   .cell = index_field(L, frame, "cell")};
    if (!cel.texture)
        rtk_lua_fail(L, "each frame needs a texture, or a cell of the clip's "
                        "sheet = { texture = \"sheet.png\" }");
    if (rtk_lua_field(L, frame, "duration", LUA_TNUMBER)) {
        cel.duration = lua_tonumber(L, -1);
        if (!(cel.duration > 0))
            rtk_lua_fail(L, "a frame's duration must be more than 0 seconds, not %s",
                         rtk_lua_push_text(L, -1));
    }
    return cel;
}

static rtk_clip_event read_event(lua_State *L, int event) {
    static const char *const keys[] = {"frame", "name", NULL};
    check_table(L, event, keys, "each of a clip's events");
    const char *name = string_field(L, event, "name", NULL);
    if (!name || !rtk_lua_field(L, event, "frame", LUA_TNUMBER))
        rtk_lua_fail(L, "each event needs a frame and a name, as in { frame = 2, name = \"hit\" }");
    return (rtk_clip_event){index_field(L, event, "frame"), name};
}

static int register_clip(lua_State *L) {
    static const char *const keys[] = {"name", "fps", "loop", "frames", "sheet", "events", NULL};
    lua_settop(L, CLIP);
    check_table(L, CLIP, keys, "a clip");
    lua_newtable(L);
    rtk_clip clip = {.name = string_field(L, CLIP, "name", NULL)};
    if (!clip.name)
        rtk_lua_fail(L, "a clip needs a name");
    clip.fps = rtk_lua_number_field(L, CLIP, "fps", 12);
    clip.loop = rtk_lua_boolean_field(L, CLIP, "loop", true);
    const char *sheet = rtk_lua_field(L, CLIP, "sheet", LUA_TTABLE)
                            ? string_field(L, lua_gettop(L), "texture", NULL)
                            : NULL;

    clip.cel_count = (size_t)rtk_lua_list_field(L, CLIP, "frames");
    rtk_cel *cels = lua_newuserdatauv(L, clip.cel_count * sizeof *cels, 0);
    int top = lua_gettop(L);
    for (size_t i = 0; i < clip.cel_count; i++, lua_settop(L, top)) {
        lua_rawgeti(L, top - 1, (lua_Integer)i + 1);
        cels[i] = read_cel(L, top + 1, sheet);
    }
    clip.event_count = (size_t)rtk_lua_list_field(L, CLIP, "events");
    rtk_clip_event *events = lua_newuserdatauv(L, clip.event_count * sizeof *events, 0);
    top = lua_gettop(L);
    for (size_t i = 0; i < clip.event_count; i++, lua_settop(L, top)) {
        lua_rawgeti(L, top - 1, (lua_Integer)i + 1);
        events[i] = read_event(L, top + 1);
    }
    clip.cels = cels;
    clip.events = events;
    rtk_register_clip(rtk_lua_of(L)->sim, &clip);
    rtk_lua_check(L);
    return 0;
}

static void push_cel(lua_State *L, const rtk_cel *cel) {
    lua_newtable(L);
    lua_pushstring(L, cel->texture);
    lua_setfield(L, -2, "texture");
    lua_pushinteger(L, cel->cell);
    lua_setfield(L, -2, "cell");
    if (cel->duration > 0) {
        lua_pushnumber(L, cel->duration);
        lua_setfield(L, -2, "duration");
    }
}

static void push_event(lua_State *L, const rtk_clip_event *event) {
    lua_newtable(L);
    lua_pushinteger(L, event->cel);
    lua_setfield(L, -2, "frame");
    lua_pushstring(L, event->name);
    lua_setfield(L, -2, "name");
}

static int get_clip(lua_State *L) {
    const rtk_clip *clip = rtk_find_clip(rtk_lua_of(L)->sim, rtk_lua_string(L, 1, "a clip's name"));
    rtk_lua_check(L);
    if (!clip) {
        lua_pushnil(L);
        return 1;
    }
    lua_newtable(L);
    lua_pushstring(L, clip->name);
    lua_setfield(L, -2, "name");
    lua_pushnumber(L, clip->fps);
    lua_setfield(L, -2, "fps");
    lua_pushboolean(L, clip->loop);
    lua_setfield(L, -2, "loop");
    lua_newtable(L);
    for (size_t i = 0; i < clip->cel_count; i++) {
        push_cel(L, &clip->cels[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "frames");
    lua_newtable(L);
    for (size_t i = 0; i < clip->event_count; i++) {
        push_event(L, &clip->events[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "events");
    return 1;
}

void rtk_lua_open_clips(lua_State *L) {
    lua_register(L, "registerAnimClip", register_clip);
    lua_register(L, "getAnimClip", get_clip);
}
