/* Each question of docs/reference/experiments.md, put to small games on the real engines. */
#include "tests/support/marked.h"

SCRATCH_SUITE(experiments);

Test(experiments, every_faulty_step_is_named_and_no_follower) {
    expect_marked_findings(
        "game/main.lua",
        "local a, b, cam, glide, fuel, px, shadow, spare, mixed = 0, 0, 0, 0, 0, 0, 0, 0, 0\n"
        "local sparks, lit = {}, false\n"
        "function love.update(dt)\n"
        "  a = a + 3 -- error: per-frame-step\n"
        "  shadow = a + 5\n"
        "  b = b + 200 * dt\n"
        "  cam = cam + (b - cam) * 0.08 -- error: per-frame-step\n"
        "  glide = glide + (a - glide) * (1 - math.exp(-4 * dt))\n"
        "  fuel = fuel + 3000 * dt * dt -- error: dt-twice\n"
        "  px = px + 170 * dt\n"
        "  px = math.floor(px) -- error: dropped-remainder\n"
        "  sparks[#sparks + 1] = { y = #sparks } -- error: per-frame-step\n"
        "  lit = not lit -- error: per-frame-step\n"
        "  spare = spare + 1 -- warning: per-frame-step\n"
        "  mixed = mixed + 100 * dt\n"
        "  mixed = mixed + 1 -- error: per-frame-step\n"
        "end\n"
        "function love.draw()\n"
        "  for row, x in ipairs { shadow, cam, glide, fuel, px, mixed } do "
        "love.graphics.circle(\"fill\", x, 40 * row, 4) end\n"
        "  for _, spark in ipairs(sparks) do love.graphics.points(500, spark.y) end\n"
        "  if lit then love.graphics.rectangle(\"fill\", 0, 0, 9, 9) end\n"
        "end\n",
        "-d 0.3 --no-autoplay");
}

Test(experiments, what_right_games_do_is_no_finding) {
    const char *report = expect_marked_findings(
        "game/main.lua",
        "local STEP, owed, x, last_x, clock, factor = 1 / 50, 0, 0, 0, 0, 0\n"
        "local frames, second, fps, smooth, eased, wait, cel = 0, 0, 0, 60, 0, 0, 0\n"
        "local carry, pixel, shake, ball, speed, belt, steady_dt = 0, 0, 0, 10, 300, 0, 1 / 60\n"
        "function love.update(dt)\n"
        "  dt = math.min(dt, 1 / 25)\n"
        "  owed, clock = owed + dt, clock + dt\n"
        "  while owed >= STEP do owed, last_x, x = owed - STEP, x, x + 2 end\n"
        "  frames = frames + 1\n"
        "  second = second + dt\n"
        "  if second >= 1 then fps, frames, second = frames, 0, second - 1 end\n"
        "  smooth = smooth * 0.9 + 0.1 / dt\n"
        "  factor = math.exp(-6 * dt)\n"
        "  eased = 300 + (eased - 300) * factor\n"
        "  wait = wait + dt\n"
        "  while wait >= 0.11 do wait, cel = wait - 0.11, (cel + 1) % 4 end\n"
        "  carry = carry + 130 * dt\n"
        "  pixel, carry = pixel + math.floor(carry), carry % 1\n"
        "  shake = love.math.random(-4, 4)\n"
        "  ball = ball + speed * dt\n"
        "  if ball > 90 or ball < 10 then ball, speed = math.max(10, math.min(90, ball)), -speed "
        "end\n"
        "  steady_dt = steady_dt * 0.8 + dt * 0.2\n"
        "  belt = belt + 90 * steady_dt\n"
        "end\n"
        "function love.draw()\n"
        "  local drawn = last_x + (x - last_x) * owed / STEP\n"
        "  for row, at in ipairs { drawn, eased, pixel, 50 + shake, ball, belt, 20 * cel, 50 + 40 "
        "* math.sin(clock) } do\n"
        "    love.graphics.circle(\"fill\", at, 40 * row, 4)\n"
        "  end\n"
        "  love.graphics.print((\"%d FPS, %.1f\"):format(fps, smooth), 0, 0)\n"
        "end\n",
        "-d 1.2 --no-autoplay");
    const char *left_out = json_dumps(json_at(report, "runs/1/leftOut"), JSON_COMPACT);
    expect_contains(left_out, "main.owed");
    expect_contains(left_out, "main.frames");
    free((char *)left_out);
}

/* Both moves start and end between two of the looks that come every 0.25 s. */
Test(experiments, an_ease_whose_share_grows_from_nothing_is_named_and_a_tween_is_not) {
    expect_marked_findings("game/main.lua",
                           "local eased, tweened, began = 100, 100, nil\n"
                           "function love.keypressed() began = love.timer.getTime() end\n"
                           "function love.update()\n"
                           "  if not began then return end\n"
                           "  local share = math.min(1, (love.timer.getTime() - began) / 0.2)\n"
                           "  eased = eased + (500 - eased) * share -- error: per-frame-step\n"
                           "  tweened = 100 + 400 * share * share\n"
                           "end\n"
                           "function love.draw()\n"
                           "  love.graphics.circle(\"fill\", eased, 40, 4)\n"
                           "  love.graphics.circle(\"fill\", tweened, 80, 4)\n"
                           "end\n",
                           "-d 1 --input '0.27 keydown Space'");
}

/* In slow motion, it falls through the gap that each landing leaves, and never by a whole pixel. */
Test(experiments, a_tremor_on_the_floor_is_no_finding_and_a_count_that_wraps_is) {
    expect_marked_findings("game/main.lua",
                           "local y, fall, count, x = 99.99, 0, 0, 0\n"
                           "function love.update(dt)\n"
                           "  dt = dt / 10\n"
                           "  fall = fall + 1000 * dt\n"
                           "  local to = y + fall * dt\n"
                           "  if to >= 100 then to, fall = 99.99, 0 end\n"
                           "  y = to\n"
                           "  count = count + 1 -- error: per-frame-step\n"
                           "  if count >= 2 then count, x = 0, x + 0.5 end\n"
                           "end\n"
                           "function love.draw()\n"
                           "  love.graphics.circle(\"fill\", x, math.floor(y), 4)\n"
                           "end\n",
                           "-d 3 --no-autoplay");
}

/* A frame of 1/30 s adds 27 to the speed, and the limit takes a twentieth: so it climbs to 533. */
Test(experiments, a_limit_that_brakes_once_a_frame_is_named_and_not_the_line_that_moves) {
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

/* Until the ship turns, its push sideways is the cosine of a right angle: 6e-17, and not 0. */
Test(experiments, a_speed_that_starts_as_rounding_dust_is_still_judged) {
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
Test(experiments, a_speed_is_judged_in_the_air_whatever_it_does_on_the_floor) {
    expect_marked_findings("game/main.lua",
                           "local y, fall = 400, 0\n"
                           "function love.keypressed() fall = -1500 end\n"
                           "function love.update(dt)\n"
                           "  y = y + fall * dt -- warning: integration-error\n"
                           "  if y >= 400 then y, fall = 400, 0 end\n"
                           "  fall = fall + 900 * dt\n"
                           "  fall = fall * (1 - 12 * dt) -- error: approximate-decay\n"
                           "end\n"
                           "function love.draw() love.graphics.circle(\"fill\", 40, y, 4) end\n",
                           "-d 1 --input '0.5 keydown Space'");
}

/* A gravity of 1000 makes the speed count milliseconds. The callback gets the last frame's dt.
 * The height is a symptom, so its own small error goes unsaid. */
Test(experiments, a_jump_scaled_in_a_callback_is_named_though_its_speed_runs_like_a_clock) {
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
Test(experiments, a_scaled_flap_is_named_in_a_fast_fall) {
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

Test(experiments, a_stopwatch_that_a_press_restarts_is_no_finding) {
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

Test(experiments, timers_that_slip_are_named_and_a_bounce_is_not) {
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

Test(experiments, a_jump_and_a_slide_are_judged_by_how_far_they_get) {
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

Test(experiments, a_press_must_count_once) {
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

Test(experiments, a_force_that_piles_up_and_an_engine_stepped_per_frame_are_named) {
    expect_marked_findings(
        "game/main.lua",
        "local world, other = love.physics.newWorld(0, 0), love.physics.newWorld(0, 90)\n"
        "local sled, stone, owed = love.physics.newBody(world, 9, 9, \"dynamic\"), "
        "love.physics.newBody(other, 9, 9, \"dynamic\"), 0\n"
        "function love.update(dt)\n"
        "  sled:applyForce(200, 0) -- error: per-frame-step\n"
        "  owed = owed + dt\n"
        "  while owed >= 1 / 60 do\n"
        "    world:update(1 / 60)\n"
        "    owed = owed - 1 / 60\n"
        "  end\n"
        "  other:update(1 / 60) -- error: per-frame-step\n"
        "end\n"
        "function love.draw() love.graphics.points(sled:getX(), 9, 9, stone:getY()) end\n",
        "-d 0.3 -f 60,30 --no-autoplay");
}

Test(experiments, a_long_frame_that_nobody_named_only_warns) {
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

Test(experiments, a_long_frame_that_was_named_convicts) {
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

Test(experiments, state_that_no_walk_reaches_is_found_by_the_picture) {
    expect_marked_findings(
        "game.py",
        "import itertools, pygame\n"
        "screen, clock = pygame.display.set_mode((200, 200)), pygame.time.Clock()\n"
        "slide, blink = itertools.count(), itertools.cycle(['red'] * 9 + ['blue'] * 9)\n"
        "while True:\n"
        "    clock.tick()\n"
        "    pygame.draw.circle(screen, 'white', (next(slide), 9), 4)  # error: per-frame-step\n"
        "    screen.fill(next(blink), (50, 50, 9, 9))  # error: per-frame-step\n",
        "-d 0.2 -f 60,30 --no-autoplay");
}

Test(experiments, python_objects_are_followed_through_lists_and_vectors) {
    expect_marked_findings("game.py",
                           "import pygame\n"
                           "class Shot:\n"
                           "    def __init__(self): self.at = pygame.Vector2()\n"
                           "    def fly(self):\n"
                           "        self.at = self.at + (2, 0)  # error: per-frame-step\n"
                           "def main():\n"
                           "    screen, clock, shots = pygame.display.set_mode((400, 99)), "
                           "pygame.time.Clock(), [Shot()]\n"
                           "    box, drift = pygame.Rect(0, 50, 5, 5), 0.0\n"
                           "    while True:\n"
                           "        dt = clock.tick(60) / 1000\n"
                           "        box.x += 100 * dt  # error: dropped-remainder\n"
                           "        box.y += 1\n"
                           "        box.y -= 1\n"
                           "        drift += 0.5  # error: per-frame-step\n"
                           "        for shot in shots:\n"
                           "            shot.fly()\n"
                           "            pygame.draw.circle(screen, 'white', shot.at, 2)\n"
                           "        shots = [shot for shot in shots if shot.at.x < 300]\n"
                           "        screen.fill('red', box.move(0, drift % 40))\n"
                           "main()\n",
                           "-d 0.3 --no-autoplay");
}

Test(experiments, chance_for_each_frame_is_unfair_and_chance_for_each_second_is_not) {
    expect_marked_findings("game.py",
                           "import pygame, random\n"
                           "clock, raids, gifts = pygame.time.Clock(), 0, 0\n"
                           "while True:\n"
                           "    dt = clock.tick() / 1000\n"
                           "    if random.random() < 0.05:  # error: random-per-frame\n"
                           "        raids += 1\n"
                           "    if random.random() < 3 * dt:\n"
                           "        gifts += 1\n",
                           "-d 0.6 -f 60,20 --no-autoplay");
}

Test(experiments, a_helper_that_rolls_is_not_blamed_for_its_callers) {
    expect_marked_findings("game/main.lua",
                           "local raids, gifts = 0, 0\n"
                           "local function roll()\n"
                           "  return 100 * math.random()\n"
                           "end\n"
                           "function love.update(dt)\n"
                           "  if roll() < 300 * dt then gifts = gifts + 1 end\n"
                           "  if roll() < 5 then raids = raids + 1 end -- error: random-per-frame\n"
                           "end\n",
                           "-d 0.3 -f 60,20 --no-autoplay");
}

Test(experiments, a_hit_stop_that_other_events_start_is_no_timer) {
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

Test(experiments, a_gun_that_fires_only_while_a_key_is_held_is_seen_to_slip) {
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

Test(experiments, a_run_of_luck_is_no_speed) {
    expect_marked_findings("game.py",
                           "import pygame, random\n"
                           "clock, n = pygame.time.Clock(), 0\n"
                           "while True:\n"
                           "    dt = clock.tick() / 1000\n"
                           "    if random.random() < 3 * dt: n += 1\n",
                           "-d 0.5 --no-autoplay");
}

Test(experiments, a_pause_must_stop_a_deadline) {
    expect_marked_findings(
        "game/main.lua",
        "local due, x, paused, size, rested, since = 2, 0, false, 5, 0, 0\n"
        "function love.keypressed()\n"
        "  paused = not paused\n"
        "  if paused then since = love.timer.getTime() else rested = rested + love.timer.getTime() "
        "- since end\n"
        "end\n"
        "function love.update()\n"
        "  if paused then return end\n"
        "  x = 40 * (love.timer.getTime() - rested)\n"
        "  if love.timer.getTime() > due then size = 50 end -- error: ignores-pause\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", x, 90, size) end\n",
        "-d 0.2 -f 60,30 --pause KeyP --no-autoplay");
}

#define PAUSED_SCENARIO(BURN)                                                                      \
    "local s = system 'bomb' { state = { paused = false, fuse = 9, clock = 0, x = 0 } }\n"         \
    "Input.on('keydown', function(e)\n"                                                            \
    "  if e.code == 'KeyP' then s.state.paused = not s.state.paused end end)\n"                    \
    "function s:updateFixed(dt)\n"                                                                 \
    "  self.state.clock = self.state.clock + dt\n" BURN                                            \
    "  if not self.state.paused then self.state.x = self.state.x + 9 * dt end\n"                   \
    "end\n"

Test(experiments, a_scenarios_pause_must_stop_its_state) {
    expect_marked_findings(
        "s.lua",
        PAUSED_SCENARIO("  self.state.fuse = self.state.fuse - dt -- error: ignores-pause\n"),
        "-d 2 -f 60,30 --pause KeyP");
    expect_contains(shell_exits(0, "retick diff s.lua -d 2 -f 60,30 --pause KeyQ").out,
                    "KeyQ paused nothing");
    const char *report = expect_marked_findings(
        "s.lua",
        PAUSED_SCENARIO(
            "  if self.state.paused then self.state.fuse = (self.state.fuse + 1) % 40 end\n"),
        "-d 2 -f 60,30 --pause KeyP");
    cr_expect(!strstr(report, "paused nothing"), "%s", report);
}

Test(experiments, a_crash_and_a_nan_under_one_pacing_are_findings) {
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

Test(experiments, a_loop_that_sleeps_wakes_on_time_but_slows_below_its_rate) {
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

Test(experiments, branches_leave_no_mark_and_a_hang_in_one_ends_nothing) {
    write_file("best.txt", "7");
    write_file("tune.txt", "0123456789");
    write_file("game.py", "import os, pygame\n"
                          "clock, x, tune = pygame.time.Clock(), 0, open('tune.txt', 'rb', 0)\n"
                          "while True:\n"
                          "    dt = clock.tick() / 1000\n"
                          "    while dt == 0.004 and x < 1: pass\n"
                          "    x += 50 * dt\n"
                          "    open('best.txt', 'w').write(str(x))\n"
                          "    assert open('best.txt').read() == str(x)\n"
                          "    assert tune.tell() == 0 or dt < 0.016\n"
                          "    if dt < 0.002: tune.read(1); os.mkdir(f'at{x}')\n"
                          "    elif tune.tell(): raise SystemExit\n");
    result r = shell_exits(0, "mkdir tmp; TMPDIR=$PWD/tmp retick diff game.py -d 0.3 -f 60,30 "
                              "--timeout 1 --no-autoplay --json");
    cr_expect_eq(number_at(r.out, "runs/0/frames"), 18);
    cr_expect_str_eq(shell_exits(0, "rmdir tmp; ls; cat best.txt").out,
                     "best.txt\ngame.py\ntune.txt\n7");
}

Test(experiments, a_large_map_hides_nothing_and_jobs_change_nothing) {
    const char *source =
        "map = {} for y = 1, 240 do map[y] = {} for x = 1, 240 do map[y][x] = 0 end end\n"
        "level = { rooms = { { hero = { at = { x = 0 } } } } }\n"
        "function love.update()\n"
        "  local at = level.rooms[1].hero.at\n"
        "  at.x = at.x + 1 -- error: per-frame-step\n"
        "end\n";
    cr_expect_str_eq(
        expect_marked_findings("game/main.lua", source, "-d 0.1 -f 60,30 -j 1 --no-autoplay"),
        expect_marked_findings("game/main.lua", source, "-d 0.1 -f 60,30 -j 2 --no-autoplay"));
}

Test(experiments, copies_that_are_lost_give_no_pass) {
    write_file("game.py", "import os, pygame\n"
                          "os.register_at_fork(after_in_child=lambda: os._exit(3))\n"
                          "pygame.display.set_mode((99, 99))\n"
                          "x = 0\n"
                          "while True:\n"
                          "    x += 1\n"
                          "    pygame.display.flip()\n");
    expect_contains(shell_exits(2, "retick diff game.py -d 0.2 --no-autoplay").err,
                    "copies of the game crashed outside its own code");
}

Test(experiments, a_speed_that_the_ground_clears_every_few_frames_is_no_timer) {
    write_file("game/main.lua", "local y, speed = 99.9999, 0\n"
                                "function love.update(dt)\n"
                                "  dt = dt / 100\n"
                                "  speed = speed + 1000 * dt\n"
                                "  y = y + speed * dt\n"
                                "  if y >= 100 then\n"
                                "    y = 99.9999\n"
                                "    speed = 0\n"
                                "  end\n"
                                "end\n");
    const char *report = shell_exits(1, "retick diff game -d 0.1 -f 60,30 --no-autoplay").out;
    expect_contains(report, "main.y fires");
    cr_expect(!strstr(report, "main.speed fires"), "%s", report);
}

Test(experiments, a_copy_that_quits_has_not_hung) {
    expect_marked_findings("game/main.lua",
                           "local x = 0\n"
                           "function love.update(dt)\n"
                           "  x = x + 100 * dt\n"
                           "  if dt > 0.5 then love.event.quit() end\n"
                           "end\n",
                           "-d 0.1 --no-autoplay");
}

/* Seven frames of 1 ms and seven of 4 ms differ by 21 ms, so both see this lamp in one phase. */
Test(experiments, a_flicker_that_the_clock_drives_is_no_hidden_count) {
    expect_marked_findings("game/main.lua",
                           "local x = 0\n"
                           "function love.update(dt) x = x + 100 * dt end\n"
                           "function love.draw()\n"
                           "  local lit = math.floor(love.timer.getTime() / 0.0105 + 0.013) % 2\n"
                           "  love.graphics.rectangle(\"fill\", 10, 10, 20, 20 + 50 * lit)\n"
                           "  love.graphics.circle(\"fill\", x, 200, 4)\n"
                           "end\n",
                           "-d 4 --no-autoplay");
}
