-- Copies of the running game, made by fork.
local ffi = require "ffi"
local link = require "runtimes.lua.protocol"

ffi.cdef [[
  int retick_fork(void) asm("fork");
  int retick_waitpid(int, int *, int) asm("waitpid");
  int retick_kill(int, int) asm("kill");
  int retick_pipe(int *, int) asm("pipe2");
  int retick_close_descriptor(int) asm("close");
  struct retick_poll { int descriptor; short wanted, seen; };
  int retick_poll(struct retick_poll *, unsigned long, int) asm("poll");
  int retick_clock_of(int, int *) asm("clock_getcpuclockid");
  int retick_read_clock(int, long *) asm("clock_gettime");
  uint32_t *retick_map(void *, size_t, int, int, int, long) asm("mmap");
  long retick_lseek(int, long, int) asm("lseek");
]]
local C = ffi.C
local SEEK_SET, SEEK_CUR, LAST_DESCRIPTOR = 0, 1, 127
local SIGKILL, SIGALRM, O_CLOEXEC, READ_WRITE, SHARED_ANONYMOUS = 9, 14, 0x80000, 3, 0x21
local TICK = 0.1 -- Seconds between two looks at a copy.
local IDLE = 0.01 -- A copy that has used less than this share of the time is not waiting for a core.

local branches = { possible = true } -- Until the game has a thread.
local in_copy = false
-- Shared with each copy, which counts as a frame begins and as it ends: odd within one.
local progress = C.retick_map(nil, 4, READ_WRITE, SHARED_ANONYMOUS, -1, 0)

local function become_copy()
  in_copy = true
  jit.opt.start("hotloop=1000", "hotexit=200") -- A copy ends too soon for most compiling to pay.
  collectgarbage("restart", -1) -- This waits until the heap has doubled. In a fork, a collection copies all of it.
  -- The newest finalizer runs first. An engine's own would wait for threads that a copy does not have.
  branches.on_close = newproxy(true)
  getmetatable(branches.on_close).__gc = function() link.exit(0) end
end

local function seconds_used_by(process)
  local clock, time = ffi.new "int[1]", ffi.new "long[2]"
  C.retick_clock_of(process, clock)
  C.retick_read_clock(clock[0], time)
  return tonumber(time[0]) + tonumber(time[1]) / 1e9
end

-- Waits until the copy ends, or a frame has run, or stood idle, for `patience` seconds.
local function hangs(copy, lifeline, patience)
  local seen, start, at_wake, idle = 0, 0, 0, 0
  while C.retick_poll(ffi.new("struct retick_poll", lifeline), 1, TICK * 1000) <= 0 do
    local used = seconds_used_by(copy)
    if seen % 2 == 0 or seen ~= progress[0] then seen, start, at_wake = progress[0], used, -math.huge end
    if used - at_wake > IDLE * patience then at_wake, idle = used, 0 else idle = idle + TICK end
    if math.max(used - start, idle) >= patience then return true end
  end
  return false
end

-- Returns at once in the copy, and in the original once the copy has ended.
function branches.fork(seconds)
  local offsets, status = {}, ffi.new "int[1]"
  for descriptor = 3, LAST_DESCRIPTOR do
    local offset = C.retick_lseek(descriptor, 0, SEEK_CUR)
    if offset >= 0 then offsets[descriptor] = offset end
  end
  local lifeline = ffi.new "int[2]"
  progress[0] = 0
  local copy = C.retick_pipe(lifeline, O_CLOEXEC) == 0 and C.retick_fork() or -1
  assert(copy >= 0, "cannot fork")
  if copy == 0 then return become_copy() end

  C.retick_close_descriptor(lifeline[1])
  local has_hung = seconds > 0 and hangs(copy, lifeline[0], seconds)
  if has_hung then C.retick_kill(copy, SIGKILL) end
  repeat until C.retick_waitpid(copy, status, 0) == copy
  C.retick_close_descriptor(lifeline[0])
  for descriptor, offset in pairs(offsets) do C.retick_lseek(descriptor, offset, SEEK_SET) end
  local signal = has_hung and SIGALRM or status[0] % 128
  link.send("\nback ", signal > 0 and -signal or math.floor(status[0] / 256))
  link.flush()
  repeat until link.read() == "resume"
end

function branches.mark_frame(running)
  if in_copy and (progress[0] % 2 == 1) ~= running then progress[0] = progress[0] + 1 end
end

return branches
