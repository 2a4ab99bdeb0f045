/* Where a fixed step goes, and where it may not. */
#include "tests/support/rewriting.h"

#include <criterion/criterion.h>

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

Test(mend_steps, an_update_keeps_its_body_under_another_name) {
    expect_steps((example){"love", "main.lua",
                           " local lag = \"taken\"\n"
                           " \n"
                           "-function love.update(dt)\n"
                           "+-- The game was tuned at 60 FPS, so it always steps at that rate.\n"
                           "+local STEP = 1 / 60\n"
                           "+local behind = 0\n"
                           "+local starting = true\n"
                           "+\n"
                           "+-- Code that asks how long an update is must get the step too.\n"
                           "+function love.timer.getDelta() return STEP end\n"
                           "+\n"
                           "+local function step(dt)\n"
                           " \tif paused then return end\n"
                           "?\tx = x + 2 + love.timer.getDelta()\n"
                           " end\n"
                           "+\n"
                           "+function love.update(dt)\n"
                           "+\tbehind = behind + dt\n"
                           "+\t-- At the start, and after a stall, take just one step.\n"
                           "+\tif starting or behind > 0.15 then behind = STEP end\n"
                           "+\tstarting = false\n"
                           "+\twhile behind > STEP / 2 do\n"
                           "+\t\tbehind = behind - STEP\n"
                           "+\t\tstep(STEP)\n"
                           "+\tend\n"
                           "+end\n"},
                 RTK_UPDATE_ONLY);
    expect_steps((example){"pyglet", "main.py",
                           "+# The game was tuned at 60 FPS, so it always steps at that rate.\n"
                           "+STEP = 1 / 60\n"
                           "+\n"
                           "+\n"
                           " class Game:\n"
                           "+  lag = 0\n"
                           "+  starting = True\n"
                           "+\n"
                           "   def tick(self, dt):\n"
                           "+    self.lag += dt\n"
                           "+    # At the start, and after a stall, take just one step.\n"
                           "+    if self.starting or self.lag > 0.15:\n"
                           "+      self.lag = STEP\n"
                           "+    self.starting = False\n"
                           "+    while self.lag > STEP / 2:\n"
                           "+      self.lag -= STEP\n"
                           "+      self.step(STEP)\n"
                           "+\n"
                           "+  def step(self, dt):\n"
                           "?    self.x += 2\n"
                           " pyglet.clock.schedule(Game().tick)\n"},
                 RTK_UPDATE_ONLY);
}

Test(mend_steps, input_that_lasts_a_frame_goes_into_the_step) {
    expect_steps((example){"pygame", "main.py",
                           "+# The game was tuned at 60 FPS, so it always steps at that rate.\n"
                           "+STEP = 1 / 60\n"
                           "+lag = 0\n"
                           "+starting = True\n"
                           " while True:\n"
                           "     dt = clock.tick(60) / 1000\n"
                           "-    jumps = False\n"
                           "-    for event in pygame.event.get():\n"
                           "-        jumps = event.type == pygame.KEYDOWN\n"
                           "-    # Up is less.\n"
                           "!    y += dt - jumps\n"
                           "-    note = \"\"\"two\n"
                           "+    lag += dt\n"
                           "+    # At the start, and after a stall, take just one step.\n"
                           "+    if starting or lag > 0.15:\n"
                           "+        lag = STEP\n"
                           "+    starting = False\n"
                           "+    while lag > STEP / 2:\n"
                           "+        lag -= STEP\n"
                           "+        jumps = False\n"
                           "+        for event in pygame.event.get():\n"
                           "+            jumps = event.type == pygame.KEYDOWN\n"
                           "+        # Up is less.\n"
                           "+        y += STEP - jumps\n"
                           "+        note = \"\"\"two\n"
                           " lines\"\"\"\n"
                           "     screen.blit(hero, (0, y))\n"},
                 RTK_UPDATE_ONLY);
}

Test(mend_steps, a_loop_is_not_put_round_what_it_would_break) {
    expect_steps((example){"pygame", "main.py",
                           " while True:\n"
                           "     if x > 9:\n"
                           "?        x += 2\n"
                           "         break\n"
                           "     clock.tick(60)\n"},
                 RTK_UPDATE_ONLY);
    expect_steps((example){"pygame", "main.py",
                           " while True:\n"
                           "     events = pygame.event.get()\n"
                           "     screen.fill(\"black\")\n"
                           "?    x += len(events)\n"
                           "     clock.tick(60)\n"},
                 RTK_UPDATE_ONLY);
    expect_steps((example){"browser", "game.js",
                           " function frame() {\n"
                           "   const lift = wind();\n"
                           "?  y += lift;\n"
                           "   pen.fillRect(0, y, 9, lift);\n"
                           "   requestAnimationFrame(frame);\n"
                           " }\n"},
                 RTK_UPDATE_ONLY);
}

Test(mend_steps, a_game_that_draws_as_it_goes_waits_only_once_it_has_caught_up) {
    expect_steps((example){"pygame", "main.py",
                           " def move():\n"
                           "?    ship.x += 2\n"
                           "     screen.blit(image, ship)\n"
                           " while True:\n"
                           "     move()\n"
                           "     pygame.display.flip()\n"
                           "     clock.tick(60)\n"},
                 RTK_UPDATE_ONLY);
    expect_steps((example){"pygame", "main.py",
                           " def move():\n"
                           "?    ship.x += 2\n"
                           "     screen.blit(image, ship)\n"
                           "+\n"
                           "+# The game was tuned at 60 FPS, so it always steps at that rate.\n"
                           "+STEP = 1000 / 60\n"
                           "+lag = STEP\n"
                           " while True:\n"
                           "     move()\n"
                           "-    pygame.display.flip()\n"
                           "-    clock.tick(60)\n"
                           "+    # Show a frame, and wait, only once the steps have caught up.\n"
                           "+    lag -= STEP\n"
                           "+    while lag < STEP / 2:\n"
                           "+        pygame.display.flip()\n"
                           "+        lag += clock.tick(60)\n"
                           "+        # After a stall, go on from where the game stopped.\n"
                           "+        if lag > 150:\n"
                           "+            lag = STEP\n"},
                 RTK_WHOLE_FRAME);
}

Test(mend_steps, a_loop_with_no_length_reads_the_clock) {
    expect_steps(
        (example){"native", "game.cpp",
                  " int main() {\n"
                  "+    // The game was tuned at 60 FPS, so it always steps at that rate.\n"
                  "+    const double STEP = 1000.0 / 60;\n"
                  "+    static double stepped = -1000;\n"
                  "     while (running) {\n"
                  "         SDL_Event event;\n"
                  "         while (SDL_PollEvent(&event)) { if (event.type == SDL_QUIT) break; }\n"
                  "!        ball.x += 2;\n"
                  "+        double now = SDL_GetTicks();\n"
                  "+        // After a stall, go on from where the game stopped.\n"
                  "+        if (now - stepped > 150)\n"
                  "+            stepped = now - STEP;\n"
                  "+        while (now - stepped > STEP / 2) {\n"
                  "+            stepped += STEP;\n"
                  "+            ball.x += 2;\n"
                  "+        }\n"
                  "         SDL_RenderPresent(renderer);\n"
                  "     }\n"
                  " }\n"},
        RTK_UPDATE_ONLY);
}

Test(mend_steps, an_engine_with_a_step_of_its_own_is_given_the_update) {
    expect_steps((example){"godot", "pipe.gd",
                           " func stop():\n"
                           "-\tset_process(false)\n"
                           "-func _process(_delta):\n"
                           "+\tset_physics_process(false)\n"
                           "+func _physics_process(_delta):\n"
                           "?\tposition.x -= 1\n"},
                 RTK_UPDATE_ONLY);
    expect_steps((example){"godot", "pipe.gd",
                           " func _process(_delta):\n"
                           "?\tposition.x -= 1\n"
                           " \ttwin.set_process(false)\n"},
                 RTK_UPDATE_ONLY);
    expect_steps((example){"godot", "bird.gd",
                           " func _physics_process(delta):\n"
                           " \tmove_and_slide()\n"
                           "-func _process(_delta):\n"
                           "+\t_step(delta)\n"
                           "+func _step(_delta):\n"
                           "?\trotation += 0.1\n"},
                 RTK_UPDATE_ONLY);
    expect_steps((example){NULL, "s.lua",
                           "-function ship:update()\n"
                           "!  self.state.x = self.state.x + Time.dt\n"
                           "+function ship:updateFixed()\n"
                           "+  self.state.x = self.state.x + Time.fixedDt\n"
                           " end\n"},
                 RTK_UPDATE_ONLY);
}

Test(mend_steps, a_step_beside_the_tick_sees_each_press_once) {
    expect_steps(
        (example){
            "godot", "hero.gd",
            " var score: int\n"
            " \n"
            "+# The game was tuned at 60 FPS, so it always steps at that rate.\n"
            "+const STEP: float = 1.0 / 60\n"
            "+var lag: float = 0\n"
            "+var starting: bool = true\n"
            "+var jump_pressed: bool = false\n"
            "+var fire_released: bool = false\n"
            "+\n"
            " func _process(delta: float) -> void:\n"
            "+\t# A press waits for the next step, and counts in that alone.\n"
            "+\tjump_pressed = jump_pressed or Input.is_action_just_pressed(\"jump\")\n"
            "+\tfire_released = fire_released or Input.is_action_just_released(&\"fire\")\n"
            "+\tlag += delta\n"
            "+\t# At the start, and after a stall, take just one step.\n"
            "+\tif starting or lag > 0.15:\n"
            "+\t\tlag = STEP\n"
            "+\tstarting = false\n"
            "+\twhile lag > STEP / 2 and not is_queued_for_deletion():\n"
            "+\t\tlag -= STEP\n"
            "+\t\t_step(STEP)\n"
            "+\t\tjump_pressed = false\n"
            "+\t\tfire_released = false\n"
            "+\n"
            "+\n"
            "+func _step(delta: float) -> void:\n"
            "?\tscore += 2\n"
            "-\tif Input.is_action_just_pressed(\"jump\"): aim()\n"
            "-\tif not Input.is_action_just_pressed(\"jump\"): queue_free()\n"
            "+\tif jump_pressed: aim()\n"
            "+\tif not jump_pressed: queue_free()\n"
            " func aim():\n"
            "-\tif Input.is_action_just_released(&\"fire\"): rotate(get_process_delta_time())\n"
            "+\tif fire_released: rotate(STEP)\n"
            " func _physics_process(_delta):\n"
            " \tif Input.is_action_just_pressed(\"jump\"): hop()\n"},
        RTK_BESIDE_TICK);
}

Test(mend_steps, there_is_no_step_beside_the_tick_that_could_lose_a_press) {
    expect_steps((example){"godot", "hero.gd",
                           " func _process(_delta):\n"
                           "?\tif Input.is_action_just_pressed(keys[0]): score += 2\n"},
                 RTK_BESIDE_TICK);
    expect_steps((example){"godot", "hero.gd",
                           " func _process(_delta):\n"
                           "?\tif jumps(): score += 2\n"
                           " func _physics_process(_delta):\n"
                           " \tif jumps(): hop()\n"
                           " func jumps():\n"
                           " \treturn Input.is_action_just_pressed(\"jump\")\n"},
                 RTK_BESIDE_TICK);
}

Test(mend_steps, slow_motion_works_on_each_step) {
    expect_steps((example){"pygame", "main.py",
                           "+# The game was tuned at 60 FPS, so it always steps at that rate.\n"
                           "+STEP = 1 / 60\n"
                           "+lag = STEP\n"
                           " while True:\n"
                           "-    if slow:\n"
                           "-        dt *= 0.5\n"
                           "!    world.update(2, dt=dt)\n"
                           "+    while lag > STEP / 2:\n"
                           "+        lag -= STEP\n"
                           "+        dt = STEP\n"
                           "+        if slow:\n"
                           "+            dt *= 0.5\n"
                           "+        world.update(2, dt=dt)\n"
                           "     screen.blit(hero, place)\n"
                           "     dt = clock.tick(60) / 1000\n"
                           "+    lag += dt\n"
                           "+    # After a stall, go on from where the game stopped.\n"
                           "+    if lag > 0.15:\n"
                           "+        lag = STEP\n"},
                 RTK_UPDATE_ONLY);
    expect_steps((example){"pygame", "main.py",
                           " while True:\n"
                           "     dt = clock.tick(60) / 1000\n"
                           "     if slow: dt = dt / 2\n"
                           "     screen.fill(\"black\")\n"
                           "?    x += 2 + wind * dt\n",
                           .obstacle = "main.py:3 changes the pace of time"},
                 RTK_UPDATE_ONLY);
}

Test(mend_steps, a_page_keeps_its_keys_its_lack_of_semicolons_and_its_early_call) {
    expect_steps((example){"browser", "game.js",
                           "+// The game was tuned at 60 FPS, so it always steps at that rate.\n"
                           "+const STEP = 1 / 60\n"
                           "+let lag = 0\n"
                           "+let starting = true\n"
                           "+\n"
                           " frame(0)\n"
                           " function frame(now) {\n"
                           "   const dt = (now - last) / 1000\n"
                           "+  lag += dt\n"
                           "+  // At the start, and after a stall, take just one step.\n"
                           "+  if (starting || lag > 0.15) lag = STEP\n"
                           "+  starting = false\n"
                           "   last = now\n"
                           "!  boss.update({ dt, push: 2, age: dt }) /* Up. */\n"
                           "+  while (lag > STEP / 2) {\n"
                           "+    lag -= STEP\n"
                           "+    boss.update({ dt: STEP, push: 2, age: STEP }) /* Up. */\n"
                           "+  }\n"
                           "   pen.fillRect(0, 0, 9, 9)\n"
                           "   requestAnimationFrame(frame)\n"
                           " }\n"},
                 RTK_UPDATE_ONLY);
}

Test(mend_steps, what_a_step_calls_gets_its_length_and_each_press_once) {
    expect_steps((example){"native", "game.c",
                           " #include \"raylib.h\"\n"
                           "+\n"
                           "+// The game was tuned at 60 FPS, so it always steps at that rate.\n"
                           "+const double STEP = 1.0 / 60;\n"
                           "+static double stepped = -1;\n"
                           "+static int key_up_pressed = 0;\n"
                           "+\n"
                           " /* Moves.\n"
                           " \n"
                           "    All of it. */\n"
                           " void Update(void)\n"
                           " {\n"
                           "-    if (IsKeyPressed(KEY_UP)) Jump();\n"
                           "!    x += 2 + wind * GetFrameTime();\n"
                           "+    if (key_up_pressed) Jump();\n"
                           "+    x += 2 + wind * STEP;\n"
                           " }\n"
                           " void Frame(void)\n"
                           " {\n"
                           "-    Update();\n"
                           "+    // A press waits for the next step, and counts in that alone.\n"
                           "+    key_up_pressed = key_up_pressed || IsKeyPressed(KEY_UP);\n"
                           "+    double now = GetTime();\n"
                           "+    // After a stall, go on from where the game stopped.\n"
                           "+    if (now - stepped > 0.15)\n"
                           "+        stepped = now - STEP;\n"
                           "+    while (now - stepped > STEP / 2)\n"
                           "+    {\n"
                           "+        stepped += STEP;\n"
                           "+        Update();\n"
                           "+        key_up_pressed = 0;\n"
                           "+    }\n"
                           "     EndDrawing();\n"
                           " }\n"
                           " int main(void)\n"
                           " {\n"
                           "     while (!WindowShouldClose())\n"
                           "     {\n"
                           "         Frame();\n"
                           "     }\n"
                           " }\n"},
                 RTK_UPDATE_ONLY);
    expect_steps((example){"pygame", "main.py",
                           " def boss():\n"
                           "-    enemy.y += clock.get_time() * 0.1\n"
                           "+    enemy.y += 1000 / 60 * 0.1\n"
                           " \n"
                           "+# The game was tuned at 60 FPS, so it always steps at that rate.\n"
                           "+STEP = 1000 / 60\n"
                           "+lag = STEP\n"
                           " while True:\n"
                           "?    screen.blit(hero, box.move_ip(2, 0))\n"
                           "     boss()\n"
                           "-    clock.tick(60)\n"
                           "+    # Show a frame, and wait, only once the steps have caught up.\n"
                           "+    lag -= STEP\n"
                           "+    while lag < STEP / 2:\n"
                           "+        lag += clock.tick(60)\n"
                           "+        # After a stall, go on from where the game stopped.\n"
                           "+        if lag > 150:\n"
                           "+            lag = STEP\n"},
                 RTK_WHOLE_FRAME);
}

Test(mend_steps, there_is_no_step_for_code_that_it_would_tell_a_wrong_thing) {
    expect_steps((example){"native", "main.c",
                           " #include \"raylib.h\"\n"
                           " int main(void) {\n"
                           "     while (!WindowShouldClose()) {\n"
                           "?        x += 2 + Steer();\n"
                           "         EndDrawing();\n"
                           "     }\n"
                           " }\n",
                           .other_file = "keys.c",
                           .other_text = "int Steer(void) { return IsKeyPressed(KEY_UP); }\n",
                           .obstacle = "keys.c:1 reads input that a step could miss or see twice"},
                 RTK_UPDATE_ONLY);
    expect_steps(
        (example){"native", "main.c",
                  " #include \"raylib.h\"\n"
                  " float Span(void) { return GetFrameTime(); }\n"
                  " int main(void) {\n"
                  "     while (!WindowShouldClose()) {\n"
                  "?        x += 2 + Span();\n"
                  "         DrawCircle(x, y += Span(), 9, RED);\n"
                  "         EndDrawing();\n"
                  "     }\n"
                  " }\n",
                  .obstacle =
                      "main.c:2 asks for the frame's length, both in the update and outside it"},
        RTK_UPDATE_ONLY);
    expect_steps((example){"love", "main.lua",
                           " function love.update()\n"
                           "?  x = x + 2\n"
                           " end\n"
                           " function love.draw() glow = glow + love.timer.getDelta() end\n"},
                 RTK_UPDATE_ONLY);
}

Test(mend_steps, a_class_that_another_extends_keeps_its_update) {
    expect_steps((example){"godot", "enemy.gd",
                           " class_name Enemy\n"
                           " func _process(_delta):\n"
                           "?\tposition.x -= 1\n",
                           .other_file = "boss.gd",
                           .other_text = "extends Enemy\nfunc _physics_process(_delta): shoot()\n"},
                 RTK_UPDATE_ONLY);
    expect_steps(
        (example){"godot", "enemy.gd",
                  " class_name Enemy\n"
                  " func _process(_delta):\n"
                  "?\tposition.x -= 1\n",
                  .other_file = "boss.gd",
                  .other_text =
                      "extends \"res://enemy.gd\"\nfunc _physics_process(_delta): shoot()\n"},
        RTK_UPDATE_ONLY);
}

Test(mend_steps, a_function_of_a_module_says_that_its_lag_is_global) {
    expect_steps((example){"pygame", "main.py",
                           " import pygame\n"
                           "+\n"
                           "+# The game was tuned at 60 FPS, so it always steps at that rate.\n"
                           "+STEP = 1000 / 60\n"
                           "+stepped = -1000\n"
                           "+\n"
                           "+\n"
                           " def frame():\n"
                           "     \"\"\"One frame.\"\"\"\n"
                           "!    ship.x += 2\n"
                           "+    global stepped\n"
                           "+    now = pygame.time.get_ticks()\n"
                           "+    # After a stall, go on from where the game stopped.\n"
                           "+    if now - stepped > 150:\n"
                           "+        stepped = now - STEP\n"
                           "+    while now - stepped > STEP / 2:\n"
                           "+        stepped += STEP\n"
                           "+        ship.x += 2\n"
                           "     screen.blit(hero, ship)\n"
                           " while True:\n"
                           "     frame()\n"
                           "     clock.tick(60)\n"},
                 RTK_UPDATE_ONLY);
}

Test(mend_steps, a_frame_that_sdl_calls_gets_a_step) {
    expect_steps((example){"native", "game.c",
                           "+// The game was tuned at 60 FPS, so it always steps at that rate.\n"
                           "+const double STEP = 1000.0 / 60;\n"
                           "+static double stepped = -1000;\n"
                           "+\n"
                           " SDL_AppResult SDL_AppIterate(void *state) {\n"
                           "     Game *game = state;\n"
                           "!    game->x += 2;\n"
                           "+    double now = SDL_GetTicks();\n"
                           "+    // After a stall, go on from where the game stopped.\n"
                           "+    if (now - stepped > 150)\n"
                           "+        stepped = now - STEP;\n"
                           "+    while (now - stepped > STEP / 2) {\n"
                           "+        stepped += STEP;\n"
                           "+        game->x += 2;\n"
                           "+    }\n"
                           "     SDL_RenderPresent(game->renderer);\n"
                           "     return SDL_APP_CONTINUE;\n"
                           " }\n"},
                 RTK_UPDATE_ONLY);
}
