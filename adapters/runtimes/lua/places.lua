-- Reads and writes one field by its path, without a walk.
local layout = require "runtimes.lua.layout"
local objects = require "runtimes.lua.objects"
local roots = require "runtimes.lua.roots"
local shapes = require "runtimes.lua.shapes"
local walk = require "runtimes.lua.walk"

local places = {}
-- A place has `read` and `write`, and the `key` under which a store would change it. A member also has the place of
-- its `parent`, and a local the site of its `fn`.
local NOWHERE = { read = function() end, write = function() end }

local function shrink(list, size)
  for key in pairs(list) do
    if type(key) ~= "string" and shapes.size(list) > size then list[#list > 0 and #list or key] = nil end
  end
end

local function member(parent, key)
  local place, read_owner = { parent = parent, key = key }, parent.read
  function place.read()
    local owner = read_owner()
    if type(owner) == "table" then
      if key == layout.SIZE then return shapes.size(owner) end
      return rawget(owner, key)
    end
    local fields = objects.fields(owner)
    if fields then return fields[key] end
  end
  function place.write(value)
    local owner = read_owner()
    if place.read() == nil then return end
    if type(owner) == "userdata" then return objects.kind_of(owner).set(owner, key, value) end
    if key == layout.SIZE then shrink(owner, value) else rawset(owner, key, value) end
  end
  local kind = objects.kind_of(read_owner())
  place.is_solved = kind and kind.is_solved
  return place
end

local function constant(object)
  return { read = function() return object end }
end

-- Compiled code takes an upvalue that the game never assigns for a constant.
local function set_upvalue(fn, index, value)
  jit.flush()
  debug.setupvalue(fn, index, value)
end

local function variable(path)
  local upvalue = walk.upvalues[path]
  if upvalue then
    local fn, index = upvalue.fn, upvalue.index
    return { read = function() return (select(2, debug.getupvalue(fn, index))) end,
             write = function(value) set_upvalue(fn, index, value) end,
             key = debug.getupvalue(fn, index) }
  end
  return rawget(_G, path) ~= nil and member(constant(_G), path) or roots.place_of_local(path)
end

-- What lies between a field and an object that lasts may be replaced, as a vector is by `at = at + step`.
local function place_of_object(path)
  local object, parent, key = walk.origin(path)
  if parent then return member(place_of_object(parent), key) end
  return variable(path) or constant(object)
end

-- Call it before the game has gone on from the last walk.
function places.find(path)
  local owner, key = walk.owner_of(path)
  return owner and member(place_of_object(owner), key) or variable(path) or NOWHERE
end

-- The same field by other ways: through other holders of its table, and of the table that holds that one.
function places.other_names(place, levels)
  local found, parent = {}, place.parent
  if not parent or levels == 0 or place.key == layout.SIZE then return found end
  local holders = walk.other_holders(parent.read())
  for at = 1, #holders, 2 do
    local path, key = holders[at], holders[at + 1]
    local other = key and member(place_of_object(path), key) or variable(path)
    if other then found[#found + 1] = member(other, place.key) end
  end
  for _, other in ipairs(#found == 0 and places.other_names(parent, levels - 1) or {}) do
    found[#found + 1] = member(other, place.key)
  end
  return found
end

return places
