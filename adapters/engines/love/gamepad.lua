-- A scripted gamepad, as love.joystick shows an Xbox 360's. The machine's own are hidden.
local link = require "runtimes.lua.protocol"
local stand_ins = require "engines.love.stand_ins"

local BUTTONS = { "a", "b", "x", "y", "leftshoulder", "rightshoulder", "back", "start", "guide", "leftstick",
  "rightstick" }
local AXES = { "leftx", "lefty", "triggerleft", "rightx", "righty", "triggerright" }
local HAT = { dpup = 1, dpright = 2, dpdown = 4, dpleft = 8 } -- Each way has a bit in SDL.
local FACTS = {
  getName = "Xbox 360 Controller", getGUID = "030000005e0400008e02000010010000", getAxisCount = #AXES,
  getButtonCount = #BUTTONS, getHatCount = 1, isConnected = true, isGamepad = true, isVibrationSupported = false,
  setVibration = false, getConnectedIndex = 1,
}
local STAND_IN = "retick's gamepad" -- The event queue takes no userdata but LÖVE's own.

local gamepad = {}
local plugged, values = false, {}
local Joystick, new_joystick = stand_ins.class "Joystick"
local pad = new_joystick {}

local function index_of(name, list)
  for index, other in ipairs(list) do
    if other == name then return index end
  end
end

local function is_down(name) return values[name] == 1 end

-- In SDL's 16 bits, with LÖVE's rounding at the middle and the ends.
local function reading(value)
  value = math.floor(value * 32768 + 0.5) / 32768
  return math.abs(value) < 0.01 and 0 or value > 0.99 and 1 or value < -0.99 and -1 or value
end

local function any_down(name_of)
  return function(_, first, ...)
    for _, which in ipairs(type(first) == "table" and first or { first, ... }) do
      if is_down(name_of(which)) then return true end
    end
    return false
  end
end

for name, fact in pairs(FACTS) do Joystick[name] = function() return fact end end
Joystick.isDown = any_down(function(number) return BUTTONS[number] end)
Joystick.isGamepadDown = any_down(function(name)
  return (HAT[name] or index_of(name, BUTTONS)) and name or stand_ins.refuse("Invalid gamepad button: %s", name)
end)
function Joystick:getID() return 1, 1 end
function Joystick:getDeviceInfo() return 0x045e, 0x028e, 0x0110 end
function Joystick:getVibration() return 0, 0 end

function Joystick:getGamepadAxis(name)
  if not index_of(name, AXES) then stand_ins.refuse("Invalid gamepad axis: %s", name) end
  return reading(values[name] or 0)
end

function Joystick:getGamepadMapping(name)
  if HAT[name] then return "hat", 1, name:sub(3, 3) end
  local axis, button = index_of(name, AXES), index_of(name, BUTTONS)
  if not (axis or button) then stand_ins.refuse("Invalid gamepad axis/button: %s", name) end
  return axis and "axis" or "button", axis or button
end

function Joystick:getGamepadMappingString()
  local parts = { FACTS.getGUID, FACTS.getName }
  for number, name in ipairs(BUTTONS) do parts[#parts + 1] = name .. ":b" .. number - 1 end
  for number, name in ipairs(AXES) do
    parts[#parts + 1] = name:gsub("trigger(.*)", "%1trigger") .. ":a" .. number - 1
  end
  for name in ("dpup dpright dpdown dpleft"):gmatch "%S+" do parts[#parts + 1] = name .. ":h0." .. HAT[name] end
  return table.concat(parts, ",") .. ",platform:Linux,"
end

function Joystick:getAxis(number)
  local name = AXES[number] or ""
  local value = values[name] or 0
  return reading(name:find "^trigger" and 2 * value - 1 or value)
end

function Joystick:getAxes()
  local all = {}
  for number in ipairs(AXES) do all[number] = self:getAxis(number) end
  return unpack(all)
end

function Joystick:getHat()
  local way = (is_down "dpleft" and "l" or is_down "dpright" and "r" or "") ..
    (is_down "dpup" and "u" or is_down "dpdown" and "d" or "")
  return way == "" and "c" or way
end

function gamepad.move(name, value)
  if (values[name] or 0) == value then return end
  values[name] = value
  local axis, button, way = index_of(name, AXES), index_of(name, BUTTONS), value == 1 and "pressed" or "released"
  if axis then
    love.event.push("gamepadaxis", STAND_IN, name, pad:getGamepadAxis(name))
    return love.event.push("joystickaxis", STAND_IN, axis, pad:getAxis(axis))
  end
  love.event.push("gamepad" .. way, STAND_IN, name)
  if button then return love.event.push("joystick" .. way, STAND_IN, button) end
  love.event.push("joystickhat", STAND_IN, 1, pad:getHat())
end

local function with_pad(name, first, ...)
  if first == STAND_IN then return name, pad, ... end
  return name, first, ...
end

function gamepad.plug_in()
  if not love.event then return end
  local next_event = love.event.poll_i
  function love.event.poll_i() return with_pad(next_event()) end
  plugged = true
  love.event.push("joystickadded", STAND_IN)
end

function gamepad.is_plugged() return plugged end

function gamepad.install(module)
  function module.getJoysticks() return { plugged and pad or nil } end
  function module.getJoystickCount() return plugged and 1 or 0 end
  if link.setting "gamepad"[1] then gamepad.plug_in() end
end

return gamepad
