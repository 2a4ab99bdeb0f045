/* From a game's diagnosis and its whole runs to the verdict, the report and a hunt. */
#include "tests/support/mock_game.h"
#include "tests/support/scenario.h"

#include <string.h>

SCRATCH_SUITE(verdicts);

static const char *diff_as_json(int code, const char *arguments) {
    return shell_exits(code, "retick diff g.lua --json %s", arguments).out;
}

Test(verdicts, correct_motion_passes_under_the_default_pacings_and_says_what_that_covers) {
    write_game("x = dt = 0; say('note the map was not walked')", "x += 90 * d; dt = d", "");
    const char *out = diff_as_json(0, "-i '0.5 keydown KeyA'");
    const char *const names[] = {"60", "30", "144", "240", "60+jitter=2ms", "60+hitch=200ms@0.5s"};
    cr_assert_eq(count_at(out, "runs"), 6);
    for (int i = 0; i < 6; i++)
        expect_string(out, text_of("runs/%d/name", i), names[i]);
    cr_expect_eq(count_at(out, "findings"), 0);
    cr_expect_eq(count_at(out, "runs/1/gaps"), 0);
    expect_string(out, "runs/1/leftOut/0/path", "dt");
    expect_string(out, "coverage/input/0", "0.5 keydown KeyA");
    expect_string(out, "unseen/0", "the map was not walked");
    out = shell_exits(0, "retick diff g.lua -f 60,30").out;
    expect_contains(out, "\nCovered:       1 s of play with no input;");
    expect_contains(out, "\nLeft out:      dt (the frame's length)\n");
    expect_contains(out, "\nNot seen:      the map was not walked\n");
    expect_contains(shell_exits(0, "retick hunt g.lua --runs 1 -f 60,30").out, "not walked");
}

Test(verdicts, a_game_in_which_nothing_moves_has_none) {
    expect_contains(diff(2, "x = 0", "", "").err, "--input");
    expect_contains(diff(2, "dt = now = 0", "dt = d; now = t", "").err, "nothing to compare");
    shell_exits(2, "retick hunt g.lua --runs 1 -f 60,30");
}

Test(verdicts, a_step_per_frame_is_told_as_a_player_sees_it_with_its_line) {
    write_game("x = y = 0", "x += 2; y += 90 * d\nif 'trace' in options: say('where x\\tlogic:1')",
               "");
    const char *out = shell_exits(1, "retick diff g.lua -f 60,30").out;
    expect_contains(out, "logic:1: per-frame-step: x\n");
    expect_contains(out, "x moves at half speed at 30 FPS\n    120 a second (60), 60 a second (30) "
                         "at 133.3 ms, off by 60\n");
    expect_contains(out, "Again: retick diff g.lua --fps 60,30\n");
    /* 60 at 1 s, against the reference's 116 two of its frames earlier. */
    out = diff_as_json(1, "-f 60,30,60");
    expect_number(out, "runs/1/gaps/0/gap", 56);
    expect_number(out, "runs/1/gaps/0/reference", 116);
    cr_expect(json_is_false(json_at(out, "runs/1/gaps/0/passes")));
    expect_string(out, "runs/2/verdict", "identical");
}

Test(verdicts, a_tolerance_rules_its_field) {
    write_game("x = 0", "x += 2", "");
    cr_expect_eq(count_at(diff_as_json(0, "-f 60,30 --tolerance x=56"), "findings"), 0);
    expect_string(diff_as_json(1, "-f 60,30 --tolerance x=53"), "runs/1/cause/kind",
                  "per-frame-step");
    /* A pixel and a half is too little to see, but more than was allowed. */
    write_game(
        "x = 0",
        "x = min(400 * t, 200) + 1.5 * (d > 0.02)\nif 'trace' in options: say('where x\\tlogic:1')",
        "");
    const char *out = diff_as_json(0, "-f 60,30");
    cr_expect(json_is_true(json_at(out, "runs/1/gaps/0/passes")));
    out = diff_as_json(1, "-f 60,30 --tolerance x=1");
    expect_string(out, "findings/0/kind", "over-tolerance");
    expect_number(out, "findings/0/line", 1);
    expect_number(out, "findings/0/measured/gap", 1.5);
}

/* 330 a second at 60 FPS, and 315 at 30. */
Test(verdicts, a_warning_fails_only_on_request) {
    write_game("x = 0", "x += 300 * d + 0.5", "");
    const char *out = shell_exits(0, "retick diff g.lua -f 60,30").out;
    expect_contains(out, "g.lua: warning: per-frame-step: x\n");
    out = diff_as_json(1, "-f 60,30 --fail-on warning --junit out.xml");
    expect_string(out, "runs/1/verdict", "close");
    expect_contains(read_file("out.xml"), "failures=\"1\"");
}

Test(verdicts, a_game_that_moves_per_frame_throughout_is_told_so_once) {
    write_game("x = y = z = 0; say('limit 40')", "x += 2; y += 3; z -= 4", "");
    const char *out = shell_exits(1, "retick diff g.lua -f 20").out;
    expect_contains(out, "This game moves per frame throughout (3 lines), so its cap of 40 FPS is");
    cr_expect_null(strstr(strstr(out, "Fix:") + 1, "Fix:"), "%s", out);
    for (int name = 'x'; name <= 'z'; name++)
        expect_contains(out, text_of("per-frame-step: %c\n", name));
}

Test(verdicts, faults_are_told_apart) {
    expect_contains(diff(1, "x = 0", "x += 6000 * d * d", "").out, "dt-twice");
    expect_contains(diff(1, "x = 0", "x = int(x + 230 * d)", "").out, "dropped-remainder");
}

Test(verdicts, a_field_that_is_rolled_on_every_frame_blames_the_dice) {
    const char *step = "\nx += n * 7919 % 101; say(f'draws {n}')\n"
                       "if 'trace' in options: say('where x\\tlogic:2')";
    expect_contains(diff(1, "x = 0", step, "").out, "logic:2: random-per-frame");
}

Test(verdicts, a_small_step_error_passes_and_so_does_a_games_own_clamp) {
    diff(0, "x = 0; v = 300", "v *= 0.95 ** (d * 60); x += v * d", "");
    write_game("x = 0", "x += 300 * min(d, 0.1)", "");
    shell_exits(0, "retick diff g.lua -f 60,60+hitch=400ms@0.3s");
}

Test(verdicts, an_event_may_be_two_frames_late_but_no_more) {
    diff(0, "x = on = 0", "x = 90 * t; on = int(t > (0.51 if d < 0.02 else 0.54))", "");
    diff(1, "x = on = 0", "x = 90 * t; on = int(t > (0.51 if d < 0.02 else 0.8))", "");
}

Test(verdicts, a_tick_that_is_taken_once_a_frame_runs_slow) {
    expect_contains(diff(1, "x = 0", "x += 2; row('tick')", "").out, "half speed");
    shell_exits(1, "retick record g.lua -f 60 && retick verify g.lua -f 30");
}

Test(verdicts, ticks_are_compared_exactly) {
    write_game("steps = x = 0",
               "while (steps + 1) / 50 <= t: steps += 1; x += 2 + 1e-6 * d; row('tick')", "");
    const char *out = diff_as_json(1, "-f 50,30");
    expect_string(out, "findings/0/kind", "ticks-differ");
    expect_string(out, "findings/0/path", "x");
}

/* No experiment lasts long enough to count that many short frames. */
Test(verdicts, a_crash_that_only_a_whole_run_meets_is_an_error) {
    write_game("x = 0", "x += 90 * d; assert n < 400 or d < 0.004 or t > 3, 'too many'", "");
    const char *out = shell_exits(1, "retick diff g.lua -f 60,240 -d 2").out;
    expect_contains(out, "g.lua: crash\n  at 240 FPS, in frame 400: the game crashed");
    expect_contains(out, "AssertionError: too many\n");
}

Test(verdicts, where_branches_are_copies_an_unstable_field_is_left_out) {
    write_file("g.py",
               "import os, pygame\npygame.init()\nscreen = pygame.display.set_mode((99, 99))\n"
               "clock, x, pid = pygame.time.Clock(), 0, os.getpid()\nwhile True:\n"
               "    x += 0.09 * clock.tick()\n    pygame.display.flip()\n");
    const char *out = shell_exits(0, "retick diff g.py -d 0.3 -f 60,30 --tolerance '*=5'").out;
    expect_contains(out, "pid (differs between two plays)");
}

Test(verdicts, a_hunt_takes_games_too) {
    write_game("x = y = 0", "x += 90 * d; y += 3 * (0.045 < d < 0.055)", "");
    const char *out = shell_exits(1, "retick hunt g.lua --runs 2 --html page.html --json").out;
    expect_string(out, "pacing", "20");
    expect_string(out, "findings/0/path", "y");
    expect_contains(read_file("page.html"), "\"findings\":[{");
}

Test(verdicts, a_hunt_tries_no_frame_faster_than_the_cap) {
    write_game("x = y = 0; say('limit 24')", "x += 90 * d; y += 3 * (0.03 < d < 0.04)", "");
    shell_exits(0, "retick hunt g.lua --runs 1");
    shell_exits(1, "retick hunt g.lua --runs 1 -f 24");
}

/* With no tolerance to spare, the gaps of whole runs decide. */
static void expect_gap(bool gap, const char *rates, const char *step) {
    write_game("x = m = 0", text_of("m += 90 * d\n%s", step), "tolerance = { x = 0 }");
    shell_exits(gap, "retick diff g.lua --no-explain -f %s", rates);
}

Test(verdicts, in_a_gap_a_value_may_be_one_frame_late_and_absence_is_a_value) {
    expect_gap(false, "60,30", "x = int(t > (0.51 if d < 0.02 else 0.54))");
    expect_gap(true, "60,30", "x = int(t > (0.51 if d < 0.02 else 0.58))");
    write_game("m = 0", "m += 90 * d\nif d > 0.02: say('set x\\t0')", "tolerance = { x = 0 }");
    shell_exits(1, "retick diff g.lua -f 60,30");
}

Test(verdicts, a_state_within_one_frame_of_the_reference_and_a_wrap_are_no_gaps) {
    expect_gap(false, "60,240", "x = 99 if 0.501 < t < 0.516 else 0");
    expect_gap(true, "60,240", "x = 99 if 0.501 < t < 0.54 and d < 0.01 else 0");
    expect_gap(false, "30,60,144", "x = (x + 17 * d) % 2");
    expect_gap(true, "60,50", "x = (x + 0.3) % 2");
}
