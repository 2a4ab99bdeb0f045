-- What the game draws in a frame, call by call, in the window's pixels.
local digest = require "runtimes.lua.digest"
local names = require "runtimes.lua.names"
local link = require "runtimes.lua.protocol"
local stack = require "runtimes.lua.stack"
local fonts = require "engines.love.fonts"
local physics = require "engines.love.physics"
local pixels = require "engines.love.pixels"

local picture = { recording = false, calls = {} }
local graphics
local lines, title, cleared_at = {}, nil, nil
local digests = setmetatable({}, { __mode = "k" }) -- Of images,
local texts = setmetatable({}, { __mode = "k" }) -- and what Text objects say.
local surfaces, surface_count = setmetatable({}, { __mode = "k" }), 0

local function plain(text)
  if type(text) ~= "table" then return tostring(text) end
  local parts = {}
  for _, part in ipairs(text) do parts[#parts + 1] = type(part) == "table" and "" or part end
  return table.concat(parts)
end

local function surface_of(canvas)
  if canvas and not surfaces[canvas] then
    surface_count = surface_count + 1
    surfaces[canvas] = surface_count
  end
  return surfaces[canvas]
end

local function add(what, text, pen, surface, ...)
  local format = ("%.9g "):rep(select("#", ...))
  local rest = surface and "\t" .. (pen or "") .. "\t" .. surface or pen and "\t" .. pen or ""
  lines[#lines + 1] = "drew " .. stack.innermost() .. "\t" .. what .. "\t" ..
    (text and names.spell(text) or "") .. "\t" .. format:format(...) .. rest
end

local function with_manner(what)
  local blend, alphas = graphics.getBlendMode()
  if blend ~= "alpha" then what = what .. " " .. blend end
  if alphas == "premultiplied" then what = what .. " premultiplied" end
  return graphics.getShader() and what .. " shaded" or what
end

-- A box in the coordinates of the moment. It may be turned by `angle` about x, y.
local function add_box(what, text, pen, x, y, width, height, angle, ...)
  local left, top = graphics.transformPoint(x, y)
  local across, down = graphics.transformPoint(x + 100, y)
  local scale = math.sqrt((across - left) ^ 2 + (down - top) ^ 2) / 100
  angle, width, height = angle + math.atan2(down - top, across - left), width * scale, height * scale
  if pen and what ~= "points" then pen = pen * scale end
  local canvas = graphics.getCanvas()
  local right, bottom = (canvas or graphics):getDimensions()
  local margin = text and right or (angle ~= 0 or width < 0 or height < 0) and math.abs(width) + math.abs(height) or 0
  if left > right + margin or top > bottom + margin or left + width < -margin or top + height < -margin then
    lines[#lines + 1] = "drew " .. stack.innermost()
    return
  end
  local red, green, blue, alpha = graphics.getColor()
  if pixels.wanted then
    local zoom = pixels.zoom_of(right, bottom)
    left, top, width, height = left * zoom, top * zoom, width * zoom, height * zoom
  end
  add(with_manner(what), text, pen, surface_of(canvas), left, top, width, height,
    angle * math.max(math.abs(width), math.abs(height), 20) / 2, red * 255, green * 255, blue * 255, alpha * 255, ...)
end

local function add_shape(what, mode, ...)
  if mode == "line" then return add_box(what .. " outline", nil, graphics.getLineWidth(), ...) end
  add_box(what, nil, nil, ...)
end

local function add_points(what, pen, first, ...)
  local list = type(first) == "table" and first or { first, ... }
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for index = 1, #list, type(list[1]) == "table" and 1 or 2 do
    local x, y = list[index], list[index + 1]
    if type(x) == "table" then x, y = x[1], x[2] end
    left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), math.max(bottom, y)
  end
  if #list == 0 then return end
  local x, y = graphics.transformPoint(unpack(type(list[1]) == "table" and list[1] or list, 1, 2))
  add_box(what, nil, pen, left, top, right - left, bottom - top, 0, x, y)
end

-- What follows the size is what love.graphics.draw takes after the image.
local function add_placed(what, text, pen, size, x, y, angle, sx, sy, ox, oy)
  if type(x) == "userdata" then
    local right, down = x:transformPoint(1, 0)
    x, y = x:transformPoint(0, 0)
    angle, sx = math.atan2(down - y, right - x), math.sqrt((right - x) ^ 2 + (down - y) ^ 2)
  end
  sx = sx or 1
  sy = sy or sx
  add_box(what, text, pen and pen * math.abs(sy), (x or 0) - (ox or 0) * sx, (y or 0) - (oy or 0) * sy,
    size[1] * sx, size[2] * sy, angle or 0, unpack(size, 3))
end

local calls = picture.calls

function calls.draw(object, quad, ...)
  local what = digests[object] or object:type()
  if type(quad) == "userdata" and quad:typeOf "Quad" then
    local x, y, width, height = quad:getViewport()
    return add_placed(what, nil, nil, { width, height, x, y }, ...)
  end
  if texts[object] then
    local font = fonts.describe(object:getFont())
    return add_placed("text" .. font.face, texts[object], font.size, { 0, 0 }, quad, ...)
  end
  local size = { 10000, 10000 } -- A mesh, a batch or particles may lie anywhere.
  if object:typeOf "Texture" then
    size = { object:getDimensions() }
  elseif object:typeOf "ParticleSystem" then
    if object:getCount() == 0 then return end
    size = { 10000, 10000, physics.age(object) * 100, object:getPosition() }
  end
  add_placed(what, nil, nil, size, quad, ...)
end

-- A limit shows in where the text lies only if that is not at its left.
local function add_text(text, font, limit, align, x, y, angle, scale, ...)
  local what, size = "text" .. font.face, { 0, 0, 20 * (scale or 1) }
  if align and align ~= "left" then what, size[4] = what .. " " .. align, limit end
  add_placed(what, plain(text), font.size, size, x, y, angle, scale, ...)
end

local function take_font(first, ...)
  if type(first) == "userdata" and first:typeOf "Font" then return fonts.describe(first), ... end
  return fonts.current(), first, ...
end

local function add_print(text, font, ...) add_text(text, font, nil, nil, ...) end

local function add_printf(text, font, x, y, limit, align, ...)
  if type(x) == "userdata" then return add_text(text, font, y, limit, x) end
  add_text(text, font, limit, align, x, y, ...)
end

function calls.print(text, ...) add_print(text, take_font(...)) end
function calls.printf(text, ...) add_printf(text, take_font(...)) end

function calls.rectangle(mode, x, y, width, height, rounding)
  if rounding and rounding > 0 then return add_shape("rectangle", mode, x, y, width, height, 0, rounding) end
  add_shape("rectangle", mode, x, y, width, height, 0)
end

function calls.ellipse(mode, x, y, rx, ry)
  add_shape("ellipse", mode, x - rx, y - (ry or rx), 2 * rx, 2 * (ry or rx), 0)
end

function calls.polygon(mode, ...)
  if mode == "line" then return add_points("polygon outline", graphics.getLineWidth(), ...) end
  add_points("polygon", nil, ...)
end

function calls.circle(mode, x, y, r) add_shape("circle", mode, x - r, y - r, 2 * r, 2 * r, 0) end
function calls.line(...) add_points("line", graphics.getLineWidth(), ...) end
function calls.points(...) add_points("points", graphics.getPointSize(), ...) end
function calls.drawLayer(image, _, ...) calls.draw(image, ...) end
calls.drawInstanced = calls.drawLayer

function calls.arc(mode, kind, x, y, radius, from, to)
  if type(kind) ~= "string" then return calls.arc(mode, "pie", kind, x, y, radius, from) end
  add_shape(kind == "pie" and "arc" or "arc " .. kind, mode, x - radius, y - radius, 2 * radius, 2 * radius, 0,
    from * radius, to * radius)
end

-- A loop that catches up draws its frame again from the same line on, and a player sees only the last pass.
local function begin_pass()
  local site = stack.innermost()
  if site == cleared_at then lines = {} end
  cleared_at = site
end

function calls.clear(red, green, blue)
  local canvas = graphics.getCanvas()
  if link.study and not canvas then begin_pass() end
  if red == nil then red, green, blue = 0, 0, 0 end
  if type(red) == "table" then red, green, blue = unpack(red) end
  if type(blue) ~= "number" then return end
  add("clear", nil, nil, surface_of(canvas), 0, 0, 0, 0, 0, red * 255, green * 255, blue * 255)
end

local function add_sprite(quad, x, y, angle)
  if type(quad) ~= "userdata" then return add("sprite", nil, nil, nil, quad or 0, x or 0, 0, 0, (y or 0) * 10) end
  if quad:typeOf "Quad" and type(x) == "number" then
    add("sprite", nil, nil, nil, x, y or 0, 0, 0, (angle or 0) * 10, 0, 0, 0, 0, quad:getViewport())
  end
end

local function add_uniform(_, _, name, value)
  if not picture.recording then return end
  local parts = {}
  for at, part in ipairs(type(value) == "table" and value or { value }) do
    parts[at] = type(part) == "number" and part * 255 or type(part) == "boolean" and (part and 255 or 0) or nil
  end
  if parts[1] then add("uniform", nil, nil, name, 0, 0, 0, 0, 0, unpack(parts, 1, math.min(#parts, 4))) end
end

-- `note` gets the result, and then the arguments.
local function wrap(owner, name, note)
  local real = owner and owner[name]
  if not real then return end
  owner[name] = function(...)
    local result = real(...)
    note(result, ...)
    return result
  end
end

-- Whatever is kept inside an object between frames is recorded where it is put there.
function picture.install(module)
  graphics = module
  local types = debug.getregistry()
  wrap(graphics, "newImage", function(image, source)
    local content = type(source) == "string" and source or source.getString and source:getString() or ""
    digests[image] = ("%.0f"):format(digest(content)) -- In Debian's LÖVE 11.4, love.data.hash is not stable.
  end)
  wrap(graphics, "newText", function(object, _, text) texts[object] = plain(text or "") end)
  for _, name in ipairs { "set", "setf", "add", "addf" } do
    wrap(types.Text, name, function(_, object, text) texts[object] = plain(text or "") end)
  end
  wrap(types.SpriteBatch, "add", function(_, _, ...) if picture.recording then add_sprite(...) end end)
  wrap(types.SpriteBatch, "set", function(_, _, _, ...) if picture.recording then add_sprite(...) end end)
  wrap(types.Shader, "send", add_uniform)
  wrap(types.Shader, "sendColor", add_uniform)
  for _, name in ipairs { "newFont", "setNewFont", "newImageFont" } do wrap(graphics, name, fonts.note) end
end

-- Call it once LÖVE has set the title of the game's conf.lua, which no line draws.
function picture.follow_title()
  wrap(love.window, "setTitle", function(_, text)
    title = "drew " .. stack.innermost() .. "\tclear\t" .. names.spell(tostring(text)) .. "\t"
  end)
end

function picture.lines() return lines end

function picture.send()
  if not picture.recording then return end
  lines[#lines + 1] = title
  if #lines > 0 then link.send(table.concat(lines, "\n")) end
  lines, cleared_at = {}, nil
  pixels.send()
end

return picture
