-- The main.lua of the LÖVE adapter. It is loaded before the game's files hide the adapter's, and
-- returns the function that LÖVE then runs in place of the game's main.lua.
local link = require "love_protocol"
local chance = require "love_chance"
local clock = require "love_clock"
local drawing = require "love_drawing"
local input = require "love_input"
local roots = require "love_roots"
local trace = require "love_trace"
local walk = require "love_walk"

local function next_frame(report_crash)
  trace.pause()
  walk.send_changes()
  trace.hook_tick()
  chance.send_draws()
  link.send "done"
  link.flush()

  local word, rest = link.read()
  while word ~= "frame" do
    input.deliver(word, rest)
    word, rest = link.read()
  end
  love.errorhandler = report_crash -- The game may have put in its own.
  drawing.stop()
  chance.start_frame(rest)
  trace.resume()
  return tonumber(rest)
end

return function(report_crash)
  link.greet()
  clock.install(function() return next_frame(report_crash) end)
  input.install()
  chance.install()
  roots.remember_engine()

  xpcall(function() assert(love.filesystem.load "main.lua")("main") end, report_crash)
  love.errorhandler = report_crash
  roots.follow_main_loop()
end
