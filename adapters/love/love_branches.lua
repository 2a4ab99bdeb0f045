-- Copies of the running game, made by fork.
local ffi = require "ffi"
local link = require "love_protocol"

ffi.cdef [[
  int retick_fork(void) asm("fork");
  int retick_waitpid(int, int *, int) asm("waitpid");
  unsigned retick_alarm(unsigned) asm("alarm");
  long retick_lseek(int, long, int) asm("lseek");
]]
local C = ffi.C
local SEEK_SET, SEEK_CUR, LAST_DESCRIPTOR = 0, 1, 127

local branches = { possible = true }
local patience -- In a copy: the seconds that a frame may take.

function branches.install()
  local new_thread = love.thread and love.thread.newThread
  if not new_thread then return end
  function love.thread.newThread(...)
    branches.possible = false
    return new_thread(...)
  end
end

local function become_copy(seconds)
  patience = math.ceil(seconds)
  -- The newest finalizer runs first. LÖVE's own would wait for threads that a copy does not have.
  branches.on_close = newproxy(true)
  getmetatable(branches.on_close).__gc = function() link.exit(0) end
end

-- Returns at once in the copy, and in the original once the copy has ended.
function branches.fork(seconds)
  local offsets, status = {}, ffi.new "int[1]"
  for descriptor = 3, LAST_DESCRIPTOR do
    local offset = C.retick_lseek(descriptor, 0, SEEK_CUR)
    if offset >= 0 then offsets[descriptor] = offset end
  end
  local copy = C.retick_fork()
  assert(copy >= 0, "cannot fork")
  if copy == 0 then return become_copy(seconds) end

  repeat until C.retick_waitpid(copy, status, 0) == copy
  for descriptor, offset in pairs(offsets) do C.retick_lseek(descriptor, offset, SEEK_SET) end
  local signal = status[0] % 128
  link.send("\nback ", signal > 0 and -signal or math.floor(status[0] / 256))
  link.flush()
  repeat until link.read() == "resume"
end

function branches.set_alarm(running)
  if patience then C.retick_alarm(running and patience or 0) end
end

return branches
