/* Does a step follow the frame's length, and does something count frames unseen? */
#include "tests/support/marked.h"

SCRATCH_SUITE(experiments_steps);

Test(experiments_steps, every_faulty_step_is_named_and_no_follower) {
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

Test(experiments_steps, what_right_games_do_is_no_finding) {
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
Test(experiments_steps, an_ease_whose_share_grows_from_nothing_is_named_and_a_tween_is_not) {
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
Test(experiments_steps, a_tremor_on_the_floor_is_no_finding_and_a_count_that_wraps_is) {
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

Test(experiments_steps, a_force_that_piles_up_and_an_engine_stepped_per_frame_are_named) {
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

Test(experiments_steps, state_that_no_walk_reaches_is_found_by_the_picture) {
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

Test(experiments_steps, python_objects_are_followed_through_lists_and_vectors) {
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

/* Seven frames of 1 ms and seven of 4 ms differ by 21 ms, so both see this lamp in one phase. */
Test(experiments_steps, a_flicker_that_the_clock_drives_is_no_hidden_count) {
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

/* No variable holds its place, and nothing has been drawn at the first moment. */
Test(experiments_steps, a_fault_in_the_picture_alone_is_found_in_a_play_of_one_second) {
    expect_marked_findings(
        "game.py",
        "import pygame\n"
        "screen, sky = pygame.display.set_mode((64, 64)), pygame.Surface((64, 64))\n"
        "clock = pygame.time.Clock()\n"
        "while True:\n"
        "    dt = clock.tick()\n"
        "    sky.scroll(2, 0)  # error: per-frame-step\n"
        "    screen.blit(sky, (0, 0))\n"
        "    pygame.display.flip()\n",
        "-d 1 --fps 60,30 --no-autoplay");
}

/* On the floor, gravity moves nothing. The jumps come at other times because of it, and their speed
 * of 1 makes each step just the frame's length. */
Test(experiments_steps, gravity_is_blamed_though_it_is_first_met_on_the_floor) {
    expect_marked_findings(
        "game.py",
        "import pygame as pg\n"
        "screen, clock = pg.display.set_mode((300, 400)), pg.time.Clock()\n"
        "class Player:\n"
        "    def __init__(self): self.at, self.speed, self.since = 300, pg.Vector2(), -999\n"
        "    def update(self, delta):\n"
        "        self.speed.y += 0.2  # error: per-frame-step\n"
        "        if self.at >= 300 and pg.key.get_pressed()[pg.K_SPACE]:\n"
        "            self.since = pg.time.get_ticks()\n"
        "        if pg.time.get_ticks() - self.since < 125: self.speed.y = -1\n"
        "        self.at, self.speed = self.move(self.at, self.speed.copy(), delta)\n"
        "    def move(self, at, speed, delta):\n"
        "        at += speed.y * delta\n"
        "        return (300, pg.Vector2()) if int(at) > 302 else (at, speed)\n"
        "player = Player()\n"
        "while True:\n"
        "    pg.event.pump(); player.update(clock.tick(60))\n"
        "    screen.fill('red', (50, min(300, player.at), 20, 20))\n",
        "-d 1.5 -f 60,30 -i '1 keydown Space'");
}
