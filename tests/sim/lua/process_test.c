/* What only separate processes can show: sameness, limits and exit codes. */
#include "tests/support/shell.h"

SCRATCH_SUITE(lua_process);

Test(lua_process, every_process_gets_the_same_hashes_wherever_the_file_lies) {
    write_file("deep/er/game.lua",
               "scenario { duration = 0.2 }\n"
               "local shared = { n = 0 }\n"
               "system 's' { state = { bag = { a = shared, b = shared, c = shared }, log = '' },\n"
               "  updateFixed = function(self)\n"
               "    local s, keys, ties = self.state, {}, {}\n"
               "    s.bag['gem' .. math.random(1000)] = shared\n"
               "    for key in pairs(s.bag) do keys[#keys + 1] = key end\n"
               "    for i = 1, 3000 do ties[i] = { rank = i < 2990 and i % 2 or i, id = i } end\n"
               "    table.sort(ties, function(a, b) return a.rank < b.rank end)\n"
               "    s.log = ('%s %s %s %s %s %s'):format(table.concat(keys), next(s.bag), {},\n"
               "      ties[700].id, select(2, pcall(error, 'x', 2)), 1.5)\n"
               "    expect('B' < 'a' and not tonumber '1,5', 'the locale has a say')\n"
               "  end }\n");
    const char *first = shell_exits(0, "retick run deep/er/game.lua --json").out;
    for (int i = 0; i < 5; i++) {
        result again =
            shell_exits(0, "cd deep/er && LC_ALL=de_DE.UTF-8 retick run game.lua --json");
        cr_expect_str_eq(string_at(again.out, "summary/hash"), string_at(first, "summary/hash"));
    }
}

Test(lua_process, print_goes_to_standard_error) {
    write_file("game.lua", "print('hello', 1) system 's' { state = { 1 } }");
    result run = shell_exits(0, "retick run game.lua");
    expect_contains(run.err, "hello\t1\n");
    expect_lacks(run.out, "hello");
}

Test(lua_process, a_failed_expect_exits_1_and_an_error_2) {
    write_file("fails.lua", "after(0, function() pcall(expect, false, 'oh no') end)");
    write_file("breaks.lua", "after(0, function() error 'oh no' end)");
    shell_exits(1, "retick run fails.lua");
    expect_contains(shell_exits(2, "retick run breaks.lua").err, "breaks.lua:1: oh no");
}

Test(lua_process, a_script_that_eats_memory_is_stopped_with_its_line) {
    write_file("game.lua", "local block, kept = ('x'):rep(1 << 24), {}\n"
                           "while true do pcall(function()\n"
                           "  kept[#kept + 1] = block .. #kept end)\n"
                           "end\n");
    expect_contains(shell_exits(2, IN_HUGE_PAGES "retick run game.lua --timeout 600").err,
                    "game.lua:3: the script needs over");
}
