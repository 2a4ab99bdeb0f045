/* What a scenario cannot do, and how its files are read. */
#include "tests/sim/lua/play.h"

LUA_SUITE(lua_sandbox);

Test(lua_sandbox, what_is_left_out_is_nil_and_explains_itself) {
    expect_clean("expect(not (os or io or debug or collectgarbage or dofile or loadfile "
                 "or string.dump))");
    expect_error("os.time()", "scenarios have no os library");
    expect_error("local io = io io.open('x', 'w')", "scenarios have no io library");
    expect_error("collectgarbage()", "scenarios have no collectgarbage");
    expect_error("string.dump(print)", "scenarios have no string.dump");
}

Test(lua_sandbox, only_text_is_loaded) {
    expect_printed("print(load('return 1 + x', 'sum', 'b', { x = 2 })(), load('return math')() == "
                   "math, (select(2, load('\\27Lua')):match 'binary chunk'))",
                   "3\ttrue\tbinary chunk;");
    expect_error("\x1bLua", "dir/game.lua: this is compiled Lua");
}

Test(lua_sandbox, finalisers_are_refused) {
    expect_error("setmetatable({}, { __gc = print })", "game.lua:1: a metatable has __gc");
}

Test(lua_sandbox, a_source_may_have_a_bom_a_shebang_and_any_line_ending) {
    expect_error("\xEF\xBB\xBF#!/usr/bin/env retick\r\n\r\nerror 'here'\r\n", "game.lua:3: here");
    expect_error("#!/usr/bin/env retick\rerror 'here'", "game.lua:2: here");
    expect_clean("");
}

Test(lua_sandbox, a_module_is_loaded_once) {
    modules[0].path = "lib/sum.lua";
    modules[0].source = "\xEF\xBB\xBFprint(...) return { of = function(a, b)\nreturn a + b end }";
    expect_printed("print(require('lib.sum').of(1, 2), require 'lib/sum' == require 'lib.sum')",
                   "lib.sum;3\ttrue;");
    expect_error("require('lib.sum').of()", "dir/lib/sum.lua:2: attempt to perform arithmetic");
    expect_error("\nrequire 'nope'", "game.lua:2: cannot require 'nope': there is no nope.lua");
}

Test(lua_sandbox, require_tries_each_part_of_the_path_in_turn) {
    modules[0].path = "kit/init.lua", modules[0].source = "return 'folder'";
    modules[1].path = "lib/kit.lua", modules[1].source = "return 'library'";
    expect_printed("print(require 'kit')", "folder;");
    expect_printed("package.path = './lib/?.lua;;' .. package.path print(require 'kit')",
                   "library;");
    expect_error("require 'a.b'", "there is no a/b.lua or a/b/init.lua; package.path says");
    expect_error("package.path = '?' require 'kit'", "must end in .lua");
    expect_error("package.loaded.kit = 1", "no package.loaded, only package.path");
}

Test(lua_sandbox, require_stays_below_the_folder) {
    expect_error("require '../secret'", "below the scenario's folder");
    expect_error("require 'a/../../secret'", "below the scenario's folder");
    expect_error("require '/etc/secret'", "below the scenario's folder");
    expect_error("require '.etc.secret'", "below the scenario's folder");
    expect_error("require 'C:\\\\secret'", "below the scenario's folder");
}

Test(lua_sandbox, a_cycle_is_refused_but_a_failed_module_is_no_cycle) {
    modules[0].path = "a.lua", modules[0].source = "require 'b'";
    modules[1].path = "b.lua", modules[1].source = "require 'a'";
    modules[2].path = "c.lua", modules[2].source = "\nx = = 1";
    expect_error("require 'a'", "dir/b.lua:1: 'a' is required while it is still loading");
    expect_error("pcall(require, 'c') require 'c'", "dir/c.lua:2: unexpected symbol");
}

Test(lua_sandbox, a_huge_string_is_stopped_with_its_line_even_under_pcall) {
    expect_error("pcall(function()\nlocal s = ('x'):rep((1 << 31) - 1) end) print 'went on'",
                 "game.lua:2: the script needs over 2 GB");
    expect_diary("");
}

/* An interrupt comes from a signal; here, from the host's print. */
static void interrupt_now(void *unused, const char *line, size_t length) {
    (void)unused, (void)length;
    rtk_sim_interrupt(sim, strcmp(line, "last") == 0);
}

static const char *interrupted(const char *source) {
    close_rig();
    sim = rtk_sim_create(&(rtk_host){.print = interrupt_now});
    rtk_lua_load(sim, "game.lua", source, strlen(source));
    return outcome();
}

Test(lua_sandbox, nothing_catches_an_interrupt, .timeout = 120) {
    static const char *const wrappers[] = {
        "pcall(spin)",
        "xpcall(spin, spin)",
        "xpcall(error, spin)",
        "coroutine.resume(coroutine.create(spin))",
        "pcall(coroutine.wrap(spin))",
        "load(spin)",
        "pcall(function() local _ <close> = setmetatable({}, { __close = spin }) spin() end)"};
    for (size_t i = 0; i < RTK_COUNT(wrappers); i++) {
        char source[300];
        snprintf(source, sizeof source,
                 "local function spin()\nprint() while true do end end\nwhile true do %s end",
                 wrappers[i]);
        expect_outcome(interrupted(source), "game.lua:2: the script ran too long");
    }
    expect_outcome(interrupted("\n\nprint 'last'"), "game.lua:3: the script ran too long");
}
