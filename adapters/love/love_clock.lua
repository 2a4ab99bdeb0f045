-- Fake time, and the places where a game's frame ends.
local link = require "love_protocol"

local MS, SECOND = 1e6, 1e9
local ROUNDING = 1000 -- Frame ends are rounded, so a deadline this near counts as reached.
local SPIN = 10000 -- Clock reads in one frame that show a loop waiting for time to pass.

local clock = { now = 0, EPOCH = 946728000 } -- Nanoseconds; noon on 1 January 2000, UTC.
local next_frame
local reads, stepped = 0, false -- In this frame.
local asleep_until = 0
local last_sleep, same_sleeps = 0, 0

local function end_frame()
  reads, stepped = 0, false
  repeat clock.now = next_frame() until clock.now >= asleep_until
end

local function seconds()
  reads = reads + 1
  if reads > SPIN then end_frame() end
  return clock.now / SECOND
end

-- A loop sleeps after it presents, so the frame that it sleeps in has only just begun.
local function sleep(length)
  length = math.floor(length * SECOND + 0.5)
  seconds()
  if length <= MS then return end
  same_sleeps = math.abs(length - last_sleep) <= ROUNDING and same_sleeps + 1 or 1
  last_sleep = length
  if same_sleeps == 3 and length >= 4 * MS and length <= 250 * MS then
    link.send("limit ", math.floor(SECOND / length * 1000 + 0.01) / 1000)
  end
  if asleep_until > clock.now then end_frame() end
  asleep_until = clock.now + length - ROUNDING
end

local function install_timer(timer)
  local last_step, delta = 0, 0
  function timer.step()
    seconds()
    delta, last_step, stepped = (clock.now - last_step) / SECOND, clock.now, true
    return delta
  end
  function timer.getDelta() return delta end
  function timer.getFPS() return delta > 0 and math.floor(1 / delta + 0.5) or 0 end
  timer.getAverageDelta, timer.getTime, timer.sleep = timer.getDelta, seconds, sleep
end

-- `exchange` sends a frame's row and returns when the next frame ends.
function clock.install(exchange)
  next_frame = exchange
  if love.timer then install_timer(love.timer) end

  local time, date = os.time, os.date
  local function wall() return clock.EPOCH + math.floor(seconds()) end
  function os.time(when) return when and time(when) or wall() end
  function os.date(form, when) return date(form or "%c", when or wall()) end
  os.clock = seconds

  if love.graphics then love.graphics.present = end_frame end
  -- The first pass of the loop ends frame 0, so no update gets a dt of 0. Later, a pass that
  -- presented nothing ends a frame here.
  if love.event then
    stepped = true
    function love.event.pump()
      if stepped or not (love.timer or love.graphics) then end_frame() else seconds() end
    end
    function love.event.wait()
      while true do
        local event = { love.event.poll()() }
        if event[1] then return unpack(event) end
        end_frame()
      end
    end
  end
end

return clock
