-- Tells which line changed a followed field.
-- A field's table may have other names. A change under one of those is a draft, which counts once the
-- field's own name is given that table: the line that does so only copies it.
local link = require "love_protocol"
local objects = require "love_objects"
local places = require "love_places"

local writes = {}
local ALIASED_LEVELS = 2
local watched, wording = {}, nil -- Each has a `place`, and a `number` or else the `field` that it is a name of.
local lines = {} -- This frame's, in order. One that is still a draft is false.
local getters, owners, keys, values, count -- The links that the fields depend on: see love_places.lua.

-- `describe` gets a field's number, both values, the line and its caller's, and whether physics did it.
function writes.watch(fields, describe)
  watched, wording = {}, describe
  for number, place in ipairs(fields) do watched[number] = { place = place, number = number - 1 } end
  for number, place in ipairs(fields) do
    for _, other in ipairs(places.other_names(place, ALIASED_LEVELS)) do
      watched[#watched + 1] = { place = other, field = watched[number] }
    end
  end
end

local function gather_links()
  local known = {}
  getters, owners, keys, values, count = {}, {}, {}, {}, 0
  local function add(get, owner, key)
    known[owner] = known[owner] or {}
    if known[owner][key] then return end
    known[owner][key], count = true, count + 1
    getters[count], owners[count], keys[count], values[count] = get, owner, key, get(owner, key)
  end
  for _, one in ipairs(watched) do one.place.links(add) end
end

local function has_changed()
  local changed = false
  for at = 1, count do
    local old, new = values[at], getters[at](owners[at], keys[at])
    if not rawequal(old, new) then
      if type(old) == "table" or type(new) == "table" then
        gather_links()
        return true
      end
      values[at], changed = new, true
    end
  end
  return changed
end

function writes.start_frame()
  for _, one in ipairs(watched) do one.value, one.drafts = one.place.read(), nil end
  gather_links()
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

-- Whatever changed since the last look, the line that was running then wrote it. Returns whether anything did.
function writes.look(site, caller)
  local stepped, found = objects.stepped, false
  objects.stepped = false
  if not has_changed() then return false end
  for _, one in ipairs(watched) do
    local old, new = one.value, one.place.read()
    if not rawequal(old, new) and (new == new or old == old) then
      local line = wording((one.field or one).number, old, new, site or "", caller or "", one.place.in_body and stepped)
      one.value, found = new, true
      if one.field then add_draft(one, old, new, line) else settle(one, line) end
    end
  end
  return found
end

function writes.send()
  for at = 1, #lines do
    if lines[at] then link.send(lines[at]) end
  end
  lines = {}
end

return writes
