-- The table at a path, as it was last read. A layout has that `path`, the table's `shape`, and by the index of each
-- key its `values` and their `paths`. `branches` lists the indexes whose values lead on.
local names = require "runtimes.lua.names"
local objects = require "runtimes.lua.objects"
local link = require "runtimes.lua.protocol"
local roots = require "runtimes.lua.roots"
local sent = require "runtimes.lua.sent"
local shapes = require "runtimes.lua.shapes"
local sources = require "runtimes.lua.sources"

local layouts = { SIZE = {} } -- That stands for the key of a collection's size.
local NONE = {}
local updates, changed_in = 0, {} -- By index: the last update in which the value there changed.

-- Whether the walk may find fields in a value.
function layouts.leads_on(value)
  local kind = type(value)
  if kind == "table" then return not roots.engine[value] end
  if kind == "function" then return sources.stem(value) ~= false and debug.getupvalue(value, 1) ~= nil end
  return kind == "userdata" and objects.kind_of(value) ~= nil
end

local function has_size(layout)
  return link.study and layout.shape.size
end

-- Sends every field.
function layouts.new(owner, path)
  local shape, values, paths = shapes.of(owner), {}, {}
  local layout = { path = path, shape = shape, values = values, paths = paths, branches = NONE, id = false }
  for index = 1, shape.count do
    local value = rawget(owner, shape.keys[index])
    values[index], paths[index] = value, path .. shape.steps[index]
    if names.is_field(value) then
      sent.set(layout, paths[index], value)
    elseif layouts.leads_on(value) then
      if layout.branches == NONE then layout.branches = {} end
      layout.branches[#layout.branches + 1] = index
    end
  end
  if has_size(layout) and rawget(owner, "length") == nil then sent.set(layout, path .. ".length", shape.size) end
  return layout
end

-- Sends the fields that have changed, or all if `is_new`, for another table than the last. Returns what has
-- changed: "nothing", "fields", "objects", or "form", after which the layout is of no more use.
function layouts.update(layout, owner, is_new)
  local shape, values, at, change = layout.shape, layout.values, 0, "nothing"
  if is_new and shape.serials then return "form" end
  local order, indexes, first, last = shape.order, shape.indexes, shape.count + 1, 0
  updates = updates + 1
  for key, value in next, owner do
    at = at + 1
    if not rawequal(key, order[at]) then return "form" end
    local index = indexes[at]
    local old = values[index]
    if is_new or not rawequal(value, old) then
      local is_branch = layouts.leads_on(value)
      if is_branch ~= layouts.leads_on(old) then return "form" end
      values[index], change = value, (is_branch or change == "objects") and "objects" or "fields"
      changed_in[index], first, last = updates, math.min(first, index), math.max(last, index)
    end
  end
  if at ~= shape.count then return "form" end
  -- By index: the order of `next` differs from run to run, and retick breaks ties by what it heard first.
  for index = first, last do
    if changed_in[index] == updates then
      local path, value = layout.paths[index], values[index]
      if names.is_field(value) then sent.set(layout, path, value) else sent.unset(layout, path) end
    end
  end
  return change
end

-- Unsets the fields that no other layout has taken over.
function layouts.drop(layout)
  for index = 1, #layout.paths do sent.unset(layout, layout.paths[index]) end
  if has_size(layout) then sent.unset(layout, layout.path .. ".length") end
end

function layouts.key_of(layout, path)
  for index = 1, #layout.paths do
    if layout.paths[index] == path then return layout.shape.keys[index] end
  end
  return layouts.SIZE
end

return layouts
