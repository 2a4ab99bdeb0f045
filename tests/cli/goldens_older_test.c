/* Goldens that releases 1.0.0 and 1.1.0 recorded. They are never recorded again. */
#include "tests/support/shell.h"

static void copy_fixtures(void) {
    enter_scratch();
    shell_exits(0, "cp -R \"$SOURCE\"/tests/fixtures/format1/. .");
}

TestSuite(goldens_older, .init = copy_fixtures, .fini = leave_scratch);

Test(goldens_older, a_scenario_is_still_guarded) {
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

Test(goldens_older, its_input_file_counts_from_the_current_folder) {
    expect_contains(shell_exits(1, "echo '0.3 press Space' > keys.txt; retick verify ball.lua").out,
                    "state first differs at tick 13 ");
}

Test(goldens_older, a_family_is_named_by_its_hash) {
    shell_exits(0, "retick verify crowd.lua");
    expect_contains(shell_exits(1, "sed -i 's/ 7 / 8 /' crowd.lua; retick verify crowd.lua").out,
                    "crowd.state.list[*]  one or more of these 200 fields");
}

static result verify_edited(int code, const char *edit, const char *flags) {
    return shell_exits(code, "sed -i '%s' cart.py; retick verify cart.lua %s", edit, flags);
}

#define WITHOUT_DT "s/set dt.t{end - now}.n//;"

Test(goldens_older, a_game_that_gives_the_same_hashes_is_judged_by_them) {
    expect_lacks(verify_edited(0, WITHOUT_DT, "").out, "record");
    const char *between_checkpoints = "s/{3 \\* end}/{3 * end + (0.09 < end < 0.11)}/";
    expect_contains(verify_edited(1, between_checkpoints, "").out,
                    "run 60: the view first differs at frame 6 (100 ms), and agrees again");
}

Test(goldens_older, other_hashes_leave_the_values_at_checkpoints) {
    const char *out = shell_exits(0, "retick verify cart.lua").out;
    expect_contains(out, "so only its values at checkpoints were compared\n");
    expect_contains(out, "run 'retick record' again");
    out = shell_exits(0, "retick verify cart.lua --json").out;
    cr_expect_str_eq(string_at(out, "scenarios/0/runs/1/basis"), "checkpoints");
    cr_expect(json_is_null(json_at(out, "scenarios/0/runs/1/firstFrame")));

    out = verify_edited(1, "s/3 \\* end/4 * end/", "").out;
    expect_contains(out, "the view first differs between frames 0 and 18");
    expect_contains(out, "glow  0.8999999999999999 (golden), 1.2 (now)");
}

Test(goldens_older, ticks_whose_hashes_still_hold_are_judged_by_them) {
    expect_contains(verify_edited(1, "s/{4 \\* steps}/{4 * steps + (steps == 5)}/", "").out,
                    "run 60, 30: state first differs at tick 5 ");
}

Test(goldens_older, a_field_may_be_new_but_not_gone) {
    const char *out = verify_edited(0, "s/set x/set seen\\\\t{steps}\\\\nset x/", "").out;
    expect_contains(out, "fields that it does not hold: seen\n");
    verify_edited(0, "", "-f 144");
    verify_edited(1, "s/4 \\* steps/5 * steps/", "-f 144");
    out = verify_edited(1, "s/5 \\* steps/4 * steps/; s/set glow/set shine/", "").out;
    expect_contains(out, "glow  0 (golden), nil (now)");
}

Test(goldens_older, recording_again_gives_format_3) {
    shell_exits(0, "retick record cart.lua");
    expect_contains(read_file("golden/cart.golden"), "retick golden 3\n");
    expect_lacks(shell_exits(0, "retick verify cart.lua").out, "earlier release");
}

static result verify_herd(int code, const char *edit) {
    return shell_exits(code,
                       "cp -R \"$SOURCE\"/tests/fixtures/format2/. .; sed -i '%s' herd.py; "
                       "retick verify herd.lua",
                       edit);
}

#define WITH_GRASS "s/fields = {/&\"grass\": x, /;"

Test(goldens_older, format_2_follows_the_fields_that_it_holds_through_every_frame) {
    expect_lacks(verify_herd(0, "").out, "record");
    const char *out = verify_herd(0, WITH_GRASS).out;
    expect_contains(out, "so only the fields that it holds were compared\n");
    expect_contains(out, "fields that it does not hold: grass\n");
    expect_contains(verify_herd(1, WITH_GRASS "s/\"dog\": x/& + (x == 20)/").out,
                    "dog  from frame 4 of run 60");
    expect_contains(verify_herd(1, "s/dog/wolf/").out, "fields removed: dog\n");
}

Test(goldens_older, a_new_member_of_a_family_is_the_games_doing) {
    expect_contains(verify_herd(1, "s/fields = {/&\"sheep[2]\": x, /").out,
                    "fields added: sheep[2]\n");
}
