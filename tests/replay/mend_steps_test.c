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
                           "+-- The game starts as after a stall, with one step.\n"
                           "+local behind = 1\n"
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
                           "+\t-- After a stall, go on from where the game stopped.\n"
                           "+\tif behind > 0.15 then behind = STEP end\n"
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
                           "+  # The game starts as after a stall, with one step.\n"
                           "+  lag = 1\n"
                           "+\n"
                           "   def tick(self, dt):\n"
                           "+    self.lag += dt\n"
                           "+    # After a stall, go on from where the game stopped.\n"
                           "+    if self.lag > 0.15:\n"
                           "+      self.lag = STEP\n"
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
                           "+# The game starts as after a stall, with one step.\n"
                           "+lag = 1\n"
                           " while True:\n"
                           "     dt = clock.tick(60) / 1000\n"
                           "-    jumps = False\n"
                           "-    for event in pygame.event.get():\n"
                           "-        jumps = event.type == pygame.KEYDOWN\n"
                           "-    # Up is less.\n"
                           "!    y += dt - jumps\n"
                           "-    note = \"\"\"two\n"
                           "+    lag += dt\n"
                           "+    # After a stall, go on from where the game stopped.\n"
                           "+    if lag > 0.15:\n"
                           "+        lag = STEP\n"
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
