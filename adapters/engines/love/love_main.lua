-- The main.lua of the LÖVE adapter. It is loaded before the game's files hide the adapter's, and
-- returns the function that LÖVE then runs in place of the game's main.lua.
local link = require "love_protocol"
local branches = require "love_branches"
local chance = require "love_chance"
local clock = require "love_clock"
local cover = require "love_cover"
local draw_order = require "love_draw_order"
local drawing = require "love_drawing"
local input = require "love_input"
local next_frame = require "love_session"
local objects = require "love_objects"
local picture = require "love_picture"
local pixels = require "love_pixels"
local play = require "love_play"
local roots = require "love_roots"
local sound = require "love_sound"
local trace = require "love_trace"

return function(report_crash)
  if link.playing then play.install() end
  clock.install(function()
    love.errorhandler = report_crash -- The game may have put in its own.
    if pixels.wanted and not drawing.stopped then pixels.look_up_reader() end
    if link.playing then play.wait() else drawing.stopped = true end
    return next_frame()
  end)
  for _, part in ipairs { input, chance, sound, drawing, pixels } do part.install() end
  for _, part in ipairs(link.study and { branches, cover, objects, picture } or {}) do part.install() end
  if link.setting "picture"[1] then
    for _, part in ipairs { objects, picture, draw_order } do part.install() end
    picture.recording = true
  end
  if trace.is_installed then trace.install_in_objects() end
  roots.remember_engine()
  trace.cover(link.setting "cover"[1])
  trace.resume()

  xpcall(function() assert(love.filesystem.load "main.lua")("main") end, report_crash)
  love.errorhandler = report_crash
  roots.follow_main_loop()
end
