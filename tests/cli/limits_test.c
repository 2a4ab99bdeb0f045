/* Past each limit in docs/reference/limits.md, the refusal comes under a cap on memory and
 * processor time. */
#include "tests/support/shell.h"

SCRATCH_SUITE(limits);

#ifdef __SANITIZE_ADDRESS__
#define CAPS "ulimit -t 60" /* ASan reserves terabytes. */
#else
#define CAPS "ulimit -t 10; ulimit -v 200000"
#endif

static void expect_refusal(const char *arguments, const char *cause) {
    expect_contains(shell_exits(2, CAPS "; retick %s 2>&1", arguments).out, cause);
}

static void expect_stopped(const char *script, const char *cause) {
    write_file("bad.lua", script);
    expect_refusal("run bad.lua --timeout 600", cause);
}

static void write_game(const char *settings) {
    write_file("game.lua", text_of("scenario { %s } system 's' { state = { x = 1 } }", settings));
}

Test(limits, a_run_with_too_many_frames_is_refused_before_any_is_played) {
    write_game("");
    write_file("a.esanim", "{\"frames\":[{\"texture\":\"a\"}]}");
    write_file("short.trace", "retick trace 1\n1 ms\n");
    expect_refusal("run game.lua -d 9000h -f 100000", "3240000 million frames, over the limit");
    expect_refusal("run game.lua -d 1010 -f 100000", "101 million frames");
    expect_refusal("diff game.lua -d 400h -f 60,1000", "run 1000 would take 1440 million frames");
    expect_refusal("run game.lua -d 30h -t short.trace --loop", "108 million frames");
    expect_refusal("hunt game.lua -d 9000h", "million frames");
    expect_refusal("clip a.esanim -d 9000h -f 60", "1944 million frames");
    shell_exits(0, "retick run game.lua -d 9000h -t short.trace");
    write_game("maxDt = 0.000001, duration = 200");
    expect_refusal("run game.lua", "200 million frames");
}

Test(limits, a_run_with_too_many_ticks_is_refused) {
    write_game("tickRate = 10000");
    expect_refusal("run game.lua -d 3h", "108 million ticks");
}

Test(limits, a_golden_with_too_many_runs_is_refused_before_it_is_played) {
    write_game("runs = (function() local r = {} for i = 1, 1025 do r[i] = i end return r end)()");
    expect_refusal("record game.lua", "limit of 1024 runs");
}

Test(limits, rates_and_times_have_ends) {
    write_game("");
    expect_refusal("run game.lua -f 100001", "0.001 to 100000 FPS");
    expect_refusal("run game.lua -f 60+hitch=3601s@1", "up to an hour");
    expect_refusal("run game.lua -d 10001h", "10,000 hours");
    expect_stopped("scenario { tickRate = 10001 }", "from 1 to 10000");
    expect_stopped("Time.scale = 1001", "the most is 1000");
}

Test(limits, deep_state_and_endless_recursion_are_stopped) {
    expect_stopped("local t = {} for _ = 1, 100000 do t = { t } end system 's' { state = t }",
                   "deep");
    expect_stopped("local function f() return 1 + f() end f()", "stack overflow");
    expect_stopped("local function f() return (('x'):gsub('x', f)) end f()", "stack overflow");
    expect_stopped("local function f() coroutine.wrap(f)() end f()", "stack overflow");
    expect_stopped("local function f() system('s' .. tostring {}) { onAttach = f } end f()",
                   "stack overflow");
}

Test(limits, a_huge_string_is_refused) {
    expect_stopped("local s = ('x'):rep(1e12)", "too large");
    expect_stopped("local s = ('x'):rep((1 << 31) - 1)", "over 2 GB");
}

Test(limits, an_emitter_holds_only_so_many_particles) {
    expect_stopped("spawn('e', { Emitter = { rate = 1e7 } })", "1000000");
    expect_stopped("scenario { tickRate = 1 } spawn('e', { Emitter = { rate = 1e6, life = 9 } })",
                   "over 4194304 particles");
}

#ifndef __SANITIZE_ADDRESS__
Test(limits, what_grows_without_end_meets_the_cap_on_memory_with_a_message) {
    expect_stopped("for _ = 1, 1e9 do spawn('e', { Body = {} }) end", "out of memory");
    expect_stopped("while true do after(1, print) end", "out of memory");
    expect_stopped("local s = 'x' while true do s = s .. s end", "out of memory");
}
#endif

Test(limits, an_endless_loop_is_stopped) {
    write_file("bad.lua", "\nwhile true do end");
    expect_refusal("run bad.lua --timeout 0.2", "bad.lua:2: the script ran too long");
}

Test(limits, logs_that_are_too_large_are_refused) {
    write_file("many.trace", "retick trace 1\n100000001 x 1 ms\n");
    expect_refusal("trace many.trace", "100,000,000 frames");
    write_file("long.trace", "retick trace 1\n2 x 18000001 s\n");
    expect_refusal("trace long.trace", "10,000 hours");
    shell_exits(0, "yes 1 | head -c 2200000 | tr -d '\\n' >wide; yes [ | head -n 100000 >deep");
    expect_refusal("trace wide", "limit of 1 MB");
    shell_exits(0, "(echo '{\"a\":'; cat deep) >deep.json");
    expect_refusal("trace deep.json", "deep");
    expect_refusal("clip deep", "depth");
    shell_exits(0, "yes 16 | head -n 99 >huge && truncate -s 17G huge");
    expect_refusal("trace huge", "16 GB");
    shell_exits(0, "printf '#%%999s\\n' '' >line; yes \"$(cat line)\" | head -n 1000 | gzip >one; "
                   "(printf 'retick trace 1\\n' | gzip; for _ in $(seq 400); do cat one; done) >z");
    expect_refusal("trace z", "over 200 times its size");
}

Test(limits, other_files_that_are_too_large_are_refused_unread) {
    write_game("");
    shell_exits(0, "mkdir golden && truncate -s 20G big.lua big.esanim big golden/game.golden");
    expect_refusal("run big.lua", "limit of 256 MB");
    expect_refusal("run game.lua --input @big", "limit of 256 MB");
    expect_refusal("clip big.esanim", "limit of 16 MB");
    expect_refusal("verify game.lua", "limit of 512 MB");
}

Test(limits, require_follows_no_link_out_of_the_folder) {
    write_file("outside/secret.lua", "print 'got out'");
    write_file("game/file.lua", "require 'secret'");
    write_file("game/folder.lua", "require 'lib.secret'");
    shell_exits(0, "ln -s ../outside/secret.lua game/secret.lua && ln -s ../outside game/lib");
    expect_refusal("run game/file.lua", "outside the scenario's folder");
    expect_refusal("run game/folder.lua", "outside the scenario's folder");
}

Test(limits, package_path_may_name_a_folder_anywhere_and_goldens_follow_it) {
    write_file("src/rules/init.lua", "return { speed = 3 }");
    write_file("other.lua", "return {}");
    write_file("checks/game.lua", "package.path = '../src/?.lua;../src/?/init.lua'\n"
                                  "system 's' { state = { speed = require('rules').speed } }");
    shell_exits(0, "retick record checks/game.lua -d 0.1");
    write_file("src/rules/init.lua", "return { speed = 4 }");
    expect_contains(shell_exits(1, "retick verify checks/game.lua").out, "src/rules/init.lua");
    shell_exits(0, "ln -s ../other.lua src/rules.lua");
    expect_refusal("run checks/game.lua", "rules.lua lies outside");
}

Test(limits, a_scenario_writes_no_file_and_starts_no_program) {
    expect_stopped("io.open('made', 'w')", "no io library");
    expect_stopped("os.execute 'touch made'", "no os library");
    expect_stopped("load \"os.execute 'touch made'\" ()", "no os library");
    expect_stopped("require('os').execute 'touch made'", "cannot require 'os'");
    expect_stopped("package.loadlib('libc.so.6', 'system')", "no package");
    shell_exits(1, "test -e made");
}
