-- Fake time, and the places where a game's frame ends.
local link = require "love_protocol"
local picture = require "love_picture"
local pixels = require "love_pixels"

local MS, SECOND = 1e6, 1e9
local ROUNDING = 1000 -- Frame ends are rounded, so a deadline this near counts as reached.
local SLEEPERS_FRAME = SECOND / 60 -- How often a window is looked at during a sleep.
local SPIN = 10000 -- Clock reads in one frame that show a loop waiting for time to pass.

local clock = { now = 0, EPOCH = 946728000 } -- Nanoseconds; noon on 1 January 2000, UTC.
clock.frame_end = 0 -- A sleep may leave `now` short of it.
clock.wanted = 0 -- How long the game would have the coming frame last.
clock.on_frame = function() end
local next_frame
local reads, stepped = 0, false -- In this frame.
local asleep_until = 0
local last_sleep, same_sleeps = 0, 0

-- A sleeper wakes when it is due, unless the frame that it falls in outlasts the sleep.
local function end_frame()
  local asleep, start = asleep_until > clock.now
  reads, stepped = 0, false
  repeat
    start, clock.wanted = clock.frame_end, math.min(asleep_until - clock.frame_end, SLEEPERS_FRAME)
    clock.frame_end = next_frame()
  until clock.frame_end >= asleep_until - ROUNDING or clock.hurried
  local frame_end = clock.frame_end
  local on_time = asleep and frame_end - start < last_sleep and not link.as_first_release
  clock.now = on_time and math.min(asleep_until, frame_end) or frame_end
  asleep_until = 0
  clock.on_frame()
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
  asleep_until = clock.now + length
end

local function install_timer(timer)
  local last_step, delta = 0, 0
  local counted_from, count, average = 0, 0, 0 -- LÖVE takes the average once a second.
  function timer.step()
    seconds()
    delta, last_step, stepped = (clock.now - last_step) / SECOND, clock.now, true
    count = count + (delta > 0 and 1 or 0)
    if link.as_first_release then
      average = delta
    elseif clock.now - counted_from > SECOND then
      counted_from, count, average = clock.now, 0, (clock.now - counted_from) / SECOND / count
    end
    return delta
  end
  function timer.getDelta() return delta end
  function timer.getAverageDelta() return average end
  function timer.getFPS() return average > 0 and math.floor(1 / average + 0.5) or 0 end
  timer.getTime, timer.sleep = seconds, sleep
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

  if love.graphics then
    local show = love.graphics.present
    function love.graphics.present()
      if link.playing then show() end
      if pixels.wanted then pixels.end_frame(picture.recording) end
      end_frame()
    end
  end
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
