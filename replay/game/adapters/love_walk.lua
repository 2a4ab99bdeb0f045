-- Finds the game's fields, breadth first, and sends those that changed.
local layout_of = require "love_layout"
local link = require "love_protocol"
local names = require "love_names"
local roots = require "love_roots"

local DEEPEST, MOST_VALUES = 16, 50000

local walk = {
  upvalues = {}, -- By path: the function that has it, and its index there.
  also = {}, -- Functions of the game's that it now reaches only through the adapter.
}
local sent, met_in, walks = {}, {}, 0 -- By path: the last value sent; the last walk to find it.
local seen, queue, paths, count
local pruning

local function field(path, value)
  met_in[path], count = walks, count + 1
  local old = sent[path]
  if value ~= old and (value == value or old == old) then
    sent[path] = value
    link.send("set ", path, "\t", names.spell(value))
  end
end

local function visit(path, value)
  local kind = type(value)
  if kind == "number" or kind == "boolean" or kind == "string" then
    if not pruning or names.wanted(path) then field(path, value) end
  elseif kind ~= "nil" and kind ~= "cdata" and not seen[value] and not roots.engine[value] then
    seen[value] = true
    queue[#queue + 1] = value
    paths[#queue] = path
  end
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
  if pruning and names.closed(path) then return field(path, "ignored") end
  local layout = layout_of(owner, path)
  for index = 1, layout.count do
    local key = layout.keys[index]
    if layout.key_paths[index] then visit(layout.key_paths[index], key) end
    visit(layout.paths[index], rawget(owner, key))
  end
  if meta and not seen[meta] then visit(path .. ".metatable", meta) end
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

function walk.send_changes()
  pruning = #link.setting "watch" + #link.setting "ignore" > 0
  walks, seen, queue, paths, count = walks + 1, {}, {}, {}, 0
  visit_sorted("", roots.globals())
  visit_sorted("", roots.locals())
  visit_sorted("love.", roots.love())
  visit_sorted("", walk.also)
  visit_sorted("", roots.modules())
  explore()

  for path, last in next, met_in do
    if last ~= walks then
      sent[path], met_in[path] = nil, nil
      link.send("unset ", path)
    end
  end
end

return walk
