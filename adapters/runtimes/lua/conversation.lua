-- What happens between two frames: a row goes out, and orders come in.
local branches = require "runtimes.lua.branches"
local chance = require "runtimes.lua.chance"
local clock = require "runtimes.lua.clock"
local cover = require "runtimes.lua.cover"
local names = require "runtimes.lua.names"
local places = require "runtimes.lua.places"
local link = require "runtimes.lua.protocol"
local roots = require "runtimes.lua.roots"
local sources = require "runtimes.lua.sources"
local stack = require "runtimes.lua.stack"
local hook_tick = require "runtimes.lua.tick"
local trace = require "runtimes.lua.trace"
local walk = require "runtimes.lua.walk"

local conversation = {}
local engine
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
  engine.send_picture()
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
  look, chance.naming_sites = what, what == "all"
  engine.record_picture(what == "all")
end

function orders.report()
  walk.send_changes()
  end_row()
end

function orders.list()
  for _, code in ipairs(engine.keys_among(cover.list())) do link.send("key ", code) end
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
local function next_frame()
  engine.on_frame_end()
  trace.pause()
  branches.mark_frame(false)
  send_row()
  local word, rest = link.read()
  while word ~= "frame" do
    if orders[word] then orders[word](rest) else engine.deliver(word, rest) end
    word, rest = link.read()
  end
  chance.start_frame(rest)
  prepare_trace()
  branches.mark_frame(true)
  trace.resume()
  return tonumber(rest)
end

-- The handler of an error that the game does not catch.
function conversation.crash(message)
  local text = debug.traceback("Error: " .. tostring(message), 2)
  io.stderr:write((text:gsub("\n\t%[[^\n]*", ""):gsub("\n\tretick:[^\n]*", "")), "\n")
  if link.study then
    link.send("crash ", stack.innermost(), "\t", (tostring(message):gsub("^[^:]*:%d+: ", ""):gsub("%s+", " ")))
    link.flush()
  end
  link.exit(1)
end

-- Call it before any of the game's code is loaded. The engine ends each frame with `clock.end_frame`, and gives:
--   on_frame_end()       called before each row
--   deliver(word, rest)  takes a line of input
--   record_picture(on)   whether to record the coming frames' drawing
--   send_picture()       sends what was recorded
--   keys_among(words)    lists the codes of the keys whose names are in that set
function conversation.open(engine_name, engine_functions)
  engine = engine_functions
  link.greet(engine_name)
  sources.install()
  if link.study or link.setting "trace"[1] then trace.install() end
  chance.read_settings()
  clock.install(next_frame)
end

-- Call it just before the game's main file is loaded. What there is until then is not the game's state.
function conversation.start()
  chance.install()
  cover.install()
  roots.remember_engine()
  trace.cover(link.setting "cover"[1])
  trace.resume()
end

return conversation
