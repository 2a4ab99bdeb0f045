-- Scripted keys and pointer.
local input = {}
local held, button = {}, false
local x, y = 0, 0

-- The web's codes whose LÖVE names are not simply the same in lower case.
local renamed = {
  Enter = "return", Equal = "=", Minus = "-", Comma = ",", Period = ".", Slash = "/",
  Backslash = "\\", Semicolon = ";", Quote = "'", Backquote = "`", BracketLeft = "[",
  BracketRight = "]", ShiftLeft = "lshift", ShiftRight = "rshift", ControlLeft = "lctrl",
  ControlRight = "rctrl", AltLeft = "lalt", AltRight = "ralt", MetaLeft = "lgui",
  MetaRight = "rgui", NumpadAdd = "kp+", NumpadSubtract = "kp-", NumpadMultiply = "kp*",
  NumpadDivide = "kp/", NumpadDecimal = "kp.", ContextMenu = "application",
}

local function push(...)
  if love.event then love.event.push(...) end
end

local function key_event(code, down)
  local key = renamed[code] or
    code:gsub("^Key", ""):gsub("^Digit", ""):gsub("^Arrow", ""):gsub("^Numpad", "kp"):lower()
  held[key] = down
  if not down then return push("keyreleased", key, key) end
  push("keypressed", key, key, false)
  local text = key == "space" and " " or key
  if #text == 1 then push("textinput", (held.lshift or held.rshift) and text:upper() or text) end
end

local function pointer_event(kind, to_x, to_y)
  if to_x ~= x or to_y ~= y then push("mousemoved", to_x, to_y, to_x - x, to_y - y, false) end
  x, y = to_x, to_y
  if kind == "pointermove" then return end
  button = kind == "pointerdown"
  push(button and "mousepressed" or "mousereleased", x, y, 1, false, 1)
end

function input.deliver(kind, argument)
  if kind == "keydown" or kind == "keyup" then
    key_event(argument, kind == "keydown")
  elseif kind:find "^pointer" then
    local to_x, to_y = argument:match "(%S+) (%S+)"
    pointer_event(kind, tonumber(to_x), tonumber(to_y))
  end
end

-- Makes an isDown function, which takes a list or several arguments.
local function any(is_down)
  return function(first, ...)
    for _, which in ipairs(type(first) == "table" and first or { first, ... }) do
      if is_down(which) then return true end
    end
    return false
  end
end

function input.install()
  local keyboard, mouse = love.keyboard or {}, love.mouse or {}
  keyboard.isDown = any(function(key) return held[key] end)
  keyboard.isScancodeDown = keyboard.isDown
  mouse.isDown = any(function(number) return number == 1 and button end)
  function mouse.getPosition() return x, y end
  function mouse.getX() return x end
  function mouse.getY() return y end
  function mouse.setPosition(to_x, to_y) x, y = to_x, to_y end
  function mouse.setX(to_x) x = to_x end
  function mouse.setY(to_y) y = to_y end
  if love.system then love.system.openURL = function() return true end end
  if love.window then
    local function always() return true end
    love.window.hasFocus, love.window.hasMouseFocus = always, always
    love.window.showMessageBox = function(_, _, buttons) return type(buttons) ~= "table" or 1 end
  end
end

return input
