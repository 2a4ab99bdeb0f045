-- A table's keys, in an order that is the same in every process. Small tables with the same keys share a shape.
-- It has the `keys` in that order, and the `steps` that they add to a path; those that are objects come last, from
-- `first_object`. `order` has the keys as `next` gives them, and `indexes` where each of those is among the `keys`.
local names = require "runtimes.lua.names"

local MOST_SHARED_KEYS, MOST_SHARED_STEPS = 64, 100000
local SHAPE = {}
local shapes = {}
local shared, shared_steps = {}, 0 -- A tree with a level for each key.
local serials = setmetatable({}, { __mode = "k" }) -- Of objects that are keys, by table.

local function before(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  if type(a) == "boolean" then return b and not a end
  return a < b
end

-- A list's keys come in order.
local function sort(keys)
  for index = 2, #keys do
    if before(keys[index], keys[index - 1]) then return table.sort(keys, before) end
  end
end

local function description(object)
  local parts = {}
  if type(object) == "function" then return tostring(debug.getinfo(object, "S").linedefined) end
  for key, value in next, type(object) == "table" and object or {} do
    if names.is_field(key) and names.is_field(value) then
      parts[#parts + 1] = names.step(key) .. names.spell(value)
    end
  end
  table.sort(parts)
  return table.concat(parts)
end

-- Objects have no order but their addresses, so they are numbered as they come, and by what they
-- hold when several come at once.
local function number_objects(owner, unnamed)
  local known = serials[owner] or { count = 0, of = setmetatable({}, { __mode = "k" }) }
  local new, text = {}, {}
  for _, object in ipairs(unnamed) do
    if not known.of[object] then new[#new + 1], text[object] = object, description(object) end
  end
  table.sort(new, function(a, b) return text[a] < text[b] end)
  for index, object in ipairs(new) do known.of[object] = known.count + index end
  known.count, serials[owner] = known.count + #new, known
  table.sort(unnamed, function(a, b) return known.of[a] < known.of[b] end)
  return known.of
end

local function make(owner)
  local order, keys, unnamed, steps, named = {}, {}, {}, {}, 0
  for key in next, owner do
    local list = names.is_field(key) and keys or unnamed
    order[#order + 1] = key
    list[#list + 1] = key
    named = named + (type(key) == "string" and 1 or 0)
  end
  sort(keys)
  for index = 1, #keys do steps[index] = names.step(keys[index]) end
  local shape = { keys = keys, steps = steps, order = order, indexes = {}, count = #order, first_object = #keys + 1 }
  shape.serials = #unnamed > 0 and number_objects(owner, unnamed)
  for _, object in ipairs(unnamed) do
    keys[#keys + 1], steps[#steps + 1] = object, "[key#" .. shape.serials[object] .. "]"
  end
  local index_of = {}
  for index = 1, #keys do index_of[keys[index]] = index end
  for at = 1, #order do shape.indexes[at] = index_of[order[at]] end
  shape.size = (named < #keys or named == 0) and #keys - named -- A record has none.
  return shape
end

function shapes.of(owner)
  if shared_steps > MOST_SHARED_STEPS then shared, shared_steps = {}, 0 end
  local level, depth = shared, 0
  for key in next, owner do
    if depth == MOST_SHARED_KEYS or not names.is_field(key) then return make(owner) end
    if not level[key] then level[key], shared_steps = {}, shared_steps + 1 end
    level, depth = level[key], depth + 1
  end
  level[SHAPE] = level[SHAPE] or make(owner)
  return level[SHAPE]
end

-- How many of a table's keys are not names.
function shapes.size(owner)
  local size = 0
  for key in next, owner do size = size + (type(key) == "string" and 0 or 1) end
  return size
end

return shapes
