-- love.timer, and the places where a game's frame ends.
local clock = require "runtimes.lua.clock"
local link = require "runtimes.lua.protocol"
local picture = require "engines.love.picture"
local pixels = require "engines.love.pixels"
local screenshots = require "engines.love.screenshots"

local SECOND = 1e9
local frames = { has_game = false } -- LÖVE 11.5 pumps events before it loads main.lua, and that is no frame.
local stepped_in = 0 -- The last frame to step the timer. Frame 0 counts, so no update gets a dt of 0.

function frames.install_timer(timer)
  local last_step, delta = 0, 0
  local counted_from, count, average = 0, 0, 0 -- LÖVE takes the average once a second.
  function timer.step()
    clock.seconds()
    delta, last_step, stepped_in = (clock.now - last_step) / SECOND, clock.now, clock.frame
    count = count + (delta > 0 and 1 or 0)
    if clock.now - counted_from > SECOND then
      counted_from, count, average = clock.now, 0, (clock.now - counted_from) / SECOND / count
    end
    return delta
  end
  function timer.getDelta() return delta end
  function timer.getAverageDelta() return average end
  function timer.getFPS() return average > 0 and math.floor(1 / average + 0.5) or 0 end
  timer.getTime, timer.sleep = clock.seconds, clock.sleep
end

function frames.install_graphics(graphics)
  local show = graphics.present
  function graphics.present()
    if link.playing or graphics.getCanvas() then show() end -- It refuses to with a canvas set.
    if pixels.wanted then pixels.end_frame(picture.recording) end
    screenshots.take()
    clock.end_frame()
  end
end

function frames.install_event(event)
  -- A pass of the loop that presented nothing ends its frame here.
  function event.pump()
    if not frames.has_game then return end
    if stepped_in == clock.frame or not (love.timer or love.graphics) then clock.end_frame() else clock.seconds() end
  end
  function event.wait()
    while true do
      local next_event = { event.poll()() }
      if next_event[1] then return unpack(next_event) end
      clock.end_frame()
    end
  end
end

return frames
