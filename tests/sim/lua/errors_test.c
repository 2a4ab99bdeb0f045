/* Every mistake is reported with its file, its line and, where it can be, a remedy. */
#include "tests/sim/lua/play.h"

LUA_SUITE(lua_errors);

Test(lua_errors, every_kind_of_error_has_a_file_and_a_line) {
    static const struct {
        const char *source, *message;
    } cases[] = {
        {"\nx = = 1", "unexpected symbol"},
        {"\nx =\xC2\xA0 1", "no-break space"},
        {"\nerror {}", "error() was called with a table"},
        {"\nerror()", "error() was called with nil"},
        {"\nerror('plain', 0)", "plain"},
        {"\nerror { message = 'inside' }", "inside"},
        {"\nerror(setmetatable({}, { __tostring = function() return 'mine' end }))", "mine"},
        {"local function f() error('caller', 2) end\nf()", "caller"},
        {"\nlocal function f() return 1 + f() end f()", "stack overflow"},
        {"\nlocal function f() return ('a'):gsub('a', f) end f()", "stack overflow"},
        {"\nload('error \"loaded\"')()", "loaded"},
        {"coroutine.wrap(function()\nerror 'deep' end)()", "deep"},
        {"system 's' { onAttach = function()\nerror 'nested' end }", "nested"},
        {"after(0, function()\nTime.scale = 5000 end)", "Time.scale cannot be 5000"},
    };
    for (size_t i = 0; i < RTK_COUNT(cases); i++) {
        expect_error(cases[i].source, cases[i].message);
        const rtk_error *err = rtk_sim_error(sim);
        cr_expect(rtk_sim_status(sim) == RTK_BROKEN && err->line == 2 &&
                      strcmp(err->file, "dir/game.lua") == 0 &&
                      rtk_starts_with(err->message, "dir/game.lua:2: ") &&
                      !strstr(err->message + 8, "game.lua"),
                  "%s", err->message);
    }
}

#define LONG "a-name-that-is-a-good-deal-longer-than-the-sixty-bytes-that-lua-keeps-of-one"

Test(lua_errors, a_long_path_is_not_cut) {
    load_as(LONG "/" LONG ".lua", "x = = 1", false);
    expect_outcome(outcome(), LONG "/" LONG ".lua:1: unexpected");
    load_as(LONG "/" LONG ".lua", "x = x + 1", false);
    expect_outcome(outcome(), LONG "/" LONG ".lua:1: attempt");
}

Test(lua_errors, a_caught_message_does_not_tell_where_the_scenario_lies) {
    expect_printed("print(pcall(function() error 'a' end)) print(pcall(spawn, ''))",
                   "false\tgame.lua:1: a;false\tgame.lua:1: an entity needs a name;");
}

Test(lua_errors, a_failed_expect_cannot_be_caught) {
    expect_error("pcall(function()\nexpect(false, 'oh no') end) print 'went on'",
                 "dir/game.lua:2: oh no");
    cr_expect_eq(rtk_sim_status(sim), RTK_FAILED);
    expect_diary("");
    expect_error("coroutine.resume(coroutine.create(expect), nil) print 'went on'", "failed");
    cr_expect_eq(rtk_sim_status(sim), RTK_FAILED);
    expect_diary("");
}

Test(lua_errors, a_near_miss_names_what_was_meant) {
    static const char *const cases[][2] = {
        {"scenario { durration = 1 }", "'duration'"},
        {"scenario { unscaled = { 'bodys' } }", "bodies"},
        {"scenario { input = { { at = 1, pres = 'A' } } }", "'press'"},
        {"Input.on('keyDown', print)", "'keydown'"},
        {"Input.presed('A')", "'pressed'"},
        {"print(Time.unscaledDT)", "'unscaledDt'"},
        {"spawn('e', { Transfrom = {} })", "'Transform'"},
        {"spawn('e', { Body = { gravty = 1 } })", "'gravity'"},
        {"spawn('e', { Body = { bounds = { minx = 1 } } })", "'minX'"},
        {"print(spawn('e').sprite)", "'Sprite'"},
        {"spawn('e', { Sprite = {} }).Sprite.flipx = true", "'flipX'"},
        {"query 'Bodi'", "'Body'"},
        {"animate({}, {}, { durtion = 1 })", "'duration'"},
        {"animate({}, {}, { ease = 'easeOutQaud' })", "'easeOutQuad'"},
        {"registerAnimClip { name = 'a', frame = {} }", "'frames'"},
        {"spwan('e')", "'spawn'"},
        {"system 's' { updateFixd = print }", "'updateFixed'"},
        {"system 's' (setmetatable({}, { __index = { udpate = print } }))", "'update'"},
        {"system 's' { stat = {} }", "'state'"},
        {"system 's' { veiw = {} }", "'view'"},
        {"system 's' { updateWhilePause = true }", "'updateWhilePaused'"},
        {"after(0, function() system 's' { onFinsh = print } end)", "'onFinish'"},
    };
    for (size_t i = 0; i < RTK_COUNT(cases); i++) {
        expect_error(cases[i][0], cases[i][1]);
        expect_outcome(outcome(), "dir/game.lua:1: ");
    }
}

Test(lua_errors, a_helper_with_a_similar_name_is_no_typo_if_it_is_meant) {
    expect_clean("system 's' { update = print, updateUI = print, updates = print, stats = {} }");
    expect_clean("system 's' { updates = print, unwatched = { 'updates' } }");
    expect_clean("system 's' { updates = print } scenario { unwatched = 's.updates' }");
}

Test(lua_errors, a_value_of_the_wrong_kind_is_named) {
    static const char *const cases[][2] = {
        {"scenario { duration = '3' }", "duration must be a number, not a string"},
        {"scenario { duration = 0 }", "duration must be more than 0"},
        {"scenario { seed = 1.5 }", "seed must be a whole number"},
        {"scenario { tolerance = { x = -1 } }", "the tolerance for 'x' is -1"},
        {"scenario { tolerance = { 6 } }", "each key of tolerance"},
        {"scenario { runs = { 60, nil, 30 } }", "runs has a nil"},
        {"scenario { input = { at = 1, press = 'A' } }", "input must be a list"},
        {"scenario { input = { { press = 'A' } } }", "input 1 needs either"},
        {"scenario { input = { { at = 1, tick = 1, press = 'A' } } }", "input 1 needs either"},
        {"scenario { input = { { at = 1 } } }", "input 1 has 0 events"},
        {"scenario { input = { { at = 1, press = '' } } }", "is empty"},
        {"Input.down(('A'):rep(32))", "is too long"},
        {"scenario { input = { { at = 1, pointerup = { 1 } } } }", "pointerup needs a position"},
        {"scenario {} scenario {}", "a second time"},
        {"after(0, function() scenario {} end)", "while the game runs"},
        {"system {}", "a system's name"},
        {"system 's' { update = 1 }", "s.update must be a function"},
        {"system 's' { state = 1 }", "s.state must be a table"},
        {"system 's' {} system 's' {}", "attached already"},
        {"Time.dt = 1", "Time.dt is read-only"},
        {"Time.paused = 0", "Time.paused must be true or false"},
        {"setTimeout(100, print)", "give the function first"},
        {"after(print, 1)", "give the seconds first"},
        {"spawn('e', { Transform = { x = '1' } })", "Transform.x must be a number"},
        {"spawn('e').hp = 3", "cannot assign 'hp'"},
        {"print(spawn('e').Body.vx)", "spawned without a Body"},
    };
    for (size_t i = 0; i < RTK_COUNT(cases); i++)
        expect_error(cases[i][0], cases[i][1]);
}
