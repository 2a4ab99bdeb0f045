/* By default, a check plays what it was given, and compares it with something else. */
#include "tests/support/mock_game.h"

SCRATCH_SUITE(whole_play);

static const char WRONG_AFTER_ENTER[] = "x += 2 if 'Enter' in keys else 90 * d";

static void drop_duration(void) {
    shell_exits(0, "sed -i 's/duration = 1,//' g.lua");
}

Test(whole_play, a_lone_reference_is_compared_with_half_its_rate) {
    const char *report =
        shell_exits(1, "retick diff \"$SOURCE\"/scenarios/ease_per_frame.lua -f 60.0 --json").out;
    cr_expect_str_eq(string_at(report, "runs/1/name"), "30");
    shell_exits(0, "retick diff \"$SOURCE\"/scenarios/ease_per_frame.lua -f 60,60");
}

Test(whole_play, a_games_input_is_played_to_its_end_unless_a_duration_is_set) {
    write_game("x = 0", WRONG_AFTER_ENTER, "input = { { at = 12, keydown = 'Enter' } }");
    expect_contains(shell_exits(0, "retick diff g.lua -f 60,30").out, "(1 came too late");
    drop_duration();
    cr_expect_eq(number_at(shell_exits(1, "retick diff g.lua -f 60,30 --json").out, "duration"),
                 13);
    shell_exits(0, "retick record g.lua && retick verify g.lua");
    shell_exits(1, "sed -i 's/+= 2/+= 3/' logic && retick verify g.lua");
}

/* The door is open only for a player whose frames were as long as these. */
Test(whole_play, a_session_is_checked_as_far_as_the_player_got) {
    write_file("game/main.lua", "local x, y, inside = 0, 0, nil\n"
                                "function love.update(dt)\n"
                                "  if inside == nil then inside = dt > 0.018 and dt < 0.022 end\n"
                                "  x = x + 90 * dt\n"
                                "  if inside and love.keyboard.isDown('up') then\n"
                                "    y = y + 2\n"
                                "  end\n"
                                "end\n"
                                "function love.draw() love.graphics.circle('fill', x, y, 9) end\n");
    write_file("s.trace", "retick trace 1\n100 x 20 ms\n");
    write_file("s.input", "duration trace\n0.5 keydown ArrowUp\n");
    shell_exits(0, "retick diff game -f 60 --recording s");
    const char *command = "retick diff game --recording s";
    expect_contains(shell_exits(1, "%s", command).out, "main.lua:6: per-frame-step");
    shell_exits(0, "%s --baseline known --accept && %s --baseline known", command, command);
    shell_exits(0, "sed -i 's/y + 2/y + 100 * dt/' game/main.lua && %s", command);
}
