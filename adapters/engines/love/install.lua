-- Replaces the parts of LÖVE that keep time, take input or roll dice, once its modules are loaded.
local chance = require "runtimes.lua.chance"
local link = require "runtimes.lua.protocol"
local session = require "runtimes.lua.session"
local draw_order = require "engines.love.draw_order"
local drawing = require "engines.love.drawing"
local frames = require "engines.love.frames"
local input = require "engines.love.input"
local keyboard = require "engines.love.keyboard"
local physics = require "engines.love.physics"
local picture = require "engines.love.picture"
local pixels = require "engines.love.pixels"
local play = require "engines.love.play"
local random = require "engines.love.random"
local roots = require "engines.love.roots"
local sound = require "engines.love.sound"
local threads = require "engines.love.threads"

local engine = { deliver = input.deliver, send_picture = picture.send, keys_among = keyboard.keys_among }

function engine.record_picture(on) picture.recording = on end

function engine.on_frame_end()
  love.errorhandler = session.crash -- The game may have put in its own.
  if pixels.wanted and not drawing.stopped then pixels.look_up_reader() end
  if link.playing then play.wait() else drawing.stopped = true end
end

return function()
  if link.playing then play.install() end
  for _, part in ipairs { chance, frames, input, random, sound, drawing, pixels, physics, threads, roots } do
    part.install()
  end
  picture.recording = link.setting "picture"[1] ~= nil
  if link.study or picture.recording then picture.install() end
  if picture.recording then draw_order.install() end
  session.start(engine)
end
