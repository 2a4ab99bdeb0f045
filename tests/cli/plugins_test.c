#include "tests/support/plugin.h"

SCRATCH_SUITE(plugins);

Test(plugins, every_command_takes_one_and_each_run_has_fresh_statics) {
    build_plugin("faulty_plugin.c", "");
    result run =
        shell_exits(0, "retick run game.so -d 1 --watch '*.ticks' --json | grep '\"tick\":60,'");
    cr_expect_eq(number_at(run.out, "fields/counter.state.ticks"), 60);
    expect_contains(shell_exits(0, "retick diff game.so -d 1 -j 1").out, "identical");
    shell_exits(0, "retick record game.so -d 1 && retick verify game.so");
    shell_exits(0, "retick hunt game.so -d 0.2");
}

Test(plugins, reports_name_the_field_of_a_struct) {
    build_plugin("faulty_plugin.c", "");
    shell_exits(0, "retick record game.so -d 1");
    build_plugin("faulty_plugin.c", "'-DFAULT=counts.x = rtk_clock(sim, RTK_DT)'");
    result diff = shell_exits(1, "retick diff game.so -f 60,30 -d 1 --json");
    cr_expect_eq(number_at(diff.out, "runs/1/firstTick/tick"), 40);
    cr_expect_str_eq(string_at(diff.out, "runs/1/firstTick/fields/0/path"), "counter.state.x");
    expect_contains(shell_exits(1, "retick verify game.so").out, "counter.state.x");
    shell_exits(1, "retick hunt game.so -d 1");
}

static void expect_trouble_at_tick_40(const char *fault) {
    const char *const commands[] = {"run -f 30", "diff -f 30,20", "verify", "record -f 30", "hunt"};
    build_plugin("faulty_plugin.c", "");
    shell_exits(0, "retick record game.so -d 1 -f 30");
    build_plugin("faulty_plugin.c", text_of("'-DFAULT=%s'", fault));
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        result done = shell_exits(2, "retick %s game.so -d 1 --timeout 300ms 2>&1", commands[i]);
        expect_contains(done.out, "game.so");
        expect_contains(done.out, commands[i][0] == 'h' ? "run 60" : "run 30");
        expect_contains(done.out, "tick 40");
    }
}

Test(plugins, a_crash_gives_the_run_and_the_tick) {
    expect_trouble_at_tick_40("raise(SIGSEGV)");
}

Test(plugins, a_hang_gives_the_run_and_the_tick) {
    expect_trouble_at_tick_40("for (;;) pause()");
    build_plugin("faulty_plugin.c", "'-DFAULT=for (;;) {}'");
    const char *spun = shell_exits(2, "retick run game.so -f 30 -d 1 --timeout 300ms").err;
    expect_contains(spun, "run 30");
    expect_contains(spun, "tick 40");
}

Test(plugins, a_call_to_exit_is_no_pass) {
    expect_trouble_at_tick_40("extern void exit(int); exit(0)");
}

Test(plugins, another_interface_version_is_refused) {
    build_plugin("faulty_plugin.c", "-DVERSION=2");
    expect_contains(shell_exits(2, "retick diff game.so").err,
                    "interface version 2, but this retick has version 1");
}

Test(plugins, a_file_that_is_no_plugin_is_refused) {
    build_plugin("arcade.c", "-DARCADE_IS_LINKED_IN");
    expect_contains(shell_exits(2, "retick run game.so").err, "RTK_PLUGIN(setup)");
    write_file("game.so", "not a library");
    expect_contains(shell_exits(2, "retick run game.so").err, "cannot load it");
}

Test(plugins, a_pointer_cannot_be_described) {
    write_file("bad.c", "#include <retick.h>\n"
                        "struct s { int *p, q; };\n"
                        "const rtk_member m[] = {RTK_FIELD(struct s, M), RTK_END};\n");
    for (int cpp = 0; cpp < 2; cpp++) {
        const char *check = text_of("cc -x %s -fsyntax-only " PUBLIC_HEADERS, cpp ? "c++" : "c");
        shell_exits(0, "%s -DM=q bad.c", check);
        shell_exits(1, "%s -DM=p bad.c", check);
    }
}

Test(plugins, one_in_cpp_hashes_as_the_same_data_in_lua) {
    shell_exits(0, "c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -shared -fPIC "
                   "-fvisibility=hidden " PUBLIC_HEADERS
                   " $SOURCE/tests/fixtures/plugin.cpp -o game.so");
    write_file(
        "game.lua",
        "system 'game' {\n"
        "  state = { mood = -1, lit = true, name = 'cpp', tiles = {{1, 2}, {3, 4}}, trail = {} },\n"
        "  updateFixed = function(self) table.insert(self.state.trail, Time.tick) end }");
    cr_expect_str_eq(shell_exits(0, "retick run game.so -d 1 --rows").out,
                     shell_exits(0, "retick run game.lua -d 1 --rows").out);
}

Test(plugins, the_libraries_export_only_rtk_names_and_hold_no_lua) {
    const char *shared = shell_exits(0, "nm -D --defined-only " RETICK_BUILD "/libretick.so").out;
    expect_contains(shared, " T rtk_test_diff\n");
    write_file("shared", shared);
    cr_expect_str_eq(shell("grep -v ' rtk_' shared").out, "");
    /* What is exported is exactly what the headers declare. */
    cr_expect_str_eq(
        shell("cut -d' ' -f3 shared | sort").out,
        shell("sed -nE 's/^RTK_API [^(]*(rtk_[a-z0-9_]+)\\(.*/\\1/p' $SOURCE/replay/include/*.h "
              "$SOURCE/sim/include/retick/*.h | sort")
            .out);
    cr_expect_str_eq(
        shell("nm -g --defined-only " RETICK_BUILD "/libretick.a | grep ' [A-Z] ' | grep -v rtk_")
            .out,
        "");
    const char *dynamic = shell_exits(0, "readelf -dsW " RETICK_BUILD "/libretick.so").out;
    expect_contains(dynamic, "soname: [libretick.so.1]");
    expect_lacks(dynamic, "lua_");
    expect_lacks(dynamic, "liblua");
}

Test(plugins, a_fault_is_traced_to_its_callback_and_advised_on_in_c) {
    const char *const faults[][2] = {{"-dot.x * 5 * dt", "approximate-decay: dot.view.x"},
                                     {"getpid()", "not-repeatable"},
                                     {"1", "per-frame-step: dot.view.x, in dot.update"}};
    const char *out = NULL;
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        build_plugin("drifting_plugin.c", text_of("'-DSTEP=%s'", faults[i][0]));
        out = shell_exits(1, "retick diff game.so -f 60,30 -d 1").out;
        expect_contains(out, faults[i][1]);
    }
    /* 60 steps against 30, rounded up. */
    expect_contains(out, "rtk_add_tolerance(sim, \"dot.view.x\", 31, false);\n");
}
