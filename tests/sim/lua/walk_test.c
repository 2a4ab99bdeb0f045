/* What the hash sees of Lua's tables. */
#include "sim/binding.h"
#include "tests/sim/lua/play.h"

LUA_SUITE(lua_walk);

static uint64_t hash_of(const char *set_up) {
    char source[1024];
    snprintf(source, sizeof source, "local s = {} system 's' { state = s } %s", set_up);
    load(source);
    begin();
    uint64_t hash = rtk_sim_tick_hash(sim);
    cr_expect_str_eq(outcome(), "", "%s: %s", set_up, outcome());
    return hash;
}

Test(lua_walk, every_different_state_has_a_hash_of_its_own) {
    static const char *const states[] = {"",
                                         "s.a = 1",
                                         "s.b = 1",
                                         "s.a = 2",
                                         "s.a = '1'",
                                         "s.a = true",
                                         "s.a = false",
                                         "s.a = 0",
                                         "s[1] = 1",
                                         "s['1'] = 1",
                                         "s[0] = 1",
                                         "s[false] = 1",
                                         "s[true] = 1",
                                         "s[1.5] = 1",
                                         "s.a = 1 << 53",
                                         "s.a = (1 << 53) + 1",
                                         "s[1 << 53] = 1",
                                         "s[(1 << 53) + 1] = 1",
                                         "s.a, s.b = 1, 2",
                                         "s.a, s.b = 2, 1",
                                         "s.a = {}",
                                         "s.a = { {} }",
                                         "s.a = { 1 }",
                                         "s.a, s.b = {}, {}",
                                         "s.a = {} s.b = s.a",
                                         "s.a = s",
                                         "s.a = newRandom(1)",
                                         "s.a = newRandom(2)",
                                         "s.a = spawn('e', { Body = {} })",
                                         "s.a = spawn('e', { Body = {} }).Body",
                                         "s.a = spawn('e', { Body = {} }).Transform",
                                         "s[spawn('e', { Body = {} })] = 1",
                                         "setmetatable(s, {})",
                                         "setmetatable(s, { a = 1 })",
                                         "A, B = {}, {} setmetatable(s, A)",
                                         "A, B = {}, {} setmetatable(s, B)"};
    uint64_t hashes[RTK_COUNT(states)];
    for (size_t i = 0; i < RTK_COUNT(states); i++) {
        hashes[i] = hash_of(states[i]);
        for (size_t j = 0; j < i; j++) {
            if (hashes[i] == hashes[j])
                cr_expect_fail("'%s' hashes as '%s'", states[i], states[j]);
        }
    }
}

Test(lua_walk, equal_states_hash_alike) {
    cr_expect_eq(hash_of("s.a, s.b = 1, 0"), hash_of("s.b, s.a = -0.0, 1.0"));
    cr_expect_eq(hash_of("s.a = 1 << 60"), hash_of("s.a = 2 ^ 60"));
    cr_expect_eq(hash_of("s[1], s[2] = 1, 2"),
                 hash_of("for i = 99, 1, -1 do s[i] = i end for i = 3, 99 do s[i] = nil end"));
}

typedef struct pair {
    int x;
    char name[8];
    double path[2];
} pair;

Test(lua_walk, a_table_hashes_as_the_struct_with_its_fields) {
    static const rtk_member members[] = {RTK_FIELD(pair, x), RTK_FIELD(pair, name),
                                         RTK_ARRAY(pair, path), RTK_END};
    static pair value = {3, "ann", {0.5, -2}};
    uint64_t from_lua = hash_of("s.x, s.name, s.path = 3, 'ann', { 0.5, -2 }");
    open_rig();
    rtk_attach(sim, &(rtk_system){.name = "s", .state = &value, .state_members = members});
    cr_expect_eq(rtk_sim_tick_hash(sim), from_lua);
}

Test(lua_walk, listing_or_earlier_sharing_does_not_change_a_hash) {
    uint64_t plain = hash_of("s.a = { 1, x = {} }");
    load("local s = { a = { 1, x = {} } } s.b = s.a system 's' { state = s }" EACH_TICK(
        "s.b = nil"));
    begin();
    cr_expect_neq(rtk_sim_tick_hash(sim), plain);
    cr_expect_eq(hashed_frame(TICK, 0), rtk_hash_pair(0, plain));
    cr_expect_eq(hashed_frame(TICK, 0), rtk_hash_pair(0, plain));
    rtk_sim_fields(sim, RTK_STATE);
    cr_expect_eq(rtk_sim_tick_hash(sim), plain);
}

/* Records are read from Lua's memory, except while fields are listed. */
Test(lua_walk, records_hash_alike_however_they_are_read) {
    load("scenario { allowNaN = true } local s = {} system 's' { state = s } "
         "local values = { 0.5, -0.0, 0 / 0, 1 / 0, 7, math.maxinteger, 1 << 53, true, false, "
         "'text' } "
         "local keys = { 1, 2.5, true, ('long'):rep(20) } " EACH_TICK(
             "for i = 1, 60 do s[i] = s[i] or {} for _ = 1, i // 4 do "
             "local key = math.random(300) == 1 and keys[math.random(4)] or 'k' .. math.random(i) "
             "local pick = math.random(14) "
             "s[i][key] = pick == 11 and { k1 = i, ['n' .. math.random(999)] = 1 } or values[pick] "
             "end end"));
    for (int tick = 0; tick < 40; tick++) {
        ticks(1);
        rtk_sim_rewalk(sim);
        uint64_t hash = rtk_sim_tick_hash(sim);
        cr_assert_gt(rtk_sim_fields(sim, RTK_STATE)->count, 60);
        cr_assert_eq(rtk_sim_tick_hash(sim), hash);
    }
    expect_outcome(outcome(), "");
    expect_error("system 's' { state = { { x = 1 }, { x = 0 / 0 } } }", "s.state[2].x is NaN");
}

Test(lua_walk, a_shared_table_lives_at_its_shortest_then_first_path) {
    load("local t = { hp = 1 } local z = system 'z' { state = { b = t, c = t, a = { t } } }"
         "system 'a' { state = { boss = z, its = z.state }, view = { seen = t, own = {} } }");
    expect_field(RTK_STATE, "z.state.b.hp", "1");
    expect_field(RTK_STATE, "z.state.c", "same as z.state.b");
    expect_field(RTK_STATE, "z.state.a[1]", "same as z.state.b");
    expect_field(RTK_STATE, "a.state.its", "same as z.state");
    expect_field(RTK_STATE, "a.state.boss", "same as z");
    expect_field(RTK_VIEW, "a.view.seen", "same as z.state.b");
    expect_field(RTK_VIEW, "a.view.own", "{}");
}

Test(lua_walk, a_linked_grid_stays_shallow_but_a_long_chain_is_refused) {
    load("local g = {} for i = 1, 10000 do g[i] = {} end for i, c in ipairs(g) do "
         "c.left, c.right, c.up, c.down = g[i - 1], g[i + 1], g[i - 100], g[i + 100] end "
         "system 's' { state = { grid = g } }");
    expect_field(RTK_STATE, "s.state.grid[5000].down", "same as s.state.grid[5100]");
#define CHAIN(length)                                                                              \
    "local t = { 1 } for _ = 2, " length " do t = { t } end system 's' { state = t }"
    expect_clean(CHAIN("999"));
    expect_error(CHAIN("1000"), "s.state holds tables over 999 deep");
}

Test(lua_walk, state_and_view_may_be_replaced_or_added) {
    play("system 's' { state = { x = 1 }, updateFixed = function(self) "
         "self.state, self.view = { x = Time.tick }, { y = 1 } end }",
         3);
    expect_outcome(outcome(), "");
    expect_field(RTK_STATE, "s.state.x", "3");
    expect_field(RTK_VIEW, "s.view.y", "1");
}

Test(lua_walk, a_detached_system_that_state_holds_is_still_hashed) {
    expect_clean("local boss = system 'boss' { state = { hp = 3 }, update = print }"
                 "system 's' { state = { boss = boss } } after(0, function() detach(boss) end)");
    expect_field(RTK_STATE, "s.state.boss.state.hp", "3");
}

Test(lua_walk, what_cannot_be_hashed_is_named) {
    expect_error("\nsystem 's' { state = { a = { ('ab'):gmatch '.' } } }",
                 "game.lua:2: s.state.a[1] is an iterator over text, which cannot be hashed");
}

Test(lua_walk, a_metatable_is_part_of_the_state) {
    load("local Idle, Running = {}, {} Idle.__index, Running.__index = Idle, Running "
         "function Idle:go() setmetatable(self, Running) end function Running.go() end "
         "system 's' { state = { foe = setmetatable({}, Idle) }, "
         "updateFixed = function(self) self.state.foe:go() end }");
    expect_field(RTK_STATE, "s.state.foe[\"(metatable)\"].go", "\"function\"");
    ticks(2);
    expect_field(RTK_STATE, "s.state.foe[\"(metatable)\"]", "\"Running\"");
    expect_outcome(outcome(), "");
}

Test(lua_walk, classes_with_one_name_are_told_apart) {
    load("local function class() local C = {} return function() return setmetatable({}, C) end end "
         "A, B = class(), class() system 's' { state = { A(), B() } }");
    expect_field(RTK_STATE, "s.state[1][\"(metatable)\"]", "\"C\"");
    expect_field(RTK_STATE, "s.state[2][\"(metatable)\"]", "\"C#2\"");
}
