/* Games that are hard to get into, and checks that start later. */
#include "sim/base/text.h"
#include "tests/support/marked.h"
#include "tests/support/scenario.h"

SCRATCH_SUITE(reach);

#define BRIEFLY "-d 2 -f 60,30"
#define DRAWS_X "function love.draw() love.graphics.circle('fill', x, 50, 5) end\n"
/* It bobs, so something changes on it. */
#define TITLE                                                                                      \
    "local x, age, on = 0, 0, false\n"                                                             \
    "function love.draw() love.graphics.circle('fill', x, 50 + 9 * math.sin(age), 5) end\n"
#define UNRUN_CODE "local function play()\n  x = 1\n  x = 2\n  x = 3\n  x = 4\n  x = 5\nend\n"

Test(reach, a_title_that_it_cannot_pass_is_no_pass) {
    write_file("game/main.lua", TITLE UNRUN_CODE
               "function love.keypressed(key)\n"
               "  on = on or key == 'f' .. 5\n"
               "end\n"
               "function love.update(dt) age = age + dt; if on then play() end end\n");
    const char *message = shell_exits(2, "retick diff game " BRIEFLY).err;
    expect_contains(message, "did not get into play");
    expect_contains(message, "drawn at main.lua:2");
    expect_contains(message, "--input");
    shell_exits(0, "retick diff game " BRIEFLY " -i '0.1 press KeyQ' --autoplay");
}

Test(reach, a_demo_passes_with_unused_code_and_a_key_that_quits) {
    write_file("game/main.lua", TITLE UNRUN_CODE "function love.keypressed(key)\n"
                                                 "  if key == 'escape' then love.event.quit() end\n"
                                                 "end\n"
                                                 "function love.update(dt) age = age + dt end\n");
    cr_expect_eq(number_at(shell_exits(0, "retick diff game --json " BRIEFLY).out, "duration"), 2);
}

/* The cursor glides and pulses, and the pointer is drawn. */
Test(reach, a_menus_cursor_and_pointer_are_no_play) {
    write_file("game/main.lua",
               "local x, age, on, entry, y = 0, 0, false, 0, 0\n" UNRUN_CODE
               "function love.keypressed(key)\n"
               "  entry = (entry + (key == 'down' and 1 or key == 'up' and -1 or 0)) % 4\n"
               "  on = on or key == 'f' .. 5\n"
               "end\n"
               "function love.update(dt)\n"
               "  age, y = age + dt, 40 * entry + (y - 40 * entry) * 1e-5 ^ dt\n"
               "  if on then play() end\n"
               "end\n"
               "function love.draw()\n"
               "  love.graphics.circle('fill', 90, 50 + y, 8 + math.sin(3 * age))\n"
               "  love.graphics.circle('fill', love.mouse.getX(), love.mouse.getY(), 3)\n"
               "end\n");
    expect_contains(shell_exits(2, "retick diff game -d 1 -f 60,30").err,
                    "only moves a menu's cursor or the pointer");
}

/* Only Down works at first, and it leads two cells on. */
Test(reach, a_player_who_only_steps_through_a_maze_is_in_play) {
    write_file("game/main.lua",
               "local maze, x, y = {'#######', '#.#...#', '#.#.#.#', '#...#.#', '#######'}, 2, "
               "2\n" UNRUN_CODE "function love.keypressed(key)\n"
               "  local u = x + (({left = -1, right = 1})[key] or 0)\n"
               "  local v = y + (({up = -1, down = 1})[key] or 0)\n"
               "  if maze[v]:sub(u, u) == '.' then x, y = u, v end\n"
               "end\n"
               "function love.draw() love.graphics.circle('fill', 30 * x, 30 * y, 9) end\n");
    const char *report = shell_exits(0, "retick diff game -d 1 -f 60,30 --json").out;
    cr_expect_lt(number_at(report, "coverage/ran"), 0.75 * number_at(report, "coverage/lines"));
}

Test(reach, a_player_who_only_changes_lanes_is_in_play) {
    write_file("game/main.lua",
               "local lane, age, score = 0, 0, 0\n" UNRUN_CODE
               "function love.keypressed(key) lane = ({left = 0, right = 1})[key] or lane end\n"
               "function love.update(dt)\n"
               "  age = age + dt\n"
               "  score = math.max(score, age > 2 and lane or 0)\n"
               "end\n"
               "function love.draw() love.graphics.circle('fill', 99 * lane, 50 * age, 9) end\n");
    const char *report = shell_exits(0, "retick diff game -d 1 -f 60,30 --json").out;
    cr_expect_lt(number_at(report, "coverage/ran"), 0.75 * number_at(report, "coverage/lines"));
}

/* Only one who keeps still after the click sees the fade end. */
Test(reach, it_waits_for_a_fade) {
    expect_marked_findings(
        "game/main.lua",
        "local x, fade = 0, nil\n"
        "function love.keypressed() fade = fade and fade > 1 and fade end\n"
        "function love.mousepressed(u, v)\n"
        "  if not (fade and fade > 1) then\n"
        "    fade = nil\n"
        "  end\n"
        "  if not fade and u < 40 and v < 40 then\n"
        "    fade = 0\n"
        "  end\n"
        "end\n"
        "local function play()\n"
        "  local step = 2\n"
        "  step = math.abs(step)\n"
        "  step = math.floor(step)\n"
        "  step = math.min(step, 9)\n"
        "  x = x + step -- error: per-frame-step\n"
        "end\n"
        "function love.update(dt)\n"
        "  fade = fade and fade + dt\n"
        "  if fade and fade > 1 then play() end\n"
        "end\n"
        "function love.draw() love.graphics.rectangle('fill', x, 9, 20, 20) end\n",
        BRIEFLY);
}

/* The credits have more lines than the game, so they tempt, and there is no way back from them. */
Test(reach, it_backs_out_of_a_dead_end) {
    rtk_text game = {0};
    rtk_text_put(&game, "local x, scene = 0, 'title'\n"
                        "function love.keypressed(key)\n"
                        "  scene = scene == 'title' and ({['return'] = 'end', g = 'play'})[key] or "
                        "scene\n"
                        "end\n"
                        "function love.update()\n"
                        "  if scene ~= 'play' then return end\n"
                        "  local step = love.keyboard.isDown 'right' and 2 or 0\n"
                        "  step = math.abs(step)\n"
                        "  step = math.floor(step)\n"
                        "  step = math.min(step, 9)\n"
                        "  x = x + step -- error: per-frame-step\n"
                        "end\n"
                        "function love.draw()\n"
                        "  love.graphics.circle('fill', x, 50, 5)\n"
                        "  if scene ~= 'end' then return end\n");
    for (int i = 0; i < 8; i++)
        rtk_text_put(&game, "  love.graphics.print 'g'\n");
    rtk_text_put(&game, "end\n");
    expect_marked_findings("game/main.lua", rtk_text_string(&game), BRIEFLY);
    rtk_text_free(&game);
}

/* Left and right in turn would leave it where it began. */
Test(reach, it_keeps_walking_one_way) {
    expect_marked_findings("game/main.lua",
                           "local x, y = 0, 0\n"
                           "function love.update(dt)\n"
                           "  if love.keyboard.isDown 'right' then x = x + 100 * dt end\n"
                           "  if love.keyboard.isDown 'left' then x = x - 100 * dt end\n"
                           "  if x > 220 then\n"
                           "    local step = 2\n"
                           "    y = y + step -- error: per-frame-step\n"
                           "  end\n"
                           "end\n"
                           "function love.draw() love.graphics.circle('fill', x, y, 5) end\n",
                           "-d 5 -f 60,30");
}

/* Levels 2 and 3 run no new line. Level 4 does, and only from there is the fault of level 5 found.
 */
Test(reach, it_goes_through_the_menu_to_later_levels) {
    expect_marked_findings(
        "game/main.lua",
        "local x, y, level, chosen, age = 0, 0, 1, nil, 0\n"
        "function love.keypressed(key)\n"
        "  if key == 'escape' then chosen = level end\n"
        "  if chosen and key == 'right' then chosen = level + 1 end\n"
        "  if chosen and key == 'return' then level, chosen, age = chosen, nil, 0 end\n"
        "end\n"
        "function love.update(dt)\n"
        "  if chosen then return end\n"
        "  age = age + dt\n"
        "  local speed = love.keyboard.isDown 'up' and 90 or 0\n"
        "  speed = math.min(speed, 99)\n"
        "  x = x + speed * dt\n"
        "  if level == 4 then\n"
        "    y = 9\n"
        "  end\n"
        "  if level == 5 and age > 0.5 then\n"
        "    local step = 2\n"
        "    y = y + step -- error: per-frame-step\n"
        "  end\n"
        "end\n"
        "function love.draw() love.graphics.circle('fill', x, y, 5 * level) end\n",
        "-d 6 -f 60,30");
}

Test(reach, a_crash_on_the_only_way_on_is_no_pass) {
    write_file("game/main.lua",
               TITLE "function love.keypressed(key) assert(key ~= 'return', 'no level') end\n"
                     "function love.update(dt) age = age + dt end\n");
    expect_contains(shell_exits(2, "retick diff game " BRIEFLY).err,
                    "the only way on ends in a crash at main.lua:3");
}

Test(reach, it_finds_the_one_open_button_of_many) {
    expect_marked_findings(
        "game/main.lua",
        "local x, on = 0, false\n"
        "function love.mousepressed(u, v)\n"
        "  if u > 70 and u < 90 and v < 20 then\n"
        "    on = true\n"
        "  end\n"
        "end\n"
        "function love.update()\n"
        "  if on then\n"
        "    x = x + 2 -- error: per-frame-step\n"
        "  end\n"
        "end\n"
        "function love.draw()\n"
        "  for i = 1, 20 do love.graphics.rectangle('fill', 35 * i, x, 20, 20) end\n"
        "end\n",
        BRIEFLY);
}

Test(reach, it_drags) {
    expect_marked_findings("game/main.lua",
                           "local x, speed, grip = 0, 0, 0\n"
                           "function love.mousepressed(u) grip = u end\n"
                           "function love.mousereleased(u) speed = (u - grip) / 20 end\n"
                           "function love.update()\n"
                           "  x = (x + speed) % 800 -- error: per-frame-step\n"
                           "end\n"
                           "function love.draw()\n"
                           "  love.graphics.rectangle('line', 0, 0, 800, 600)\n"
                           "  love.graphics.circle('fill', x, 50, 5)\n"
                           "end\n",
                           BRIEFLY);
}

Test(reach, it_holds_two_keys_at_once) {
    expect_marked_findings("game/main.lua",
                           "local x = 0\n"
                           "function love.update()\n"
                           "  if love.keyboard.isDown 'j' and love.keyboard.isDown 'k' then\n"
                           "    x = x + 2 -- error: per-frame-step\n"
                           "  end\n"
                           "end\n" DRAWS_X,
                           BRIEFLY);
}

Test(reach, it_plugs_in_a_gamepad_where_nothing_else_steers) {
    expect_marked_findings("game/main.lua",
                           "local x = 0\n"
                           "function love.update()\n"
                           "  local pad = love.joystick.getJoysticks()[1]\n"
                           "  if pad and pad:getGamepadAxis 'leftx' > 0.5 then\n"
                           "    x = x + 2 -- error: per-frame-step\n"
                           "  end\n"
                           "end\n" DRAWS_X,
                           BRIEFLY);
}

Test(reach, it_fires_at_what_moves) {
    expect_marked_findings(
        "game/main.lua",
        "local duck, shots, blast, is_hit = 100, 0, 0, false\n"
        "function love.mousepressed(u, v)\n"
        "  shots = shots + 1\n"
        "  is_hit = is_hit or duck > 200 and math.abs(u - duck) + math.abs(v - 40) < 9\n"
        "end\n"
        "function love.update(dt)\n"
        "  duck = duck + 100 * dt\n"
        "  if is_hit then\n"
        "    blast = blast + 1 -- error: per-frame-step\n"
        "  end\n"
        "end\n"
        "function love.draw()\n"
        "  love.graphics.rectangle('line', 0, 0, 20 * shots + 400, 600)\n"
        "  love.graphics.circle('fill', duck, 40, 8 + blast)\n"
        "end\n",
        "-d 5 -f 60,30");
}

Test(reach, a_long_intro_does_not_use_up_the_time_of_play) {
    const char *report = expect_marked_findings("game/main.lua",
                                                "local x, age = 0, 0\n"
                                                "function love.update(dt)\n"
                                                "  age = age + dt\n"
                                                "  if age < 3.5 then return end\n"
                                                "  if love.keyboard.isDown 'right' then\n"
                                                "    x = x + 2 -- error: per-frame-step\n"
                                                "  end\n"
                                                "end\n" DRAWS_X,
                                                BRIEFLY);
    cr_expect_geq(number_at(report, "duration"), 3.5 + 2);
}

Test(reach, it_clicks_a_button_of_the_page_and_then_one_on_a_scaled_canvas) {
    expect_marked_findings(
        "index.html",
        "<a href='#' style='position: fixed; right: 3px; top: 3px' "
        "onclick='this.remove(); draw()'>go</a>\n"
        "<canvas width=100 height=50 style='margin: 99px; width: 800px'></canvas><script>\n"
        "const canvas = document.querySelector('canvas'), pen = canvas.getContext('2d');\n"
        "let x = 0, on = false;\n"
        "canvas.onclick = ({clientX}) => on ||= Math.abs(clientX - canvas.offsetLeft - 728) < 8;\n"
        "function draw() {\n"
        "  if (on)\n"
        "    x += 1; // error: per-frame-step\n"
        "  pen.fillRect(90 - x % 90, 3, 2, 2);\n"
        "  requestAnimationFrame(draw);\n"
        "}</script>\n",
        BRIEFLY);
}

/* Level 1 has one fault. Level 2 has another, which shows only while a key is held. */
static void write_two_levels(void) {
    write_file("game/main.lua",
               "local x, age, level = 0, 0, 1\n"
               "function love.keypressed(key) level = key == 'f' .. 5 and 2 or level end\n"
               "function love.update(dt)\n"
               "  if level == 1 then\n"
               "    x = x + 2\n"
               "  elseif love.keyboard.isDown 'right' then\n"
               "    x = x + 3\n"
               "  end\n"
               "  age = (age + 50 * dt) % 600\n"
               "end\n"
               "function love.draw() love.graphics.circle('fill', x, age, 5) end\n");
}

Test(reach, from_judges_only_what_follows) {
    write_two_levels();
    const char *diff = "retick diff game -d 1 -f 60,30 -i '2 press F5' --from 2.5";
    expect_contains(shell_exits(0, "%s", diff).out, "3.5 s of play");
    const char *report = shell_exits(1, "%s -i '2.6 keydown Escape' --autoplay", diff).out;
    expect_contains(report, "main.lua:7");
    cr_expect_null(strstr(report, "main.lua:5"), "%s", report);
}

Test(reach, a_hunt_can_start_later) {
    write_two_levels();
    const char *hunt = "retick hunt game -d 0.5 -i '1 press F5' --from 1.5 --runs 2";
    shell_exits(0, "%s", hunt);
    const char *report = shell_exits(1, "%s -i '1.5 keydown ArrowRight'", hunt).out;
    expect_contains(report, "main.lua:7");
    expect_contains(report, " --duration 0.5 ");
    expect_contains(report, " --from 1.5");
}

Test(reach, from_starts_a_recording_later) {
    write_two_levels();
    write_file("s.trace", "retick trace 1\n150 x 1/50 s\n");
    write_file("s.input", "duration trace\n1 press F5\n");
    shell_exits(0, "retick diff game --recording s --from 1.5");
    shell_exits(1, "retick diff game --recording s --from 0.5");
    expect_contains(shell_exits(2, "retick diff game --recording s --from 4").err,
                    "an earlier --from");
}

/* Each click buys one more, so the screen has no end of states. */
Test(reach, a_shop_that_only_the_pointer_works_is_no_play_while_most_code_is_unrun) {
    write_file(
        "game/main.lua",
        "local x, bought = 0, 0\n" UNRUN_CODE UNRUN_CODE UNRUN_CODE UNRUN_CODE UNRUN_CODE UNRUN_CODE
            UNRUN_CODE UNRUN_CODE UNRUN_CODE UNRUN_CODE
        "function love.mousepressed() bought = bought + 1 end\n"
        "function love.draw() love.graphics.rectangle('fill', 9, 9, 99 + 9 * bought, 99) end\n");
    expect_contains(shell_exits(2, "retick diff game -d 1 -f 60,30").err,
                    "only the pointer does anything");
}
