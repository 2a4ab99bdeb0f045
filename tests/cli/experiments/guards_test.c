/* A line that is right may only be fed, or be run, by one that is not. */
#include "tests/support/marked.h"

SCRATCH_SUITE(experiments_guards);

#define DRAW_X "function love.draw() love.graphics.circle('fill', x % 800, 40, 4) end\n"
#define BRIEFLY "-d 2 --no-autoplay"

/* A step is 2.5 at 60 FPS and 1.04 at 144, so only the first hurts. */
Test(experiments_guards, a_condition_on_one_frames_step_is_named_and_not_what_it_guards) {
    expect_marked_findings(
        "game/main.lua",
        "local x, rock, hurt = 400, 0, false\n"
        "function love.update(dt)\n"
        "  local step = 150 * dt\n"
        "  rock = rock + step\n"
        "  if rock > 60 and not hurt and step > 2 then -- error: mistimed-event\n"
        "    x = x - 100\n"
        "    hurt = true\n"
        "  end\n"
        "end\n" DRAW_X,
        BRIEFLY);
}

/* It stops under a speed of 90 at 60 FPS, and of 216 at 144: after 103 px, and after 61. */
Test(experiments_guards, a_stop_that_any_short_frame_sets_off_is_found) {
    expect_marked_findings("game/main.lua",
                           "local x, speed = 50, 400\n"
                           "function love.update(dt)\n"
                           "  local keep = math.exp(-3 * dt)\n"
                           "  local step = speed * (1 - keep) / 3\n"
                           "  if dt > 0 and step < 1.5 then -- error: mistimed-event\n"
                           "    speed = 0\n"
                           "  else\n"
                           "    x = x + step\n"
                           "    speed = speed * keep\n"
                           "  end\n"
                           "end\n" DRAW_X,
                           BRIEFLY);
}

/* The flag is up for one frame, which holds two ticks at 30 FPS, and seldom one at 144. */
Test(experiments_guards, an_event_that_a_right_tick_reads_is_named) {
    expect_marked_findings("game/main.lua",
                           "local x, push, owed, beat, flag = 0, 400, 0, 0, false\n"
                           "function love.update(dt)\n"
                           "  owed = owed + dt\n"
                           "  while owed >= 1 / 64 do\n"
                           "    owed = owed - 1 / 64\n"
                           "    x = x + push / 64\n"
                           "    if flag and push > 0 then push = push - 25 end -- error: "
                           "mistimed-event\n"
                           "  end\n"
                           "  beat = beat + dt\n"
                           "  flag = beat >= 0.07\n"
                           "  beat = beat % 0.07\n"
                           "end\n" DRAW_X,
                           BRIEFLY);
}

Test(experiments_guards, rounding_is_named_where_it_is_done_and_not_where_it_is_added) {
    expect_marked_findings("game/main.lua",
                           "local x = 0\n"
                           "function love.update(dt)\n"
                           "  local pixels = math.floor(100 * dt) -- error: dropped-remainder\n"
                           "  local step = 2 * pixels\n"
                           "  x = x + step\n"
                           "end\n" DRAW_X,
                           BRIEFLY);
}

Test(experiments_guards, a_line_that_drops_small_steps_is_named) {
    expect_marked_findings("game/main.lua",
                           "local x = 0\n"
                           "function love.update(dt)\n"
                           "  local step = 70 * dt\n"
                           "  if step < 1 then step = 0 end -- error: uneven-speed\n"
                           "  x = x + step\n"
                           "end\n" DRAW_X,
                           BRIEFLY);
}

Test(experiments_guards, a_helper_is_not_named_though_its_other_caller_never_runs) {
    expect_marked_findings("game/main.lua",
                           "local x = 0\n"
                           "local function move(by) x = x + by end\n"
                           "function love.update(dt)\n"
                           "  if x < 0 then move(300 * dt) end\n"
                           "  move(2) -- error: per-frame-step\n"
                           "end\n" DRAW_X,
                           BRIEFLY);
}

/* One frame takes 17 or 33 off it, both as it starts and as it passes 0. */
Test(experiments_guards, a_countdown_may_start_and_rest_anywhere_within_a_step) {
    expect_marked_findings("game/main.lua",
                           "local x, flash = 0, 0\n"
                           "function love.keypressed() flash = 110 end\n"
                           "function love.update(dt)\n"
                           "  if flash > 0 then flash = flash - 1000 * dt end\n"
                           "  x = flash > 0 and 100 or 0\n"
                           "end\n" DRAW_X,
                           "-d 2 --input '0.5 press Space'");
}

Test(experiments_guards, whole_numbers_that_the_dice_give_are_no_rounding) {
    expect_marked_findings("game/main.lua",
                           "local x, bats = 0, {0, 0, 0, 0, 0, 0, 0, 0}\n"
                           "function love.update(dt)\n"
                           "  x = 0\n"
                           "  for i = 1, #bats do\n"
                           "    if love.math.random() < 3 * dt then\n"
                           "      bats[i] = love.math.random(80)\n"
                           "    end\n"
                           "    x = x + bats[i]\n"
                           "  end\n"
                           "end\n" DRAW_X,
                           "-d 4 --no-autoplay --fps 60,30,144");
}

/* The brake holds the speed near 8 at 60 FPS. At 30 it takes off less than the push adds, until 13.
 */
Test(experiments_guards,
     a_limit_on_speed_is_named_and_not_the_line_that_uses_the_speed_nor_a_meter) {
    expect_marked_findings(
        "game/main.lua",
        "local y, speed, frames, second, shown = 0, 0, 0, 0, 0\n"
        "function love.update(dt)\n"
        "  if speed > 8 then\n"
        "    speed = speed * 0.95 -- error: per-frame-step\n"
        "  end\n"
        "  speed = speed + (love.keyboard.isDown 'up' and 20 or 0) * dt\n"
        "  y = y + speed * 30 * dt\n"
        "  frames = frames + 1\n"
        "  second = second + dt\n"
        "  if second > 1 then shown, frames, second = frames, 0, second - 1 end\n"
        "end\n"
        "function love.draw()\n"
        "  love.graphics.circle('fill', 40, y, 4)\n"
        "  love.graphics.rectangle('fill', 0, 0, shown, 4)\n"
        "end\n",
        "-d 1 -f 60,30 --input '0.3 keydown ArrowUp' --input '0.6 keyup ArrowUp'");
}
