-- Enters the game's tables for the walk. One that stands still costs a comparison of its memory, and no more.
local graph = require "runtimes.lua.graph"
local layouts = require "runtimes.lua.layout"
local link = require "runtimes.lua.protocol"
local roots = require "runtimes.lua.roots"
local storage = require "runtimes.lua.storage"

local tables = {}
local objects, paths, edges = graph.objects, graph.paths, graph.edges
local length_of = storage.length
local NONE = {}
local layout_of, metatables, counts, is_second = {}, {}, {}, {} -- By id. A layout has the `id` of its table.
-- By path. Two tables may have one, as a module and a global do; the second is under that path and a zero byte.
local by_name = {}
local released = {} -- Layouts that have lost their table in this walk.

local lists, item_paths = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })
local last_serials = {} -- By a list's path.

-- Names each object by the index under which it came, so that it can be followed as those before it go.
local function number_items(path, list)
  local last = 0
  for index = 1, length_of(list) do
    if lists[rawget(list, index) or false] == path then last = last_serials[path] end
  end
  for index = 1, length_of(list) do
    local item = rawget(list, index)
    if type(item) == "table" and lists[item] ~= path and not graph.is_met(item) then
      last = math.max(index, last + 1)
      lists[item], item_paths[item], last_serials[path] = path, path .. "[" .. last .. "]", last
    end
  end
end

local function meet_member(id, layout, index)
  local key, value, owner = layout.shape.keys[index], layout.values[index], objects[id]
  local is_item = link.study and type(key) == "number" and type(value) == "table" and key <= length_of(owner)
  if not is_item or graph.is_met(value) then return graph.meet(value, layout.paths[index], id, key) end
  if lists[value] ~= layout.path then number_items(layout.path, owner) end
  return graph.meet(value, lists[value] == layout.path and item_paths[value] or layout.paths[index], id)
end

local function path_of_key(layout, key)
  return layout.path .. ".key#" .. layout.shape.serials[key]
end

-- The members come first, then the keys that are objects, then the metatable.
local function find_edges(id, layout)
  local list, shape, meta = {}, layout.shape, metatables[id]
  for at = 1, #layout.branches do list[at] = meet_member(id, layout, layout.branches[at]) end
  for index = shape.first_object, shape.count do
    local key = shape.keys[index]
    if layouts.leads_on(key) then list[#list + 1] = graph.meet(key, path_of_key(layout, key), id) end
  end
  if meta and not roots.engine[meta] then list[#list + 1] = graph.meet(meta, layout.path .. ".metatable", id) end
  return list[1] and list or NONE
end

-- For a table that has gone, or that is not entered.
function tables.release(id)
  local layout = layout_of[id]
  if layout then layout.id, released[#released + 1] = false, layout end
  layout_of[id], edges[id] = false, false
end

-- Takes over the layout at its path, unless a table that was entered before it has that. Returns what has changed too.
local function take_layout(id)
  local name, place = paths[id], graph.place_of(id)
  local layout = by_name[name]
  while layout and layout.id and graph.place_of(layout.id) > 0 and graph.place_of(layout.id) < place do
    name = name .. "\0"
    layout = by_name[name]
  end
  local is_new = not layout or layout.id ~= id
  if is_new then
    tables.release(id)
    if layout and layout.id then tables.release(layout.id) end
  end
  local change = layout and layouts.update(layout, objects[id], is_new) or "form"
  if change == "form" then
    tables.release(id)
    layout = layouts.new(objects[id], paths[id])
    by_name[name], layout.name = layout, name
  end
  layout.id, layout_of[id], counts[id], is_second[id] = id, layout, layout.shape.count, name ~= paths[id]
  return layout, change
end

-- Sends its changes, meets the objects that it holds, and returns how many values it has.
function tables.enter(id)
  local meta = debug.getmetatable(objects[id]) or false
  local layout, change = take_layout(id)
  -- What has just moved will most likely move again.
  if change == "nothing" or change == "form" then storage.copy(id, objects[id]) else storage.forget(id) end
  local length = length_of(objects[id]) -- It tells which are items. With holes, it may change though no key has.
  local leads_as_before = change ~= "objects" and length == layout.length and rawequal(meta, metatables[id])
  if not (leads_as_before and edges[id] and graph.follow_edges(id)) then
    metatables[id], layout.length = meta, length
    edges[id] = find_edges(id, layout)
  end
  return counts[id]
end

-- The same for a table that is as it was. Returns nil for any other object.
function tables.pass_over(id)
  if not edges[id] or is_second[id] or not storage.is_unchanged(id) then return nil end
  local meta = debug.getmetatable(objects[id]) or false
  if not rawequal(meta, metatables[id]) or meta and rawget(meta, "__mode") then return nil end
  return graph.follow_edges(id) and counts[id] or nil
end

function tables.end_walk()
  for _, layout in ipairs(released) do
    if not layout.id then
      layouts.drop(layout)
      if by_name[layout.name] == layout then by_name[layout.name] = nil end
    end
  end
  released = {}
end

function tables.id_at(path)
  return by_name[path] and by_name[path].id
end

-- Calls `found` for each edge of a table but the metatable: with the id that it leads to, and the table's path and the
-- key; or for an object that is a key, with its own path and false.
function tables.each_edge(id, found)
  local layout = edges[id] and layout_of[id]
  if not layout then return end
  local shape = layout.shape
  for at, index in ipairs(layout.branches) do found(edges[id][at], layout.path, shape.keys[index]) end
  for index = shape.first_object, shape.count do
    local key = shape.keys[index]
    if layouts.leads_on(key) then found(graph.id_of(key), path_of_key(layout, key), false) end
  end
end

return tables
