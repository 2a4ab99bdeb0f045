-- Finds the game's fields, breadth first, and sends those that changed.
local layouts = require "love_layout"
local link = require "love_protocol"
local names = require "love_names"
local objects = require "love_objects"
local roots = require "love_roots"
local sent = require "love_sent"

local DEEPEST, MOST_VALUES = 64, 400000
local SMALL = 64 -- Past that many values, tables up to this size are entered, for as many again.
local MOST_NAMES = 4 -- Of a traced field, besides its own.

local walk = {
  upvalues = {}, -- By path: the function that has it, and its index there.
  also = {}, -- Functions of the game's that it now reaches only through the adapter.
}
local seen, queue, paths, count
local parents, keys_there -- For an object that is found by a key: the path of the table, and that key.
local again -- For a table that is met again: the path of each such holder, and the key there, in turn.
local variables -- This walk's holder of the fields that are in no table.

local function enqueue(path, value, parent, key)
  if value ~= nil and type(value) ~= "cdata" and not seen[value] and not roots.engine[value] then
    seen[value] = true
    queue[#queue + 1] = value
    paths[#queue], parents[#queue], keys_there[#queue] = path, parent or false, key or false
  elseif type(value) == "table" and seen[value] then
    local holders = again[value] or {}
    if #holders < 2 * MOST_NAMES then
      again[value], holders[#holders + 1], holders[#holders + 2] = holders, parent or path, key or false
    end
  end
end

local function visit(path, value)
  if not names.is_field(value) then return enqueue(path, value) end
  table.insert(variables.paths, path)
  sent.set(variables, path, value)
end

local function visit_sorted(prefix, values)
  local keys = {}
  for key in next, values do keys[#keys + 1] = key end
  table.sort(keys)
  for _, key in ipairs(keys) do visit(prefix .. key, values[key]) end
end

local lists, item_paths = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })
local last_serials = {} -- By a list's path.

-- Names each object by the index under which it came, so that it can be followed as those before it go.
local function number_items(path, list)
  local last = 0
  for index = 1, #list do
    if lists[rawget(list, index) or false] == path then last = last_serials[path] end
  end
  for index = 1, #list do
    local item = rawget(list, index)
    if type(item) == "table" and lists[item] ~= path and not seen[item] then
      last = math.max(index, last + 1)
      lists[item], item_paths[item], last_serials[path] = path, path .. "[" .. last .. "]", last
    end
  end
end

local function enqueue_member(layout, index, owner, value)
  local key = layout.keys[index]
  if not (link.study and type(value) == "table" and type(key) == "number" and key <= #owner) or seen[value] then
    return enqueue(layout.paths[index], value, layout.path, key)
  end
  if lists[value] ~= layout.path then number_items(layout.path, owner) end
  enqueue(lists[value] == layout.path and item_paths[value] or layout.paths[index], value)
end

local enter = {}

function enter.table(path, owner)
  local meta = debug.getmetatable(owner)
  if meta and rawget(meta, "__mode") then return end -- What it holds is up to the collector.
  -- An ignored subtree must show, or its pattern would seem to match nothing. One that is not
  -- watched is still entered, since its functions may lead to upvalues that are.
  if names.closed(path) then return visit(path, "ignored") end

  if count > MOST_VALUES and #owner > SMALL then
    return link.note(("past %d values, lists of over %d are not watched; `ignore` large constant tables"):format(
      MOST_VALUES, SMALL))
  end

  local layout = layouts.of(owner, path)
  local keys, fields = layout.keys, layout.fields
  sent.meet(layout)
  count = count + layout.count
  for index = 1, layout.count do
    local value = rawget(owner, keys[index])
    if not rawequal(value, fields[index]) then
      if names.is_field(value) then
        fields[index] = value
        sent.set(layout, layout.paths[index], value)
      else
        if fields[index] ~= nil then sent.unset(layout, layout.paths[index]) end
        fields[index] = nil
        enqueue_member(layout, index, owner, value)
      end
    end
  end
  if link.study and layout.size and rawget(owner, "length") == nil then
    sent.set(layout, layout.size_path, layout.size)
  end
  for index = layout.first_object, layout.count do enqueue(layout.key_paths[index], keys[index]) end
  if meta and not seen[meta] then enqueue(path .. ".metatable", meta) end
end

enter["function"] = function(_, fn)
  local file = roots.file_name(fn)
  for index = 1, file and math.huge or 0 do
    local name, value = debug.getupvalue(fn, index)
    if not name then break end
    local id = debug.upvalueid(fn, index)
    if not seen[id] then
      seen[id] = true
      -- Each call of a function makes its locals anew: `enemy.hp`, `enemy.hp#2`.
      local path = file .. "." .. name
      seen[path] = (seen[path] or 0) + 1
      if seen[path] > 1 then path = path .. "#" .. seen[path] end
      if walk.upvalues[path] == nil then walk.upvalues[path] = {} end
      walk.upvalues[path].fn, walk.upvalues[path].index = fn, index
      visit(path, value)
    end
  end
end

function enter.userdata(path, object)
  local fields = objects.fields(object)
  if fields then visit_sorted(path .. ".", fields) end
end

function enter.thread() end

-- It stops between two depths, so that what is left out does not shift from frame to frame.
local function explore()
  local entered, depth = 0, 0
  local deepest, most = DEEPEST, 2 * MOST_VALUES
  if link.as_first_release then deepest, most = 16, 50000 end
  while entered < #queue do
    if depth == deepest or count > most then
      return link.note(("values over %d objects deep are not watched; to go deeper, `ignore` " ..
        "large constant tables"):format(depth))
    end
    for index = entered + 1, #queue do
      enter[type(queue[index])](paths[index], queue[index])
      entered = index
    end
    depth = depth + 1
  end
end

function walk.send_changes(in_tick)
  seen, queue, paths, count, variables = {}, {}, {}, 0, { paths = {} }
  parents, keys_there, again = {}, {}, {}
  sent.meet(variables)
  visit_sorted("", roots.globals())
  visit_sorted("", roots.locals(in_tick))
  visit_sorted("love.", roots.love())
  visit_sorted("", walk.also)
  visit_sorted("", roots.modules())
  explore()
  sent.end_walk()
end

-- The object that the last walk met at a path; and the path and the key that lead to it, if it is found by those.
function walk.origin(path)
  for index = 1, #queue do
    if paths[index] == path then return queue[index], parents[index], keys_there[index] end
  end
end

-- With no key, the holder's path is that of a variable.
function walk.other_holders(object)
  return again[object] or {}
end

-- The path of the object that has a field, and the field's key; or nil if it is a variable.
function walk.owner_of(path)
  local layout = sent.holder_of(path)
  if layout == variables then
    local owner, key = path:match "^(.*)%.(%a+)$"
    return type((walk.origin(owner))) == "userdata" and owner or nil, key
  end
  for index = 1, layout and layout.count or 0 do
    if layout.paths[index] == path then return layout.path, layout.keys[index] end
  end
  return layout and layout.path, layouts.SIZE
end

return walk
