-- Tells which line changed a followed field.
-- A field's table may have other names. A change under one of those is a draft, which counts once the
-- field's own name is given that table: the line that does so only copies it.
local objects = require "runtimes.lua.objects"
local places = require "runtimes.lua.places"
local probes = require "runtimes.lua.probes"
local link = require "runtimes.lua.protocol"

local writes = {}
local ALIASED_LEVELS = 2
-- Each one watched has a `place`, a `value`, an `owner`, and a `number` or else the `field` that it is a name of.
local watched, wording
local by_key -- Those that a key leads to,
local in_tables, in_objects, in_locals -- and those that may change with no store to such a key.
local with_locals -- The sites of the functions that have those locals.
local keys_at -- By the site of a store.
local last_site, last_caller -- In those functions.
local lines = {} -- This frame's, in order. One that is still a draft is false.

local function add(list, one)
  if list[#list] ~= one then list[#list + 1] = one end
end

local function watch(one)
  local place = one.place
  add(watched, one)
  add(place.parent and type(place.parent.read()) == "userdata" and in_objects or in_tables, one)
  while place do
    if type(place.key) == "string" then
      by_key[place.key] = by_key[place.key] or {}
      add(by_key[place.key], one)
      if place ~= one.place and place.key == one.place.key then one.repeats_key = true end
    end
    if place.fn then
      with_locals[place.fn] = true
      add(in_locals, one)
    end
    place = place.parent
  end
end

-- `describe` gets a field's number, both values, the line and its caller's, and whether physics did it.
function writes.watch(fields, describe)
  watched, wording, by_key, keys_at = {}, describe, {}, {}
  in_tables, in_objects, in_locals, with_locals = {}, {}, {}, {}
  for number, place in ipairs(fields) do watch { place = place, number = number - 1 } end
  for number, place in ipairs(fields) do
    for _, other in ipairs(places.other_names(place, ALIASED_LEVELS)) do
      watch { place = other, field = watched[number] }
    end
  end
end

-- Whether a store may change a field, and so `after_store` must be called.
function writes.expect(site, key)
  if key ~= true and not by_key[key] then return false end
  local keys = keys_at[site] or {}
  keys_at[site], keys[#keys + 1] = keys, keys[#keys] ~= key and key or nil
  return true
end

function writes.depends_on_locals_of(site)
  return with_locals[site]
end

-- Asks to be told of stores to each table on the way to it.
local function read(one)
  local holder = one.place.parent
  one.owner = holder and holder.read()
  if type(one.owner) ~= "table" or one.repeats_key then one.owner = nil end
  while holder do
    local object = holder.read()
    if type(object) == "table" then probes.tables[object] = true end
    holder = holder.parent
  end
  return one.place.read()
end

function writes.start_frame()
  probes.tables, objects.stepped = {}, false
  for _, one in ipairs(watched) do one.value, one.drafts = read(one), nil end
end

function writes.say(line)
  lines[#lines + 1] = line
end

local function settle(field, line)
  local drafts = field.drafts or {}
  field.drafts = nil
  for _, first in ipairs(drafts) do
    if rawequal(first.name.place.parent.read(), field.place.parent.read()) then
      for _, draft in ipairs(drafts) do
        if draft.name == first.name then lines[draft.at] = draft.line end
      end
      return
    end
  end
  writes.say(line)
end

local function add_draft(name, old, new, line)
  local field = name.field
  local has_parted_here = old == field.value or field.drafts and field.drafts[name]
  if new == field.value or not has_parted_here then return end
  writes.say(false)
  field.drafts = field.drafts or {}
  field.drafts[name], field.drafts[#field.drafts + 1] = true, { name = name, at = #lines, line = line }
end

-- Whatever has changed among these, that line changed it. A store to a field's own key cannot have replaced its table.
local function look(some, site, caller, key)
  for index = 1, #some do
    local one, new = some[index]
    if one.owner and key == one.place.key and key ~= true then new = rawget(one.owner, key) else new = read(one) end
    local old = one.value
    if not rawequal(old, new) and (new == new or old == old) then
      local solved = one.place.is_solved and objects.stepped
      local line = wording((one.field or one).number, old, new, site, caller or "", solved)
      one.value = new
      if one.field then add_draft(one, old, new, line) else settle(one, line) end
    end
  end
end

function writes.after_store(site, caller)
  for _, key in ipairs(keys_at[site] or {}) do look(by_key[key] or in_tables, site, caller, key) end
end

function writes.after_call(site, caller, is_of_object)
  look(is_of_object and in_objects or in_tables, site, caller)
  objects.stepped = false
end

-- No store tells of a change to a local, so it is put down to the line before.
function writes.before_line(site, caller)
  look(in_locals, last_site or "", last_caller)
  last_site, last_caller = site, caller
end

function writes.end_frame()
  look(in_locals, last_site or "", last_caller)
  look(watched, "")
  for at = 1, #lines do
    if lines[at] then link.send(lines[at]) end
  end
  lines = {}
end

return writes
