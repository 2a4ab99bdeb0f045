-- Skips drawing that nobody will see: without a GPU it takes nearly all the time. The game's
-- love.draw still runs, as games change their state in it, and as its calls are the picture.
local link = require "runtimes.lua.protocol"
local sources = require "runtimes.lua.sources"
local picture = require "engines.love.picture"
local pixels = require "engines.love.pixels"
local screenshots = require "engines.love.screenshots"
local window = require "engines.love.window"

local drawing = { has_loaded = false }
local reads_canvases = false
local get_canvas

local function are_numbers(a, b, c, d)
  return type(a) == "number" and type(b) == "number" and type(c) == "number" and type(d) == "number"
end

local function are_points(first, second)
  return type(first) == "table" or are_numbers(first, second, 0, 0)
end

local function is_text(text) return type(text) == "string" or type(text) == "number" or type(text) == "table" end
local function is_mode(mode) return mode == "fill" or mode == "line" end

-- A call that is not of the usual form is made for real, so that LÖVE refuses it as it would in a window.
local IS_USUAL = {
  draw = function(object, quad, x) return type(object) == "userdata" and (quad ~= nil or x == nil) end,
  drawLayer = function(object) return type(object) == "userdata" end,
  drawInstanced = function(object) return type(object) == "userdata" end,
  print = is_text,
  printf = function(text, x, y, limit)
    return is_text(text) and (type(x) == "userdata" or are_numbers(x, y, limit, 0))
  end,
  rectangle = function(mode, ...) return is_mode(mode) and are_numbers(...) end,
  circle = function(mode, x, y, radius) return is_mode(mode) and are_numbers(x, y, radius, 0) end,
  ellipse = function(mode, x, y, radius) return is_mode(mode) and are_numbers(x, y, radius, 0) end,
  arc = function(mode, _, ...) return is_mode(mode) and are_numbers(...) end,
  polygon = function(mode, ...) return is_mode(mode) and are_points(...) end,
  line = are_points,
  points = are_points,
  clear = function() return true end,
}

local function will_be_seen()
  if link.playing or not drawing.has_loaded or screenshots.are_awaited() then return true end
  if reads_canvases and get_canvas() then return true end
  -- A canvas may be drawn once, and shown for long after.
  return pixels.wanted and (picture.recording or get_canvas() and pixels.is_new_canvas())
end

-- Takes each of the game's files as it is loaded.
function drawing.look_for_readers(_, path)
  local text = sources.read(path) or ""
  reads_canvases = reads_canvases or text:find(":newImageData", 1, true) ~= nil
  window.is_shown = window.is_shown or text:find("captureScreenshot", 1, true) ~= nil
end

function drawing.install(graphics)
  get_canvas = graphics.getCanvas
  for name, record in pairs(picture.calls) do
    local real, is_usual = graphics[name], IS_USUAL[name]
    graphics[name] = function(...)
      if picture.recording and drawing.has_loaded then pcall(record, ...) end
      if will_be_seen() or not is_usual(...) then return real(...) end
    end
  end
  local stencil = graphics.stencil
  function graphics.stencil(draw, ...)
    if will_be_seen() or type(draw) ~= "function" then return stencil(draw, ...) end
    draw()
  end
end

return drawing
