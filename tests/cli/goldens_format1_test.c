/* Goldens that release 1.0.0 recorded. They are never recorded again. */
#include "tests/support/shell.h"

static void copy_fixtures(void) {
    enter_scratch();
    shell_exits(0, "cp -R \"$SOURCE\"/tests/fixtures/format1/. .");
}

TestSuite(goldens_format1, .init = copy_fixtures, .fini = leave_scratch);

Test(goldens_format1, a_scenario_is_still_guarded) {
    expect_contains(shell_exits(0, "retick verify ball.lua").out, "2 runs, 60 ticks, 45 frames");
    shell_exits(0, "retick verify ball.lua -f 144");
    shell_exits(0, "sed -i 's/y + 2/y + (Time.tick < 9 and 2 or 3)/' ball.lua");
    const char *out = shell_exits(1, "retick verify ball.lua").out;
    expect_contains(out, "state first differs at tick 9 ");
    expect_contains(out, "ball.state.y  60 (golden), 82 (now)");
    expect_lacks(out, "adapter");
    out = shell_exits(1, "retick verify ball.lua --json").out;
    cr_expect_eq(number_at(out, "scenarios/0/format"), 1);
    cr_expect(json_is_null(json_at(out, "scenarios/0/fields")));
}

Test(goldens_format1, its_input_file_counts_from_the_current_folder) {
    expect_contains(shell_exits(1, "echo '0.3 press Space' > keys.txt; retick verify ball.lua").out,
                    "state first differs at tick 13 ");
}

Test(goldens_format1, a_family_is_named_by_its_hash) {
    shell_exits(0, "retick verify crowd.lua");
    expect_contains(shell_exits(1, "sed -i 's/ 7 / 8 /' crowd.lua; retick verify crowd.lua").out,
                    "crowd.state.list[*]  one or more of these 200 fields");
}

/* `walk` is 1 only if the game was sent `option release 1.0`. */
Test(goldens_format1, a_game_is_played_and_sifted_as_it_was) {
    shell_exits(0, "retick verify cart.lua");
    shell_exits(0, "sed -i 's/{end - now}/{1000 * (end - now)}/' cart.py; retick verify cart.lua");
    const char *out = shell_exits(1, "sed -i 's/4 \\*/5 */' cart.py; retick verify cart.lua").out;
    expect_contains(out, "a correction to the adapter's clock since release 1.0 may be the cause");
}

Test(goldens_format1, recording_again_gives_format_3) {
    shell_exits(0, "retick record cart.lua && retick verify cart.lua");
    expect_contains(read_file("golden/cart.golden"), "retick golden 3\n");
    expect_contains(read_file("golden/cart.golden"), "  walk = 2\n");
}
