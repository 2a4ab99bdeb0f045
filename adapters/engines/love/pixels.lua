-- The window's own pixels, for a report or a screenshot.
local ffi = require "ffi"
local link = require "runtimes.lua.protocol"

ffi.cdef [[ void *retick_gl_function(const char *) asm("SDL_GL_GetProcAddress"); ]]

local pixels = {}
local RGBA, UNSIGNED_BYTE = 0x1908, 0x1401
local LARGEST_IMAGE, FRAMES_OF_A_NEW_CANVAS = 512, 2
local HEX = ffi.new("uint16_t[256]")
for byte = 0, 255 do ffi.copy(HEX + byte, ("%02x"):format(byte), 2) end

local frame, first_drawn = 0, setmetatable({}, { __mode = "k" })
local read_pixels, line

function pixels.install()
  pixels.wanted = link.setting "pixels"[1] ~= nil
end

function pixels.is_new_canvas()
  local canvas = love.graphics.getCanvas()
  first_drawn[canvas] = first_drawn[canvas] or frame
  return frame < first_drawn[canvas] + FRAMES_OF_A_NEW_CANVAS
end

-- The rows go upwards.
local function read_bytes()
  pixels.look_up_reader()
  local width, height = love.graphics.getPixelDimensions()
  local bytes = ffi.new("uint8_t[?]", 4 * width * height)
  love.graphics.flushBatch()
  read_pixels(0, 0, width, height, RGBA, UNSIGNED_BYTE, bytes)
  return bytes, width, height
end

function pixels.image_data()
  local bytes, width, height = read_bytes()
  local rows = {}
  for alpha = 3, 4 * width * height, 4 do bytes[alpha] = 255 end
  for y = 1, height do rows[y] = ffi.string(bytes + 4 * width * (height - y), 4 * width) end
  return love.image.newImageData(width, height, "rgba8", table.concat(rows))
end

local function read_screen()
  local bytes, width, height = read_bytes()
  local step = math.ceil(math.max(width, height) / LARGEST_IMAGE)
  local across, down = math.ceil(width / step), math.ceil(height / step)
  local digits, to = ffi.new("uint16_t[?]", 3 * across * down), 0
  for y = height - 1, 0, -step do
    for at = 4 * y * width, 4 * (y + 1) * width - 1, 4 * step do
      digits[to], digits[to + 1] = HEX[bytes[at]], HEX[bytes[at + 1]]
      digits[to + 2], to = HEX[bytes[at + 2]], to + 3
    end
  end
  return ("pixels %d %d %d %d "):format(across, down, love.graphics.getDimensions())
    .. ffi.string(digits, 2 * to)
end

function pixels.end_frame(is_looked_at)
  frame = frame + 1
  line = is_looked_at and love.graphics.isActive() and read_screen()
end

-- A copy loses its OpenGL context at its first call to EGL, such as LÖVE's screenshots make. So the
-- screen is read directly, through a function that the original has looked up.
function pixels.look_up_reader()
  if read_pixels or not (love.graphics and love.graphics.isActive()) then return end
  read_pixels = ffi.cast("void (*)(int, int, int, int, unsigned, unsigned, void *)",
    ffi.C.retick_gl_function "glReadPixels")
end

function pixels.send()
  if line then link.send(line) end
  line = nil
end

-- A canvas of the window's shape is taken to fill it. Returns by how much it is then enlarged.
function pixels.zoom_of(width, height)
  local across, down = love.graphics.getDimensions()
  local zoom = math.min(across / width, down / height)
  return math.abs(across * height / (down * width) - 1) < 0.1 and zoom or 1
end

return pixels
