/* Nothing hides, and honest code is not accused. */
#include "tests/sim/lua/play.h"

LUA_SUITE(lua_audit);

Test(lua_audit, data_that_changes_outside_the_hash_is_named) {
    modules[0].path = "lib.lua";
    modules[0].source = "local calls = 0 return { seen = 0, f = function() calls = calls + 1 end }";
    static const char *const cases[][2] = {
        {"local n = 0" EACH_FRAME("n = n + 1"), "'n' changes"},
        {EACH_FRAME("score = 1"), "the global 'score' changes"},
        {"gone = 1" EACH_FRAME("gone = nil"), "'gone' changes"},
        {EACH_FRAME("self.timer = dt"), "'frames.timer' changes"},
        {"local t = { a = { 1 } }" EACH_FRAME("t.a[1] = 2"), "'t.a[1]' changes"},
        {"local t = {}" EACH_FRAME("t.b, t.a, t.c = 1, 1, 1"), "'t.a' changes"},
        {"local k = { n = 0 } local t = { [k] = k }" EACH_FRAME("t[k].n = 1"), ".n' changes"},
        {"local t = {}" EACH_FRAME("setmetatable(t, {})"), "'t[\"(metatable)\"]' changes"},
        {"local r = newRandom(1)" EACH_FRAME("r()"), "'r' changes"},
        {"local word = ('a b'):rep(99):gmatch '%a'" EACH_FRAME("word()"), "'word' changes"},
        {"local step = pairs { 1, 2 }" EACH_FRAME("step()"), "'step' changes"},
        {EACH_FRAME("math.calls = 1"), "'math.calls' changes"},
        {"require 'lib'" EACH_FRAME("require('lib').seen = 1"), "'lib.seen' changes"},
        {EACH_FRAME("require('lib').f()"), "dir/lib.lua:1: 'calls' changes"},
        {"local n = 0 every(0.02, function() n = n + 1 end)", "'n' changes"},
        {"after(0, function() local n = 0 every(0.05, function() n = n + 1 end) end)",
         "'n' changes"},
        {"after(0, function() local n = 0 local function again() n = n + 1 after(0.02, again) end "
         "again() end)",
         "'n' changes"},
        {"after(0, function() local n = 0" EACH_FRAME("n = n + 1") "end)", "'n' changes"},
        {"local n = 0 system 's' { state = setmetatable({}, { __call = function() n = n + 1 end }),"
         "update = function(self) self.state() end }",
         "'n' changes"},
        {"local up = false" EACH_TICK("up = Time.tick == 4"), "'up' changes"},
        {"local n = 0 system 's' { onFinish = function() n = 1 end }", "'n' changes"},
    };
    for (size_t i = 0; i < RTK_COUNT(cases); i++)
        expect_error(cases[i][0], cases[i][1]);
}

Test(lua_audit, the_message_gives_the_place_and_both_remedies) {
    play("local distance = 0\nsystem 's' {\nupdate = function() distance = 4 end }", 1);
    cr_expect_eq(rtk_sim_status(sim), RTK_BROKEN);
    cr_expect_str_eq(outcome(), "dir/game.lua:3: 'distance' changes after set-up, where no hash "
                                "covers it; move it into a system's state or view, or waive it "
                                "with unwatched = { \"distance\" }");
}

Test(lua_audit, a_suspended_coroutine_is_an_error_only_if_it_can_be_reached) {
#define SUSPENDED "local step = coroutine.wrap(function() while true do coroutine.yield() end end) "
    expect_error(SUSPENDED EACH_TICK("step()"), "'step' is a suspended coroutine");
    expect_error("after(0, function() " SUSPENDED "step() after(0.05, function() step() end) end)",
                 "'step' is a suspended coroutine");
    expect_clean(EACH_TICK(SUSPENDED "step()"));
    expect_clean("done = coroutine.create(print) coroutine.resume(done)");
}

Test(lua_audit, unwatched_waives_a_path_or_a_last_name) {
    expect_clean("local n, cache = 0, { deep = {} } scenario { unwatched = { 'n', 'ca*', 'timer' } "
                 "}" EACH_FRAME("n = n + 1 cache.deep[n] = n self.timer = n"));
    expect_clean("local cache = {} after(0, function() system 's' { unwatched = { 'cache' }, "
                 "update = function() cache[Time.frame] = 1 end } end)");
    expect_error("local t = { a = 0, b = 0 } scenario { unwatched = { 't.a' } }" EACH_FRAME(
                     "t.a, t.b = 1, 1"),
                 "'t.b' changes");
}

Test(lua_audit, constants_and_aliases_of_state_are_fine) {
    expect_clean("local nan, byTable = 0 / 0, { [{}] = 1 } local foe = { hp = 9 } "
                 "local index, dice = { foe = foe }, newRandom(1) "
                 "system 's' { state = { foe }, view = { dice } }" EACH_FRAME(
                     "index.foe.hp = dice(9) return nan, byTable"));
}

#define POOL "local foe = { hp = 9 } local s = system 's' { state = {} }.state "

Test(lua_audit, a_table_is_watched_only_while_it_is_out_of_state) {
    expect_clean(POOL EACH_TICK("s.foe = Time.tick % 4 < 2 and foe or nil "
                                "if s.foe then foe.hp = foe.hp - 1 end"));
    expect_error(POOL "s.foe = foe" EACH_TICK("s.foe = nil foe.hp = foe.hp - 1"),
                 "'foe.hp' changes");
}

Test(lua_audit, a_visit_to_state_counts_even_within_one_frame) {
    load(POOL EACH_TICK("s.foe = Time.tick % 3 == 1 and foe or nil "
                        "if s.foe then foe.hp = foe.hp - 1 end"));
    frames(5000, 3 * TICK);
    rtk_sim_finish(sim);
    expect_outcome(outcome(), "");
}

Test(lua_audit, what_a_released_callback_held_is_dropped) {
    expect_clean("local id id = every(0.05, function() cancel(id) id = nil end)");
    expect_clean("system 's' { update = function(self) detach(self) self.done = true end }");
    expect_clean(POOL "after(0, function() local shot = {} s.shot = shot "
                      "after(0.02, function() s.shot = nil end) "
                      "after(0.05, function() shot.faded = true end) "
                      "after(0.1, function() shot.gone = true end) end)");
}

Test(lua_audit, a_late_change_is_found_after_many_callbacks_have_come_and_gone) {
    load("local t = { n = 0 }" EACH_TICK("local own = { {} } local id id = every(0.1, function() "
                                         "cancel(id) return own end) "
                                         "if Time.tick == 5000 then t.n = 1 end"));
    ticks(4999);
    expect_outcome(outcome(), "");
    ticks(1000);
    expect_outcome(outcome(), "'t.n' changes");
}
