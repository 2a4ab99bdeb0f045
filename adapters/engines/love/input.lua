-- Hands each line of input to its device.
local gamepad = require "engines.love.gamepad"
local keyboard = require "engines.love.keyboard"
local mouse = require "engines.love.mouse"

local input = {}
local moves = {
  pointermove = mouse.move_to,
  motion = mouse.move_by,
  wheel = function(x, y) love.event.push("wheelmoved", x, y) end,
}

function input.deliver(kind, argument)
  if not love.event then return end
  local down, name = kind:find "down$" ~= nil, argument:match "^%S*"
  local x, y = argument:match "(%S+) (%S+)$"
  x, y = tonumber(x), tonumber(y)
  if kind == "keydown" or kind == "keyup" then
    keyboard.move(argument, down)
  elseif kind == "text" then
    keyboard.type(argument)
  elseif moves[kind] then
    moves[kind](x, y)
  elseif kind == "pointerdown" or kind == "pointerup" then
    mouse.click("left", down, x, y)
  elseif kind == "mousedown" or kind == "mouseup" then
    mouse.click(name, down, x, y)
  elseif kind:find "^pad" and gamepad.is_plugged() then
    gamepad.move(name, kind == "padaxis" and y or down and 1 or 0)
  end
end

return input
