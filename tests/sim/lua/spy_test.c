/* What explaining needs: peeking at a field, poking one, and the line that wrote it. */
#include "tests/sim/lua/play.h"

LUA_SUITE(lua_spy);

Test(lua_spy, every_listed_field_can_be_peeked_at) {
    load(
        "Class = {} local t = { 1 } system 'a.b' { state = { x = 1, t, t, {}, [-3] = 'text', "
        "[0.5] = true, [false] = 2, ['two words'] = 3, ['a\"]\\n'] = { y = 4 }, [spawn 'e'] = 5, "
        "r = newRandom(1), named = setmetatable({}, Class), plain = setmetatable({}, { f = print })"
        "} }");
    begin();
    rtk_fields fields = {0};
    cr_assert(rtk_fields_copy(&fields, rtk_sim_fields(sim, RTK_STATE)));
    cr_expect_geq(fields.count, 13);
    for (size_t i = 0; i < fields.count; i++) {
        const char *path = rtk_field_path(&fields, i);
        if (!rtk_starts_with(path, "a.b."))
            continue;
        cr_expect(rtk_value_equal(rtk_sim_peek(sim, RTK_STATE, path), fields.items[i].value), "%s",
                  path);
    }
    cr_expect_eq(rtk_sim_peek(sim, RTK_STATE, "a.b.state.x.y").kind, RTK_ABSENT);
    rtk_fields_free(&fields);
}

Test(lua_spy, a_poke_reaches_the_script_and_keeps_an_integer_whole) {
    load("local s = system 's' { state = { n = 1, word = 'a' } }.state" EACH_TICK(
        "print(s.n, s.word)"));
    begin();
    uint64_t state = rtk_path_id(rtk_path_id(0, rtk_hash_string("s")), rtk_hash_string("state"));
    rtk_sim_poke(sim, RTK_STATE, rtk_path_id(state, rtk_hash_string("n")), rtk_number_value(7));
    rtk_sim_poke(sim, RTK_STATE, rtk_path_id(state, rtk_hash_string("word")),
                 rtk_string_value("b"));
    ticks(1);
    expect_diary("7\tb;");
}

static void note_writer(void *last, const rtk_site *site) {
    double now = rtk_sim_peek(sim, RTK_VIEW, "s.view.x").number;
    if (now != *(double *)last)
        rtk_text_printf(&diary, "%g@%s:%d ", now, site->file, site->line);
    *(double *)last = now;
}

Test(lua_spy, a_write_is_blamed_on_the_statement_that_made_it) {
    modules[0].path = "lib.lua";
    modules[0].source = "return function(v)\nv.x = 3\nend";
    load("local set = require 'lib'\n"
         "local function two()\n"
         "  return 2\n"
         "end\n"
         "system 's' { view = { x = 0 }, update = function(self)\n"
         "  self.view.x = 1\n"
         "  self.view.x = two()\n"
         "  set(self.view)\n"
         "  self.view.x = coroutine.wrap(function()\n"
         "    self.view.x = 4\n"
         "    coroutine.yield(5)\n"
         "  end)()\n"
         "  self.view.x = math.max(6, 0)\n"
         "end }");
    begin();
    double last = 0;
    rtk_spy spy = {.user = &last, .ran = note_writer};
    rtk_sim_spy(sim, &spy);
    rtk_sim_trace_lines(sim, true);
    ticks(1);
    rtk_sim_spy(sim, NULL);
    expect_diary("1@dir/game.lua:6 2@dir/game.lua:7 3@dir/lib.lua:2 4@dir/game.lua:10 "
                 "5@dir/game.lua:12 6@dir/game.lua:13 ");
}
