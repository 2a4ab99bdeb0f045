-- Finds the game's fields, breadth first, and sends those that changed.
local layout_of = require "love_layout"
local link = require "love_protocol"
local names = require "love_names"
local roots = require "love_roots"
local sent = require "love_sent"

local DEEPEST, MOST_VALUES = 16, 50000

local walk = {
  upvalues = {}, -- By path: the function that has it, and its index there.
  also = {}, -- Functions of the game's that it now reaches only through the adapter.
}
local seen, queue, paths, count
local variables -- This walk's holder of the fields that are in no table.

local function enqueue(path, value)
  if value ~= nil and type(value) ~= "cdata" and not seen[value] and not roots.engine[value] then
    seen[value] = true
    queue[#queue + 1] = value
    paths[#queue] = path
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

local enter = {}

function enter.table(path, owner)
  local meta = debug.getmetatable(owner)
  if meta and rawget(meta, "__mode") then return end -- What it holds is up to the collector.
  -- An ignored subtree must show, or its pattern would seem to match nothing. One that is not
  -- watched is still entered, since its functions may lead to upvalues that are.
  if names.closed(path) then return visit(path, "ignored") end

  local layout = layout_of(owner, path)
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
        enqueue(layout.paths[index], value)
      end
    end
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

-- A physics body keeps inside the engine what other games keep in tables.
function enter.userdata(path, object)
  local meta = debug.getmetatable(object)
  if meta ~= debug.getregistry().Body or not meta then return end
  local alive, x, y = pcall(object.getPosition, object)
  if not alive then return end
  local vx, vy = object:getLinearVelocity()
  visit_sorted(path .. ".", { x = x, y = y, vx = vx, vy = vy, angle = object:getAngle() })
end

function enter.thread() end

-- It stops between two depths, so that what is left out does not shift from frame to frame.
local function explore()
  local entered, depth = 0, 0
  while entered < #queue do
    if depth == DEEPEST or count > MOST_VALUES then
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
  sent.meet(variables)
  visit_sorted("", roots.globals())
  visit_sorted("", roots.locals(in_tick))
  visit_sorted("love.", roots.love())
  visit_sorted("", walk.also)
  visit_sorted("", roots.modules())
  explore()
  sent.end_walk()
end

return walk
