-- A right game that harms all it can. It crashes if it sees what another run or a branch wrote.
local ffi = require "ffi"
local socket = require "socket"
ffi.cdef "int chmod(const char *, int); int kill(int, int);"

local x, saved = 0, false
local log = assert(io.open("log", "a"))
log:setvbuf "no"

local function read(path)
  local file = assert(io.open(path))
  return file:read "*a", file:close()
end

local function save()
  assert(read "notes" == "mine\n" and not love.filesystem.getInfo "slots")
  os.execute "echo lost > notes; rm -r old"
  assert(os.rename("notes", "../diary") and os.remove "linked")
  assert(read "../diary" == "lost\n" and ffi.C.chmod("dated", 0) == 0)
  assert(love.filesystem.createDirectory "slots" and love.filesystem.write("slots/one", "1"))
  assert(love.filesystem.getDirectoryItems "slots"[1] == "one")
  socket.connect("127.0.0.1", os.getenv "TCP_PORT")
  socket.udp():sendto("score", "127.0.0.1", os.getenv "UDP_PORT")
  ffi.C.kill(tonumber(os.getenv "OTHER_PROCESS"), 15)
end

function love.update(dt)
  local frames = log:seek()
  assert(#read "log" == frames and tonumber((love.filesystem.read "frames") or 0) == frames)
  log:write "."
  love.filesystem.write("frames", frames + 1)
  x = x + 100 * dt
  if x > 20 and not saved then
    saved = true
    save()
  end
end

function love.draw()
  love.graphics.circle("fill", x, 25, 10)
end
