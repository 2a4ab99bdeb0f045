-- Sends a row after each call of the game's fixed-step function.
local link = require "runtimes.lua.protocol"
local trace = require "runtimes.lua.trace"
local walk = require "runtimes.lua.walk"

local PATIENCE = 120 -- Frames without a tick, after which its name is doubted.

local function keys_of(path)
  local keys = {}
  for step in path:gmatch "[^.:%[%]]+" do
    keys[#keys + 1] = tonumber(step) or step:match '^"(.*)"$' or step
  end
  return keys
end

-- Looks in a table and its classes, calling nothing.
local function member(owner, key)
  while type(owner) == "table" do
    local value, meta = rawget(owner, key), debug.getmetatable(owner)
    if value ~= nil then return value, owner end
    local class = meta and rawget(meta, "__index")
    owner = class ~= owner and class
  end
end

-- The value at a path, and a function that replaces it.
local function locate(keys)
  local upvalue = walk.upvalues[keys[1] .. "." .. tostring(keys[2])]
  local value, owner, first = _G, nil, 1
  if upvalue then
    value, first = select(2, debug.getupvalue(upvalue.fn, upvalue.index)), 3
  elseif rawget(_G, keys[1]) == nil then
    value = package.loaded
  end
  for index = first, #keys do value, owner = member(value, keys[index]) end
  return value, function(new)
    if owner then rawset(owner, keys[#keys], new) else
      debug.setupvalue(upvalue.fn, upvalue.index, new)
    end
  end
end

local hooked, frames_without_tick = nil, 0

local function end_tick(...)
  frames_without_tick = math.huge
  trace.pause()
  walk.send_changes(true)
  link.send "tick"
  trace.resume()
  return ...
end

-- Called for each frame, since a game may define or replace its tick function at any time.
return function()
  local name = link.setting "tick"[1]
  if not name then return end
  local keys = keys_of(name)
  local tick, replace = locate(keys)
  if tick == nil and #keys == 1 then tick, replace = locate { "main", name } end
  if type(tick) == "function" and tick ~= hooked then
    hooked = function(...) return end_tick(tick(...)) end
    walk.also.tick = tick
    replace(hooked)
  end
  frames_without_tick = frames_without_tick + 1
  if frames_without_tick == PATIENCE then
    link.note("the tick function " .. name .. " has not been called; name it by its path, as in " ..
      "`World.step` or `main.step`")
  end
end
