-- Finds the game's fields, breadth first, and sends those that changed.
local graph = require "runtimes.lua.graph"
local layouts = require "runtimes.lua.layout"
local names = require "runtimes.lua.names"
local objects = require "runtimes.lua.objects"
local link = require "runtimes.lua.protocol"
local roots = require "runtimes.lua.roots"
local sent = require "runtimes.lua.sent"
local sources = require "runtimes.lua.sources"
local storage = require "runtimes.lua.storage"
local tables = require "runtimes.lua.tables"

local DEEPEST, MOST_VALUES = 64, 400000
local SMALL = 64 -- Past that many values, tables up to this size are entered, for as many again.
local MOST_NAMES = 4 -- Of a traced field, besides its own.

local walk = {
  upvalues = {}, -- By path: the function that has it, and its index there.
  also = {}, -- Functions of the game's that it now reaches only through the adapter.
}
local number = 0 -- Of the walk.
local entered, count, uses -- How many objects, and values; and how often each upvalue's name has been used.
local variables = {} -- This walk's holder of the fields that are in no table. It lists their paths.
local engines_objects -- Their ids, by path.
local aliases -- In turn: how many objects had been entered, a table that a variable leads to again, and its path.

local function visit(path, value)
  if names.is_field(value) then
    variables[#variables + 1] = path
    sent.set(variables, path, value)
  elseif layouts.leads_on(value) and not roots.engine[value] then
    local id, is_first = graph.meet(value, path, false)
    if not is_first and type(value) == "table" then
      local at = #aliases
      aliases[at + 1], aliases[at + 2], aliases[at + 3] = entered, id, path
    end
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

local enter = {}

local function is_left_out(path, owner)
  local meta = debug.getmetatable(owner)
  if meta and rawget(meta, "__mode") then return true end -- What it holds is up to the collector.
  -- An ignored subtree must show, or its pattern would seem to match nothing. One that is not
  -- watched is still entered, since its functions may lead to upvalues that are.
  if names.closed(path) then
    visit(path, "ignored")
    return true
  end
  if count <= MOST_VALUES or storage.length(owner) <= SMALL then return false end
  link.note(("past %d values, lists of over %d are not watched; `ignore` large constant tables"):format(
    MOST_VALUES, SMALL))
  return true
end

function enter.table(path, owner, id)
  if is_left_out(path, owner) then tables.release(id) else count = count + tables.enter(id) end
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
    if upvalue.walk ~= number then
      -- Each call of a function makes its locals anew: `enemy.hp`, `enemy.hp#2`.
      local name = upvalue.name
      local use = (uses[name] or 0) + 1
      if use ~= upvalue.use then upvalue.use, upvalue.path = use, use > 1 and name .. "#" .. use or name end
      upvalue.walk, uses[name], walk.upvalues[upvalue.path] = number, use, upvalue
      local _, value = debug.getupvalue(fn, index)
      visit(upvalue.path, value)
    end
  end
end

function enter.userdata(path, object, id)
  local fields = objects.fields(object)
  engines_objects[path] = engines_objects[path] or id
  if fields then visit_sorted("object", path .. ".", fields) end
end

-- Goes on through the queue for as long as its objects are tables that stand still.
local function pass_still_tables(last)
  local queue, place, values = graph.queue, entered, count
  while place < last and values <= MOST_VALUES do
    local more = tables.pass_over(queue[place + 1])
    if not more then break end
    place, values = place + 1, values + more
  end
  entered, count = place, values
end

local function enter_up_to(last)
  pass_still_tables(last)
  while entered < last do
    entered = entered + 1
    local id = graph.queue[entered]
    enter[type(graph.objects[id])](graph.paths[id], graph.objects[id], id)
    pass_still_tables(last)
  end
end

-- It stops between two depths, so that what is left out does not shift from frame to frame.
local function explore()
  local depth = 0
  while entered < graph.queued do
    if depth == DEEPEST or count > 2 * MOST_VALUES then
      for place = entered + 1, graph.queued do tables.release(graph.queue[place]) end
      return link.note(("values over %d objects deep are not watched; to go deeper, `ignore` " ..
        "large constant tables"):format(depth))
    end
    enter_up_to(graph.queued)
    depth = depth + 1
  end
end

function walk.send_changes(in_tick)
  local last_variables = variables
  number, entered, count, uses, variables, engines_objects, aliases = number + 1, 0, 0, {}, {}, {}, {}
  if number % WALKS_OF_A_LIST == 0 then upvalues_of, by_id = {}, {} end
  graph.start_walk()
  visit_sorted("globals", "", roots.globals())
  visit_sorted("locals", "", roots.locals(in_tick))
  visit_sorted("engine", "", roots.in_engine())
  visit_sorted("also", "", walk.also)
  visit_sorted("modules", "", roots.modules())
  explore()
  graph.end_walk(tables.release)
  tables.end_walk()
  for index = 1, #last_variables do sent.unset(last_variables, last_variables[index]) end
end

-- The object that the last walk met at a path; and the path and the key that lead to it, if it is found by those.
function walk.origin(path)
  local id = tables.id_at(path) or engines_objects[path]
  if not id then return nil end
  return graph.objects[id], graph.keys[id] ~= nil and graph.paths[graph.namers[id]], graph.keys[id]
end

local holders, walk_of_holders -- By id, as `other_holders` returns them.

local function find_holders()
  local next_alias, holder, has_named = 1, nil, {}
  local function add(id, path, key)
    local list = holders[id] or {}
    if #list < 2 * MOST_NAMES then holders[id], list[#list + 1], list[#list + 2] = list, path, key end
  end
  local function add_edge(id, path, key)
    if graph.namers[id] == holder and not has_named[id] then has_named[id] = true else add(id, path, key) end
  end
  holders, walk_of_holders = {}, number
  for place = 0, entered do
    while aliases[next_alias] == place do
      add(aliases[next_alias + 1], aliases[next_alias + 2], false)
      next_alias = next_alias + 3
    end
    holder = graph.queue[place]
    if holder then tables.each_edge(holder, add_edge) end
  end
end

-- In turn: the path of a table and a key there, or that of a variable and false.
function walk.other_holders(object)
  if walk_of_holders ~= number then find_holders() end
  return type(object) == "table" and holders[graph.id_of(object)] or {}
end

-- The path of the object that has a field, and the field's key; or nil if it is a variable.
function walk.owner_of(path)
  local holder = sent.holder_of(path)
  if holder == variables then
    local owner, key = path:match "^(.*)%.(%a+)$"
    return engines_objects[owner] and owner, key
  end
  if holder then return holder.path, layouts.key_of(holder, path) end
end

return walk
