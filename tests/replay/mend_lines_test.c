/* Each new line comes to what the old one did in a frame of 1/60 s, as worked out by hand. */
#include "tests/support/rewriting.h"

#include <criterion/criterion.h>

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

Test(mend_lines, a_step_becomes_a_speed) {
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "!  x = x + 2 -- to the right\n"
                           "+  x = x + 120 * dt -- to the right\n"
                           "!  fuel = math.max(0, fuel - burn / 2)\n"
                           "+  fuel = math.max(0, fuel - burn * 30 * dt)\n"
                           "!  fuse = fuse - 1 / 60\n"
                           "+  fuse = fuse - dt\n"
                           "!  angle = (angle + (turn + spin)) % 360\n"
                           "+  angle = (angle + (turn + spin) * 60 * dt) % 360\n"
                           "!  world:update(1 / 60)\n"
                           "+  world:update(dt)\n"
                           " end\n"},
                 RTK_PLAIN);
    expect_lines((example){"browser", "index.html",
                           " <p>Don't x += 1</p><script>\n"
                           " const words = /[\"'`]/, tip = `${\"}\"}`;\n"
                           " function frame(now) {\n"
                           "   const elapsed = now - last;\n"
                           "   last = now;\n"
                           "!  count++;\n"
                           "+  count += 60 * elapsed / 1000;\n"
                           "!  fuse -= 1000 / 60;\n"
                           "+  fuse -= elapsed;\n"
                           "   requestAnimationFrame(frame);\n"
                           " }\n"
                           " </script>\n"},
                 RTK_PLAIN);
}

Test(mend_lines, the_other_axis_goes_with_it_but_not_a_count_on_the_same_line) {
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "!  x = x + vx; if x > 9 then laps = laps + 1 end\n"
                           "-  y = y + vy\n"
                           "+  x = x + vx * 60 * dt; if x > 9 then laps = laps + 1 end\n"
                           "+  y = y + vy * 60 * dt\n"
                           "   score = score + bonus\n"
                           " end\n",
                           RTK_PER_FRAME_STEP, "x"},
                 RTK_PLAIN);
}

Test(mend_lines, a_factor_and_a_share_are_raised_to_a_power) {
    expect_lines(
        (example){"pygame", "main.py",
                  " while True:\n"
                  "     dt = clock.tick(60) / 1000\n"
                  "!    speed *= 0.9\n"
                  "+    speed *= 0.9 ** (60 * dt)\n"
                  "!    camera += (hero - camera) / 8\n"
                  "+    camera += (hero - camera) * (1 - 0.875 ** (60 * dt))\n"
                  "!    glow -= glow * fade\n"
                  "+    glow *= (1 - fade) ** (60 * dt)\n"
                  "!    mean = mean * 0.75 + sample * 0.25\n"
                  "+    mean = mean * 0.75 ** (60 * dt) + sample * (1 - 0.75 ** (60 * dt))\n"},
        RTK_PLAIN);
    expect_lines(
        (example){
            "godot", "ship.gd",
            "-func _process(_delta: float) -> void:\n"
            "!\t$Hull/Light.energy = lerp($Hull/Light.energy, 0.0, 0.15)\n"
            "+func _process(delta: float) -> void:\n"
            "+\t$Hull/Light.energy = lerp($Hull/Light.energy, 0.0, 1 - pow(0.85, 60 * delta))\n"},
        RTK_PLAIN);
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "!  speed = speed - speed * 7 * dt\n"
                           "+  speed = speed * (1 - 7 / 60) ^ (60 * dt)\n"
                           "!  x = x + (goal - x) * math.min(1, 6 * dt)\n"
                           "+  x = x + (goal - x) * (1 - 0.9 ^ (60 * dt))\n"
                           " end\n",
                           RTK_APPROXIMATE_DECAY},
                 RTK_PLAIN);
}

Test(mend_lines, a_length_too_many_is_dropped) {
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "!  x = x + 6000 * dt * dt\n"
                           "+  x = x + 100 * dt\n"
                           "   local step = 6000 * dt\n"
                           "!  height = height + step * dt\n"
                           "+  height = height + step / 60\n"
                           " end\n",
                           RTK_DT_TWICE},
                 RTK_PLAIN);
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "!  if jumps then rise = -3000 * dt end\n"
                           "+  if jumps then rise = -50 end\n"
                           " end\n",
                           RTK_SCALED_IMPULSE},
                 RTK_PLAIN);
}

Test(mend_lines, a_timer_keeps_its_remainder_and_the_period_that_it_really_had) {
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "   wait = wait + dt\n"
                           "!  if wait >= 0.075 then wait, shots = 0, shots + 1 end\n"
                           "+  while wait >= 1 / 12 do wait, shots = wait - 1 / 12, shots + 1 end\n"
                           " end\n",
                           RTK_DROPPED_REMAINDER, "wait"},
                 RTK_PLAIN);
    expect_lines((example){"pygame", "main.py",
                           "+import math\n"
                           " import pygame\n"
                           " while True:\n"
                           "     dt = clock.tick(60) / 1000\n"
                           "     left -= dt\n"
                           "     if left <= 0:\n"
                           "!        left = delay\n"
                           "+        left += math.ceil(delay * 60) / 60\n",
                           RTK_DROPPED_REMAINDER, "left"},
                 RTK_EXACT);
}

Test(mend_lines, a_timer_that_waits_for_a_key_saves_up_no_shots) {
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "   wait = wait + dt\n"
                           "   if wait >= 0.1 and firing then\n"
                           "!    wait = 0\n"
                           "+    wait = math.min(wait - 0.1, dt)\n"
                           "   end\n"
                           " end\n",
                           RTK_DROPPED_REMAINDER, "wait"},
                 RTK_PLAIN);
}

Test(mend_lines, rounding_goes_or_is_done_as_at_the_reference) {
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "!  x = x + math.floor(speed * dt)\n"
                           "+  x = x + speed * dt\n"
                           " end\n",
                           RTK_DROPPED_REMAINDER},
                 RTK_PLAIN);
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "!  x = x + math.floor(100 * dt)\n"
                           "+  x = x + 60 * dt\n"
                           " end\n",
                           RTK_DROPPED_REMAINDER},
                 RTK_EXACT);
}

Test(mend_lines, a_rect_gets_a_fraction_beside_it) {
    expect_lines(
        (example){"pygame", "main.py",
                  " class Boat(Sprite):\n"
                  "     \"\"\"It drifts.\"\"\"\n"
                  "+    x_fraction = 0.5\n"
                  "+\n"
                  "     def update(self, dt):\n"
                  "!        self.rect.x -= 2\n"
                  "+        pixels, self.x_fraction = divmod(self.x_fraction + 120 * dt, 1)\n"
                  "+        self.rect.x -= pixels\n"
                  " while True:\n"
                  "     boats.update(clock.tick(60) / 1000)\n"},
        RTK_PLAIN);
}

Test(mend_lines, a_count_that_must_stay_whole_is_left) {
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "?  frame = frame + 1\n"
                           "   if frame % 30 == 0 then blink() end\n"
                           " end\n"},
                 RTK_PLAIN);
}

Test(mend_lines, a_jump_keeps_its_height_and_a_chance_its_roll) {
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "   vy = vy + 2400 * dt\n"
                           "!  y = y + vy * dt\n"
                           "+  y = y + (vy - 1200 * (dt - 1 / 60)) * dt\n"
                           " end\n",
                           RTK_INTEGRATION_ERROR},
                 RTK_PLAIN);
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "!  if math.random() < 0.05 then raid() end\n"
                           "+  if math.random() < 3 * dt then raid() end\n"
                           " end\n",
                           RTK_RANDOM_PER_FRAME},
                 RTK_PLAIN);
}

Test(mend_lines, the_length_is_the_engines_or_is_handed_down) {
    expect_lines((example){"love", "main.lua",
                           " local function drift()\n"
                           "!  x = x + 1\n"
                           "+  x = x + 60 * love.timer.getDelta()\n"
                           " end\n"},
                 RTK_PLAIN);
    expect_lines((example){"pygame", "main.py",
                           " timer = pygame.time.Clock()\n"
                           " def drift(cloud):\n"
                           "!    cloud.x += 1\n"
                           "+    cloud.x += 60 * timer.get_time() / 1000\n"
                           " while True:\n"
                           "     timer.tick(60)\n"},
                 RTK_PLAIN);
    expect_lines((example){"native", "game.c",
                           "+#include <math.h>\n"
                           " #include <SDL.h>\n"
                           "-static void brake(void);\n"
                           "+static void brake(float dt);\n"
                           " int main(void) {\n"
                           "     for (Uint32 last = 0;;) {\n"
                           "         Uint32 now = SDL_GetTicks();\n"
                           "         float seconds = (float)(now - last) / 1000.0f;\n"
                           "         last = now;\n"
                           "-        brake();\n"
                           "+        brake(seconds);\n"
                           "     }\n"
                           " }\n"
                           "-static void brake(void) {\n"
                           "!    car->speed *= 0.5f;\n"
                           "+static void brake(float dt) {\n"
                           "+    car->speed *= pow(0.5, 60 * dt);\n"
                           " }\n"},
                 RTK_PLAIN);
    expect_lines((example){"browser", "kite.ts",
                           " class Kite {\n"
                           "   private x: number = 0;\n"
                           "-  fly(wind: number): void {\n"
                           "!    this.x += wind;\n"
                           "+  fly(wind: number, dt: number): void {\n"
                           "+    this.x += wind * 60 * dt;\n"
                           "   }\n"
                           " }\n"
                           " const loop = (time: number): void => {\n"
                           "   const delta: number = Math.min((time - last) / 1000, 0.1);\n"
                           "   last = time;\n"
                           "-  kite.fly(3);\n"
                           "+  kite.fly(3, delta);\n"
                           "   requestAnimationFrame(loop);\n"
                           " };\n"},
                 RTK_PLAIN);
}

Test(mend_lines, a_function_that_is_handed_on_gets_no_new_parameter) {
    expect_lines((example){"browser", "game.js",
                           " function drift() {\n"
                           "?  x += 1;\n"
                           " }\n"
                           " function loop(time) {\n"
                           "   const dt = (time - last) / 1000;\n"
                           "   last = time;\n"
                           "   drift();\n"
                           "   setTimeout(drift, 500);\n"
                           "   requestAnimationFrame(loop);\n"
                           " }\n"},
                 RTK_PLAIN);
}

Test(mend_lines, a_timer_that_is_tested_only_at_times_saves_up_no_shots) {
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "   wait = wait + dt\n"
                           "   if firing then\n"
                           "     if wait >= 0.1 then\n"
                           "!      wait = 0\n"
                           "+      wait = math.min(wait - 0.1, dt)\n"
                           "     end\n"
                           "   end\n"
                           " end\n",
                           RTK_DROPPED_REMAINDER, "wait"},
                 RTK_PLAIN);
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "   wait = wait + dt\n"
                           "   if paused then return end\n"
                           "   if wait >= 0.1 then\n"
                           "!    wait = 0\n"
                           "+    wait = math.min(wait - 0.1, dt)\n"
                           "   end\n"
                           " end\n",
                           RTK_DROPPED_REMAINDER, "wait"},
                 RTK_PLAIN);
}

Test(mend_lines, a_timer_gets_a_loop_only_if_its_period_cannot_come_to_nothing) {
    expect_lines((example){"love", "main.lua",
                           " local GAP = 0.1\n"
                           " function love.update(dt)\n"
                           "   wait = wait + dt\n"
                           "!  if wait >= GAP then wait = wait - GAP end\n"
                           "+  while wait >= GAP do wait = wait - GAP end\n"
                           " end\n",
                           RTK_DROPPED_REMAINDER, "wait"},
                 RTK_PLAIN);
    expect_lines((example){"love", "main.lua",
                           " local gap = 0.1\n"
                           " function love.update(dt)\n"
                           "   wait = wait + dt\n"
                           "?  if wait >= gap then wait = wait - gap end\n"
                           "   gap = math.max(0, gap - dt / 100)\n"
                           " end\n",
                           RTK_DROPPED_REMAINDER, "wait"},
                 RTK_PLAIN);
}

Test(mend_lines, a_count_stays_whole_for_a_remainder_a_case_and_another_file) {
    expect_lines((example){"pygame", "main.py",
                           " def update(dt):\n"
                           "?    frame += 1\n"
                           "     if not frame % 30: blink()\n",
                           .obstacle = "main.py:3 needs it to be a whole number"},
                 RTK_PLAIN);
    expect_lines((example){"browser", "game.js",
                           " function update(dt) {\n"
                           "?  phase++;\n"
                           "   switch (phase) { case 9: blink(); }\n"
                           " }\n"},
                 RTK_PLAIN);
    expect_lines((example){"pygame", "ship.py",
                           " def update(self, dt):\n"
                           "?    self.age += 1\n",
                           .other_file = "hud.py", .other_text = "show(faces[ship.age // 4])\n",
                           .obstacle = "hud.py:1 needs it to be a whole number"},
                 RTK_PLAIN);
}

Test(mend_lines, what_paid_no_heed_to_slow_motion_still_pays_none) {
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "   if slow then dt = dt * 0.25 end\n"
                           "!  x = x + 2\n"
                           "+  x = x + 120 * love.timer.getDelta()\n"
                           " end\n"},
                 RTK_PLAIN);
    expect_lines((example){"love", "main.lua",
                           " function love.update(dt)\n"
                           "   dt = dt * pace\n"
                           "!  speed = speed - speed * 6 * dt\n"
                           "+  speed = speed * 0.9 ^ (60 * dt)\n"
                           " end\n",
                           RTK_APPROXIMATE_DECAY},
                 RTK_PLAIN);
}

Test(mend_lines, a_length_may_change_its_unit_or_come_from_any_clock) {
    expect_lines((example){"pygame", "main.py",
                           " while True:\n"
                           "     dt = clock.tick(60)\n"
                           "     dt = dt / 1000\n"
                           "!    x += 2\n"
                           "+    x += 120 * dt\n"},
                 RTK_PLAIN);
    expect_lines((example){"native", "game.cpp",
                           " int main() {\n"
                           "     for (;;) {\n"
                           "         float dt = std::chrono::duration<float>(lap()).count();\n"
                           "!        x += 2;\n"
                           "+        x += 120 * dt;\n"
                           "     }\n"
                           " }\n"},
                 RTK_PLAIN);
    expect_lines((example){"native", "ball.cpp",
                           " #include <raylib.h>\n"
                           " void Ball::Update() {\n"
                           "!    x += speed;\n"
                           "+    x += speed * 60 * GetFrameTime();\n"
                           " }\n"},
                 RTK_PLAIN);
}

Test(mend_lines, a_division_that_may_drop_a_fraction_still_drops_it) {
    expect_lines((example){"native", "game.c",
                           " void move(float dt) {\n"
                           "!    x += speed / 2;\n"
                           "+    x += (speed / 2) * 60 * dt;\n"
                           "!    fuel -= burn / 2.0f;\n"
                           "+    fuel -= burn * 30 * dt;\n"
                           " }\n"},
                 RTK_PLAIN);
}

Test(mend_lines, the_engines_update_is_handed_no_length) {
    expect_lines((example){"pygame", "main.py",
                           " class Ship:\n"
                           "-    def update(self):\n"
                           "!        self.speed *= 1 - DRAG\n"
                           "+    def update(self, dt):\n"
                           "+        self.speed *= (1 - DRAG) ** (60 * dt)\n"
                           " def main():\n"
                           "     while True:\n"
                           "         dt = pygame.time.Clock().tick(60) / 1000\n"
                           "-        ship.update()\n"
                           "+        ship.update(dt)\n"
                           "         pygame.display.update()\n"},
                 RTK_PLAIN);
}

Test(mend_lines, unique_nodes_assertions_and_generic_types_are_read) {
    expect_lines((example){"godot", "cam.gd",
                           " func _process(delta):\n"
                           " \tvar goal = aim()\n"
                           "!\t%Eye.zoom = %Eye.zoom.lerp(goal, 0.1)\n"
                           "+\t%Eye.zoom = %Eye.zoom.lerp(goal, 1 - pow(0.9, 60 * delta))\n"},
                 RTK_PLAIN);
    expect_lines((example){"browser", "kite.ts",
                           " function fly(winds: Map<string, number>, span: number) {\n"
                           "!  kite.body!.x += 2;\n"
                           "+  kite.body!.x += 120 * span;\n"
                           " }\n"
                           " fly(winds, clock.getDelta());\n"},
                 RTK_PLAIN);
}

Test(mend_lines, a_length_is_followed_through_a_named_argument) {
    expect_lines((example){"pygame", "main.py",
                           " def blow(leaf, wind=0, span=0):\n"
                           "!    leaf.x += wind\n"
                           "+    leaf.x += wind * 60 * span\n"
                           " while True:\n"
                           "     blow(leaf, span=pygame.time.Clock().tick(60) / 1000)\n"},
                 RTK_PLAIN);
}

Test(mend_lines, a_variable_that_is_declared_whole_gets_no_fraction) {
    expect_lines((example){"native", "game.c",
                           " struct tile { int x; };\n"
                           " int frames = 0;\n"
                           " void move(float dt) {\n"
                           "?    frames++;\n"
                           "!    x += 2;\n"
                           "+    x += 120 * dt;\n"
                           " }\n"},
                 RTK_PLAIN);
    expect_lines((example){"godot", "hero.gd",
                           " var score: int = 0\n"
                           " func _process(delta):\n"
                           "?\tscore += 2\n",
                           .obstacle = "hero.gd:1 needs it to be a whole number"},
                 RTK_PLAIN);
}
