-- Objects of the adapter's own that pass for LÖVE's, and that refuse what LÖVE's would.
local ffi = require "ffi"
local stack = require "runtimes.lua.stack"

local stand_ins = {}
local made = 0

-- Raises an error at the game's line.
function stand_ins.refuse(format, ...)
  error(stack.innermost() .. ": " .. format:format(...), 0)
end

function stand_ins.expect(kind, value)
  if type(value) ~= kind then stand_ins.refuse("bad argument (%s expected, got %s)", kind, type(value)) end
  return value
end

function stand_ins.number(value)
  return stand_ins.expect("number", tonumber(value) or value)
end

-- LÖVE keeps most of its numbers as floats.
function stand_ins.float(value)
  return tonumber(ffi.new("float", stand_ins.number(value)))
end

-- `choices` has spaces between them.
function stand_ins.choice(what, choices, value)
  for choice in choices:gmatch "%S+" do
    if choice == value then return value end
  end
  stand_ins.refuse("Invalid %s '%s', expected one of: %s", what, tostring(value), choices)
end

function stand_ins.is(object, type_name)
  return type(object) == "userdata" and object.typeOf ~= nil and object:typeOf(type_name)
end

-- Returns the methods, which are the metatable too as in LÖVE; a function that makes an object from its state; and
-- the states, by object.
function stand_ins.class(name)
  local template, states = newproxy(true), setmetatable({}, { __mode = "k" })
  local class = getmetatable(template)
  class.__index = class
  function class:__tostring() return ("%s: 0x%012x"):format(name, states[self].serial) end
  function class:type() return name end
  function class:typeOf(other) return other == name or other == "Object" end
  function class:release()
    local was_held = not states[self].is_released
    states[self].is_released = true
    return was_held
  end

  local function new(state)
    local object = newproxy(template)
    made = made + 1
    states[object], state.serial = state, made
    return object
  end
  return class, new, states
end

return stand_ins
