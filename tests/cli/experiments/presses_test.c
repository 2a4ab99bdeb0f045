/* Is a press counted once? */
#include "tests/support/marked.h"

SCRATCH_SUITE(experiments_presses);

/* A gravity of 1000 makes the speed count milliseconds. The callback gets the last frame's dt.
 * The height is a symptom, so its own small error goes unsaid. */
Test(experiments_presses, a_jump_scaled_in_a_callback_is_named_though_its_speed_runs_like_a_clock) {
    expect_marked_findings("game/main.lua",
                           "local y, fall = 390, 0\n"
                           "function love.keypressed()\n"
                           "  fall = -30000 * love.timer.getDelta() -- error: scaled-impulse\n"
                           "end\n"
                           "function love.update(dt)\n"
                           "  fall = fall + 1000 * dt\n"
                           "  y = y + fall * dt\n"
                           "  if y >= 400 then y, fall = 400, 0 end\n"
                           "end\n"
                           "function love.draw() love.graphics.circle(\"fill\", 40, y, 4) end\n",
                           "-d 2 --input '0.5 keydown Space'");
}

/* It falls at 1,000 when the key comes, so a flap changes its speed much in any frame. */
Test(experiments_presses, a_scaled_flap_is_named_in_a_fast_fall) {
    expect_marked_findings(
        "game/main.lua",
        "local y, fall, flaps = 0, 500, false\n"
        "function love.keypressed() flaps = true end\n"
        "function love.update(dt)\n"
        "  if flaps then fall = -36000 * dt end -- error: scaled-impulse\n"
        "  flaps = false\n"
        "  y = y + (fall + 500 * dt) * dt\n"
        "  fall = fall + 1000 * dt\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", 40, 200 + y / 5, 4) end\n",
        "--fps 60,30 -d 1 --input '0.5 keydown Space'");
}

Test(experiments_presses, a_stopwatch_that_a_press_restarts_is_no_finding) {
    expect_marked_findings("game/main.lua",
                           "local watch, pressed = 0, false\n"
                           "function love.keypressed() pressed = true end\n"
                           "function love.update(dt)\n"
                           "  watch = watch + 1000 * dt\n"
                           "  if pressed then watch, pressed = 0, false end\n"
                           "end\n"
                           "function love.draw() love.graphics.line(0, 40, watch, 40) end\n",
                           "-d 1 --input '0.3 press Space' --input '0.32 keydown KeyA'");
}

Test(experiments_presses, a_press_must_count_once) {
    expect_marked_findings(
        "game/main.lua",
        "local STEP, owed, asked, ammo, lift, drift = 1 / 60, 0, false, 30, 0, 0\n"
        "function love.keypressed(key)\n"
        "  asked = key == \"space\"\n"
        "end\n"
        "function love.update(dt)\n"
        "  owed, drift = owed + dt, drift + 20 * dt\n"
        "  if love.keyboard.isDown \"down\" and lift == 0 then\n"
        "    lift = 3000 * dt -- error: scaled-impulse\n"
        "  end\n"
        "  while owed >= STEP do\n"
        "    if asked then ammo = ammo - 1 end -- error: lost-input\n"
        "    owed = owed - STEP\n"
        "  end\n"
        "  asked = false\n"
        "end\n"
        "function love.draw() love.graphics.rectangle(\"fill\", drift, lift, 10 * ammo, 5) end\n",
        "-d 0.6 -f 60,144 -i '0.108 press Space' -i '0.308 press ArrowDown'");
}

/* The frame and the ticks hand a press to one another in a flag, which the next of them overwrites.
 * The flag that waits for its tick is right. */
Test(experiments_presses, a_press_can_be_lost_between_a_frame_and_a_tick) {
    expect_marked_findings(
        "game/main.lua",
        "local owed, down, jump, fire, waits, x, y, size = 0, {}, false, false, false, 0, 0, 9\n"
        "local function pressed(key)\n"
        "  local was = down[key]\n"
        "  down[key] = love.keyboard.isDown(key)\n"
        "  return down[key] and not was\n"
        "end\n"
        "function love.update(dt)\n"
        "  owed = owed + dt\n"
        "  while owed >= 1 / 60 - 1e-6 do\n"
        "    if jump then y = 40 - y / 4 end -- error: lost-input\n"
        "    if waits then size = size + 20 end\n"
        "    owed, fire, waits = owed - 1 / 60, pressed \"f\", false\n"
        "  end\n"
        "  if fire then x = x + 30 end -- error: lost-input\n"
        "  jump, waits = pressed \"j\", pressed \"w\" or waits\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", 50 + x, 50 + y, size) end\n",
        "-d 1 -f 60,30,144 -i '0.1 press KeyW' -i '0.3 press KeyJ' -i '0.6 press KeyF'");
}

/* A longer frame gets more from the key, but that is no fault of the line that moves. */
Test(experiments_presses, what_a_held_key_goes_on_moving_is_no_impulse) {
    expect_marked_findings(
        "game/main.lua",
        "local x, speed = 100, 0\n"
        "function love.update(dt)\n"
        "  local wish = love.keyboard.isDown 'right' and 9000 * dt or 0 -- error: dt-twice\n"
        "  speed = wish + (speed - wish) * math.exp(-10 * dt)\n"
        "  x = x + speed * dt\n"
        "end\n"
        "function love.draw() love.graphics.circle('fill', x, 50, 9) end\n",
        "-d 1 -f 60,30 -i '0.1 keydown ArrowRight'");
}

/* Whether the walker meets the dart depends on when the key comes, but the key always works. */
Test(experiments_presses, what_a_press_meets_by_chance_is_no_lost_press) {
    expect_marked_findings("game/main.lua",
                           "local owed, ticks, x, health = 0, 0, 0, 90\n"
                           "function love.update(dt)\n"
                           "  owed = owed + dt\n"
                           "  while owed >= 1 / 60 - 1e-6 do\n"
                           "    owed, ticks = owed - 1 / 60, ticks + 1\n"
                           "    if love.keyboard.isDown 'right' then\n"
                           "      x = x + 9\n"
                           "      if ticks == 39 then health = health - 10 end\n"
                           "    end\n"
                           "  end\n"
                           "end\n"
                           "function love.draw() love.graphics.circle('fill', x, health, 5) end\n",
                           "-d 1 -f 60,30 -i '0.5 press ArrowRight'");
}
