#include "tests/conformance/engine.h"

const engine love_engine = {
    .file = "game/main.lua",
    .game = "game",
    .start = "",
    .middle = "\nfunction love.update(dt) ",
    .end = " end\n",
    .clock = {.each_frame =
                  "text = ('%.0f,%.0f'):format(1000 * love.timer.getTime(), 1000 * os.clock())"},
    .clock_count = 2,
    .sleeps = {"woke = false\nlove.timer.sleep(0.11)", "woke = true"},
    .input = {"seen = ''\n"
              "function love.keypressed(key) seen = seen .. key end\n"
              "function love.mousepressed(x, y) seen = seen .. x .. y end",
              "held, button = love.keyboard.isDown('up', 'return'), love.mouse.isDown(1)"},
    .key = "Enter",
    .seen = "return2030",
    .devices = {"typed, notches, travel, clicks = '', 0, 0, 0\n"
                "function love.textinput(text) typed = typed .. text end\n"
                "function love.wheelmoved(_, y) notches = notches + y end\n"
                "function love.mousemoved(_, _, dx) travel = travel + dx end\n"
                "function love.mousepressed(_, _, b) clicks = clicks + (b == 2 and 1 or 0) end",
                "right = love.mouse.isDown(2)"},
    .gamepad = {"added, pads = 0, #love.joystick.getJoysticks()\n"
                "function love.joystickadded(new) added, pad = added + 1, new end\n"
                "function love.gamepadaxis(from) stick = from:getGamepadAxis 'righty' end",
                "if pad then fire, up = pad:isGamepadDown 'b', pad:getHat(1) == 'u'\n"
                "trigger = pad:getGamepadAxis 'triggerright' end"},
    .chance = {.set_up =
                   "math.randomseed(os.time())\nroll, own = math.random(), love.math.random()"},
    .names = {.set_up = "score, player = 3, { x = 1.5, name = 'Zoë', alive = true }"},
    .ticks = {"local x, lag = 0, 0.005\nlocal function step() x = x * 0.5 + 1 end",
              "lag = lag + dt; while lag >= 0.01 do lag = lag - 0.01; step() end"},
    .flies = {"x = 10\n"
              "function love.draw()\n"
              "  love.graphics.setColor(1, 0, 0)\n"
              "  love.graphics.rectangle('fill', x, 20, 8, 6)\n"
              "end",
              "x = x + 2"},
    .quits = {"x = 0", "x = x + 7; if x == 14 then love.event.quit() end"},
    /* The game's own error screen would wait for ever. */
    .crashes = {"function love.load()\n"
                "  function love.errorhandler() return function() end end\n"
                "end",
                "error 'out of fuel'"},
    .error = "out of fuel",
    .place = "main.lua:4: out of fuel",
    .own_code = "[love "};

const runtime lua_runtime = {
    .engine = &love_engine,
    .moves = "timer, at = 0, { x = 0, y = 0 }\n"
             "local function wish(dt, way)\n"
             "  dt = dt * 2\n"
             "  return dt * way.x, 7\n"
             "end\n"
             "function love.update()\n"
             "  local wx, wy = wish(3, { x = 4, y = 5 })\n"
             "  local step = { wx, 1 }\n"
             "  at.x = at.x + step[1]\n"
             "end\n",
    .shares = "\n"
              "Box = { at = { x = 1 } }\n"
              "World = { ship = { at = Box.at }, aim = Box.at }\n"
              "function love.update()\n"
              "  World.aim = { x = 5 }\n"
              "  World.ship.at = { x = World.ship.at.x + 9 }\n"
              "  World.ship.at.x = 5\n"
              "  Box.at = World.ship.at\n"
              "end\n",
    .rolls = "a, b = 0, 0\n"
             "local function update()\n"
             "  a = math.random()\n"
             "  if love.timer.getTime() > 0.03 then b = love.math.random() end\n"
             "end\n"
             "function love.update() update() end\n",
    .stalls = "local ffi = require 'ffi' ffi.cdef 'long clock(); int pause();' mode = 0\n"
              "function love.update()\n"
              "  local start = ffi.C.clock()\n"
              "  while mode == 1 and ffi.C.clock() < start + 200000 or mode == 2 do end\n"
              "  if mode == 3 then ffi.C.pause() end\n"
              "end\n",
    .moves_caller = "",
    .shares_caller = ""};
