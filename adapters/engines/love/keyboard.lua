-- Scripted keys and text, as from a US keyboard with Num Lock on.
local clock = require "runtimes.lua.clock"

local REPEAT_DELAY, REPEAT_PERIOD, ROUNDING = 500e6, 1e9 / 30, 1000 -- The desktop's, in nanoseconds.
local keyboard = {}
local held, caps = {}, false
local repeating, repeat_due

-- The web's codes whose LÖVE names are not simply the same in lower case.
keyboard.RENAMED = {
  Enter = "return", Equal = "=", Minus = "-", Comma = ",", Period = ".", Slash = "/",
  Backslash = "\\", Semicolon = ";", Quote = "'", Backquote = "`", BracketLeft = "[",
  BracketRight = "]", ShiftLeft = "lshift", ShiftRight = "rshift", ControlLeft = "lctrl",
  ControlRight = "rctrl", AltLeft = "lalt", AltRight = "ralt", MetaLeft = "lgui",
  MetaRight = "rgui", NumpadAdd = "kp+", NumpadSubtract = "kp-", NumpadMultiply = "kp*",
  NumpadDivide = "kp/", NumpadDecimal = "kp.", NumpadEqual = "kp=", NumpadComma = "kp,", ContextMenu = "application",
}
local PLAIN, SHIFTED = [[`1234567890-=[]\;',./]], [[~!@#$%^&*()_+{}|:"<>?]]

function keyboard.key_name(code)
  return keyboard.RENAMED[code] or
    code:gsub("^Key", ""):gsub("^Digit", ""):gsub("^Arrow", ""):gsub("^Numpad", "kp"):lower()
end

local PLAYERS_CODES = "Space Escape Tab Backspace Enter NumpadEnter ShiftLeft ShiftRight ControlLeft ControlRight " ..
  "AltLeft ArrowUp ArrowDown ArrowLeft ArrowRight" .. ("ABCDEFGHIJKLMNOPQRSTUVWXYZ"):gsub(".", " Key%0") ..
  ("0123456789"):gsub(".", " Digit%0")

function keyboard.keys_among(words)
  local codes = {}
  for code in PLAYERS_CODES:gmatch "%S+" do codes[#codes + 1] = words[keyboard.key_name(code)] and code or nil end
  return codes
end

local function text_of(key)
  local text, shift = key == "space" and " " or #key == 1 and key or "", held.lshift or held.rshift or false
  if held.lctrl or held.rctrl then return "" end
  if text == "" then return key:match "^kp(.)$" or "" end
  local place = shift and PLAIN:find(text, 1, true)
  return place and SHIFTED:sub(place, place) or shift ~= caps and text:upper() or text
end

local takes_text = true

function keyboard.type(text)
  for letter in takes_text and text:gmatch ".[\128-\191]*" or function() end do love.event.push("textinput", letter) end
end

function keyboard.move(code, down)
  local key = keyboard.key_name(code)
  held[key] = down
  if not down then
    if key == repeating then repeating = nil end
    return love.event.push("keyreleased", key, key)
  end
  caps = caps ~= (key == "capslock")
  repeating, repeat_due = key, clock.now + REPEAT_DELAY
  love.event.push("keypressed", key, key, false)
  keyboard.type(text_of(key))
end

-- Text repeats whether or not the game has asked for its keys to.
local function repeat_keys()
  while repeating and repeat_due <= clock.now + ROUNDING do
    repeat_due = repeat_due + REPEAT_PERIOD
    if love.keyboard and love.keyboard.hasKeyRepeat() then love.event.push("keypressed", repeating, repeating, true) end
    keyboard.type(text_of(repeating))
  end
end

clock.on_frame = repeat_keys

-- The real function is called too, as it refuses a name that no key has.
local function asking(real)
  return function(first, ...)
    real(first, ...)
    for _, key in ipairs(type(first) == "table" and first or { first, ... }) do
      if held[key] then return true end
    end
    return false
  end
end

function keyboard.install(module)
  module.isDown, module.isScancodeDown = asking(module.isDown), asking(module.isScancodeDown)
  function module.setTextInput(on) takes_text = on end
  function module.hasTextInput() return takes_text end
end

return keyboard
