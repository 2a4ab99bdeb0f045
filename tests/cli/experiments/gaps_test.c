/* A gap is found by its size, whatever made it; scatter is none. */
#include "tests/support/marked.h"

SCRATCH_SUITE(experiments_gaps);

/* It rises 29.4 and half a frame's first step: 32.9 at 60 FPS and 36.4 at 30, 11% more. */
Test(experiments_gaps, a_jump_that_is_higher_at_a_low_rate_is_an_error) {
    expect_marked_findings(
        "game/main.lua",
        "local y, rise = 0, 0\n"
        "function love.keypressed() rise = 420 end\n"
        "function love.update(dt)\n"
        "  y = y + rise * dt -- error: integration-error\n"
        "  rise = rise - 3000 * dt\n"
        "  if y <= 0 then y, rise = 0, 0 end\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", 40, 400 - y, 4) end\n",
        "-d 1 --input '0.5 press Space'");
}

Test(experiments_gaps, a_jump_by_the_mean_speed_passes) {
    expect_marked_findings(
        "game/main.lua",
        "local y, rise = 0, 0\n"
        "function love.keypressed() rise = 420 end\n"
        "function love.update(dt)\n"
        "  y = y + (rise - 1500 * dt) * dt\n"
        "  rise = rise - 3000 * dt\n"
        "  if y <= 0 then y, rise = 0, 0 end\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", 40, 400 - y, 4) end\n",
        "-d 1 --input '0.5 press Space'");
}

/* A period of 75 ms lasts 83 at 60 FPS and 100 at 30. */
Test(experiments_gaps, a_timer_that_starts_again_from_a_whole_zero_is_named) {
    expect_marked_findings("game.py",
                           "import pygame\n"
                           "screen, clock, wait, shots = pygame.display.set_mode((400, 99)), "
                           "pygame.time.Clock(), 0, 0\n"
                           "while True:\n"
                           "    wait += clock.tick() / 1000\n"
                           "    if wait >= 0.075:\n"
                           "        wait = 0  # error: dropped-remainder\n"
                           "        shots += 1\n"
                           "    pygame.draw.circle(screen, 'red', (shots * 9, 40), 4)\n"
                           "    pygame.display.flip()\n",
                           "-d 1 --no-autoplay");
}

Test(experiments_gaps, mouse_motion_times_dt_is_an_error_though_no_input_moves_the_mouse) {
    expect_marked_findings("game/main.lua",
                           "local x, moved = 400, 0\n"
                           "function love.mousemoved(_, _, dx) moved = moved + dx end\n"
                           "function love.update(dt)\n"
                           "  x = x + moved * 60 * dt -- error: scaled-impulse\n"
                           "  moved = 0\n"
                           "  drift = love.timer.getTime() * 30\n"
                           "end\n"
                           "function love.draw() love.graphics.circle(\"fill\", x, drift, 4) end\n",
                           "-d 1 --no-autoplay");
}

Test(experiments_gaps, mouse_motion_as_it_comes_passes) {
    expect_marked_findings("game/main.lua",
                           "local x, moved = 400, 0\n"
                           "function love.mousemoved(_, _, dx) moved = moved + dx end\n"
                           "function love.update(dt)\n"
                           "  x = x + moved\n"
                           "  moved = 0\n"
                           "  drift = love.timer.getTime() * 30\n"
                           "end\n"
                           "function love.draw() love.graphics.circle(\"fill\", x, drift, 4) end\n",
                           "-d 1 --no-autoplay");
}

Test(experiments_gaps, a_trail_that_is_laid_by_the_clock_passes) {
    expect_marked_findings(
        "game/main.lua",
        "local trail, owed = {}, 0\n"
        "function love.update(dt)\n"
        "  local at = { x = 200 * love.timer.getTime() % 800 }\n"
        "  owed = owed + dt\n"
        "  while owed >= 0.05 do owed = owed - 0.05; trail[#trail + 1] = { x = at.x - 200 * owed } "
        "end\n"
        "  while #trail > 20 do table.remove(trail, 1) end\n"
        "end\n"
        "function love.draw()\n"
        "  for _, dot in ipairs(trail) do love.graphics.circle(\"fill\", dot.x, 40, 2) end\n"
        "end\n",
        "-d 2 --no-autoplay");
}

/* A frame at 30 FPS holds two ticks, and so twice the calls, but ends with the same batch. */
Test(experiments_gaps, a_batch_that_each_tick_refills_passes) {
    expect_marked_findings("game/main.lua",
                           "local batch, owed, ticks = "
                           "love.graphics.newSpriteBatch(love.graphics.newCanvas(16, 16)), 0, 0\n"
                           "function love.update(dt)\n"
                           "  owed = owed + dt\n"
                           "  while owed >= 1 / 60 do\n"
                           "    owed, ticks = owed - 1 / 60, ticks + 1\n"
                           "    if ticks > 30 then\n"
                           "      batch:clear()\n"
                           "      for row = 0, 9 do batch:add(40, 16 * row) end\n"
                           "    end\n"
                           "  end\n"
                           "end\n"
                           "function love.draw() love.graphics.draw(batch) end\n",
                           "-d 2 --no-autoplay");
}
