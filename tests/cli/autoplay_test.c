/* Games that show nothing unless they are played. */
#include "sim/base/text.h"
#include "tests/support/marked.h"

SCRATCH_SUITE(autoplay);

Test(autoplay, it_gets_through_a_menu_holds_a_key_and_saves_what_it_played) {
    const char *report = expect_marked_findings(
        "game/main.lua",
        "local entry, scene, x = 1, \"menu\", 0\n"
        "function love.keypressed(key)\n"
        "  if scene == \"menu\" and key == \"down\" then entry = 2 end\n"
        "  if scene == \"menu\" and key == \"return\" then\n"
        "    if entry == 1 then love.event.quit() else scene = \"race\" end\n"
        "  end\n"
        "end\n"
        "function love.update()\n"
        "  if scene == \"race\" and love.keyboard.isDown \"k\" then\n"
        "    x = x + 2 -- error: per-frame-step\n"
        "  end\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", x, 20 * entry, 5) end\n"
        "function love.resize()\n"
        "  x = 0\n"
        "  entry = 1\n"
        "end\n",
        "-d 2.5 -f 60,30 --save-input played.txt");
    cr_expect_gt(number_at(report, "coverage/autoplayed"), 5);
    cr_expect_str_eq(string_at(report, "coverage/idle/0/name"), "love.resize");
    expect_contains(read_file("played.txt"), "keydown KeyK");
    expect_contains(shell_exits(0, "retick run game -d 2.5 -i @played.txt --watch main.scene").out,
                    "race");
    expect_contains(shell_exits(2, "retick diff game -d 0.3 -f 60,30 --no-autoplay").err,
                    "nothing");
    expect_contains(shell_exits(2, "retick diff game --save-input game/main.lua").err, "main.lua");
}

Test(autoplay, it_clicks_what_is_drawn_and_goes_round_a_crash) {
    const char *report = expect_marked_findings(
        "game.py",
        "import pygame\n"
        "screen, clock = pygame.display.set_mode((640, 480)), pygame.time.Clock()\n"
        "broken, start, x, on = pygame.Rect(30, 400, 40, 20), pygame.Rect(560, 30, 40, 20), 0, "
        "False\n"
        "while True:\n"
        "    clock.tick(60)\n"
        "    for event in pygame.event.get(pygame.MOUSEBUTTONDOWN):\n"
        "        assert not broken.collidepoint(event.pos), 'no such screen'\n"
        "        on = on or start.collidepoint(event.pos)\n"
        "    if on:\n"
        "        x += 1  # error: per-frame-step\n"
        "    for box in broken, start.move(-x, 0):\n"
        "        pygame.draw.rect(screen, 'white', box)\n",
        "-d 1 -f 60,30");
    expect_contains(string_at(report, "unseen/0"), "game.py:7: AssertionError: no such screen");
}

Test(autoplay, it_stays_alive_until_the_fault_comes) {
    expect_marked_findings(
        "game/main.lua",
        "local height, age, boss, alive = 1, 0, 0, true\n"
        "function love.keypressed(key) if key == \"space\" and alive then height = 1 end end\n"
        "local function play(dt)\n"
        "  age = age + dt\n"
        "  height = height - 1.6 * dt\n"
        "  local spare = height * 2\n"
        "  spare = spare - height\n"
        "  spare = math.max(spare, 0)\n"
        "  alive = spare > 0\n"
        "  if age > 2 then\n"
        "    boss = boss + 1 -- error: per-frame-step\n"
        "  end\n"
        "end\n"
        "function love.update(dt) if alive then play(dt) end end\n"
        "function love.draw() love.graphics.circle(\"fill\", boss, 100 * height, 5) end\n",
        "-d 3 -f 60,30");
}

Test(autoplay, it_goes_on_from_given_input_only_when_asked) {
    write_file("game/main.lua", "local open, x = false, 0\n"
                                "function love.keypressed(key) open = open or key == 'f' .. 5 end\n"
                                "function love.update()\n"
                                "  if open and love.keyboard.isDown 'right' then\n"
                                "    x = x + 2\n"
                                "  end\n"
                                "end\n");
    const char *diff = "retick diff game -d 1 -f 60,30 -i '0.1 press F5'";
    shell_exits(0, "%s", diff);
    expect_contains(shell_exits(1, "%s --autoplay", diff).out, "main.lua:5");
    write_file("s.lua", "system 's' { state = { n = 0 } }");
    expect_contains(shell_exits(2, "retick diff s.lua --autoplay").err, "for games");
}

/* Most of the lines draw, so the pause takes few of them away. */
Test(autoplay, it_spends_little_time_in_a_pause_and_holds_each_key_that_steers) {
    rtk_text game = {0};
    rtk_text_put(&game, "local x, ball, paused, left, right = 0, 0, false, 0, 0\n"
                        "function love.keypressed(key) paused = paused ~= (key == 'space') end\n"
                        "function love.update(dt)\n"
                        "  if paused then return end\n"
                        "  ball = ball + 50 * dt\n"
                        "  if love.keyboard.isDown 'a' then left = left + dt end\n"
                        "  if love.keyboard.isDown 'd' then right = right + dt end\n"
                        "end\n"
                        "function love.draw()\n");
    for (int i = 0; i < 30; i++)
        rtk_text_put(&game, "  love.graphics.circle('fill', 300 + 99 * (right - left), ball, 5)\n");
    rtk_text_put(&game, "end\n");
    write_file("game/main.lua", rtk_text_string(&game));
    rtk_text_free(&game);
    shell_exits(0, "retick diff game -d 3 -f 60,30 --save-input played.txt");
    const char *played = read_file("played.txt");
    expect_contains(played, "keydown KeyA");
    expect_contains(played, "keydown KeyD");
    cr_expect_null(strstr(played, "Space"), "%s", played);
}

Test(autoplay, it_does_not_pause_a_countdown) {
    write_file("game/main.lua",
               "local x, wait, paused, cloud = 0, 1, false, 0\n"
               "function love.keypressed(key) paused = paused or key == 'escape' end\n"
               "function love.update(dt)\n"
               "  if paused then return end\n"
               "  wait = wait - dt\n"
               "  cloud = cloud + 9 * dt\n"
               "  if wait < 0 and love.keyboard.isDown 'right' then\n"
               "    x = x + 3\n"
               "  end\n"
               "end\n"
               "function love.draw()\n"
               "  love.graphics.circle('fill', x, cloud, 5)\n"
               "  if paused then\n"
               "    love.graphics.print('paused')\n"
               "  end\n"
               "end\n");
    expect_contains(shell_exits(1, "retick diff game -d 4 -f 60,30").out, "main.lua:8:");
}

Test(autoplay, it_plays_at_the_cap_that_the_game_names_behind_its_title) {
    write_file("game.py", "import pygame\n"
                          "pygame.display.set_mode((64, 64))\n"
                          "clock, on, x = pygame.time.Clock(), False, 0.0\n"
                          "while True:\n"
                          "    dt = clock.tick(40 if on else 10) / 1000\n"
                          "    on = on or pygame.key.get_pressed()[pygame.K_RETURN]\n"
                          "    if on:\n"
                          "        x += 50 * dt\n");
    const char *report = shell_exits(0, "retick diff game.py -d 1 --json").out;
    cr_expect_str_eq(string_at(report, "runs/0/name"), "40");
    /* It lets the game load for three frames. */
    cr_expect_str_eq(string_at(report, "coverage/input/0"), "0.075 keydown Enter");
}
