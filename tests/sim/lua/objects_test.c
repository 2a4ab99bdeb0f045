/* Tables as keys, weak tables, and functions and coroutines in state. */
#include "tests/sim/lua/play.h"

LUA_SUITE(lua_objects);

#define STATE "local s, v = {}, {} system 's' { state = s, view = v } "

static uint64_t hash_after(const char *source, int frame_count, rtk_time length) {
    load(source);
    frames(frame_count, length);
    uint64_t hash = rtk_sim_tick_hash(sim);
    rtk_sim_finish(sim);
    expect_outcome(outcome(), "");
    return hash;
}

static bool follows_the_frame(const char *source) {
    return hash_after(source, 12, TICK) != hash_after(source, 4, 3 * TICK);
}

Test(lua_objects, keys_go_in_the_order_made_even_where_addresses_are_used_again) {
    expect_clean("local made, set = {}, {} for i = 1, 3000 do "
                 "for _ = 1, i % 7 do local _ = { {}, function() return i end } end "
                 "made[i] = i % 3 == 0 and {} or i % 3 == 1 and function() return i end or "
                 "coroutine.create(print) end "
                 "for i = 3000, 1, -1 do set[made[i]] = i end "
                 "local n = 0 for _, i in pairs(set) do n = n + 1 expect(i == n) end "
                 "for _, i in next, set do n = n + 1 expect(i == n - 3000) end expect(n == 6000)");
}

Test(lua_objects, every_kind_of_key_has_its_place) {
    expect_printed(
        "local e = spawn('e', { Body = {} }) local body, dice, t = e.Body, newRandom(1), {} "
        "for _, name in pairs { [body] = 'body', [e.Transform] = 'transform', [t] = 't', "
        "[dice] = 'dice', [type] = 'type', [math.abs] = 'abs', [e] = 'e', [true] = 'true', "
        "a = 'a', 1 } do print(name) end",
        "1;a;true;e;abs;type;dice;t;transform;body;");
    expect_error("pairs { [ipairs {}] = 1 }", "game.lua:1: a table has one of Lua's own iterators");
}

Test(lua_objects, object_keys_are_numbered_and_are_a_last_choice_of_home) {
    load(STATE "local a, b = { hp = 1 }, { hp = 2 } s.set = { [b] = a, [a] = 7, n = 2 } "
               "s.z = { { { b } } }");
    expect_field(RTK_STATE, "s.state.set[key 1].hp", "1");
    expect_field(RTK_STATE, "s.state.set[value 1]", "7");
    expect_field(RTK_STATE, "s.state.set[key 2]", "same as s.state.z[1][1][1]");
    expect_field(RTK_STATE, "s.state.set[value 2]", "same as s.state.set[key 1]");
    cr_expect_eq(rtk_sim_peek(sim, RTK_STATE, "s.state.set[key 1].hp").number, 1);
    cr_expect_eq(rtk_sim_peek(sim, RTK_STATE, "s.state.set[value 1]").number, 7);
}

Test(lua_objects, only_the_order_of_keys_counts_and_not_what_frames_made_between_them) {
    cr_expect_not(follows_the_frame(STATE EACH_FRAME("local _ = { {} }")
                                        EACH_TICK("s[{ Time.tick }] = true")));
    cr_expect_neq(hash_after(STATE "local a, b = { 1 }, { 2 } s[a], s[b] = 0, 0", 1, TICK),
                  hash_after(STATE "local b, a = { 2 }, { 1 } s[a], s[b] = 0, 0", 1, TICK));
}

Test(lua_objects, weak_tables_keep_their_entries_and_their_mode) {
    expect_printed(
        "local late = {} local keys, values = setmetatable({ [{}] = 1 }, { __mode = 'k' }), "
        "setmetatable({ {} }, late) late.__mode = 'v' "
        "for i = 1, 100000 do local _ = { i } end "
        "print(next(keys) ~= nil, #values, getmetatable(keys).__mode, late.__mode)",
        "true\t1\tk\tv;");
}

Test(lua_objects, a_function_is_its_label_and_its_variables) {
    load(STATE "local function walk() end local function count() local n = 0 "
               "return function() n = n + 1 end end s.count, s.say = count(), print " EACH_TICK(
                   "s.count() s.mode = walk"));
    ticks(3);
    expect_field(RTK_STATE, "s.state.count.n", "3");
    expect_field(RTK_STATE, "s.state.count[\"(function)\"]", "\"function s.state.count\"");
    expect_field(RTK_STATE, "s.state.mode", "\"function walk\"");
    expect_field(RTK_STATE, "s.state.say", "\"function print\"");
    cr_expect_eq(rtk_sim_peek(sim, RTK_STATE, "s.state.count.n").number, 3);
    rtk_sim_finish(sim);
    expect_outcome(outcome(), "");
}

Test(lua_objects, a_function_made_later_is_known_by_its_code_but_not_by_comments_or_spaces) {
#define LATE(code) hash_after(STATE EACH_TICK("\n" code "\n"), 1, TICK)
    uint64_t plain = LATE("s.f = function()\nreturn 1 end");
    cr_expect_eq(plain, LATE("-- Above.\r\n\r\ns.f=function() -- Beside.\r\n\r\n  return 1 end"));
    cr_expect_neq(plain, LATE("s.f = function()\nreturn 2 end"));
}

Test(lua_objects, a_coroutine_is_its_calls_with_their_lines_and_locals) {
    load(STATE "s.co = coroutine.create(function()\n-- A comment.\n"
               "local function wait(n) local total = n * 2 coroutine.yield() end\n"
               "local total = 5\nwait(total) end)\n" EACH_TICK("coroutine.resume(s.co)"));
    expect_field(RTK_STATE, "s.state.co[\"(coroutine)\"]", "\"new\"");
    ticks(1);
    expect_field(RTK_STATE, "s.state.co[\"(coroutine)\"]", "\"suspended\"");
    expect_field(RTK_STATE, "s.state.co[\"(line)\"]", "4");
    expect_field(RTK_STATE, "s.state.co.total", "5");
    expect_field(RTK_STATE, "s.state.co[\"total#2\"]", "10");
    ticks(1);
    expect_field(RTK_STATE, "s.state.co[\"(coroutine)\"]", "\"dead\"");
    expect_outcome(outcome(), "");
}

Test(lua_objects, a_nil_local_keeps_its_number) {
    load(STATE "s.co = coroutine.create(function() local n local n = 2 coroutine.yield() end) "
               "coroutine.resume(s.co)");
    expect_field(RTK_STATE, "s.state.co.n", "nil");
    expect_field(RTK_STATE, "s.state.co[\"n#2\"]", "2");
}

Test(lua_objects, progress_in_a_function_or_a_coroutine_is_state) {
    static const char *const makers[] = {
        "local n = 0 s.step = function() n = n + 1 end",
        "local t = { { 0 } } s.step = function() t[1][1] = t[1][1] + 1 end",
        "s.step = coroutine.wrap(function() for _ = 1, 99 do coroutine.yield() end end)",
        ("s.step = coroutine.wrap(function() for _ in ('ab'):gmatch '.' do "
         "for _ in pairs { ('abcdefghijklm'):byte(1, -1) } do coroutine.yield() end end end)"),
        "s.step = pairs { ('abcdefghijklm'):byte(1, -1) }"};
    for (size_t i = 0; i < RTK_COUNT(makers); i++) {
        char source[512];
        snprintf(source, sizeof source, STATE "%s local step = s.step" EACH_TICK("step()"),
                 makers[i]);
        cr_expect_not(follows_the_frame(source), "%s", source);
        snprintf(source, sizeof source, STATE "%s" EACH_FRAME("s.step()"), makers[i]);
        cr_expect(follows_the_frame(source), "%s", source);
    }
}

Test(lua_objects, a_variable_does_not_draw_the_view_or_what_is_waived_into_state) {
    cr_expect_not(follows_the_frame(
        STATE "s.flash = function() v.flash = 1 end" EACH_FRAME("v.frames = Time.frame")));
    expect_field(RTK_STATE, "s.state.flash.v", "\"(view)\"");
    cr_expect_not(follows_the_frame(
        STATE EACH_TICK(
            "local spark = {} v[#v + 1] = spark s[Time.tick] = function() return spark end")
            EACH_FRAME("for i, spark in ipairs(v) do spark.seen, v[i] = Time.frame, nil end")));
    cr_expect_not(follows_the_frame(
        STATE "scenario { unwatched = 'cache' } local cache = {} "
              "s.f = function() return cache end" EACH_FRAME("cache[Time.frame] = 1")));
}

Test(lua_objects, what_a_hash_knows_only_by_name_stays_watched) {
    expect_error(
        STATE
        "local n = 0 local function f() n = n + 1 end after(0, function() s.f = f end)" EACH_TICK(
            "if Time.tick == 5 then s.f() end"),
        "'n' changes");
    expect_error(STATE
                 "local t = {} after(0, function() s.f = function() t.n = 1 end end)" EACH_TICK(
                     "if Time.tick == 5 then s.f() end"),
                 "'t.n' changes");
}
