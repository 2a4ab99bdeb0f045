-- A font goes by what it was made from, as its measures differ from one machine to the next.
local DEFAULT = { face = "", size = 12 }
local fonts = {}
local known = setmetatable({}, { __mode = "k" })
local get_font

-- Takes a new font, and the arguments that made it. A file is known by its length, so that it may be renamed.
function fonts.note(font, source, size)
  if type(source) == "number" then source, size = nil, source end
  local file = type(source) == "string" and love.filesystem.getInfo(source)
  local length = file and file.size or type(source) == "userdata" and source.getSize and source:getSize()
  known[font] = { face = length and " font" .. length or "", size = type(size) == "number" and size or DEFAULT.size }
  if get_font then return end
  get_font = love.graphics.getFont
  get_font() -- The first call makes the default font, which each branch would otherwise do anew.
end

function fonts.describe(font) return known[font] or DEFAULT end
function fonts.current() return get_font and known[get_font()] or DEFAULT end

return fonts
