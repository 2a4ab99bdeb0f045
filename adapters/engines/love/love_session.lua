-- What happens between two frames: a row goes out, and orders come in.
local branches = require "love_branches"
local chance = require "love_chance"
local clock = require "love_clock"
local cover = require "love_cover"
local hook_tick = require "love_tick"
local input = require "love_input"
local link = require "love_protocol"
local names = require "love_names"
local picture = require "love_picture"
local places = require "love_places"
local trace = require "love_trace"
local walk = require "love_walk"

local look, abilities = "fields", nil
local followed, found = {}, {}
local is_tracing, watched = false, false -- How many of those followed the trace knows.

local function spell(value)
  return names.is_field(value) and names.spell(value) or "null"
end

local function place_of(path)
  found[path] = found[path] or places.find(path)
  return found[path]
end

local function end_row()
  link.send "done"
  link.flush()
end

local function send_row()
  if look == "followed" then
    local values = {}
    for number, place in ipairs(followed) do values[number] = spell(place.read()) end
    link.send("followed ", table.concat(values, "\t"))
  elseif look ~= "none" then
    walk.send_changes()
  end
  if picture.recording then picture.send() end
  chance.send_draws()
  if link.study then
    local now = "can look picture nudge trace inspect dice cover" .. (branches.possible and " branch" or "")
    if now ~= abilities then link.send(now) end
    abilities = now
  else
    hook_tick()
  end
  end_row()
end

local orders = { reseed = chance.reseed }

function orders.branch(seconds)
  found = {}
  branches.fork(tonumber(seconds))
end

function orders.leave() link.exit(0) end
function orders.follow(path) followed[#followed + 1] = place_of(path) end
function orders.hurry() clock.hurried = true end
function orders.cover(word) trace.cover(word == "on") end

function orders.look(what)
  look, picture.recording, chance.naming_sites = what, what == "all", what == "all"
end

function orders.report()
  walk.send_changes()
  end_row()
end

function orders.list()
  cover.list()
  end_row()
end

function orders.nudge(argument)
  local path, text = argument:match "^(.*)\t(.*)$"
  place_of(path).write(tonumber(text) or text == "true")
end

function orders.trace(word) is_tracing = word == "on" end
function orders.inspect(word) trace.inspects = word == "on" end

local function wrote(number, old, new, site, caller, solved)
  return "wrote " .. table.concat({ number, spell(old), spell(new), site, caller, solved and "solved" or nil }, "\t")
end

local function prepare_trace()
  local paths, fields = link.setting "trace", {}
  if paths[1] then
    for number, path in ipairs(paths) do fields[number] = places.find(path) end
    trace.watch(fields, function(number, _, _, site) return "where " .. paths[number + 1] .. "\t" .. site end)
  elseif watched ~= (is_tracing and #followed) then
    watched = is_tracing and #followed
    trace.watch(is_tracing and followed or nil, wrote)
  end
end

-- Sends this frame's row, takes the orders for the next, and returns when that one ends.
return function()
  trace.pause()
  branches.mark_frame(false)
  send_row()
  local word, rest = link.read()
  while word ~= "frame" do
    if orders[word] then orders[word](rest) else input.deliver(word, rest) end
    word, rest = link.read()
  end
  chance.start_frame(rest)
  prepare_trace()
  branches.mark_frame(true)
  trace.resume()
  return tonumber(rest)
end
