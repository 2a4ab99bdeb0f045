-- Skips drawing once the game has loaded: without a GPU it takes nearly all the time. The game's
-- love.draw still runs, as games change their state in it.
local drawing = {}
local stopped = false

local calls = {
  "arc", "circle", "clear", "draw", "drawInstanced", "drawLayer", "ellipse", "line", "points",
  "polygon", "print", "printf", "rectangle",
}

function drawing.stop()
  if stopped or not love.graphics then return end
  stopped = true
  for _, name in ipairs(calls) do love.graphics[name] = function() end end
end

return drawing
