-- Reads and writes one field by its path, without a walk.
local layout = require "love_layout"
local objects = require "love_objects"
local roots = require "love_roots"
local walk = require "love_walk"

local places = {}
local NOWHERE = { read = function() end, write = function() end }

local function shrink(list, size)
  for key in pairs(list) do
    if type(key) ~= "string" and layout.size(list) > size then list[#list > 0 and #list or key] = nil end
  end
end

local function member(parent, key)
  local place, read_owner = {}, parent.read
  function place.read()
    local owner = read_owner()
    if type(owner) == "table" then
      if key == layout.SIZE then return layout.size(owner) end
      return rawget(owner, key)
    end
    local fields = type(owner) == "userdata" and objects.fields(owner)
    if fields then return fields[key] end
  end
  function place.write(value)
    local owner = read_owner()
    if place.read() == nil then return end
    if type(owner) == "userdata" then return objects.set(owner, key, value) end
    if key == layout.SIZE then shrink(owner, value) else rawset(owner, key, value) end
  end
  place.in_body = objects.is_body(read_owner())
  return place
end

local function constant(object)
  return { read = function() return object end }
end

local function variable(path)
  local upvalue = walk.upvalues[path]
  if upvalue then
    local fn, index = upvalue.fn, upvalue.index
    return { read = function() return (select(2, debug.getupvalue(fn, index))) end,
             write = function(value) debug.setupvalue(fn, index, value) end }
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

return places
