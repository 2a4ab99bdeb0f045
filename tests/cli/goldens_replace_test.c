/* What `record` may write over. */
#include "tests/support/shell.h"

static void write_two(void) {
    enter_scratch();
    const char *scenario = "scenario { duration = 0.1 } system 'a' { state = { x = %d } }";
    write_file("a/main.lua", text_of(scenario, 1));
    write_file("b/main.lua", text_of(scenario, 2));
    shell_exits(0, "retick record a/main.lua");
}

TestSuite(goldens_replace, .init = write_two, .fini = leave_scratch);

static void expect_refused(const char *scenario, const char *remedy) {
    const char *before = read_file("golden/main.golden");
    expect_contains(shell_exits(2, "retick record %s", scenario).err, remedy);
    cr_expect_str_eq(read_file("golden/main.golden"), before);
}

Test(goldens_replace, the_golden_of_another_scenario_stays) {
    expect_refused("b/main.lua", "the golden of a/main.lua, and not of b/main.lua; give each");
    shell_exits(0, "retick record b/main.lua --golden b/golden && retick verify a/main.lua");
}

Test(goldens_replace, a_scenario_keeps_its_golden_by_any_path_and_when_it_moves) {
    shell_exits(0, "cd b && retick record ../a/main.lua -f 50 --golden ../golden");
    shell_exits(0, "mv a c && retick record c/main.lua");
}

Test(goldens_replace, an_edited_golden_and_a_strangers_file_stay) {
    shell_exits(0, "sed -i 's/x = 1/x = 7/' golden/main.golden");
    expect_refused("a/main.lua", "delete it and run 'retick record'");
    write_file("golden/main.golden", "the output of another tool's test\n");
    expect_refused("a/main.lua", "not a golden");
    write_file("golden/main.golden", "retick golden 99\n");
    expect_refused("a/main.lua", "from a newer retick");
}

Test(goldens_replace, other_line_endings_and_a_merge_conflict_are_no_edit) {
    shell_exits(0, "sed -i 's/$/\\r/' golden/main.golden && retick record a/main.lua");
    shell_exits(0, "sed -i '3i <<<<<<< HEAD' golden/main.golden && retick record a/main.lua");
}

Test(goldens_replace, the_advice_to_record_again_has_the_flags_of_the_golden) {
    shell_exits(0, "retick record a/main.lua -f 50 --input '0 press Space'");
    expect_contains(
        shell_exits(1, "sed -i 's/x = 1/x = 3/' a/main.lua; retick verify a/main.lua").out,
        "again, with the same flags: --fps 50 --input '0 press Space'\n");
}
