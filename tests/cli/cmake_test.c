#include "tests/support/shell.h"

SCRATCH_SUITE(cmake);

Test(cmake, one_target_records_the_goldens_of_every_call) {
    write_file("CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.20)\n"
               "project(game NONE)\n"
               "enable_testing()\n"
               "add_executable(retick::cli IMPORTED GLOBAL)\n"
               "set_target_properties(retick::cli PROPERTIES\n"
               "  IMPORTED_LOCATION \"" RETICK_BUILD "/retick\")\n"
               "include(\"" RETICK_SOURCE "/cli/package/retick-functions.cmake\")\n"
               "retick_add_tests(a.lua COMMANDS verify ARGS -d 0.1 -i \"0.05 press KeyA\")\n"
               "retick_add_tests(only_diff.lua COMMANDS diff ARGS -d 0.1)\n"
               "add_subdirectory(more)\n");
    write_file("more/CMakeLists.txt", "retick_add_tests(. GOLDEN kept ARGS -d 0.1)\n");
    write_file("a.lua", "system 'p' { state = { x = 0 } }");
    shell_exits(0, "cp a.lua only_diff.lua; cp a.lua more/b.lua; cp a.lua more/c.lua\n"
                   "cmake -S . -B out -G Ninja && cmake --build out");
    expect_contains(shell_exits(8, "ctest --test-dir out").out, "3 tests failed out of 6");
    shell_exits(0, "cmake --build out --target retick_record && ctest --test-dir out");
    cr_expect_str_eq(shell("find . -name '*.golden' | sort").out,
                     "./golden/a.golden\n./more/kept/b.golden\n./more/kept/c.golden\n");
    expect_contains(read_file("golden/a.golden"), "input \"0.05 press KeyA\"");
}
