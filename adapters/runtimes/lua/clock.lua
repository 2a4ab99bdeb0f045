-- Fake time: it stands still until a frame ends.
local libraries = require "runtimes.lua.libraries"
local link = require "runtimes.lua.protocol"

local MS, SECOND = 1e6, 1e9
local ROUNDING = 1000 -- Frame ends are rounded, so a deadline this near counts as reached.
local SLEEPERS_FRAME = SECOND / 60 -- How often a window is looked at during a sleep.
local SPIN = 10000 -- Clock reads in one frame that show a loop waiting for time to pass.

local clock = { now = 0, EPOCH = 946728000 } -- Nanoseconds; noon on 1 January 2000, UTC.
clock.frame = 0 -- How many the game has seen end.
clock.frame_end = 0 -- A sleep may leave `now` short of it.
clock.wanted = 0 -- How long the game would have the coming frame last.
clock.on_frame = function() end
local next_frame
local reads = 0 -- In this frame.
local asleep_until = 0
local last_sleep, same_sleeps = 0, 0

-- A sleeper wakes when it is due, unless the frame that it falls in outlasts the sleep.
function clock.end_frame()
  local asleep, start = asleep_until > clock.now
  reads, clock.frame = 0, clock.frame + 1
  repeat
    start, clock.wanted = clock.frame_end, math.min(asleep_until - clock.frame_end, SLEEPERS_FRAME)
    clock.frame_end = next_frame()
  until clock.frame_end >= asleep_until - ROUNDING or clock.hurried
  local frame_end = clock.frame_end
  local on_time = asleep and frame_end - start < last_sleep
  clock.now = on_time and math.min(asleep_until, frame_end) or frame_end
  asleep_until = 0
  clock.on_frame()
end

function clock.seconds()
  reads = reads + 1
  if reads > SPIN then clock.end_frame() end
  return clock.now / SECOND
end

-- A loop sleeps after it presents, so the frame that it sleeps in has only just begun.
function clock.sleep(length)
  length = math.floor(length * SECOND + 0.5)
  clock.seconds()
  if length <= MS then return end
  same_sleeps = math.abs(length - last_sleep) <= ROUNDING and same_sleeps + 1 or 1
  last_sleep = length
  if same_sleeps == 3 and length >= 4 * MS and length <= 250 * MS then
    link.send("limit ", math.floor(SECOND / length * 1000 + 0.01) / 1000)
  end
  if asleep_until > clock.now then clock.end_frame() end
  asleep_until = clock.now + length
end

-- `exchange` sends a frame's row and returns when the next frame ends.
function clock.install(exchange)
  next_frame = exchange
  local time, date = os.time, os.date
  local function wall() return clock.EPOCH + math.floor(clock.seconds()) end
  function os.time(when) return when and time(when) or wall() end
  function os.date(form, when) return date(form or "%c", when or wall()) end
  os.clock = clock.seconds
  libraries.on_load("socket", function(socket)
    function socket.gettime() return clock.EPOCH + clock.seconds() end
    socket.sleep = clock.sleep
  end)
end

return clock
