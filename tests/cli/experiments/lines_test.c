/* The line that is named made the wrong value, and its remedy fits how it is written. */
#include "tests/support/marked.h"

SCRATCH_SUITE(experiments_lines);

/* At 144 FPS each frame counts as 1/60 s, so the game runs 2.4 times as fast. */
Test(experiments_lines, a_floor_on_dt_is_named_and_not_the_line_that_uses_it) {
    const char *json = expect_marked_findings(
        "game/main.lua",
        "local x = 0\n"
        "function love.update(dt)\n"
        "  local step = math.max(dt, 1 / 60) -- error: uneven-speed\n"
        "  x = x + 120 * step\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", x % 800, 40, 4) end\n",
        "-d 1 --no-autoplay");
    expect_contains(json, "clamp its length from above only");
}

Test(experiments_lines, a_speed_that_has_dt_in_it_is_named_and_not_the_line_that_eases_to_it) {
    const char *json = expect_marked_findings(
        "game/main.lua",
        "local x, speed = 0, 0\n"
        "function love.update(dt)\n"
        "  local wanted = 9000 * dt -- error: dt-twice\n"
        "  local share = 1 - math.exp(-9 * dt)\n"
        "  speed = speed + (wanted - speed) * share\n"
        "  x = x + speed * dt\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", x % 800, 40, 4) end\n",
        "-d 1 --no-autoplay");
    expect_contains(json, "leave dt out here");
}

/* Each second takes 120 less 0.5 for each frame: 90 at 60 FPS, and 105 at 30. */
Test(experiments_lines, a_flat_amount_taken_from_a_scaled_one_is_named) {
    const char *json = expect_marked_findings(
        "game/main.lua",
        "local x = 700\n"
        "local function hurt(amount)\n"
        "  amount = amount - 0.5 -- error: per-frame-step\n"
        "  x = x - amount\n"
        "end\n"
        "function love.update(dt)\n"
        "  hurt(120 * dt)\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", x % 800, 40, 4) end\n",
        "-d 1 --no-autoplay");
    expect_contains(json, "scale the flat amount");
}

Test(experiments_lines, of_two_lines_that_move_one_field_only_the_wrong_one_is_named) {
    expect_marked_findings(
        "game/main.lua",
        "local x = 0\n"
        "function love.update(dt)\n"
        "  x = x + 200 * dt\n"
        "  x = x - 1 -- error: per-frame-step\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", x % 800, 40, 4) end\n",
        "-d 1 --no-autoplay");
}

Test(experiments_lines, the_caller_of_a_setter_is_named) {
    expect_marked_findings(
        "game/main.lua",
        "local x = 0\n"
        "local function place(at)\n"
        "  x = at\n"
        "end\n"
        "function love.update(dt)\n"
        "  place(x + 2) -- error: per-frame-step\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", x % 800, 40, 4) end\n",
        "-d 1 --no-autoplay");
}

Test(experiments_lines, friction_for_each_frame_is_told_to_use_a_power) {
    const char *json = expect_marked_findings(
        "game/main.lua",
        "local x, speed = 0, 900\n"
        "function love.update(dt)\n"
        "  speed = speed * 0.95 -- error: per-frame-step\n"
        "  x = x + speed * dt\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", x % 800, 40, 4) end\n",
        "-d 1 --no-autoplay");
    expect_contains(json, "0.9 ^ (60 * dt)");
}

/* A period of 75 ms lasts 83 at 60 FPS and 100 at 30. */
Test(experiments_lines, a_deadline_is_told_to_move_on_and_not_to_subtract) {
    const char *json = expect_marked_findings(
        "game/main.lua",
        "local due, x = 0, 0\n"
        "function love.update(dt)\n"
        "  if love.timer.getTime() >= due then\n"
        "    due = love.timer.getTime() + 0.075 -- error: dropped-remainder\n"
        "    x = x + 10\n"
        "  end\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", x % 800, 40, 4) end\n",
        "-d 1 --no-autoplay");
    expect_contains(json, "move the deadline on by one period");
}

Test(experiments_lines, each_of_many_lines_that_move_one_family_is_named) {
    const char *source =
        "gauges = {} for n = 1, 30 do gauges[n] = { x = 0 } end\n"
        "function love.draw()\n"
        "  for n, g in ipairs(gauges) do love.graphics.circle('fill', g.x, 9 * n, 4) end\n"
        "end\n"
        "function love.update(dt)\n";
    for (int n = 1; n <= 30; n++)
        source = text_of("%s  gauges[%d].x = gauges[%d].x + %s\n", source, n, n,
                         n % 3 ? "2 -- error: per-frame-step" : "120 * dt");
    expect_marked_findings("game/main.lua", text_of("%send\n", source), "-d 2 --no-autoplay");
}

/* The tick clears what the frame sets, so the wheel turns only in frames that hold no tick. */
Test(experiments_lines, a_variable_that_a_tick_and_a_frame_both_write_is_named_where_it_is_read) {
    expect_marked_findings(
        "game/main.lua",
        "local cart, owed = { spin = 0, angle = 0 }, 0\n"
        "function love.update(dt)\n"
        "  owed = owed + dt\n"
        "  while owed >= 0.02 do owed, cart.spin = owed - 0.02, 0 end\n"
        "  local spin = cart.spin -- error: uneven-speed\n"
        "  cart.angle = cart.angle + (20 + spin) * dt\n"
        "  cart.spin = 300\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", cart.angle, 40, 4) end\n",
        "-d 1 -f 60,144 --no-autoplay");
}

Test(experiments_lines,
     the_callers_of_a_helper_that_rounds_are_named_and_each_part_of_a_vector_is_one) {
    expect_marked_findings(
        "game.py",
        "import pygame\n"
        "screen, clock = pygame.display.set_mode((800, 600)), pygame.time.Clock()\n"
        "box, at, shadow = pygame.Rect(0, 0, 9, 9), pygame.Vector2(), pygame.Vector2()\n"
        "def move(across, down):\n"
        "    box.move_ip(across, down)\n"
        "while True:\n"
        "    dt = clock.tick() / 1000\n"
        "    move(2.5, 0)  # error: per-frame-step\n"
        "    move(0, 3.75)  # error: per-frame-step\n"
        "    at += 3, 2  # error: per-frame-step\n"
        "    shadow += (at - shadow) * (1 - 0.01 ** dt)\n"
        "    for place in box, at, shadow:\n"
        "        screen.fill('red', (place[0], place[1], 9, 9))\n",
        "-d 1 -f 60,30 --no-autoplay");
}

/* The jump is 87.5 px high at 60 FPS, and 75 at 20. */
Test(experiments_lines, a_move_that_is_taken_back_at_once_is_not_named) {
    expect_marked_findings("game/main.lua",
                           "local y, speed = 300, -750\n"
                           "function love.update(dt)\n"
                           "  speed = speed + 3000 * dt\n"
                           "  y = math.min(300, y + speed * dt) -- error: integration-error\n"
                           "end\n"
                           "function love.draw()\n"
                           "  love.graphics.circle('fill', 40, y, 4)\n"
                           "  if y < 290 then\n"
                           "    y = y + 256\n"
                           "    love.graphics.circle('fill', 40, y, 4)\n"
                           "    y = y - 256\n"
                           "  end\n"
                           "end\n",
                           "-d 0.5 -f 60,20 --no-autoplay");
}

Test(experiments_lines, a_meter_is_no_finding_though_it_is_hidden_or_a_mean_of_the_whole_play) {
    expect_marked_findings(
        "game/main.lua",
        "local x, frames, seconds, count, second, hidden = 0, 300, 5, 0, 0, 60\n"
        "function love.update(dt)\n"
        "  x, seconds, second = x + 90 * dt, seconds + dt, second + dt\n"
        "  frames = frames + 1\n"
        "  count = count + 1\n"
        "  if second >= 1 then hidden, count, second = count, 0, second - 1 end\n"
        "end\n"
        "function love.draw()\n"
        "  love.graphics.print('FPS ' .. math.floor(frames / seconds), x, 9)\n"
        "end\n",
        "-d 1 -f 60,30 --no-autoplay");
}

Test(experiments_lines, a_plate_that_fits_a_meters_text_is_part_of_the_meter) {
    expect_marked_findings("game/main.lua",
                           "local frames, time, bar = 0, 0, 0\n"
                           "function love.update(dt)\n"
                           "  frames, time = frames + 1, time + dt\n"
                           "  bar = bar + 2 -- error: per-frame-step\n"
                           "end\n"
                           "function love.draw()\n"
                           "  local text = 'FPS: ' .. math.floor(frames / math.max(time, 1e-3))\n"
                           "  love.graphics.rectangle('fill', 0, 0, 20 + 9 * #text, 30)\n"
                           "  love.graphics.rectangle('fill', 0, 0, 20 + bar, 90)\n"
                           "  love.graphics.print(text, 10, 10)\n"
                           "end\n",
                           "-d 0.5 -f 60,30 --no-autoplay");
}

Test(experiments_lines, a_callee_that_rounds_a_right_amount_up_is_blamed_and_not_its_caller) {
    expect_marked_findings("game/main.lua",
                           "local cloud = { x = 500 }\n"
                           "local function update(one, by)\n"
                           "  one.x = one.x - math.ceil(by) -- error: per-frame-step\n"
                           "end\n"
                           "function love.update(dt)\n"
                           "  update(cloud, 1.2 * dt)\n"
                           "end\n"
                           "function love.draw() love.graphics.circle('fill', cloud.x, 9, 5) end\n",
                           "-d 0.3 -f 60,30 --no-autoplay");
}
