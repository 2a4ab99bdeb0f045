-- For `retick play`: keeps real time, and passes on what the player does in the real window.
local ffi = require "ffi"
local clock = require "runtimes.lua.clock"
local link = require "runtimes.lua.protocol"
local gamepad = require "engines.love.gamepad"
local keyboard = require "engines.love.keyboard"
local mouse = require "engines.love.mouse"
ffi.cdef [[
  const char *retick_video_driver(void) asm("SDL_GetCurrentVideoDriver");
  uint64_t retick_counter(void) asm("SDL_GetPerformanceCounter");
  uint64_t retick_frequency(void) asm("SDL_GetPerformanceFrequency");
  int retick_usleep(unsigned) asm("usleep");
]]

local SHORTEST_FRAME = 2e6
local OTHER_CODES = "ArrowUp ArrowDown ArrowLeft ArrowRight Space Escape Tab Backspace Insert Delete Home End " ..
  "PageUp PageDown CapsLock NumLock ScrollLock Pause PrintScreen NumpadEnter F10 F11 F12" ..
  ("ABCDEFGHIJKLMNOPQRSTUVWXYZ"):gsub(".", " Key%0") .. ("0123456789"):gsub(".", " Digit%0 Numpad%0") ..
  ("123456789"):gsub(".", " F%0")

local play, codes = {}, {}
local pump, poll, pad, started
for code in OTHER_CODES:gmatch "%S+" do codes[keyboard.key_name(code)] = code end
for code, name in pairs(keyboard.RENAMED) do codes[name] = code end

local function heard(...) link.send("heard ", table.concat({ ... }, " ")) end

local function click(way, x, y, button)
  if button == 1 then return heard("pointer" .. way, x, y) end
  if mouse.BUTTONS[button] then heard("mouse" .. way, mouse.BUTTONS[button], x, y) end
end

local on = {}
function on.quit() link.exit(0) end
function on.keypressed(key, _, repeated) if codes[key] and not repeated then heard("keydown", codes[key]) end end
function on.keyreleased(key) if codes[key] then heard("keyup", codes[key]) end end
function on.mousepressed(...) click("down", ...) end
function on.mousereleased(...) click("up", ...) end
function on.wheelmoved(x, y) heard("wheel", x, y) end
function on.gamepadpressed(from, button) if from == pad then heard("paddown", button) end end
function on.gamepadreleased(from, button) if from == pad then heard("padup", button) end end
function on.gamepadaxis(from, axis, value) if from == pad then heard("padaxis", axis, ("%.4g"):format(value)) end end

function on.textinput(text) -- A key brings the rest with it.
  for letter in text:gmatch "[\194-\244][\128-\191]+" do heard("text", letter) end
end

function on.mousemoved(x, y, dx, dy)
  if love.mouse and love.mouse.getRelativeMode() then heard("motion", dx, dy) else heard("pointermove", x, y) end
end

local function take_events()
  local events = {}
  for name, a, b, c, d, e, f in poll do events[#events + 1] = { name, a, b, c, d, e, f } end
  return events
end

local function listen()
  local games_own = take_events()
  pump()
  for _, event in ipairs(take_events()) do
    if on[event[1]] then on[event[1]](unpack(event, 2, 7)) end
  end
  for _, event in ipairs(games_own) do love.event.push(unpack(event, 1, 7)) end
end

local function real_time()
  started = started or ffi.C.retick_counter()
  return tonumber(ffi.C.retick_counter() - started) / tonumber(ffi.C.retick_frequency()) * 1e9
end

-- Waits for the end of the coming frame.
function play.wait()
  local due = clock.frame_end + math.max(clock.wanted, SHORTEST_FRAME)
  ffi.C.retick_usleep(math.max(due - real_time(), 0) / 1000)
  if pump then listen() end
  link.send(("until %.0f"):format(math.max(real_time(), due)))
end

-- Call these before the rest of the adapter replaces the modules' functions.
function play.check_display()
  local driver = ffi.string(ffi.C.retick_video_driver())
  if driver ~= "offscreen" and driver ~= "dummy" then return end
  io.stderr:write "there is no display to open a window on; check DISPLAY\n"
  link.exit(127)
end

function play.listen_to(event)
  pump, poll = event.pump, event.poll()
end

function play.find_gamepad(joystick)
  for _, stick in ipairs(joystick.getJoysticks()) do pad = pad or stick:isGamepad() and stick or nil end
  if not pad then return end
  gamepad.plug_in() -- A replay has one from the start if any event needs it.
  heard "padaxis leftx 0"
end

return play
