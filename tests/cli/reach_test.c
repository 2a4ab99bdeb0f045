/* Games that are hard to get into, and checks that start later. */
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

Test(reach, from_starts_a_recording_later) {
    write_two_levels();
    write_file("s.trace", "retick trace 1\n150 x 1/50 s\n");
    write_file("s.input", "duration trace\n1 press F5\n");
    shell_exits(0, "retick diff game --recording s --from 1.5");
    shell_exits(1, "retick diff game --recording s --from 0.5");
    expect_contains(shell_exits(2, "retick diff game --recording s --from 4").err,
                    "an earlier --from");
}
