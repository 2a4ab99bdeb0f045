/* The same Lua everywhere: order, sorting, text, dice and maths. */
#include "tests/sim/lua/play.h"

LUA_SUITE(lua_language);

#define MIXED                                                                                      \
    "local b, a = spawn('b'), spawn('a') "                                                         \
    "local t = { 1, 1, zoo = 1, Zoo = 1, zo = 1, [-1] = 1, [1.5] = 1, [true] = 1, [false] = 1, "   \
    "[a] = 1, [b] = 1, [(1 << 53) + 1] = 1, [1 << 53] = 1, [2 ^ 63] = 1, [math.maxinteger] = 1 } "
#define MIXED_ORDER                                                                                \
    "-1;1;1.5;2;9007199254740992;9007199254740993;9223372036854775807;9.2233720368548e+18;"        \
    "Zoo;zo;zoo;false;true;b;a;"

Test(lua_language, pairs_and_next_go_in_key_order) {
    expect_printed(MIXED "for k in pairs(t) do print(k) end", MIXED_ORDER);
    expect_printed(MIXED "for k in next, t do print(k) end", MIXED_ORDER);
    expect_printed("print(next({})) for k, v in pairs(setmetatable({}, { __pairs = function() "
                   "return ipairs { 'x' } end })) do print(k, v) end",
                   "nil;1\tx;");
}

Test(lua_language, entries_may_be_changed_or_removed_during_a_traversal) {
#define EDITING(loop)                                                                              \
    "local t = { a = 1, b = 2, c = 3, d = 4 } for k, v in " loop " do "                            \
    "print(k .. v) t[k], t.b = nil, nil if t.d then t.d = 9 end end print(next(t))"
    expect_printed(EDITING("pairs(t)"), "a1;c3;d9;nil;");
    expect_printed(EDITING("next, t"), "a1;c3;d9;nil;");
}

Test(lua_language, next_sees_keys_added_since_an_earlier_callback) {
    expect_printed("local s = system 's' { state = { a = 1, z = 1 } } print((next(s.state, 'a')))"
                   "after(0, function() s.state.m = 1 print((next(s.state, 'a'))) end)",
                   "z;m;");
}

Test(lua_language, next_sorts_once_for_a_traversal_even_with_a_look_ahead, .timeout = 120) {
    expect_printed("local t, n = {}, 0 for i = 1, 30000 do t['k' .. i] = i end "
                   "for k in next, t do if next(t, k) then n = n + 1 end end print(n)",
                   "29999;");
}

Test(lua_language, sort_is_stable) {
    expect_clean("local t = {} for i = 1, 3000 do t[i] = { rank = i * 7 % 5, id = i } end "
                 "table.sort(t, function(a, b) return a.rank < b.rank end) "
                 "for i = 2, 3000 do local a, b = t[i - 1], t[i] "
                 "expect(a.rank < b.rank or a.rank == b.rank and a.id < b.id) end");
    expect_printed("local t = { 'b', 'a', 'B' } table.sort(t) print(table.concat(t))", "Bab;");
    expect_error("table.sort { 1, 'a' }", "game.lua:1: attempt to compare");
}

Test(lua_language, no_address_and_one_nan_reach_a_string) {
    expect_printed("local t = {} print(tostring(t), tostring(print), ('%5d%%%s'):format(1, t))",
                   "table: #1\tfunction: #2\t    1%table: #1;");
    expect_printed("print(0 / 0, tostring(-(0 / 0)), ('%s %f %g'):format(0 / 0, 0 / 0, -(0 / 0)), "
                   "string.pack('d', 0 / 0) == string.pack('d', -(0 / 0)))",
                   "nan\tnan\tnan nan nan\ttrue;");
    expect_printed("print(tostring(setmetatable({}, { __name = 'Foe' })), "
                   "setmetatable({}, { __tostring = function() return 'me' end }))",
                   "Foe: #1\tme;");
    expect_error("string.format('%-8p', {})", "%p shows an address");
}

Test(lua_language, frames_do_not_shift_the_serial_numbers_that_ticks_see) {
    load("local shared = { {}, {} }" EACH_FRAME("tostring({}) tostring(shared[2])")
             EACH_TICK("print(tostring(shared[Time.tick]))"));
    frames(6, TICK / 3);
    expect_diary("table: #1;table: #2;");
}

Test(lua_language, random_draws_from_the_seeded_dice) {
    load("scenario { seed = 7 } local own = newRandom(7)"
         "system 's' { state = { math.random(), math.random(6), math.random(-3, 3), own() } }");
    rtk_random dice = rtk_random_seeded(7);
    double first = rtk_random_unit(&dice);
    expect_exactly(field(RTK_STATE, "s.state[1]").number, first);
    expect_exactly(field(RTK_STATE, "s.state[2]").number, rtk_random_between(&dice, 1, 6));
    expect_exactly(field(RTK_STATE, "s.state[3]").number, rtk_random_between(&dice, -3, 3));
    expect_exactly(field(RTK_STATE, "s.state[4]").number, first);

    expect_clean("math.randomseed(3) expect(math.random(0) == newRandom(3)(0))");
    expect_error("math.randomseed()", "needs a seed");
    expect_error("newRandom()", "needs a seed");
    expect_error("math.random(2, 1)", "interval is empty");
}

static double power_plus_the_rest(double x) {
    return rtk_pow(x, 1.7) + rtk_sin(x) + rtk_cos(x) + rtk_tan(x) + rtk_exp(x) + rtk_log(x) +
           rtk_atan2(x, 3) + rtk_asin(x / 9) + rtk_acos(x / 9) + rtk_log2(x) + rtk_log10(x);
}

/* The C library's pow differs from SLEEF's in about one result in a hundred. */
Test(lua_language, maths_and_the_power_operator_use_the_portable_functions) {
    load("local s = system 's' { state = { sums = {}, powers = {} } }.state local m = math "
         "for i = 1, 2000 do local x = i / 251 s.powers[i] = x ^ 1.7 "
         "s.sums[i] = m.pow(x, 1.7) + m.sin(x) + m.cos(x) + m.tan(x) + m.exp(x) + m.log(x) + "
         "m.atan(x, 3) + m.asin(x / 9) + m.acos(x / 9) + m.log(x, 2) + m.log(x, 10) end");
    const rtk_fields *fields = rtk_sim_fields(sim, RTK_STATE);
    cr_assert_eq(fields->count, 4000);
    for (size_t i = 0; i < fields->count; i++) {
        const char *path = rtk_field_path(fields, i);
        double x = (double)strtol(strchr(path, '[') + 1, NULL, 10) / 251;
        double wanted = strstr(path, "powers") ? rtk_pow(x, 1.7) : power_plus_the_rest(x);
        if (fields->items[i].value.number != wanted)
            cr_assert_fail("%s", path);
    }
}

Test(lua_language, pcall_and_coroutines_work_as_in_lua) {
    expect_printed("print(pcall(math.max, 1, 2)) print(pcall(error, 'x'))"
                   "print(xpcall(error, function(e) return e .. '!' end, 'y'))"
                   "print(xpcall(math.max, print, 3, 4))",
                   "true\t2;false\tx;false\ty!;true\t4;");
    expect_printed("local f = coroutine.wrap(function(a) return pcall(function() "
                   "return coroutine.yield(a + 1) end) end) print(f(1)) print(f('back'))"
                   "print(pcall(f))",
                   "2;true\tback;false\tcannot resume dead coroutine;");
    expect_printed("local c = coroutine.create(function() local _ <close> = setmetatable({}, "
                   "{ __close = function() print 'closed' end }) coroutine.yield(1, 2) end)"
                   "print(coroutine.resume(c)) print(coroutine.close(c))",
                   "true\t1\t2;closed;true;");
}
