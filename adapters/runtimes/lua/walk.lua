-- Finds the game's fields, breadth first, and sends those that changed.
local layouts = require "runtimes.lua.layout"
local names = require "runtimes.lua.names"
local objects = require "runtimes.lua.objects"
local link = require "runtimes.lua.protocol"
local roots = require "runtimes.lua.roots"
local sent = require "runtimes.lua.sent"
local sources = require "runtimes.lua.sources"

local DEEPEST, MOST_VALUES = 64, 400000
local SMALL = 64 -- Past that many values, tables up to this size are entered, for as many again.
local MOST_NAMES = 4 -- Of a traced field, besides its own.

local walk = {
  upvalues = {}, -- By path: the function that has it, and its index there.
  also = {}, -- Functions of the game's that it now reaches only through the adapter.
}
local seen = setmetatable({}, { __mode = "k" }) -- The last walk to meet each object.
-- The objects in the order that they were met. For one that is found by a key: the path of the table, and that key.
local queue, paths, parents, keys_there, queued = {}, {}, {}, {}, 0
local again, met_again = {}, 0 -- In turn: a table that is met again, the path of that holder, and the key there.
local count, uses -- Of values, and of each upvalue's name.
local variables -- This walk's holder of the fields that are in no table.

local function enqueue(path, value, parent, key)
  if seen[value] ~= sent.walk then
    seen[value], queued = sent.walk, queued + 1
    queue[queued], paths[queued], parents[queued], keys_there[queued] = value, path, parent or false, key or false
  elseif type(value) == "table" then
    again[met_again + 1], again[met_again + 2], again[met_again + 3] = value, parent or path, key or false
    met_again = met_again + 3
  end
end

local function visit(path, value)
  if names.is_field(value) then
    table.insert(variables.paths, path)
    sent.set(variables, path, value)
  elseif layouts.leads_on(value) and not roots.engine[value] then
    enqueue(path, value)
  end
end

local sorted = {} -- By what is visited: its keys in order.

local function visit_sorted(kind, prefix, values)
  local keys, present = sorted[kind] or {}, 0
  for _ in next, values do present = present + 1 end
  for index = 1, #keys do
    if values[keys[index]] == nil then present = -1 end
  end
  if present ~= #keys then
    keys = {}
    for key in next, values do keys[#keys + 1] = key end
    table.sort(keys)
    sorted[kind] = keys
  end
  for index = 1, #keys do visit(prefix .. keys[index], values[keys[index]]) end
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
    if type(item) == "table" and lists[item] ~= path and seen[item] ~= sent.walk then
      last = math.max(index, last + 1)
      lists[item], item_paths[item], last_serials[path] = path, path .. "[" .. last .. "]", last
    end
  end
end

local function enqueue_member(layout, index, owner)
  local key = layout.keys[index]
  local value = rawget(owner, key)
  local is_item = link.study and type(key) == "number" and type(value) == "table" and key <= #owner
  if not is_item or seen[value] == sent.walk then return enqueue(layout.paths[index], value, layout.path, key) end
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

  local layout = layouts.read(owner, path)
  local branches = layout.branches
  count = count + layout.count
  for at = 1, #branches do enqueue_member(layout, branches[at], owner) end
  for index = layout.first_object, layout.count do
    if layouts.leads_on(layout.keys[index]) then enqueue(layout.key_paths[index], layout.keys[index]) end
  end
  if meta and seen[meta] ~= sent.walk and not roots.engine[meta] then enqueue(path .. ".metatable", meta) end
end

-- Each has the `fn` and `index` by which it is read, and its `name`. Functions share them. The lists are let go
-- now and then, as they keep their functions alive.
local upvalues_of, by_id = {}, {}
local WALKS_OF_A_LIST = 256

local function list_upvalues(fn)
  local list = {}
  for index = 1, math.huge do
    local name = debug.getupvalue(fn, index)
    if not name then break end
    local id = debug.upvalueid(fn, index)
    by_id[id] = by_id[id] or { fn = fn, index = index, name = sources.stem(fn) .. "." .. name }
    list[index] = by_id[id]
  end
  upvalues_of[fn] = list
  return list
end

enter["function"] = function(_, fn)
  local list = upvalues_of[fn] or list_upvalues(fn)
  for index = 1, #list do
    local upvalue = list[index]
    if upvalue.walk ~= sent.walk then
      -- Each call of a function makes its locals anew: `enemy.hp`, `enemy.hp#2`.
      local name = upvalue.name
      local use = (uses[name] or 0) + 1
      if use ~= upvalue.use then upvalue.use, upvalue.path = use, use > 1 and name .. "#" .. use or name end
      upvalue.walk, uses[name], walk.upvalues[upvalue.path] = sent.walk, use, upvalue
      local _, value = debug.getupvalue(fn, index)
      visit(upvalue.path, value)
    end
  end
end

function enter.userdata(path, object)
  local fields = objects.fields(object)
  if fields then visit_sorted("object", path .. ".", fields) end
end

-- It stops between two depths, so that what is left out does not shift from frame to frame.
local function explore()
  local entered, depth = 0, 0
  while entered < queued do
    if depth == DEEPEST or count > 2 * MOST_VALUES then
      return link.note(("values over %d objects deep are not watched; to go deeper, `ignore` " ..
        "large constant tables"):format(depth))
    end
    for index = entered + 1, queued do
      enter[type(queue[index])](paths[index], queue[index])
      entered = index
    end
    depth = depth + 1
  end
end

function walk.send_changes(in_tick)
  local old_queued, old_again = queued, met_again
  queued, met_again, count, uses, variables = 0, 0, 0, {}, { paths = {} }
  if sent.walk % WALKS_OF_A_LIST == 0 then upvalues_of, by_id = {}, {} end
  sent.meet(variables)
  visit_sorted("globals", "", roots.globals())
  visit_sorted("locals", "", roots.locals(in_tick))
  visit_sorted("engine", "", roots.in_engine())
  visit_sorted("also", "", walk.also)
  visit_sorted("modules", "", roots.modules())
  explore()
  for index = queued + 1, old_queued do queue[index] = nil end
  for index = met_again + 1, old_again do again[index] = nil end
  sent.end_walk(layouts.forget)
end

local indexes, indexed_walk -- Of each path in the queue.

-- The object that the last walk met at a path; and the path and the key that lead to it, if it is found by those.
function walk.origin(path)
  if indexed_walk ~= sent.walk then
    indexes, indexed_walk = {}, sent.walk
    for index = queued, 1, -1 do indexes[paths[index]] = index end
  end
  local index = indexes[path]
  if index then return queue[index], parents[index], keys_there[index] end
end

-- In turn: the path of a table and a key there, or that of a variable and false.
function walk.other_holders(object)
  local holders = {}
  for at = 1, met_again, 3 do
    if rawequal(again[at], object) and #holders < 2 * MOST_NAMES then
      holders[#holders + 1], holders[#holders + 2] = again[at + 1], again[at + 2]
    end
  end
  return holders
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
