-- The scripted mouse.
local clock = require "runtimes.lua.clock"
local link = require "runtimes.lua.protocol"
local cursors = require "engines.love.cursors"
local stand_ins = require "engines.love.stand_ins"

local DOUBLE_CLICK_TIME, DOUBLE_CLICK_REACH = 500e6, 32 -- As in SDL.
local mouse = { BUTTONS = { "left", "right", "middle", "back", "forward" } }
local x, y = 0, 0
local held, clicks = {}, {}

function mouse.move_by(dx, dy)
  if dx ~= 0 or dy ~= 0 then love.event.push("mousemoved", x, y, dx, dy, false) end
end

function mouse.move_to(to_x, to_y)
  local dx, dy = to_x - x, to_y - y
  x, y = to_x, to_y
  mouse.move_by(dx, dy)
end

local function count_click(button)
  local last = clicks[button]
  local again = last and clock.now - last.at < DOUBLE_CLICK_TIME and
    math.max(math.abs(x - last.x), math.abs(y - last.y)) <= DOUBLE_CLICK_REACH
  clicks[button] = { at = clock.now, x = x, y = y, count = again and last.count + 1 or 1 }
end

function mouse.click(name, down, to_x, to_y)
  local button = 1
  while mouse.BUTTONS[button] ~= name do button = button + 1 end
  mouse.move_to(to_x, to_y)
  held[button] = down
  if down then count_click(button) end
  local count = clicks[button] and clicks[button].count or 1
  love.event.push(down and "mousepressed" or "mousereleased", x, y, button, false, count)
end

local function whole(number)
  return (math.modf(stand_ins.number(number)))
end

-- Without a desktop, the real setting cannot be turned on.
local function keep_switch(module, setter, getter, result)
  local is_on, real = false, module[setter]
  module[getter] = function() return is_on end
  module[setter] = function(on)
    real(on)
    is_on = on
    return result
  end
end

function mouse.install(module)
  local warp = module.setPosition
  function module.isDown(first, ...)
    for _, button in ipairs(type(first) == "table" and first or { first, ... }) do
      if held[whole(button)] then return true end
    end
    return false
  end
  function module.getPosition() return x, y end
  function module.getX() return x end
  function module.getY() return y end
  local function set_position(to_x, to_y)
    x, y = whole(to_x), whole(to_y)
    if link.playing then warp(x, y) end
  end
  module.setPosition = set_position
  function module.setX(to_x) set_position(to_x, y) end
  function module.setY(to_y) set_position(x, to_y) end
  keep_switch(module, "setRelativeMode", "getRelativeMode", true)
  keep_switch(module, "setGrabbed", "isGrabbed")
  if not link.playing then cursors.install(module) end
end

return mouse
