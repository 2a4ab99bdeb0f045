-- The order of `pairs` changes with each process, and a game may lay out a list by it. So for a
-- golden's picture, `pairs` is sorted from the start of a frame's drawing until it is presented.
local sorted_pairs = require "runtimes.lua.sorted_pairs"

local draw_order = {}
local is_drawing = false

local function turn_at(name, state)
  local real = love.graphics[name]
  love.graphics[name] = function(...)
    is_drawing = state
    return real(...)
  end
end

function draw_order.install()
  turn_at("origin", true)
  turn_at("present", false)
  rawset(_G, "pairs", function(owner)
    if is_drawing and type(owner) == "table" then return sorted_pairs(owner) end
    return pairs(owner)
  end)
end

return draw_order
