-- The scripted mouse.
local clock = require "runtimes.lua.clock"

local DOUBLE_CLICK_TIME, DOUBLE_CLICK_REACH = 500e6, 32 -- As in SDL.
local mouse = { BUTTONS = { "left", "right", "middle", "back", "forward" }, on_warp = function() end }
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

local function warp(to_x, to_y)
  x, y = to_x, to_y
  mouse.on_warp(x, y)
end

function mouse.install()
  local module = love.mouse or {}
  function module.isDown(first, ...)
    for _, button in ipairs(type(first) == "table" and first or { first, ... }) do
      if held[button] then return true end
    end
    return false
  end
  function module.getPosition() return x, y end
  function module.getX() return x end
  function module.getY() return y end
  module.setPosition = warp
  function module.setX(to_x) warp(to_x, y) end
  function module.setY(to_y) warp(x, to_y) end
  if not love.mouse then return end
  -- With no window, the real one cannot be turned on.
  local relative, set_relative = false, module.setRelativeMode
  function module.getRelativeMode() return relative end
  function module.setRelativeMode(on)
    set_relative(on)
    relative = on
    return true
  end
end

return mouse
