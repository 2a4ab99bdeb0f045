/* The frames of a game's whole runs, and what is read in them. */
#include "tests/support/scenario.h"

SCRATCH_SUITE(whole_runs);

static const char polling_game[] = "local x, taps, was_down = 0, 0, false\n"
                                   "function love.update(dt)\n"
                                   "  x = x + 100 * dt\n"
                                   "  local down = love.keyboard.isDown 'a'\n"
                                   "  if down and not was_down then taps = taps + 1 end\n"
                                   "  was_down = down\n"
                                   "  assert(x < 90 or taps == 2, 'a tap was lost')\n"
                                   "end\n";

/* All four events fall within one frame at 10 FPS. */
static const char two_taps[] = "-d 1 -f 60,10 --json -i '0.205 keydown KeyA' -i '0.225 keyup KeyA' "
                               "-i '0.255 keydown KeyA' -i '0.285 keyup KeyA'";

Test(whole_runs, a_run_has_the_frames_of_its_name_and_loses_no_tap) {
    write_file("game/main.lua", polling_game);
    const char *report = shell_exits(0, "retick diff game %s", two_taps).out;
    expect_number(report, "runs/0/frames", 60);
    expect_number(report, "runs/1/frames", 10);
    expect_number(report, "runs/1/cuts", 0);
}

Test(whole_runs, a_tolerance_has_frames_cut_so_that_input_comes_at_one_instant) {
    write_file("game/main.lua", polling_game);
    const char *report = shell_exits(0, "retick diff game %s --tolerance main.x=1", two_taps).out;
    expect_number(report, "runs/1/frames", 14);
    expect_number(report, "runs/1/cuts", 4);
}

/* `slow` falls behind by 3 in each second at 30 FPS. The nearest of the reference's values is the
 * one from two frames earlier, which is 0.2 less. */
Test(whole_runs, a_large_game_is_read_once_a_second_and_its_gaps_are_true) {
    write_file("game/main.lua", "local still, x, slow = {}, 0, 0\n"
                                "for i = 1, 200 do still[i] = i end\n"
                                "function love.update(dt)\n"
                                "  x = x + 100 * dt * still[1]\n"
                                "  slow = slow + 0.1\n"
                                "end\n");
    const char *report = shell_exits(1, "retick diff game -d 3 --no-autoplay --json").out;
    cr_expect_str_eq(string_at(report, "runs/1/name"), "30");
    expect_number(report, "runs/1/frames", 90);
    expect_number(report, "runs/1/comparedFrames", 1 + 3);
    cr_expect_str_eq(string_at(report, "runs/1/gaps/0/path"), "main.slow");
    cr_expect_float_eq(number_at(report, "runs/1/gaps/0/gap"), 9 - 0.2, 0.11);
    cr_expect_null(strstr(report, "main.x"), "%s", report);
}
