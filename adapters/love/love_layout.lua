-- A table's keys in an order that is the same in every process, each with its path and,
-- in `fields`, the value last sent for it.
local names = require "love_names"

local layouts = setmetatable({}, { __mode = "k" })
local serials = setmetatable({}, { __mode = "k" }) -- Of objects that are keys, by table.

local function before(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  if type(a) == "boolean" then return b and not a end
  return a < b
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
local function number_objects(owner, objects)
  local known = serials[owner] or { count = 0, of = setmetatable({}, { __mode = "k" }) }
  local new, text = {}, {}
  for _, object in ipairs(objects) do
    if not known.of[object] then new[#new + 1], text[object] = object, description(object) end
  end
  table.sort(new, function(a, b) return text[a] < text[b] end)
  for index, object in ipairs(new) do known.of[object] = known.count + index end
  known.count, serials[owner] = known.count + #new, known
  table.sort(objects, function(a, b) return known.of[a] < known.of[b] end)
  return known.of
end

local function make(owner, path)
  local keys, objects, paths, key_paths = {}, {}, {}, {}
  local named = 0
  for key in next, owner do
    table.insert(names.is_field(key) and keys or objects, key)
    named = named + (type(key) == "string" and 1 or 0)
  end
  table.sort(keys, before)
  for index, key in ipairs(keys) do paths[index] = path .. names.step(key) end
  local serial = #objects > 0 and number_objects(owner, objects)
  for _, object in ipairs(objects) do
    keys[#keys + 1] = object
    paths[#keys] = path .. "[key#" .. serial[object] .. "]"
    key_paths[#keys] = path .. ".key#" .. serial[object]
  end
  -- Weak, or a key that leads back to its table would keep both alive for ever.
  return { path = path, keys = setmetatable(keys, { __mode = "v" }), count = #keys, paths = paths,
           first_object = #keys - #objects + 1, key_paths = key_paths, fields = {},
           size = (named < #keys or named == 0) and #keys - named, size_path = path .. ".length" }
end

local function fits(layout, owner)
  local count = 0
  for _ in next, owner do count = count + 1 end
  if count ~= layout.count then return false end
  for index = 1, count do
    local key = layout.keys[index]
    if key == nil or rawget(owner, key) == nil then return false end
  end
  return true
end

local function layout_of(owner, path)
  local layout = layouts[owner]
  if not (layout and layout.path == path and fits(layout, owner)) then
    layout = make(owner, path)
    layouts[owner] = layout
  end
  return layout
end

-- A table that has only names for keys is a record, and has no size.
local function size_of(owner)
  local size = 0
  for key in next, owner do size = size + (type(key) == "string" and 0 or 1) end
  return size
end

return { of = layout_of, size = size_of, SIZE = {} }
