-- Skips drawing once the game has loaded: without a GPU it takes nearly all the time. The game's
-- love.draw still runs, as games change their state in it, and as its calls are the picture.
local picture = require "engines.love.picture"
local pixels = require "engines.love.pixels"

local drawing = { stopped = false }

function drawing.install()
  for name, record in pairs(love.graphics and picture.calls or {}) do
    local real = love.graphics[name]
    love.graphics[name] = function(...)
      if not drawing.stopped then return real(...) end
      if picture.recording then pcall(record, ...) end -- What is skipped is not checked either.
      -- A canvas may be drawn once, and shown for long after.
      if pixels.wanted and (picture.recording or love.graphics.getCanvas() and pixels.is_new_canvas()) then
        return real(...)
      end
    end
  end
end

return drawing
