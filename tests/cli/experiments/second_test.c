/* Does a second come out the same, and does a long frame break it? */
#include "tests/support/marked.h"

SCRATCH_SUITE(experiments_second);

/* A frame of 1/30 s adds 27 to the speed, and the limit takes a twentieth: so it climbs to 533. */
Test(experiments_second, a_limit_that_brakes_once_a_frame_is_named_and_not_the_line_that_moves) {
    expect_marked_findings(
        "game/main.lua",
        "local x, speed = 0, 0\n"
        "function love.update(dt)\n"
        "  if speed > 240 then speed = speed * 0.95 end -- error: uneven-speed\n"
        "  speed = speed + 800 * dt\n"
        "  x = x + speed * dt\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", x % 800, 40, 4) end\n",
        "-d 3 --no-autoplay");
}

/* Its top speed is 600 - 3000 * dt: 550 at 60 FPS and 500 at 30, which is under a tenth less. */
Test(experiments_second, a_mild_drag_is_named_as_a_decay_and_not_by_the_speed_it_leaves) {
    expect_marked_findings(
        "game/main.lua",
        "local x, speed = 0, 0\n"
        "function love.update(dt)\n"
        "  speed = speed + 3000 * dt\n"
        "  speed = speed * (1 - 5 * dt) -- warning: approximate-decay\n"
        "  x = x + speed * dt\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", x % 800, 40, 4) end\n",
        "-d 3 --no-autoplay");
}

/* Until the ship turns, its push sideways is the cosine of a right angle: 6e-17, and not 0. */
Test(experiments_second, a_speed_that_starts_as_rounding_dust_is_still_judged) {
    expect_marked_findings(
        "game/main.lua",
        "local speed, heading = 0, math.pi / 2\n"
        "function love.keypressed() heading, speed = nil, 600 end\n"
        "function love.update(dt)\n"
        "  if heading then speed = speed + 50 * math.cos(heading) * dt return end\n"
        "  speed = speed * (1 - 15 * dt) -- error: approximate-decay\n"
        "end\n"
        "function love.draw() love.graphics.line(0, 40, speed, 40) end\n",
        "-d 1 --input '0.5 keydown Space'");
}

/* On the floor its speed is one frame's gravity, which restates the frame. */
Test(experiments_second, a_speed_is_judged_in_the_air_whatever_it_does_on_the_floor) {
    expect_marked_findings("game/main.lua",
                           "local y, fall = 400, 0\n"
                           "function love.keypressed() fall = -1500 end\n"
                           "function love.update(dt)\n"
                           "  y = y + fall * dt\n"
                           "  if y >= 400 then y, fall = 400, 0 end\n"
                           "  fall = fall + 900 * dt\n"
                           "  fall = fall * (1 - 12 * dt) -- error: approximate-decay\n"
                           "end\n"
                           "function love.draw() love.graphics.circle(\"fill\", 40, y, 4) end\n",
                           "-d 1 --input '0.5 keydown Space'");
}

Test(experiments_second, timers_that_slip_are_named_and_a_bounce_is_not) {
    expect_marked_findings(
        "game/main.lua",
        "local wait, shots, last, beats, owed, steps, y, vy = 0, 0, 0, 0, 0, 0, 0, 0\n"
        "function love.update(dt)\n"
        "  wait = wait + dt\n"
        "  if wait >= 0.075 then\n"
        "    wait = 0 -- error: dropped-remainder\n"
        "    shots = shots + 1\n"
        "  end\n"
        "  if love.timer.getTime() - last >= 0.105 then\n"
        "    last = love.timer.getTime() -- error: dropped-remainder\n"
        "    beats = beats + 1\n"
        "  end\n"
        "  owed = owed + dt\n"
        "  if owed >= 1 / 55 then\n"
        "    owed = owed - 1 / 55 -- error: dropped-remainder\n"
        "    steps = steps + 1\n"
        "  end\n"
        "  y = y + (vy + 1500 * dt) * dt\n"
        "  vy = vy + 3000 * dt\n"
        "  if y >= 0 then y, vy = 0, -310 end\n"
        "end\n"
        "function love.draw()\n"
        "  love.graphics.print(shots .. \" \" .. beats .. \" \" .. steps, 0, 0)\n"
        "  love.graphics.circle(\"fill\", 50, 300 + y, 4)\n"
        "end\n",
        "-d 0.3 -f 60,30 --no-autoplay");
}

Test(experiments_second, a_jump_and_a_slide_are_judged_by_how_far_they_get) {
    expect_marked_findings("game/main.lua",
                           "local y, vy, x, vx = 400, 0, 0, 0\n"
                           "function love.keypressed() vy, vx = -600, 900 end\n"
                           "function love.update(dt)\n"
                           "  vy = vy + 2400 * dt\n"
                           "  y = y + vy * dt -- error: integration-error\n"
                           "  if y > 400 then y, vy = 400, 0 end\n"
                           "  vx = vx - vx * 7 * dt -- error: approximate-decay\n"
                           "  x = x + vx * dt\n"
                           "end\n"
                           "function love.draw() love.graphics.circle(\"fill\", x, y, 4) end\n",
                           "-d 0.3 -f 60,20 -i '0.1 press Space'");
}

Test(experiments_second, a_long_frame_that_nobody_named_only_warns) {
    expect_marked_findings("game/main.lua",
                           "local y, vy, cloud = 100, 0, 0\n"
                           "function love.update(dt)\n"
                           "  cloud = cloud + 9 * dt\n"
                           "  vy = vy + 1200 * dt\n"
                           "  y = y + vy * dt -- warning: long-frame\n"
                           "  if y > 100 and y < 120 then y, vy = 100, 0 end\n"
                           "end\n"
                           "function love.draw() love.graphics.circle(\"fill\", cloud, y, 4) end\n",
                           "-d 0.2 --no-autoplay");
}

Test(experiments_second, a_long_frame_that_was_named_convicts) {
    expect_marked_findings("game/main.lua",
                           "local y, vy, cloud = 100, 0, 0\n"
                           "function love.update(dt)\n"
                           "  cloud = cloud + 9 * dt\n"
                           "  vy = vy + 1200 * dt\n"
                           "  y = y + vy * dt -- error: long-frame\n"
                           "  if y > 100 and y < 120 then y, vy = 100, 0 end\n"
                           "end\n"
                           "function love.draw() love.graphics.circle(\"fill\", cloud, y, 4) end\n",
                           "-d 0.5 -f 60,60+hitch=250ms@0.3s --no-autoplay");
}

Test(experiments_second, a_hit_stop_that_other_events_start_is_no_timer) {
    expect_marked_findings("game/main.lua",
                           "local stop, hits, due = 0, 0, 0.1\n"
                           "function love.update(dt)\n"
                           "  math.random()\n"
                           "  local frozen = math.min(stop, dt)\n"
                           "  stop, due = stop - frozen, due - (dt - frozen)\n"
                           "  if due <= 0 then\n"
                           "    due, hits = due + 0.02 + 0.4 * math.random(), hits + 1\n"
                           "    stop = 0.05\n"
                           "  end\n"
                           "end\n",
                           "-d 1 --no-autoplay");
}

Test(experiments_second, a_gun_that_fires_only_while_a_key_is_held_is_seen_to_slip) {
    expect_marked_findings(
        "game/main.lua",
        "local cooldown, shots = 0, 0\n"
        "function love.update(dt)\n"
        "  cooldown = math.max(0, cooldown - dt)\n"
        "  if love.keyboard.isDown 'x' and cooldown == 0 then\n"
        "    cooldown = 0.11 -- error: dropped-remainder\n"
        "    shots = shots + 1\n"
        "  end\n"
        "end\n"
        "function love.draw() love.graphics.circle('fill', 20 * shots, 9, 4) end\n",
        "-d 0.3 -f 60,30 -i '0.1 keydown KeyX' -i '0.2 keyup KeyX'");
}

Test(experiments_second, a_run_of_luck_is_no_speed) {
    expect_marked_findings("game.py",
                           "import pygame, random\n"
                           "clock, n = pygame.time.Clock(), 0\n"
                           "while True:\n"
                           "    dt = clock.tick() / 1000\n"
                           "    if random.random() < 3 * dt: n += 1\n",
                           "-d 0.5 --no-autoplay");
}

Test(experiments_second, a_crash_and_a_nan_under_one_pacing_are_findings) {
    expect_marked_findings("game.py",
                           "import pygame\n"
                           "clock, x, grip = pygame.time.Clock(), 0, 1.0\n"
                           "while True:\n"
                           "    dt = clock.tick() / 1000\n"
                           "    x += 50 * dt\n"
                           "    grip = grip if dt > 0.006 else float('nan')  # error: not-finite\n"
                           "    gear = [1, 2, 3][int(dt * 100)]  # error: crash\n",
                           "-d 0.2 -f 60,30,240 --no-autoplay");
}

Test(experiments_second, a_loop_that_sleeps_wakes_on_time_but_slows_below_its_rate) {
    const char *report = expect_marked_findings("game.py",
                                                "import pygame\n"
                                                "pygame.display.init()\n"
                                                "x = 0\n"
                                                "while True:\n"
                                                "    pygame.event.get()\n"
                                                "    x += 2  # error: per-frame-step\n"
                                                "    pygame.time.wait(25)\n",
                                                "-d 0.5 --no-autoplay");
    cr_expect_str_eq(string_at(report, "runs/0/name"), "40");
    shell_exits(0, "retick diff game.py -d 0.5 -f 60,144 --no-autoplay");
}

/* It falls through a margin of 0.0001 and is put back, more often in shorter frames. */
Test(experiments_second, a_tremor_that_nobody_could_see_is_no_finding) {
    expect_marked_findings("game/main.lua",
                           "local y, speed, cloud = 99.9999, 0, 0\n"
                           "function love.update(dt)\n"
                           "  cloud = cloud + 30 * dt\n"
                           "  dt = dt / 100\n"
                           "  speed = speed + 1000 * dt\n"
                           "  y = y + speed * dt\n"
                           "  if y >= 100 then\n"
                           "    y = 99.9999\n"
                           "    speed = 0\n"
                           "  end\n"
                           "end\n",
                           "-d 0.1 -f 60,30 --no-autoplay");
}
