-- The table at each path: its keys in an order that is the same in every process, each with its path, and
-- what it held when it was last read. A table that stands still costs one comparison for each key and value.
local names = require "runtimes.lua.names"
local objects = require "runtimes.lua.objects"
local link = require "runtimes.lua.protocol"
local roots = require "runtimes.lua.roots"
local sent = require "runtimes.lua.sent"
local sources = require "runtimes.lua.sources"

local layouts = {} -- By path.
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

local function make(owner, path)
  local keys, unnamed, paths, key_paths = {}, {}, {}, {}
  local named = 0
  for key in next, owner do
    table.insert(names.is_field(key) and keys or unnamed, key)
    named = named + (type(key) == "string" and 1 or 0)
  end
  table.sort(keys, before)
  for index, key in ipairs(keys) do paths[index] = path .. names.step(key) end
  local serial = #unnamed > 0 and number_objects(owner, unnamed)
  for _, object in ipairs(unnamed) do
    keys[#keys + 1] = object
    paths[#keys] = path .. "[key#" .. serial[object] .. "]"
    key_paths[#keys] = path .. ".key#" .. serial[object]
  end
  return { path = path, keys = keys, count = #keys, paths = paths, first_object = #keys - #unnamed + 1,
           key_paths = key_paths, size = (named < #keys or named == 0) and #keys - named,
           size_path = path .. ".length" }
end

local function fits(layout, owner)
  local count = 0
  for _ in next, owner do count = count + 1 end
  if count ~= layout.count or layout.first_object <= count and not rawequal(owner, layout.owner) then return false end
  for index = 1, count do
    if rawget(owner, layout.keys[index]) == nil then return false end
  end
  return true
end

-- Whether the walk may find fields in a value.
local function leads_on(value)
  local kind = type(value)
  if kind == "table" then return not roots.engine[value] end
  if kind == "function" then return sources.stem(value) and debug.getupvalue(value, 1) ~= nil end
  return objects.kind_of(value) ~= nil
end

local function send(layout, index, value)
  if names.is_field(value) then return sent.set(layout, layout.paths[index], value) end
  sent.unset(layout, layout.paths[index])
end

-- `order` and `values` are as `next` gives them, `indexes` tells where each of those is among the keys, and
-- `branches` which of the keys lead on.
local function read_all(layout, owner)
  local index_of, order, values, indexes, branches = {}, {}, {}, {}, {}
  for index, key in ipairs(layout.keys) do
    local value = rawget(owner, key)
    index_of[key] = index
    send(layout, index, value)
    if leads_on(value) then branches[#branches + 1] = index end
  end
  local at = 0
  for key, value in next, owner do
    at = at + 1
    order[at], values[at], indexes[at] = key, value, index_of[key]
  end
  layout.owner, layout.order, layout.values, layout.indexes, layout.branches = owner, order, values, indexes, branches
  if link.study and layout.size and rawget(owner, "length") == nil then
    sent.set(layout, layout.size_path, layout.size)
  end
end

-- Returns false if the keys or the branches are no longer the same.
local function read_changes(layout, owner)
  local order, values, at, is_new = layout.order, layout.values, 0, not rawequal(owner, layout.owner)
  for key, value in next, owner do
    at = at + 1
    if not rawequal(key, order[at]) then return false end
    if is_new or not rawequal(value, values[at]) then
      if leads_on(value) ~= leads_on(values[at]) then return false end
      values[at] = value
      send(layout, layout.indexes[at], value)
    end
  end
  if at ~= layout.count or is_new and layout.first_object <= at then return false end
  if is_new then layout.owner = owner end
  return true
end

-- Sends the fields that have changed. Two tables may have one path, as a module and a global do.
local function read(owner, path)
  local name, layout = path, layouts[path]
  while layout and sent.is_met(layout) do
    name = name .. "\0"
    layout = layouts[name]
  end
  if not (layout and read_changes(layout, owner)) then
    if not (layout and fits(layout, owner)) then
      layout = make(owner, path)
      layouts[name], layout.name = layout, name
    end
    read_all(layout, owner)
  end
  sent.meet(layout)
  return layout
end

local function forget(holder)
  if holder.name and layouts[holder.name] == holder then layouts[holder.name] = nil end
end

-- A table that has only names for keys is a record, and has no size.
local function size_of(owner)
  local size = 0
  for key in next, owner do size = size + (type(key) == "string" and 0 or 1) end
  return size
end

return { read = read, forget = forget, leads_on = leads_on, size = size_of, SIZE = {} }
