/* Real LÖVE games, beyond conformance_test.c. At 50 FPS, frame N ends at 20N ms. */
#include "tests/support/played.h"

#include <string.h>

SCRATCH_SUITE(love);

Test(love, the_wrong_example_is_caught_at_a_line_that_moves_the_puck) {
    result r = shell_exits(1, "retick diff $SOURCE/scenarios/games/love/wrong -d 1 -f 60,30");
    expect_contains(r.out, "main.puck.speed");
    cr_expect(strstr(r.out, "main.lua:5") || strstr(r.out, "main.lua:6"), "%s", r.out);
}

Test(love, the_right_example_passes) {
    shell_exits(0, "retick diff $SOURCE/scenarios/games/love/right -d 2 -f 60,30,144");
}

Test(love, fields_are_named_as_the_source_names_them) {
    write_file("game/conf.lua", "function love.conf(t) t.window.width = 320 end");
    write_file("game/lib/cave.lua", "local depth = 9\n"
                                    "return { dig = function() depth = depth + 2 end }");
    write_file("game/main.lua",
               "local cave = require 'lib.cave'\n"
               "debug, string = 'mine', nil\n"
               "bag = setmetatable({ 'rope', [{ hp = 4 }] = true }, { __index = error })\n"
               "width, saves = love.graphics.getWidth(), love.filesystem.getSaveDirectory()\n"
               "world = love.physics.newWorld()\n"
               "body = love.physics.newBody(world, 30, 60)\n"
               "function love.draw() cave.dig() end\n");
    result r = play_game("game -f 50 -d 0.04");
    expect_field(r, 2, "cave.depth", "13");
    expect_field(r, 2, "debug", "\"mine\"");
    expect_field(r, 2, "bag[1]", "\"rope\"");
    expect_field(r, 2, "bag.key#1.hp", "4");
    expect_field(r, 2, "width", "320");
    expect_field(r, 2, "body.y", "60");
    expect_contains(field_after(r, 2, "saves"), "\"~/");
}

Test(love, no_kind_of_change_is_missed) {
    write_file("game/main.lua", "t, spare = { a = 1, list = { 5 } }, { 6 }\n"
                                "love.update = coroutine.wrap(function()\n"
                                "  t.a, t.b = nil, 1; coroutine.yield()\n"
                                "  t.b = { 8 }; coroutine.yield()\n"
                                "  t.list, spare = spare, t.list; coroutine.yield()\n"
                                "  local hidden = t; t = nil; coroutine.yield()\n"
                                "  t = hidden; coroutine.yield()\n"
                                "end)\n");
    result r = play_game("game -f 50 -d 0.1");
    expect_field(r, 1, "t.a", "absent");
    expect_field(r, 1, "t.b", "1");
    expect_field(r, 2, "t.b", "absent");
    expect_field(r, 2, "t.b[1]", "8");
    expect_field(r, 3, "t.list[1]", "6");
    expect_field(r, 3, "spare[1]", "5");
    expect_field(r, 4, "t.list[1]", "absent");
    expect_field(r, 5, "t.list[1]", "6");
}

/* Each change comes after frames in which nothing has changed. */
Test(love, no_change_to_a_table_that_stood_still_is_missed) {
    write_file("game/main.lua",
               "local strict = { __len = error }\n"
               "map = { rooms = { setmetatable({ x = 1, y = 2 }, strict), { 7, { 8 } } } }\n"
               "local changes = {\n"
               "  function(a) a.x, a.y = -a.x, -a.y end,\n"
               "  function(_, b) b[1] = 9 end,\n"
               "  function(_, b) setmetatable(b, { speed = 3 }) end,\n"
               "  function(_, b) near = b[2] end,\n"
               "  function() near = nil end,\n"
               "  function(_, b) getmetatable(b).__mode = 'v' end }\n"
               "frame = 0\n"
               "function love.update()\n"
               "  frame = frame + 1\n"
               "  if frame % 3 == 0 then changes[frame / 3](unpack(map.rooms)) end\n"
               "end\n");
    result r = play_game("game -f 50 -d 0.36");
    expect_field(r, 2, "map.rooms[1].y", "2");
    expect_field(r, 3, "map.rooms[1].y", "-2");
    expect_field(r, 6, "map.rooms[2][1]", "9");
    expect_field(r, 9, "map.rooms[2].metatable.speed", "3");
    expect_field(r, 12, "near[1]", "8");
    expect_field(r, 12, "map.rooms[2][2][1]", "absent");
    expect_field(r, 15, "map.rooms[2][2][1]", "8");
    expect_field(r, 18, "map.rooms[2][1]", "absent");
}

Test(love, a_packed_game_runs) {
    write_file("main.lua", "word = love.filesystem.read 'word.txt'");
    write_file("word.txt", "packed");
    shell_exits(0, "python3 -m zipfile -c game.love main.lua word.txt && rm main.lua word.txt");
    expect_field(play_game("game.love -f 50 -d 0.02"), 1, "word", "\"packed\"");
}

Test(love, a_games_own_loop_is_kept) {
    write_file("game/main.lua", "function love.run()\n"
                                "  local text\n"
                                "  while true do\n"
                                "    text = love.timer.getTime() .. ' ' .. os.clock()\n"
                                "    love.graphics.present()\n"
                                "  end\n"
                                "end\n");
    expect_field(play_game("game -f 50 -d 0.1"), 3, "main.text", "\"0.06 0.06\"");
}

Test(love, a_game_may_switch_off_modules) {
    write_file("game/conf.lua", "function love.conf(t)\n"
                                "  for name in pairs(t.modules) do\n"
                                "    t.modules[name] = name == 'event' or name == 'timer'\n"
                                "  end\n"
                                "end\n");
    write_file("game/main.lua", "x = 0\nfunction love.update(dt) x = x + 100 * dt end");
    expect_field(play_game("game -f 50 -d 0.1"), 4, "x", "8");
}

/* By 590 ms: at 0, 500, 533 and 567. */
Test(love, a_held_key_repeats_only_once_the_game_asks) {
    write_file("game/main.lua",
               "moves = 0\n"
               "function love.load(words) love.keyboard.setKeyRepeat(words[1] == 'on') end\n"
               "function love.keypressed() moves = moves + 1 end");
    const char *held = "game -f 100 -d 0.8 -i '0 keydown ArrowUp' -i '0.59 keyup ArrowUp'";
    expect_field(play_game(text_of("%s -- on", held)), 80, "moves", "4");
    expect_field(play_game(held), 80, "moves", "1");
}

Test(love, a_version_that_was_not_tested_is_named) {
    write_file("game/main.lua", "error 'no such function'");
    write_file("game/conf.lua", "love._version_major = 12");
    expect_contains(shell_exits(2, "retick diff game").err, "this is LÖVE 12");
    write_file("game/conf.lua", "function love.conf(t) t.version = '12.0' end");
    expect_contains(shell_exits(2, "retick diff game").err, "made for LÖVE 12.0");
}

Test(love, the_desktop_enlarges_the_window_and_says_so) {
    write_file("game/conf.lua",
               "function love.conf(t) t.window.resizable, t.window.msaa = true, 4 end");
    write_file(
        "game/main.lua",
        "flags = select(3, love.window.getMode())\n"
        "function love.resize(w, h) told = w .. 'x' .. h end\n"
        "love.update = coroutine.wrap(function()\n"
        "  love.window.setFullscreen(true); width = love.graphics.getWidth(); coroutine.yield()\n"
        "  love.window.setFullscreen(false); width = love.graphics.getWidth(); coroutine.yield()\n"
        "  love.window.maximize(); coroutine.yield(); coroutine.yield()\n"
        "end)\n");
    result r = play_game("game -f 50 -d 0.08");
    expect_field(r, 1, "flags.vsync", "1");
    expect_field(r, 1, "flags.msaa", "4");
    expect_field(r, 1, "flags.refreshrate", "60");
    expect_field(r, 1, "width", "1024");
    expect_field(r, 2, "told", "\"1024x768\"");
    expect_field(r, 2, "width", "800");
    expect_field(r, 3, "told", "\"800x600\"");
    expect_field(r, 4, "told", "\"1024x768\"");
}

Test(love, a_library_that_is_loaded_late_keeps_the_fake_time) {
    write_file("game/conf.lua", "function love.conf(t) t.modules.timer = false end");
    write_file("game/main.lua",
               "local timer, socket = require 'love.timer', require 'socket'\n"
               "local born = socket.gettime()\n"
               "function love.update() now, age = timer.getTime(), socket.gettime() - born end");
    result r = play_game("game -f 4 -d 1");
    expect_field(r, 3, "now", "0.75");
    expect_field(r, 3, "age", "0.75");
}

Test(love, a_restart_ends_the_run) {
    write_file(
        "game/main.lua",
        "n = 0\n"
        "function love.update() n = n + 1; if n == 3 then love.event.quit 'restart' end end");
    expect_contains(shell_exits(0, "retick run game -f 50 -d 1").err, "the game restarted itself");
}

/* The branches set the particles' time back, and resize the window. */
Test(love, particles_that_take_a_constant_step_are_caught_in_a_file_required_by_its_path) {
    write_file("game/main.lua",
               "local sparks = require './parts/sparks'\n"
               "function love.update() sparks.move() love.window.setMode(400, 300) end\n"
               "function love.draw() love.graphics.draw(sparks.system) end\n");
    write_file("game/parts/sparks.lua",
               "local system = love.graphics.newParticleSystem(love.graphics.newCanvas(2, 2))\n"
               "system:setParticleLifetime(2) system:setEmissionRate(50)\n"
               "return { system = system, move = function()\n"
               "  system:update(0.02)\n"
               "end }\n");
    expect_contains(shell_exits(1, "retick diff game -d 1 -f 60,144 --no-autoplay").out,
                    "game/parts/sparks.lua:4: per-frame-step");
}

/* LuaJIT orders a table's keys anew in each process. */
Test(love, a_tables_changes_are_told_in_the_order_of_its_keys) {
    write_file("game/main.lua",
               "o = { x = 0, a = 0, b = 0, c = 0, d = 0, e = 0 }\n"
               "function love.update()\n"
               "  o.x = o.x + 3\n"
               "  o.e, o.d, o.c, o.b, o.a = o.x, o.x, o.x, o.x, o.x\n"
               "end\n"
               "function love.draw() love.graphics.circle('fill', o.x, 9, 5) end\n");
    expect_contains(
        shell_exits(0, "retick diff game -d 0.2 -f 60,30 --no-autoplay --json | tr -d ' \\n'").out,
        "\"symptoms\":[\"o.a\",\"o.b\",\"o.c\",\"o.d\",\"o.e\"]");
}
